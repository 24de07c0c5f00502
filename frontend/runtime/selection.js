// From a run of clicks to a move, as in Python's session/clicks.py. It picks among the legal moves, and judges none.

import { misuse, PatienceError } from "./errors.js";

/** @import { MoveView, Target, View } from "../table/types.js" */
/** @import { Runtime } from "./types.js" */
/** @typedef {{ view: View, runtime: Runtime, refusal(cards: number[], to: string | null): PatienceError }} State */

export class Selection {
  #state;

  /** @param {State} state @param {number[]} cards @param {{ move?: MoveView, refusal?: PatienceError }} result */
  constructor(state, cards = [], { move, refusal } = {}) {
    this.#state = state;
    this.cards = cards;
    this.move = move;
    this.refusal = refusal;
  }

  get partners() {
    const cards = new Set(this.#open().flatMap((move) => move.cards));
    return [...cards].filter((card) => !this.cards.includes(card)).sort((one, other) => one - other);
  }

  get targets() {
    return [...new Set(this.#whole().flatMap((move) => move.to ?? []))].sort();
  }

  get choices() {
    return this.#whole().filter((move) => move.kind === "remove" || this.#shadowed(move));
  }

  /** @param {Target} target @returns {Selection} */
  click(target) {
    if (target === null) return this.#of([]);
    const { view, runtime } = this.#state;
    const { cards } = this;
    const [place, card] = this.#resolved(target);
    const picked = card !== null && cards.includes(card);
    if (card !== null && this.partners.includes(card)) return this.#grown([...cards, card]);
    const onto = this.#whole().filter((move) => move.to === place);
    if (onto.length) return this.#chosen(onto);
    if ((picked || place === "discard") && this.#ready().length) return this.#chosen(this.#ready());
    const showing = card !== null && view.cards[card].face_up;
    if (place === "stock" && (!showing || (cards.every((own) => own === card) && card === this.#top(place)))) {
      const draw = view.moves.find((move) => move.kind === "stock");
      return draw ? this.#chosen([draw]) : this.#refused([]);
    }
    if (picked) return this.#of(cards.filter((other) => other !== card));
    if (place === "discard" && cards.length && runtime.clicks.onto_discard) return this.#refused(cards);
    if (card === null || place === "discard") {
      const shifts = runtime.scenery.cells.includes(place) || view.moves.some((move) => move.to);
      return cards.length === 1 && shifts ? this.#refused(cards, place) : this.#of([]);
    }
    if (!showing) return this.#of([], { refusal: new PatienceError("that card is face down", "not-showing") });
    return this.#restarted(card);
  }

  /** @param {number[]} cards @param {{ move?: MoveView, refusal?: PatienceError }} [result] */
  #of(cards, result) {
    return new Selection(this.#state, cards, result);
  }

  /** @param {number | string} target @returns {[place: string, card: number | null]} */
  #resolved(target) {
    const { cards, places } = this.#state.view;
    if (typeof target === "number" && cards[target]) return [cards[target].place, target];
    const place = places.find(({ id }) => id === target);
    if (!place) throw misuse(`there is no card or place ${target}: click a card's index, a place's id, or null`);
    return [place.id, place.id === "stock" ? null : this.#top(place.id)];
  }

  /** @param {string} id */
  #top(id) {
    return this.#state.view.places.find((place) => place.id === id)?.cards.at(-1) ?? null;
  }

  #open() {
    return this.#state.view.moves.filter((move) => this.cards.every((card) => move.cards.includes(card)));
  }

  #whole() {
    return this.#open().filter((move) => move.cards.length === this.cards.length);
  }

  #ready() {
    return this.#whole().filter((move) => move.kind === "remove");
  }

  /** Whether a click on the move's target would mean something else. @param {MoveView} move @returns {boolean} */
  #shadowed(move) {
    const top = this.#top(move.to ?? "stock");
    if (top === null) return move.to !== null && this.#amongLayers(move.to);
    if (!this.partners.includes(top)) return false;
    if (move.to) return true;
    const picked = this.#grown([top]);
    return !!picked.move || ![undefined, move].includes(picked.click(top).move);
  }

  /** Whether an empty place may be out of reach, behind the cards of other layers. @param {string} id */
  #amongLayers(id) {
    const { view, runtime } = this.#state;
    const covers = view.places.find((place) => place.id === id)?.covered_by ?? [];
    const overlapping = view.places.filter((place) => covers.includes(place.id) || place.covered_by.includes(id));
    return runtime.clicks.layered && overlapping.some((place) => place.cards.length);
  }

  /** @param {number[]} cards @returns {Selection} */
  #grown(cards) {
    const grown = this.#of(cards);
    const ready = grown.#ready();
    return ready.length && !grown.partners.length && !grown.targets.length ? grown.#chosen(ready) : grown;
  }

  /** @param {MoveView[]} moves */
  #chosen(moves) {
    return moves.length === 1 ? this.#of([], { move: moves[0] }) : this.#of(this.cards);
  }

  /** @param {number[]} cards @param {string | null} to @param {number[]} selected */
  #refused(cards, to = null, selected = []) {
    return this.#of(selected, { refusal: this.#state.refusal(cards, to) });
  }

  /** The card does not go with the selection, so say why, and select it instead if it can be. @param {number} card */
  #restarted(card) {
    const { view, runtime } = this.#state;
    const alone = runtime.clicks.one_card_moves;
    if (!view.moves.some((move) => move.cards.includes(card))) {
      const lone = this.#refused([card]);
      if (alone || !view.cards[card].free || lone.refusal?.code === "forced") return lone;
    }
    if (alone) return this.#grown([card]);
    if (!this.cards.length && view.status !== "won" && view.moves_left !== 0) return this.#of([card]);
    const grown = this.#grown([card]);
    if (grown.move) return grown;
    return this.#refused([...this.cards, card], null, this.cards.length ? [card] : []);
  }
}
