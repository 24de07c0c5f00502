// A game in progress: undo, clicks, listeners and saves.

import { coreChange, recorded } from "./edits.js";
import { checkOptions, failure, misuse, PatienceError } from "./errors.js";
import { FORMAT, misfit, positionDigest, TYPE } from "./saves.js";
import { hinting, inSlices, solving } from "./searches.js";
import { Selection } from "./selection.js";
import { viewOf } from "./view.js";

/** @import { GameEvent, Target } from "../table/types.js" */
/** @import { Engine, Position } from "./engine.js" */
/** @import { Session as Declared, Edit, Level, Save, SolveOptions, Step } from "./types.js" */

/** @implements {Declared} */
export class Session {
  #level;
  #engine;
  #position;
  #undos;
  #start;
  /** @type {{ before: Position, step: Step }[]} */
  #done = [];
  /** The next to redo is last. @type {Step[]} */
  #undone = [];
  /** @type {Selection | null} */
  #selection = null;
  /** @type {Set<(events: GameEvent[]) => void>} */
  #listeners = new Set();

  /** @param {Level} level @param {Engine} engine @param {Position} position @param {number | null} undos */
  constructor(level, engine, position, undos) {
    this.#level = level;
    this.#engine = engine;
    this.#position = position;
    this.#undos = undos;
    this.#start = position;
  }

  /** @param {Level} level @param {Engine} engine @param {Save} save */
  static resumed(level, engine, save) {
    const cards = save.cards.join(" ");
    if (save.fixed && cards !== engine.runtime.deal) throw misfit("the level now has other cards");
    let session;
    try {
      session = new Session(level, engine, engine.dealCards(cards), save.undos);
      for (const step of save.moves) session.#forwards(structuredClone(step));
      let position = session.#position;
      for (const step of save.redo) position = session.#after(position, step).position;
    } catch (error) {
      if (!(error instanceof PatienceError)) throw error;
      throw misfit(
        session ? `one of its moves is refused (${error.message})` : "its cards are not a deal of this game",
      );
    }
    if (session.save().position !== save.position) throw misfit("its moves now lead to another position");
    session.#undone = structuredClone(save.redo).reverse();
    return session;
  }

  get scenery() {
    return this.#engine.runtime.scenery;
  }

  get history() {
    return this.#done.map(({ step }) => (typeof step === "string" ? step : step.name));
  }

  get score() {
    return this.#engine.look(this.#position).score - this.#engine.look(this.#start).score;
  }

  get can_undo() {
    return this.#done.length > 0 && this.#undos !== 0;
  }

  get can_redo() {
    return this.#undone.length > 0;
  }

  get undos_left() {
    return this.#undos;
  }

  view() {
    const view = viewOf(this.#level, this.#engine, this.#position);
    return {
      ...view,
      score: view.score - this.#engine.look(this.#start).score,
      can_undo: this.can_undo,
      can_redo: this.can_redo,
    };
  }

  /** @param {string} move */
  play(move) {
    if (typeof move !== "string") throw failure("unreadable", { text: String(move) });
    return this.#anew(move);
  }

  /** @param {string} name @param {(edit: Edit) => unknown} action */
  intervene(name, action) {
    return this.#anew(recorded(name, action));
  }

  undo() {
    const last = this.#done.at(-1);
    if (!last) throw failure("no-undo");
    if (this.#undos === 0) throw failure("no-undos-left");
    const { events } = this.#after(last.before, last.step, true);
    this.#done.pop();
    this.#undone.push(last.step);
    this.#position = last.before;
    if (this.#undos) this.#undos--;
    return this.#changed(events);
  }

  redo() {
    const step = this.#undone.pop();
    if (step === undefined) throw failure("no-redo");
    return this.#changed(this.#forwards(step));
  }

  /** @param {Target} target */
  click(target) {
    const [engine, position] = [this.#engine, this.#position];
    this.#selection ??= new Selection({
      view: this.view(),
      runtime: engine.runtime,
      refusal: (cards, to) => engine.refusal(position, cards, to),
    });
    this.#selection = this.#selection.click(target);
    const { cards, partners, targets, choices, move, refusal } = this.#selection;
    return {
      cards: [...cards],
      partners,
      targets,
      choices: choices.map((choice) => choice.text),
      move: move?.text ?? null,
      reason: refusal?.message ?? null,
      code: refusal?.code ?? null,
      concerned: refusal?.cards ?? [],
      events: move ? this.play(move.text) : [],
    };
  }

  /** @param {(events: GameEvent[]) => void} listener */
  subscribe(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** @param {{ signal?: AbortSignal }} options */
  async hint(options = {}) {
    checkOptions("hint", options, ["signal"]);
    if (this.view().status !== "playing") return null;
    return inSlices(hinting(this.#engine, this.#position), options.signal);
  }

  /** @param {SolveOptions} options */
  async solve(options = {}) {
    checkOptions("solve", options, ["shortest", "node_limit", "time_limit", "signal"]);
    const { node_limit = 1, time_limit = 0 } = options;
    if (!(node_limit >= 1 && time_limit >= 0))
      throw misuse("`node_limit` must be 1 or more, and `time_limit` 0 or more");
    return inSlices(solving(this.#engine, this.#position, options), options.signal);
  }

  /** @returns {Save} */
  save() {
    const { fixed, deal } = this.#engine.runtime;
    const cards = this.#engine.faces(this.#start);
    return structuredClone({
      type: TYPE,
      format: FORMAT,
      game: this.#level.id,
      cards,
      fixed: fixed && cards.join(" ") === deal,
      moves: this.#done.map(({ step }) => step),
      redo: this.#undone.toReversed(),
      undos: this.#undos,
      position: positionDigest(cards, this.view()),
    });
  }

  /** @param {Position} position @param {Step} step */
  #after(position, step, backwards = false) {
    if (typeof step === "string") return this.#engine.play(position, step, backwards);
    const changes = step.changes.map((change) => coreChange(this.#engine, change));
    return this.#engine.edit(position, changes, backwards);
  }

  /** @param {Step} step */
  #forwards(step) {
    const { position, events } = this.#after(this.#position, step);
    this.#done.push({ before: this.#position, step });
    this.#position = position;
    return events;
  }

  /** @param {Step} step */
  #anew(step) {
    const events = this.#forwards(step);
    this.#undone = [];
    return this.#changed(events);
  }

  /** @param {GameEvent[]} events */
  #changed(events) {
    this.#selection = null;
    for (const listener of [...this.#listeners]) {
      try {
        listener(events);
      } catch (error) {
        // The change is made, so the caller and the other listeners must hear of it, as with a DOM event.
        queueMicrotask(() => {
          throw error;
        });
      }
    }
    return events;
  }
}
