// A host's action. It is kept as the changes that it made, so it can be made again without the host's code.

import { C } from "./core.js";
import { misuse, PatienceError } from "./errors.js";

/** @import { CoreChange, Engine } from "./engine.js" */
/** @import { Action, Change, Edit } from "./types.js" */

/** @param {string} name @param {(edit: Edit) => unknown} action @returns {Action} */
export function recorded(name, action) {
  if (typeof name !== "string" || !name.trim() || typeof action !== "function") {
    throw misuse('an action is a name and a function, as in `intervene("hammer", (edit) => edit.remove(21))`');
  }
  /** @type {Change[]} */
  const changes = [];
  let isOpen = true;
  /** @param {Change} change */
  function make(...change) {
    if (!isOpen) throw misuse("an `edit` is good only until its action returns");
    changes.push(change);
  }
  try {
    const result = action({
      move: (card, to) => make("move", card, to),
      remove: (...cards) => cards.forEach((card) => make("move", card, "discard")),
      flip: (card, faceUp = true) => make("flip", card, Boolean(faceUp)),
      add: (cards, to, count = 1) => make("add", cards, to, count),
      shuffle: (place) => make("shuffle", place),
      add_score: (n) => make("add_score", n),
      add_redeals: (n) => make("add_redeals", n),
      add_moves: (n) => make("add_moves", n),
      add_token: (card, name, n = 1) => make("add_token", card, name, n),
      remove_token: (card, name) => make("remove_token", card, name),
    });
    if (result instanceof Promise) throw misuse("an action cannot be `async`: wait first, then call `intervene`");
  } finally {
    isOpen = false;
  }
  return { name, changes };
}

/** @param {Engine} engine @param {Change} change @returns {CoreChange} */
export function coreChange(engine, [method, first, second, third]) {
  /** @param {unknown} index */
  function card(index) {
    if (typeof index === "number" && index >>> 0 === index && index < engine.cardCount) return index;
    throw new PatienceError(`${JSON.stringify(index)} is not the index of a card`, "bad-edit");
  }
  /** @param {unknown} id */
  function place(id) {
    if (typeof id === "string" && engine.places.includes(id)) return engine.places.indexOf(id);
    throw new PatienceError(`there is no place ${JSON.stringify(id)}`, "no-such-place");
  }
  /** @param {unknown} n */
  function number(n) {
    if (typeof n === "number" && (n | 0) === n) return n;
    throw new PatienceError(`\`${method}\` takes a whole number within its limit, not ${String(n)}`, "bad-edit");
  }
  /** @param {unknown} name @param {string[]} names @param {string} what */
  function among(name, names, what) {
    if (typeof name === "string" && names.includes(name)) return names.indexOf(name);
    const has = names.map((own) => JSON.stringify(own)).join(", ") || "none";
    throw new PatienceError(`${JSON.stringify(name)} is not ${what}: the game has ${has}`, "bad-edit");
  }
  function token() {
    const names = engine.runtime.tokens.map(({ name }) => name);
    return { card: first === null ? C.PT_NONE : card(first), place: among(second, names, "a token") };
  }
  const none = { card: 0, place: 0, number: 0 };
  switch (method) {
    case "move":
      return { ...none, kind: C.PT_MOVE_CARD, card: card(first), place: place(second) };
    case "flip":
      return { ...none, kind: C.PT_FLIP_CARD, card: card(first), number: Number(Boolean(second)) };
    case "add": {
      const entry = among(first, engine.runtime.supply, "an entry of `supply`");
      return { kind: C.PT_ADD_CARDS, card: entry, place: place(second), number: number(third) };
    }
    case "shuffle": {
      const [start = first, ...more] = engine.runtime.rooms.filter(({ zone }) => zone === first).map(({ id }) => id);
      return { ...none, kind: C.PT_SHUFFLE, place: place(start), number: more.length };
    }
    case "add_token":
      return { kind: C.PT_ADD_TOKEN, ...token(), number: number(third) };
    case "remove_token":
      return { ...none, kind: C.PT_REMOVE_TOKEN, ...token() };
    case "add_score":
      return { ...none, kind: C.PT_ADD_SCORE, number: number(first) };
    case "add_redeals":
      return { ...none, kind: C.PT_ADD_REDEALS, number: number(first) };
    case "add_moves":
      return { ...none, kind: C.PT_ADD_MOVES, number: number(first) };
    default:
      throw new PatienceError(`\`${method}\` is not a change that an edit makes`, "bad-edit");
  }
}
