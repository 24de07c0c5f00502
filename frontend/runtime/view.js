// The shape of Python's view, from the core's facts and what the export says of drawing.

import { C } from "./core.js";
import { STATUSES } from "./engine.js";

/** @import { CardView, MoveView, View } from "../table/types.js" */
/** @import { Engine, Position } from "./engine.js" */
/** @import { Level, Room, Runtime } from "./types.js" */

/** As Python's `round(x, 3)`, which takes an exact half to the even side. @param {number} x */
function rounded(x) {
  return (x * 16) % 2 === 1 ? (2 * Math.round(x * 500)) / 1000 : Number(x.toFixed(3));
}

/** Where a card of a pile lies. A long pile closes up to stay in its room.
 * @param {Room} room @param {number} depth @param {number} count */
function spotOf({ x, y, fanned, bottom_apart, sideways, step }, depth, count) {
  if (!fanned && !bottom_apart) return { x, y };
  if (!sideways) return { x, y: rounded(y + step * Math.min(1, fanned / Math.max(1, count - 1)) * depth) };
  const squared = Math.max(Number(bottom_apart), count - 1 - fanned);
  return { x: rounded(x + step * (Math.max(0, depth - squared) + (bottom_apart && depth ? 1.5 : 0))), y };
}

/** @param {number} left */
const limit = (left) => (left === C.PT_NO_LIMIT ? null : left);

/** @param {number} movesLeft @param {MoveView[]} moves */
function whyLost(movesLeft, moves) {
  if (movesLeft === 0) return "you have used all your moves";
  return moves.length ? "the stock has nothing more to offer" : "no move is left";
}

/** The counts on a card, or on the game for PT_NONE. @param {Runtime} runtime @param {any[]} tokens @param {number} card */
function tokensOn(runtime, tokens, card) {
  const held = tokens.filter((own) => own.card === card);
  return Object.fromEntries(held.map(({ token, count }) => [runtime.tokens[token].name, count]));
}

/** @param {Engine} engine @param {any} seen @param {number[][]} piles */
function cardsOf({ runtime }, seen, piles) {
  /** @type {CardView[]} */
  const cards = [];
  let z = 0;
  for (const [place, room] of [...runtime.rooms.entries()].sort(([, one], [, other]) => one.z - other.z)) {
    for (const [depth, index] of piles[place].entries()) {
      const { face, free } = seen.cards[index];
      const shown = face === C.PT_NONE ? { face: null, name: null, wild: false } : runtime.faces[face];
      const spot = { ...spotOf(room, depth, piles[place].length), z: z++, angle: room.angle };
      const worn = { marks: [], tokens: tokensOn(runtime, seen.tokens, index) };
      cards[index] = { index, place: room.id, ...spot, face_up: face !== C.PT_NONE, free: !!free, ...shown, ...worn };
    }
  }
  return cards;
}

/** With the position's own score.
 * @param {Level} level @param {Engine} engine @param {Position} position @returns {Omit<View, "can_undo" | "can_redo">} */
export function viewOf(level, engine, position) {
  const seen = engine.look(position);
  const moves = engine.moves(position);
  const piles = engine.places.map(() => /** @type {number[]} */ ([]));
  for (const [index, { place, depth }] of seen.cards.entries()) piles[place][depth] = index;
  return {
    game: level.id,
    name: level.name,
    bounds: { width: level.table.width, height: level.table.height },
    places: level.places.map(({ id, zone, x, y, angle, covered_by }) => {
      const cards = piles[engine.places.indexOf(id)];
      return { id, zone, x, y, angle, covered_by: [...covered_by], cards: [...cards], marks: [] };
    }),
    cards: cardsOf(engine, seen, piles),
    moves,
    status: STATUSES[seen.status],
    why_lost: seen.status === C.PT_IS_LOST ? (engine.wentOff(seen) ?? whyLost(seen.moves_left, moves)) : null,
    score: seen.score,
    counters: tokensOn(engine.runtime, seen.tokens, C.PT_NONE),
    goal: engine.runtime.goals.map((text, n) => ({ text, ...seen.goals[n] })),
    moves_left: limit(seen.moves_left),
    redeals_left: limit(seen.redeals_left),
    labels: { ...level.labels },
  };
}
