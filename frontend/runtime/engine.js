// One game's calls to the core, in JavaScript's terms. A position is the bytes of a pt_position, and is never changed.

import { C, sizeOf } from "./core.js";
import { failure } from "./errors.js";

/** @import { GameEvent, MoveView, View } from "../table/types.js" */
/** @import { Core } from "./core.js" */
/** @import { Runtime } from "./types.js" */
/** @typedef {Uint8Array} Position */
/** @typedef {{ position: Position, events: GameEvent[] }} Outcome */
/** @typedef {{ kind: number, card: number, place: number, number: number }} CoreChange */

/** @type {Record<number, View["status"]>} */
export const STATUSES = { [C.PT_PLAYING]: "playing", [C.PT_IS_WON]: "won", [C.PT_IS_LOST]: "lost" };

export class Engine {
  #core;

  /** @param {Core} core @param {Uint8Array} rules @param {Runtime} runtime */
  constructor(core, rules, runtime) {
    this.#core = core;
    this.module = core.module;
    this.rules = rules;
    this.runtime = runtime;
    /** By number. */
    this.places = runtime.rooms.map((room) => room.id);
    this.cardCount = /** @type {number} */ (core.calls.pt_card_count(this.#opened().at.game));
  }

  /** All games share one core, which holds the one that was used last. @param {Position} [position] */
  #opened(position) {
    this.check(this.#core.open(this.rules));
    if (position) this.#core.put(this.#core.at.pt_position, position);
    return this.#core;
  }

  /** @param {number} code */
  codeName(code) {
    return this.#core.readText(this.#core.calls.pt_code_name(code));
  }

  /** @param {number} code */
  check(code) {
    if (code !== C.PT_OK) throw failure(this.codeName(code));
  }

  /** @param {number} number */
  faceName(number) {
    return number === C.PT_NONE ? null : this.runtime.faces[number].face;
  }

  /** @param {bigint} seed */
  deal(seed) {
    const core = this.#opened();
    this.check(core.calls.pt_deal(core.at.game, seed, core.at.pt_position));
    return core.take("pt_position");
  }

  /** @param {string} cards */
  dealCards(cards) {
    const core = this.#opened();
    this.check(core.calls.pt_deal_cards(core.at.game, core.writeText(cards), core.at.pt_position));
    return core.take("pt_position");
  }

  /** Every card's face, hidden or not. @param {Position} position @returns {string[]} */
  faces(position) {
    const numbers = this.#opened(position).read("pt_position").faces(this.cardCount);
    return numbers.map((/** @type {number} */ number) => this.faceName(number));
  }

  /** A pt_view. @param {Position} position */
  look(position) {
    const core = this.#opened(position);
    this.check(core.calls.pt_look(core.at.game, core.at.pt_position, core.at.pt_view));
    const seen = core.read("pt_view");
    const tokens = seen.tokens(seen.token_count);
    return { ...seen, goals: seen.goals(seen.goal_count), cards: seen.cards(this.cardCount), tokens };
  }

  /** @param {Position} position @returns {MoveView[]} */
  moves(position) {
    const core = this.#opened(position);
    const { game, pt_position, count } = core.at;
    const size = sizeOf("pt_move");
    core.calls.pt_moves(game, pt_position, core.room(0), 0, count);
    const most = core.read("int32_t", count);
    const first = core.room(most * size);
    this.check(core.calls.pt_moves(game, pt_position, first, most, count));
    return core.list("pt_move", first, core.read("int32_t", count)).map((move, n) => {
      const to = move.count && move.to !== C.PT_NONE ? this.places[move.to] : null;
      const kind = move.count ? (to ? "shift" : "remove") : "stock";
      return { text: this.textOf(core, first + n * size), kind, cards: move.cards(move.count), to };
    });
  }

  /** The text of the move at this address, in the position that this core holds.
   * @param {Core} core @param {number} move */
  textOf(core, move) {
    this.check(core.calls.pt_write_move(core.at.game, core.at.pt_position, move, core.at.text));
    return core.readText(core.at.text);
  }

  /** @param {Position} position @param {object[]} line pt_moves, to be played in turn */
  textsOf(position, line) {
    const core = this.#opened(position);
    return line.map((move) => {
      const text = this.textOf(core, core.write("pt_move", move));
      this.check(core.calls.pt_play(core.at.game, core.at.pt_position, core.at.pt_move, 0));
      return text;
    });
  }

  /** Why these cards may not leave, or go to a place. With no cards, it is about the stock action.
   * @param {Position} position @param {number[]} cards @param {string | null} to */
  refusal(position, cards, to) {
    const core = this.#opened(position);
    const named = cards.slice(0, C.PT_GROUP);
    const move = { count: named.length, cards: named, to: to === null ? C.PT_NONE : this.places.indexOf(to) };
    const { game, pt_position, pt_concerned } = core.at;
    const code = core.calls.pt_check(game, pt_position, core.write("pt_move", move), pt_concerned);
    return this.#refused(position, code || C.PT_ILLEGAL);
  }

  /** @param {Position} position @param {number} code @param {string} [text] */
  #refused(position, code, text) {
    const concerned = this.#core.read("pt_concerned");
    const cards = /** @type {number[]} */ (concerned.cards(concerned.count));
    const seen = this.look(position);
    const { pictures } = this.runtime.scenery;
    const faces = cards.map((card) => this.faceName(seen.cards[card].face) ?? "");
    const names = faces.map((face) => (Object.hasOwn(pictures, face) ? pictures[face].label : face));
    if (code === C.PT_LOST) text = this.wentOff(seen);
    if (code === C.PT_BLOCKED && cards.length === 1) text = this.#blocker(seen.tokens, cards[0]);
    if (code === C.PT_FORCED) text = this.moves(position).find((move) => move.kind === "remove")?.text;
    return failure(this.codeName(code), { cards, names, text });
  }

  /** What a token did, if one has lost the game. @param {{ went_off: number }} seen */
  wentOff({ went_off }) {
    return went_off === C.PT_NONE ? undefined : `the ${this.runtime.tokens[went_off].label} went off`;
  }

  /** The token that blocks a card, and what would free it. @param {any[]} tokens @param {number} blocked */
  #blocker(tokens, blocked) {
    for (const { token, card, count } of tokens) {
      const { label, blocks_until } = this.runtime.tokens[token];
      if (card !== blocked || !blocks_until) continue;
      return `its ${label}, which goes ${count === 1 ? blocks_until.one : blocks_until.many.replace("#", count)}`;
    }
  }

  /** @param {Position} position @param {string} text @param {boolean} backwards @returns {Outcome} */
  play(position, text, backwards) {
    const core = this.#opened(position);
    const { game, pt_position, pt_move, pt_concerned } = core.at;
    const code = core.calls.pt_read_move(game, pt_position, core.writeText(text), pt_move, pt_concerned);
    if (code !== C.PT_OK) throw this.#refused(position, code, text);
    this.check(core.calls.pt_play(game, pt_position, pt_move, core.write("pt_events", { backwards })));
    return this.#outcome();
  }

  /** @param {Position} position @param {CoreChange[]} changes @param {boolean} backwards @returns {Outcome} */
  edit(position, changes, backwards) {
    const core = this.#opened(position);
    const first = core.write("pt_change", changes, core.room(changes.length * sizeOf("pt_change")));
    const events = core.write("pt_events", { backwards });
    this.check(core.calls.pt_edit(core.at.game, core.at.pt_position, first, changes.length, events));
    return this.#outcome();
  }

  #outcome() {
    const { count, items } = this.#core.read("pt_events");
    const events = items(count).map((/** @type {any} */ event) => this.#event(event));
    return { position: this.#core.take("pt_position"), events };
  }

  /** @param {Record<string, number>} event @returns {GameEvent} */
  #event({ kind, card, source, target, depth, face, token, count, fired }) {
    const none = { card: null, depth: null, face: null, token: null, count: null, fired: false };
    if (kind === C.PT_STATUS) return { ...none, kind: "status", source: STATUSES[source], target: STATUSES[target] };
    const onCard = { ...none, card, source: this.places[source], target: this.places[target] };
    if (kind === C.PT_MOVED) return { ...onCard, kind: "move", depth };
    if (kind === C.PT_FLIPPED) return { ...onCard, kind: "flip", face: this.faceName(face) };
    const holder = card === C.PT_NONE ? { ...none, source: "", target: "" } : { ...onCard, target: onCard.source };
    return { ...holder, kind: "token", token: this.runtime.tokens[token].name, count, fired: Boolean(fired) };
  }
}
