// A file's drafts in the browser. Each version has a key of its own, which only the tab that made it writes to.

import { changeBetween } from "./difference.js";
import { forget, keysStarting, recall, remember, THIS_TAB } from "./memory.js";

// A version takes in edits for this many milliseconds, or until one removes more than this many characters.
const SITTING = 120_000;
const MUCH = 40;

/** Whether the latest draft of any tab has edits that are not in the file. */
export function hasEdits(file) {
  const draft = recall(`bench:${file}`);
  return draft?.yaml !== draft?.base;
}

export class Drafts {
  #file;
  #open = null; // the key of the version that is taking in edits, and when it began
  #last; // what was last kept
  #unkept = new Map(); // versions that the browser had no room for, by key

  constructor(file, origin) {
    this.#file = file;
    this.#last = recall(`bench:${file}`, THIS_TAB) ?? recall(`bench:${file}`) ?? this.#adopt(`draft:${origin}`);
  }

  /** Where this tab left off, or else any tab: the `yaml`, the file's text then (`base`), the `game`, and `lost` edits. */
  get last() {
    return this.#last;
  }

  /** Whether closing the tab would lose nothing. */
  get safe() {
    return !this.#unkept.size;
  }

  /** The first release kept a single draft for each name. */
  #adopt(key) {
    const old = recall(key);
    for (const yaml of [old?.lost, old?.yaml]) if (yaml && yaml !== old.base) this.#write(this.#newKey(), yaml);
    if (this.safe) forget(key);
    return old;
  }

  #newKey() {
    return `version:${this.#file}:${crypto.randomUUID()}`;
  }

  #write(key, yaml) {
    const version = { yaml, at: Date.now() };
    if (remember(key, version)) this.#unkept.delete(key);
    else this.#unkept.set(key, version);
  }

  /** Only an edit made `byHand` takes over from another tab as the draft that a new tab starts from. */
  keep(now, byHand) {
    const before = this.#last?.yaml ?? now.base;
    if (now.yaml !== before) {
      const { from, to } = changeBetween(before, now.yaml);
      if (now.yaml === now.base || to - from > MUCH || Date.now() - this.#open?.began > SITTING) this.setAside();
      if (now.yaml !== now.base) {
        this.#open ??= { key: this.#newKey(), began: Date.now() };
        this.#write(this.#open.key, now.yaml);
      }
    }
    this.#last = now;
    remember(`bench:${this.#file}`, now, THIS_TAB);
    const latest = recall(`bench:${this.#file}`)?.yaml ?? before;
    if (latest === before || (byHand && now.yaml !== before)) remember(`bench:${this.#file}`, now);
  }

  /** Makes sure that the text last kept is a version, and that no later edit changes it. */
  setAside() {
    this.#open = null;
    const { yaml, base } = this.#last ?? {};
    if (yaml !== base && !this.#all().some((version) => version.yaml === yaml)) this.#write(this.#newKey(), yaml);
  }

  #all() {
    const keys = new Set([...keysStarting(`version:${this.#file}:`), ...this.#unkept.keys()]);
    return [...keys].map((key) => ({ key, ...(this.#unkept.get(key) ?? recall(key)) })).filter(({ yaml }) => yaml?.trim());
  }

  /** Those of every tab and those `onDisk`, the newest first, and each text once. */
  versions(onDisk) {
    const seen = new Set();
    return [...onDisk.map((version) => ({ ...version, saved: true })), ...this.#all()]
      .filter(({ yaml }) => !seen.has(yaml) && seen.add(yaml))
      .sort((one, other) => other.at - one.at);
  }

  delete(yaml) {
    for (const { key } of this.#all().filter((version) => version.yaml === yaml)) {
      forget(key);
      this.#unkept.delete(key);
    }
    for (const [key, version] of this.#unkept) this.#write(key, version.yaml);
  }
}
