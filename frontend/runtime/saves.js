// A save's checks. docs/runtime.md states its format, which every later release must read.

import { PatienceError } from "./errors.js";

/** @import { View } from "../table/types.js" */
/** @import { Save } from "./types.js" */

export const TYPE = "patience-runtime-save";
export const FORMAT = 1;

/** The 32-bit FNV-1a of the value's JSON, in UTF-8. @param {unknown} value */
export function digest(value) {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(JSON.stringify(value))) hash = Math.imul(hash ^ byte, 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

/** It is made of the view and not of the core's bytes, which change between releases.
 * @param {string[]} cards @param {View} view */
export function positionDigest(cards, view) {
  const piles = view.places.filter((place) => place.cards.length).map((place) => [place.id, place.cards]);
  const down = view.cards.filter((card) => !card.face_up).map((card) => card.index);
  const holders = [...view.cards.map((card) => card.tokens), view.counters];
  const tokens = holders.flatMap((own, index) => Object.entries(own).map((token) => [index, ...token]));
  return digest([cards, piles, down, view.status, view.score, view.moves_left, view.redeals_left, ...tokens]);
}

/** @param {string} why */
export function misfit(why) {
  const advice =
    "Either the level has been edited or the save is damaged: use the level that it was made from, or start again";
  return new PatienceError(`the save does not fit this level, as ${why}. ${advice}`, "save-does-not-fit");
}

/** @param {unknown} value */
const isText = (value) => typeof value === "string";

/** @param {unknown} list @param {(item: any) => boolean} holds */
const isListOf = (list, holds) => Array.isArray(list) && list.every(holds);

/** @param {any} step */
const isStep = (step) => isText(step) || (isText(step?.name) && isListOf(step.changes, Array.isArray));

/** @param {unknown} undos */
export const isUndos = (undos) => undos === null || (Number.isInteger(undos) && Number(undos) >= 0);

/** @param {any} save @returns {asserts save is Save} */
export function checkSave(save) {
  if (save?.type !== TYPE) {
    throw new PatienceError("this is not a save: give `resume` what `session.save()` gave, parsed", "bad-save");
  }
  if (Number.isInteger(save.format) && save.format > FORMAT) {
    throw new PatienceError("the save is from a later release: resume it with that release's runtime", "bad-save");
  }
  const sound = {
    format: save.format === FORMAT,
    cards: isListOf(save.cards, isText),
    moves: isListOf(save.moves, isStep),
    redo: isListOf(save.redo, isStep),
    undos: isUndos(save.undos),
    position: isText(save.position),
  };
  for (const [key, isSound] of Object.entries(sound)) {
    if (!isSound) throw new PatienceError(`the save is damaged, at \`${key}\`: use a copy, or start again`, "bad-save");
  }
}
