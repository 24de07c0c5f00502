// The workbench: sends the text to the server after each edit, and shows what comes back.

import { address, here } from "./address.js";
import { fileOf, keepLooking } from "./bench/follow.js";
import { OpenFile } from "./bench/open-file.js";
import { share } from "./bench/share.js";
import { showHistory, warnOfErrors } from "./bench-dialogs.js";
import { $, complain, dismiss, download, setAttributes, withCode } from "./dom.js";
import { onTextChange, replaceText, text } from "./editor.js";
import { openGrade, regrade } from "./grade.js";
import { offerLayoutEditor } from "./layout-editor.js";
import { showProblems } from "./problems.js";
import { showControls } from "./quick-controls.js";
import { clearRates, startRates, stopRates } from "./rates.js";
import { say } from "./report.js";
import { ask } from "./server.js";
import { inTurn } from "./session.js";
import { currentScene, interrupt, openTable, showScene } from "./table.js";
import { shareUndoKeys } from "./undo-keys.js";

const NEW_GAME = "~new"; // the server's name for the file that a new game begins as
const TABLES_LEFT = 500;

let startsAfresh = false;

class Bench {
  #waiting = false; // whether a redraft is queued that has not yet read the text
  #behind = false; // whether the server missed the last edit
  #shown = null; // the text that the table shows
  #left = new Map(); // by the text that it was dealt for, each game that an edit took off the table
  #errors = [];

  constructor(origin, disk, signal) {
    Object.assign(this, { origin, signal, file: new OpenFile(origin, disk, signal, () => this.showFile()) });
  }

  async open() {
    const { file, signal } = this;
    const { game } = file.drafts.last ?? {};
    // A copy, so that no two tabs play on one table.
    this.resumed = game && (await ask("/page/draft/table", { game }, signal));
    file.game = this.resumed?.id;
    const onDeal = (scene) => {
      this.#left.clear();
      this.keep(scene.id);
      regrade(0);
    };
    openTable({ showsCovering: true, onDeal });
    if (startsAfresh) file.revert();
    startsAfresh = false;
    file.reconcile();
    onTextChange(() => this.edited(), signal);
    this.keep();
    await this.redraft();
    this.follow();
  }

  get draft() {
    return { origin: this.origin, yaml: text() };
  }

  keep(game = this.file.game) {
    this.file.game = game;
    this.file.keep();
  }

  showFile() {
    if (this.signal.aborted) return;
    const { disk, edited, game, lost, news, trouble, drafts } = this.file;
    const notes = [
      news || (disk.followed && (edited ? "Not saved yet." : "As it is on disk.")),
      trouble,
      disk.plugin_fault && `The plugin runs as it last worked. ${disk.plugin_fault}.`,
      disk.settings.length && `Served with --set ${disk.settings.join(", ")}, which overrules the text.`,
      !drafts.safe && "This browser cannot keep your edits: save or download the file, or delete some of its history.",
    ].filter(Boolean);
    $("file-name").textContent = disk.name;
    $("file-note-text").replaceChildren(...withCode(notes.join(" ")));
    $("bring-back").hidden = !lost;
    $("file-note").hidden = !notes.length && !lost;
    $("revert").disabled = !edited;
    $("save").hidden = !disk.followed;
    $("download-file").classList.toggle("primary", !disk.followed);
    $("to-play").href = edited && game ? address("play", this.origin, game, "draft") : address("play", this.origin);
  }

  edited() {
    this.keep();
    stopRates();
    interrupt();
    this.redraft();
  }

  async redraft() {
    if (this.#waiting) return;
    this.#waiting = true;
    try {
      await inTurn(async () => {
        this.#waiting = this.#behind = false;
        if (this.signal.aborted) return;
        const { draft } = this;
        const game = this.#left.get(draft.yaml) ?? this.file.game;
        this.show(draft, await ask("/page/draft", { ...draft, game }, this.signal));
      });
    } catch (error) {
      complain(error);
      this.#behind = error.away || error.status === 429;
    }
  }

  show(draft, { problems, scene, controls, fixed }) {
    const current = draft.yaml === text();
    const before = currentScene();
    dismiss();
    this.#errors = problems.filter((problem) => !problem.warning);
    if (current) showProblems(problems);
    $("table").classList.toggle("stale", !scene);
    $("table").classList.toggle("bare", !scene && !before);
    $("controls").disabled = !scene;
    if (!scene) {
      if (before) say("The file has a problem, so this is the last layout that worked.", "refused");
      else this.showLastGood();
      return;
    }
    if (before && before.id !== scene.id) this.#left.set(this.#shown, before.id);
    for (const [yaml, game] of this.#left) if (game === scene.id || this.#left.size > TABLES_LEFT) this.#left.delete(yaml);
    this.#shown = draft.yaml;
    showScene(scene);
    showControls(controls, (key, option) => this.rewrite("control", { key, option }));
    setAttributes($("keep-cards"), { "aria-pressed": fixed });
    this.keep(scene.id);
    if (!current) return;
    startRates(draft);
    regrade();
  }

  /** For a draft that is broken from the start: its last game, or else the file's. */
  showLastGood() {
    inTurn(async () => {
      if (currentScene()) return; // the draft has been mended meanwhile
      const scene = this.resumed || (await ask("/page/draft", { origin: this.origin, yaml: this.file.disk.yaml }, this.signal)).scene;
      if (this.signal.aborted) return;
      $("table").classList.toggle("bare", !scene);
      if (scene) showScene(scene);
      this.keep(scene?.id);
      say(`The file has a problem, so ${scene ? "this is the last layout that worked" : "there is no layout yet"}.`, "refused");
    }).catch(complain);
  }

  /** Has the server make an edit to the text. */
  rewrite(route, more) {
    inTurn(async () => {
      const { draft } = this;
      const { yaml } = await ask(`/page/draft/${route}`, { ...draft, game: route === "cards" ? this.file.game : undefined, ...more }, this.signal);
      if (draft.yaml === text()) replaceText(yaml);
    }).catch(complain);
  }

  follow() {
    let { disk, trouble } = this.file;
    keepLooking(disk.followed, this.signal, async () => {
      await this.file.look();
      const now = this.file;
      if (this.signal.aborted) return;
      if (!now.trouble && (now.disk.stamp !== disk.stamp || trouble || this.#behind)) this.edited();
      else if (now.disk.plugin_fault !== disk.plugin_fault) this.showFile();
      ({ disk, trouble } = now);
    });
  }

  /** Once the last edit has been checked. */
  async errors() {
    await inTurn(() => {});
    await inTurn(() => {}); // an edit from the server is checked in the turn after its own
    return this.#errors;
  }

  /** The text, with a level's grade brought up to date. The edits must get out even if the server has gone. */
  async regraded(draft) {
    return (await ask("/page/draft/download", draft).catch(() => draft)).yaml;
  }

  async download() {
    const errors = await this.errors();
    const { followed, name } = this.file.disk;
    const give = (yaml) => download(followed || !currentScene() ? name : `${currentScene().view.game}.yaml`, new Blob([yaml], { type: "application/yaml" }));
    if (errors.length) return warnOfErrors(errors, "Download", () => give(text()));
    give(await this.regraded(this.draft));
  }

  async save() {
    if (!this.file.disk.followed) return this.download();
    const errors = await this.errors();
    if (errors.length && !this.file.inConflict) return warnOfErrors(errors, "Save", () => this.file.save().catch(complain));
    if (!(await this.file.save())) return;
    // Grading may take seconds, which the edits should not wait for.
    const saved = this.file.disk.yaml;
    const graded = await this.regraded({ origin: this.origin, yaml: saved });
    if (graded === saved || text() !== saved || this.signal.aborted) return;
    replaceText(graded);
    await this.file.save();
  }
}

export async function openWorkbench(origin, signal) {
  const bench = new Bench(origin, await fileOf(origin, signal), signal);
  const { file } = bench;
  const saveByKey = (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.key.toLowerCase() !== "s") return;
    event.preventDefault();
    if (!event.repeat && !document.querySelector("dialog[open]")) bench.save().catch(complain);
  };
  signal.addEventListener("abort", stopRates);
  addEventListener("beforeunload", (event) => file.drafts.safe || event.preventDefault(), { signal });
  addEventListener("keydown", saveByKey, { capture: true, signal });
  shareUndoKeys(signal);
  offerLayoutEditor(origin, signal);
  openGrade(signal, () => bench.errors());
  $("controls").replaceChildren();
  $("revert").onclick = () => file.revert();
  $("bring-back").onclick = () => file.bringBack();
  $("history").onclick = async () => showHistory(await file.versions(), file.drafts, text(), (yaml) => file.replace(yaml));
  $("download-file").onclick = () => bench.download();
  $("save").onclick = () => bench.save().catch(complain);
  $("share").onclick = () => inTurn(() => {}).then(() => share("share", "/page/draft/share", bench.draft, signal));
  $("keep-cards").onclick = () => bench.rewrite("cards");
  clearRates();
  await bench.open();
}

function newGame() {
  const [page, origin] = here();
  if (page === "workbench" && origin === NEW_GAME) return $("revert").click();
  startsAfresh = true;
  location.hash = address("workbench", NEW_GAME);
}

for (const starter of document.querySelectorAll("[data-new-game]")) starter.onclick = newGame;
