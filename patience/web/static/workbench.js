// The workbench: sends the text to the server after each edit, and shows what comes back.

import { address, here } from "./address.js";
import { showHistory, warnOfErrors } from "./bench-dialogs.js";
import { $, complain, dismiss, download, withCode } from "./dom.js";
import { Drafts } from "./drafts.js";
import { onTextChange, openEditor, replaceText, text } from "./editor.js";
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
// Milliseconds between looks at a followed file, and at any other, which changes only when the server restarts.
const [OFTEN, SELDOM] = [300, 1500];

let startsAfresh = false;

class Bench {
  #waiting = false; // whether a redraft is queued that has not yet read the text
  #behind = false; // whether the server missed the last edit
  #shown = null; // the text that the table shows
  #left = null; // the text and id of a game under way that an edit took off the table
  #errors = [];
  #lost = null; // the edits that the file has just replaced
  #trouble = null; // why the file cannot be read

  constructor(origin, file, signal) {
    Object.assign(this, { origin, file, signal, drafts: new Drafts(file.key, origin) });
  }

  async open() {
    const { file, signal } = this;
    const { yaml, base, game, lost } = this.drafts.last ?? {};
    // A copy, so that no two tabs play on one table.
    this.resumed = game && (await ask("/page/draft/table", { game }, signal));
    this.game = this.resumed?.id;
    this.#lost = lost;
    openEditor(yaml === base ? file.yaml : yaml);
    const onDeal = (scene) => {
      this.keep(scene.id);
      regrade(0);
    };
    openTable({ showsCovering: true, onDeal });
    if (startsAfresh || (file.followed && yaml !== base && base !== file.yaml)) this.takeFile(base);
    startsAfresh = false;
    onTextChange(() => this.edited(), signal);
    this.keep();
    await this.redraft();
    this.follow();
  }

  get draft() {
    return { origin: this.origin, yaml: text() };
  }

  keep(game = this.game) {
    if (this.signal.aborted) return;
    this.game = game;
    const { name, followed, settings, yaml } = this.file;
    const edited = text() !== yaml;
    if (edited) this.#lost = null; // they are still in the history
    this.drafts.keep({ yaml: text(), base: yaml, game, lost: this.#lost });
    const notes = [
      this.#trouble ?? (followed && "Following the file as it is saved. Edits made here are not written to it."),
      settings.length && `Served with --set ${settings.join(", ")}, which overrules the text.`,
      !this.drafts.safe && "This browser cannot keep your edits: download the file, or delete some of its history.",
    ].filter(Boolean);
    $("file-name").textContent = name;
    $("file-note-text").replaceChildren(...withCode(notes.join(" ")));
    $("bring-back").hidden = !this.#lost;
    $("file-note").hidden = !notes.length && !this.#lost;
    $("revert").disabled = !edited;
    $("to-play").href = edited && game ? address("play", this.origin, game, "draft") : address("play", this.origin);
  }

  /** The file wins over edits made here, which stay one click away. */
  takeFile(base) {
    if (text() !== base && text() !== this.file.yaml) this.#lost = text();
    if (this.#lost === this.file.yaml) this.#lost = null;
    this.restore(this.file.yaml);
  }

  restore(yaml) {
    this.drafts.setAside();
    replaceText(yaml);
    this.keep();
    this.drafts.setAside();
  }

  bringBack() {
    this.restore(this.#lost);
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
        const game = this.#left?.yaml === draft.yaml ? this.#left.game : this.game;
        this.show(draft, await ask("/page/draft", { ...draft, game }, this.signal));
      });
    } catch (error) {
      complain(error);
      this.#behind = error.away || error.status === 429;
    }
  }

  show(draft, { problems, scene, controls }) {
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
    if (before?.turn && before.id !== scene.id) this.#left = { yaml: this.#shown, game: before.id };
    if (this.#left?.game === scene.id) this.#left = null;
    this.#shown = draft.yaml;
    showScene(scene);
    showControls(controls, (key, option) => this.turn(key, option));
    this.keep(scene.id);
    if (!current) return;
    startRates(draft);
    regrade();
  }

  /** For a draft that is broken from the start: its last game, or else the file's. */
  showLastGood() {
    inTurn(async () => {
      if (currentScene()) return; // the draft has been mended meanwhile
      const scene = this.resumed || (await ask("/page/draft", { origin: this.origin, yaml: this.file.yaml }, this.signal)).scene;
      if (this.signal.aborted) return;
      $("table").classList.toggle("bare", !scene);
      if (scene) showScene(scene);
      this.keep(scene?.id);
      say(`The file has a problem, so ${scene ? "this is the last layout that worked" : "there is no layout yet"}.`, "refused");
    }).catch(complain);
  }

  turn(key, option) {
    inTurn(async () => {
      const { draft } = this;
      const { yaml } = await ask("/page/draft/control", { ...draft, key, option }, this.signal);
      if (draft.yaml === text()) replaceText(yaml);
    }).catch(complain);
  }

  async follow() {
    while (!this.signal.aborted) {
      await new Promise((resume) => setTimeout(resume, this.file.followed ? OFTEN : SELDOM));
      const [old, trouble] = [this.file, this.#trouble];
      try {
        const file = await fileOf(this.origin, this.signal);
        if (file.key !== old.key) return location.reload(); // another file of the same name, with drafts of its own
        [this.file, this.#trouble] = [file, null];
      } catch (error) {
        // Some editors take the file away for a moment as they save it.
        this.#trouble = `Waiting for the file: ${error.problems?.[0]?.message ?? error.message}.`;
      }
      if (this.signal.aborted) return;
      if (this.file.yaml !== old.yaml && (old.followed || text() === old.yaml)) this.takeFile(old.yaml);
      if (!this.#trouble && (this.file.stamp !== old.stamp || trouble || this.#behind)) this.edited();
      else if (this.#trouble !== trouble) this.keep();
    }
  }

  async download() {
    await inTurn(() => {}); // until the last edit has been checked
    const name = this.file.followed || !currentScene() ? this.file.name : `${currentScene().view.game}.yaml`;
    const save = (yaml) => download(name, new Blob([yaml], { type: "application/yaml" }));
    if (this.#errors.length) return warnOfErrors(this.#errors, () => save(text()));
    // A level's grade is brought up to date, but the edits must get out even if the server has gone.
    const draft = this.draft;
    save((await ask("/page/draft/download", draft).catch(() => draft)).yaml);
  }
}

const fileOf = (origin, signal) => ask(`/page/files/${encodeURIComponent(origin)}`, null, signal);

export async function openWorkbench(origin, signal) {
  const bench = new Bench(origin, await fileOf(origin, signal), signal);
  signal.addEventListener("abort", stopRates);
  addEventListener("beforeunload", (event) => bench.drafts.safe || event.preventDefault(), { signal });
  shareUndoKeys(signal);
  offerLayoutEditor(origin, signal);
  openGrade(signal);
  $("controls").replaceChildren();
  $("revert").onclick = () => bench.takeFile(bench.file.yaml);
  $("bring-back").onclick = () => bench.bringBack();
  $("history").onclick = () => showHistory(bench.drafts, text(), (yaml) => bench.restore(yaml));
  $("download-file").onclick = () => bench.download();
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
