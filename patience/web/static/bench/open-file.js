// @ts-check
// The file that is open in the editor: merging what is saved elsewhere, saving it, and keeping every version.

import { address } from "../address.js";
import { Drafts } from "../drafts.js";
import { openEditor, replaceText, text } from "../editor.js";
import { ask } from "../server.js";
import { queue } from "../waiting.js";
import { showConflicts } from "./conflicts.js";
import { addressOf, fileOf } from "./follow.js";
import { merge } from "./merge.js";

/** @typedef {import("./follow.js").File} File */

export class OpenFile {
  /** @type {string | null} why it cannot be read */
  trouble = null;
  /** What last happened to it, until the next edit. */
  news = "";
  /** @type {string | undefined} the game on the workbench's table */
  game;
  /** @type {{ yaml: string, base: string } | null} the edits that Revert took away */
  lost = null;
  /** The text on disk that the edits were made to. It differs from `disk.yaml` only during a conflict. */
  #base;
  #merging = false;
  /** One request at a time, or a slow look could bring back the text from before a save. */
  #inOrder = queue();

  /** @param {string} id @param {File} disk @param {AbortSignal} signal @param {() => void} onChange */
  constructor(id, disk, signal, onChange) {
    this.id = id;
    this.disk = disk;
    this.signal = signal;
    this.onChange = onChange;
    this.drafts = new Drafts(disk.key, id);
    const { yaml = disk.yaml, base = disk.yaml, lost } = this.drafts.last ?? {};
    if (lost) this.lost = typeof lost === "string" ? { yaml: lost, base } : lost;
    const edited = yaml !== base;
    this.#base = edited ? base : disk.yaml;
    openEditor(edited ? yaml : disk.yaml);
  }

  get edited() {
    return text() !== this.disk.yaml;
  }

  get inConflict() {
    return this.#base !== this.disk.yaml;
  }

  /** After each change of the text or the table. */
  keep() {
    if (this.signal.aborted) return;
    if (text() !== this.drafts.last?.yaml) this.news = "";
    if (this.edited) this.lost = null; // they are still in the history
    this.drafts.keep({ yaml: text(), base: this.#base, game: this.game, lost: this.lost }, !this.#merging);
    this.onChange();
  }

  /** Both the text that goes and the one that comes stay in the history. @param {string} yaml */
  replace(yaml, base = this.#base) {
    this.drafts.setAside();
    this.#base = base;
    replaceText(yaml);
    this.keep();
    this.drafts.setAside();
  }

  revert() {
    if (this.edited) this.lost = { yaml: text(), base: this.#base };
    this.replace(this.disk.yaml, this.disk.yaml);
    this.reconcile();
  }

  bringBack() {
    if (this.lost) this.replace(this.lost.yaml, this.lost.base);
    this.reconcile();
  }

  /** Takes the disk's changes into the text, if each conflict has its `choices`. @param {string[]} choices */
  reconcile(choices = []) {
    if (!this.inConflict) return showConflicts([], () => {});
    const parts = merge(text(), this.#base, this.disk.yaml);
    const conflicts = parts.filter((part) => typeof part !== "string");
    if (conflicts.length !== choices.length) return showConflicts(conflicts, (chosen) => this.reconcile(chosen));
    const merged = parts.map((part) => (typeof part === "string" ? part : choices[conflicts.indexOf(part)]));
    this.#merging = !choices.length;
    this.replace(merged.join(""), this.disk.yaml);
    this.#merging = false;
    if (this.edited) this.news = "The file's changes are merged with yours.";
    this.reconcile();
    this.onChange();
  }

  look() {
    return this.#inOrder(async () => {
      const was = this.trouble;
      try {
        const disk = await fileOf(this.id, this.signal);
        if (disk.key !== this.disk.key) {
          if (!(await this.#moved())) location.reload();
          return;
        }
        [this.disk, this.trouble] = [disk, null];
      } catch (/** @type {any} */ error) {
        if (error.status === 404 && (await this.#moved())) return;
        // Some editors take the file away for a moment as they save it.
        this.trouble = `Waiting for the file: ${error.problems?.[0]?.message ?? error.message}.`;
      }
      if (this.signal.aborted) return;
      this.reconcile();
      if (this.trouble !== was) this.onChange();
    });
  }

  /** Goes after a level that has been given another place in its saga. */
  async #moved() {
    /** @type {{ levels: { id: string, key: string }[] } | null} */
    const saga = await ask("/page/saga", null, this.signal).catch(() => null);
    const level = saga?.levels.find(({ key }) => key === this.disk.key);
    if (level) location.replace(address("workbench", level.id));
    return Boolean(level);
  }

  /** Whether the text has reached the file. */
  save() {
    return this.#inOrder(async () => {
      while (!this.inConflict && !this.signal.aborted) {
        const yaml = text();
        const { saved, ...disk } = await ask(addressOf(this.id), { yaml, base: this.#base, key: this.disk.key });
        if (this.signal.aborted) break;
        [this.disk, this.trouble] = [disk, null];
        if (saved) {
          this.#base = disk.yaml;
          this.keep();
          this.news = "Saved.";
          this.onChange();
          return true;
        }
        this.reconcile();
      }
      this.news = "Not saved: choose a side for each conflict first.";
      this.onChange();
      return false;
    });
  }

  /** What was typed in any tab, and what has been on disk. */
  async versions() {
    const onDisk = await ask(`${addressOf(this.id)}/versions`).catch(() => []);
    return this.drafts.versions(onDisk);
  }
}
