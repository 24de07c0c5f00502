// @ts-check
// Merging the page's edits with those made on disk.

import { diff3Merge } from "../vendor/diff3.js";

/** @typedef {{ mine: string, theirs: string }} Conflict */
/** @typedef {{ ok?: string[], conflict?: { a: string[], o: string[], b: string[] } }} Region */

const KEY = /^ *\w[\w -]*:/;
const MOST_WORDS = 3000; // comparing takes the square of this

/** @type {(mine: string[], base: string[], theirs: string[]) => Region[]} */
const regions = diff3Merge;

/** @param {string} text */
const linesOf = (text) => text.replace(/[^\n]$/, "$&\n").match(/[^\n]*\n/g) ?? [];

/**
 * Each word comes after its line's key and a null, so that it is never taken for the same word of another line.
 * A line with no key is known by its number if the sides are `level`, and otherwise by all that it says.
 * @type {(lines: string[], level: boolean) => string[]}
 */
const wordsOf = (lines, level) =>
  lines.flatMap((line, number) => {
    const key = line.match(KEY)?.[0] ?? (level ? number : line);
    return (line.match(/[^\s,[\]{}]+| +|[^ ]/g) ?? []).map((word) => `${key}\0${word}`);
  });

/** @param {string[]} words */
const joined = (words) => words.map((word) => word.slice(word.lastIndexOf("\0") + 1)).join("");

/** The outermost keys of some lines, or null if they begin with anything but a key. @param {string} text */
function keysOf(text) {
  const indent = text.match(/^(?: *(?:#.*)?\n)*( *)\w[\w -]*:/)?.[1];
  return indent === undefined ? null : text.match(new RegExp(`^${indent}\\w[\\w -]*:`, "gm"));
}

/**
 * Changes that only touch, or that share a line, are no true conflict. Nor are two new keys at one place.
 * @type {(lines: string[][]) => string | Conflict}
 */
function closely(lines) {
  const [mine, base, theirs] = lines.map((side) => side.join(""));
  if (mine === base || theirs === base) return mine === base ? theirs : mine;
  const level = lines.every(({ length }) => length === lines[0].length);
  const words = lines.map((side) => wordsOf(side, level));
  if (words.some(({ length }) => length > MOST_WORDS)) return { mine, theirs };
  let merged = "";
  for (const { ok = [], conflict } of regions(words[0], words[1], words[2])) {
    if (!conflict) {
      merged += joined(ok);
      continue;
    }
    const sides = [conflict.a, conflict.b].map(joined);
    const [own, others] = sides.map(keysOf);
    const newLines = !conflict.o.length && /(^|\n)$/.test(merged) && sides.every((side) => side.endsWith("\n"));
    if (!newLines || !own || !others || own.some((key) => others.includes(key))) return { mine, theirs };
    // The deeper lines belong to the section above, so they come first.
    merged += (others[0].search(/\S/) > own[0].search(/\S/) ? sides.reverse() : sides).join("");
  }
  return merged;
}

/**
 * Takes each key that all sides begin or end with by itself, so that a conflict holds no more lines than it must.
 * @type {(sides: string[][]) => (string | Conflict)[]}
 */
function keyByKey(sides) {
  for (const cut of sides.some(({ length }) => length > 1) ? [1, -1] : []) {
    const keys = sides.map((lines) => lines.at(cut > 0 ? 0 : -1)?.match(KEY)?.[0]);
    if (!keys[0] || new Set(keys).size > 1) continue;
    return [sides.map((lines) => lines.slice(0, cut)), sides.map((lines) => lines.slice(cut))].flatMap(keyByKey);
  }
  return [closely(sides)];
}

/**
 * The merged text in parts. Each is text, or both sides of a conflict.
 * @type {(mine: string, base: string, theirs: string) => (string | Conflict)[]}
 */
export function merge(mine, base, theirs) {
  if (mine === base || mine === theirs) return [theirs];
  if (theirs === base) return [mine];
  return regions(linesOf(mine), linesOf(base), linesOf(theirs)).flatMap(({ ok = [], conflict }) =>
    conflict ? keyByKey([conflict.a, conflict.o, conflict.b]) : ok.join(""),
  );
}
