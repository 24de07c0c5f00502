// The workbench: sends the text to the server after each edit, and shows what comes back.

import { $, button, complain, dismiss, download, element } from "./dom.js";
import { onTextChange, openEditor, replaceText, text } from "./editor.js";
import { recall, remember } from "./memory.js";
import { showProblems } from "./problems.js";
import { clearRates, startRates, stopRates } from "./rates.js";
import { say } from "./report.js";
import { ask } from "./server.js";
import { currentScene, inTurn, interrupt, openTable, showScene } from "./table.js";

const LOOK_AT_FILE = 300; // milliseconds
const RETRY = 1000;

class Bench {
  #waiting = false; // whether a redraft is queued that has not yet read the text
  #shown = null; // the text that the table shows
  #left = null; // the text and id of a game under way that an edit took off the table

  constructor(origin, file, signal) {
    Object.assign(this, { origin, file, signal });
    const kept = recall(`draft:${origin}`);
    const edits = kept && kept.yaml !== kept.base ? kept.yaml : null;
    this.game = kept?.game;
    this.lost = kept?.lost; // edits that the file has replaced
    openEditor(edits ?? file.yaml);
    onTextChange(() => this.edited(), signal);
    openTable({ showsCovering: true, onDeal: (scene) => this.keep(scene.id) });
    if (edits !== null && file.followed && kept.base !== file.yaml) this.takeFile(kept.base);
  }

  get draft() {
    return { origin: this.origin, yaml: text() };
  }

  keep(game = this.game) {
    this.game = game;
    const kept = remember(`draft:${this.origin}`, { yaml: text(), base: this.file.yaml, game, lost: this.lost });
    const { name, followed, settings, yaml } = this.file;
    const notes = [
      this.trouble ?? (followed && "Following the file as it is saved. Edits made here are not written to it."),
      settings.length && `Served with --set ${settings.join(", ")}, which overrules the text.`,
      !kept && "This browser cannot keep your edits: download the file before you leave.",
    ].filter(Boolean);
    $("file-name").textContent = name;
    $("file-note-text").textContent = notes.join(" ");
    $("bring-back").hidden = !this.lost;
    $("file-note").hidden = !notes.length && !this.lost;
    $("revert").disabled = text() === yaml;
  }

  /** The file wins over edits made here, which stay one click away. */
  takeFile(base) {
    if (text() !== base && text() !== this.file.yaml) this.lost = text();
    replaceText(this.file.yaml);
  }

  bringBack() {
    const { lost } = this;
    this.lost = null;
    replaceText(lost);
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
        this.#waiting = false;
        if (this.signal.aborted) return;
        const { draft } = this;
        const game = this.#left?.yaml === draft.yaml ? this.#left.game : this.game;
        this.show(draft, await ask("/page/draft", { ...draft, game }, this.signal));
      });
    } catch (error) {
      complain(error);
      if (error.away) setTimeout(() => this.redraft().then(() => this.#shown === text() && dismiss()), RETRY);
    }
  }

  show(draft, { problems, scene, controls }) {
    const current = draft.yaml === text();
    const before = currentScene();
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
    showScene(scene, { atOnce: true });
    this.showControls(controls);
    this.keep(scene.id);
    if (current) startRates(draft);
  }

  /** For a draft that is broken from the start: its last game, or else the file's. */
  showLastGood() {
    inTurn(async () => {
      const kept = this.game && (await ask(`/page/games/${this.game}`, null, this.signal).catch(() => null));
      const scene = kept || (await ask("/page/draft", { origin: this.origin, yaml: this.file.yaml }, this.signal)).scene;
      $("table").classList.toggle("bare", !scene);
      if (scene) showScene(scene);
      this.keep(scene?.id);
      say(`The file has a problem, so ${scene ? "this is the last layout that worked" : "there is no layout yet"}.`, "refused");
    }).catch(complain);
  }

  showControls(controls) {
    const focused = $("controls").contains(document.activeElement) && document.activeElement.id;
    const groups = controls.map(({ key, label, options }) => {
      const buttons = options.map((option) =>
        button(option.label, { id: `${key}-${option.label}`, "aria-pressed": option.on }, () => this.turn(key, option.label)),
      );
      const caption = element("span", { class: "caption" }, label);
      return element("div", { role: "group", "aria-label": label }, caption, element("div", { class: "options" }, ...buttons));
    });
    $("controls").replaceChildren(...groups);
    if (focused) $(focused)?.focus();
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
      await new Promise((resume) => setTimeout(resume, LOOK_AT_FILE));
      const [old, trouble] = [this.file, this.trouble];
      try {
        this.file = await fileOf(this.origin, this.signal);
        this.trouble = null;
      } catch (error) {
        // Some editors take the file away for a moment as they save it.
        this.trouble = `Waiting for the file: ${error.problems?.[0]?.message ?? error.message}.`;
      }
      if (this.signal.aborted) return;
      if (this.file.yaml !== old.yaml) this.takeFile(old.yaml);
      else if (this.file.stamp !== old.stamp) this.edited();
      else if (this.trouble !== trouble) this.keep();
    }
  }

  download() {
    const name = this.file.followed || !currentScene() ? this.file.name : `${currentScene().view.game}.yaml`;
    download(name, new Blob([text()], { type: "application/yaml" }));
  }
}

const fileOf = (origin, signal) => ask(`/page/files/${encodeURIComponent(origin)}`, null, signal);

export async function openWorkbench(origin, signal) {
  const bench = new Bench(origin, await fileOf(origin, signal), signal);
  signal.addEventListener("abort", stopRates);
  $("controls").replaceChildren();
  $("revert").onclick = () => bench.takeFile(bench.file.yaml);
  $("bring-back").onclick = () => bench.bringBack();
  $("download-file").onclick = () => bench.download();
  clearRates();
  bench.keep();
  await bench.redraft();
  if (bench.file.followed) bench.follow();
}
