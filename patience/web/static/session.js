// A game on the server, as the session that <patience-table> takes. Each answer is a scene: all there is to show.

import { ask } from "./server.js";
import { queue } from "./waiting.js";

const otherWindows = new BroadcastChannel("patience:moves");

/** Runs after whatever was asked before it, so that each request sees the last one's result. */
export const inTurn = queue();

export function onMoveElsewhere(listener) {
  otherWindows.onmessage = ({ data }) => listener(data);
}

export class ServedSession {
  #page;
  #listeners = new Set();
  #unanswered = false; // whether the server may have played a move whose answer never came

  /** `page` hears of each action of the player's (`acting`), each new scene (`showing`) and each surprise (`say`). */
  constructor(scene, page) {
    this.scene = scene;
    this.#page = page;
  }

  get scenery() {
    return this.scene.scenery;
  }

  get history() {
    return { length: this.scene.turn };
  }

  view() {
    return this.scene.view;
  }

  subscribe(listener) {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  async click(target) {
    const { selection, events } = await this.#act("click", target);
    return { ...selection, events };
  }

  async play(move) {
    return (await this.#act("move", move)).events;
  }

  async undo() {
    return (await this.#act("undo")).events;
  }

  async redo() {
    return (await this.#act("redo")).events;
  }

  async hint({ signal }) {
    return (await ask(`/api/games/${this.scene.id}/hint`, {}, signal)).move?.text ?? null;
  }

  /** Takes a scene in which the game has changed, and tells the table. */
  show(scene) {
    this.#take(scene);
    for (const listener of this.#listeners) listener(scene.events);
  }

  /** Gives the scene that follows. It is `stale` if the game had moved on, and then nothing was done. */
  send(action, target = null) {
    return inTurn(async () => {
      const { id, selection, stamp } = this.scene;
      const next = await ask(`/page/games/${id}`, { action, target, selected: selection.cards, stamp }).catch((error) => {
        if (!error.status) this.#unanswered = true;
        throw error;
      });
      if (next.stale) this.#movedOn(next);
      else if (next.stamp === stamp) this.#take(next);
      else {
        otherWindows.postMessage(id);
        this.show(next);
      }
      return next;
    });
  }

  /** Follows what has been done to the game unseen. */
  catchUp() {
    return inTurn(async () => {
      const next = await ask(`/page/games/${this.scene.id}`);
      if (next.stamp !== this.scene.stamp) this.#movedOn(next);
      this.#unanswered = false;
    });
  }

  #act(action, target) {
    this.#page.acting();
    return this.send(action, target);
  }

  #take(scene) {
    const before = this.scene;
    this.scene = scene;
    this.#unanswered = false;
    this.#page.showing(this, before);
  }

  #movedOn(scene) {
    const why = this.#unanswered ? "The connection broke, but your last move was played." : "The game has moved on in another window.";
    this.show(scene);
    this.#page.say(this, why);
  }
}
