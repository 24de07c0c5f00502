// The workbench: sends the text to the server after each edit, and shows what comes back.

import { address, here } from "./address.js";
import { fileOf, keepLooking } from "./bench/follow.js";
import { OpenFile } from "./bench/open-file.js";
import { $, complain, dismiss, setAttributes } from "./dom.js";
import { onTextChange, replaceText, text } from "./editor.js";
import { openFileBar, showFile } from "./file-bar.js";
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
    Object.assign(this, { origin, signal, file: new OpenFile(origin, disk, signal, () => showFile(this.file)) });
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
    showControls(controls, (key, option) => this.rewrite("control", () => ({ key, option })));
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

  /** Has the server make an edit to the text. `more` gives the rest of the request, when its turn has come. */
  rewrite(route, more) {
    inTurn(async () => {
      const { draft } = this;
      const { yaml } = await ask(`/page/draft/${route}`, { ...draft, ...more() }, this.signal);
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
      else if (now.disk.plugin_fault !== disk.plugin_fault) showFile(now);
      ({ disk, trouble } = now);
    });
  }

  /** Once the last edit has been checked. */
  async errors() {
    await inTurn(() => {});
    await inTurn(() => {}); // an edit from the server is checked in the turn after its own
    return this.#errors;
  }
}

export async function openWorkbench(origin, signal) {
  const bench = new Bench(origin, await fileOf(origin, signal), signal);
  signal.addEventListener("abort", stopRates);
  openFileBar(bench.file, () => bench.errors());
  shareUndoKeys(signal);
  offerLayoutEditor(origin, signal);
  openGrade(signal, () => bench.errors());
  $("controls").replaceChildren();
  $("keep-cards").onclick = () => bench.rewrite("cards", () => ({ game: bench.file.game }));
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
