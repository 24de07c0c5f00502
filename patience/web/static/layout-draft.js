// The layout that the text describes. An edit shows at once, and reaches the text as one step of its history.

import { onTextChange, replaceText, text } from "./editor.js";
import { applied, inWords, isEmpty } from "./layout-cards.js";
import { ask, connection } from "./server.js";
import { inTurn } from "./session.js";

export class LayoutDraft {
  layout = { shapes: [], shape: {}, cards: [], others: [], links: [] };
  notes = []; // what else the last edits changed
  #settled = this.layout; // without the edits that are still on their way
  problem = null; // why the text cannot be drawn
  #yaml = null; // the text that `layout` was last read from
  #pending = 0;
  #round = 0; // goes up when the edits still on their way are to be dropped
  #failed = false; // whether the last edit was refused, which is then all there is to say of those behind it
  #reading = false; // whether a reading is queued that has not yet begun

  /**
   * `onRead(outside)` runs when the server has answered: `outside` if the cards may now be others.
   * Edits go on to the text after the editor's own signal, `closed`, for as long as the workbench's `signal` lasts.
   */
  constructor({ origin, signal, closed }, onRead, onRefusal) {
    Object.assign(this, { origin, signal, onRead, onRefusal });
    onTextChange(() => text() !== this.#yaml && this.read(), closed);
    connection.addEventListener("back", () => this.read(), { signal: closed });
  }

  get readable() {
    return Boolean(this.layout.kind) && !this.problem;
  }

  /** Whether its cards can be moved. */
  get live() {
    return this.readable && this.layout.kind === "free";
  }

  #ask(route, more) {
    return ask(`/page/draft/layout${route}`, { origin: this.origin, yaml: text(), ...this.layout.shape, ...more }, this.signal);
  }

  read(shape) {
    if (this.#reading && !shape) return;
    this.#reading = true;
    inTurn(async () => {
      this.#reading = false;
      const yaml = text();
      const answer = await this.#ask("", shape);
      this.#round++;
      if (yaml !== this.#yaml) this.notes = [];
      this.#yaml = yaml;
      this.problem = answer.problem ?? null;
      if (!this.problem) this.layout = this.#settled = answer;
      this.onRead(true);
    }).catch(this.onRefusal);
  }

  /** Whether there was anything to do. */
  edit(edit) {
    if (!this.live || isEmpty(edit)) return false;
    const { cards } = this.layout;
    this.layout = { ...this.layout, cards: applied(cards, edit) };
    this.#send("/edit", inWords(cards, edit));
    return true;
  }

  makeFree() {
    this.#send("/free");
  }

  paint(stroke) {
    this.#send("/paint", stroke);
  }

  #send(route, body) {
    const round = this.#round;
    if (!this.#pending) this.notes = [];
    this.#pending++;
    inTurn(async () => {
      try {
        // Cards are known by number, so an edit holds only for the text that it was made on.
        if (round !== this.#round && this.#failed) return;
        this.#failed = false;
        const holds = () => round === this.#round && text() === this.#yaml;
        const answer = holds() && (await this.#ask(route, body));
        if (!holds()) throw new Error("the text changed meanwhile, so that edit was not made");
        replaceText((this.#yaml = answer.yaml));
        this.#settled = answer;
        this.notes = [...new Set([...this.notes, ...answer.notes])];
        if (this.#pending > 1) return;
        this.layout = answer;
        this.onRead(false);
      } catch (error) {
        this.#round++;
        this.#failed = true;
        this.layout = this.#settled;
        this.onRead(true);
        this.onRefusal(error);
        this.read();
      } finally {
        this.#pending--;
      }
    });
  }
}
