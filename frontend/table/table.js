// <patience-table>. It knows no rules: each click goes to its session, and it draws the view that comes back.

import { buttonAt } from "./board.js";
import { byId } from "./dom.js";
import { listen, retargeted, takeShortcut } from "./input.js";
import { shake } from "./motion.js";
import { usable } from "./report.js";
import { NOTHING_PICKED, plainScenery, sceneOf } from "./scene.js";
import { Screen } from "./screen.js";
import { asShown, ENGLISH, sentence } from "./words.js";

/** @import { Faces, GameEvent, PatienceTable as Declared, TableEvents, TableSession, Target, View, Words } from "./types.js" */
/** @import { Actions } from "./input.js" */
/** @import { Press } from "./report.js" */
/** @import { Picked } from "./scene.js" */

/** @implements {Declared} */
export class PatienceTable extends HTMLElement {
  #screen = new Screen(this);
  #words = ENGLISH;
  /** @type {Faces | null} */
  #faces = null;
  /** @type {TableSession | null} */
  #session = null;
  /** The session that the screen shows. @type {TableSession | null} */
  #shown = null;
  /** @type {(() => void) | undefined} */
  #unsubscribe;
  /** The events of changes that have not been drawn yet. @type {GameEvent[] | null} */
  #news = null;
  #turns = Promise.resolve();
  #thinking = new AbortController();
  #asked = 0; // how many actions the player has begun
  #lastPlayed = false;
  /** @type {Actions} */
  #actions = {
    click: (target, echo) => {
      if (target === null || this.#tell("patience-click", { target })) this.#click(target, echo);
    },
    play: (move, echo) => this.#act(echo, async (session) => this.#changed(session, await session.play(move))),
    press: (press) => this.#press(press),
  };

  constructor() {
    super();
    listen(this.#screen, this.#actions);
    // What a page set before this class was defined would hide the accessors.
    for (const name of ["words", "faces", "session"].filter((name) => Object.hasOwn(this, name))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
  }

  connectedCallback() {
    if (this.#unsubscribe || !this.#session) return;
    this.#follow();
    this.#inTurn((session) => this.#draw(session));
  }

  disconnectedCallback() {
    this.#unfollow();
  }

  get session() {
    return this.#session;
  }

  set session(session) {
    this.#unfollow();
    this.#session = session;
    this.#news = null;
    this.#turns = Promise.resolve();
    this.#screen.say("");
    if (!session) this.#screen.clear();
    if (this.isConnected) this.connectedCallback();
  }

  /** @returns {Words} */
  get words() {
    return this.#words;
  }

  /** @param {Partial<Words>} own */
  set words(own) {
    this.#words = { ...ENGLISH, ...own };
    this.#redraw();
  }

  get faces() {
    return this.#faces;
  }

  set faces(faces) {
    this.#faces = faces;
    this.#redraw();
  }

  get settled() {
    return this.#turns;
  }

  /** @param {Target} target */
  pick(target) {
    return this.#click(target, false);
  }

  /** @param {string} text */
  asShown(text) {
    const { scene } = this.#screen;
    return scene ? asShown(text, scene) : text;
  }

  /** @param {string} text */
  say(text, tone = "") {
    this.#screen.say(this.asShown(text), tone);
  }

  /** @param {string} text */
  showMove(text) {
    return this.#inTurn(() => {
      const move = this.#screen.scene?.view.moves.find((move) => move.text === text);
      if (move) this.#screen.mark(move);
    });
  }

  /** @param {KeyboardEvent} event */
  shortcut(event) {
    takeShortcut(this.#screen, event, this.#actions);
  }

  #follow() {
    const stop = this.#session?.subscribe?.((events) => {
      this.#hear(events);
      this.#inTurn((session) => this.#news && this.#draw(session));
    });
    this.#unsubscribe = stop ?? (() => {});
  }

  #unfollow() {
    this.#thinking.abort();
    this.#unsubscribe?.();
    this.#unsubscribe = undefined;
  }

  /** @param {GameEvent[]} events */
  #hear(events) {
    this.#news = [...(this.#news ?? []), ...events];
    this.#thinking.abort();
    this.#screen.say("");
  }

  /** Whether no listener prevented the default.
   * @template {keyof TableEvents} Type @param {Type} type @param {TableEvents[Type]["detail"]} detail */
  #tell(type, detail) {
    return this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true, cancelable: true }));
  }

  /** Runs after whatever was asked before it, so that quick clicks each see the last one's result.
   * @param {(session: TableSession) => unknown} work */
  #inTurn(work) {
    const session = this.#session;
    this.#turns = this.#turns.then(async () => {
      try {
        if (session && session === this.#session) await work(session);
      } catch (error) {
        if (session === this.#session) this.#failed(error);
      }
    });
    return this.#turns;
  }

  /** @param {any} error */
  #failed(error) {
    if (error.name === "AbortError") return;
    this.#screen.say("");
    if (typeof error.code === "string" && error.code) this.#refuse(error.message, error.code, error.cards ?? []);
    else if (this.#tell("patience-error", { error })) {
      this.#screen.say(sentence(String(error.message ?? error)), "refused");
      console.error(error);
    }
  }

  /** @param {string} reason @param {string | null} code @param {number[]} indexes */
  #refuse(reason, code, indexes) {
    const { scene } = this.#screen;
    if (!scene) return;
    const refusal = { reason: asShown(reason, scene), code, cards: indexes.map((index) => scene.view.cards[index]) };
    this.#screen.say(this.#words.refusal(refusal), "refused");
    this.#tell("patience-refusal", refusal);
  }

  #redraw() {
    const { scene } = this.#screen;
    if (scene) this.#screen.draw(sceneOf(scene, this.#words, this.#faces), null);
  }

  /** @param {TableSession} session @param {Picked} picked */
  async #draw(session, picked = NOTHING_PICKED) {
    const events = this.#news;
    this.#news = null;
    const [view, scenery, history] = await Promise.all([session.view(), session.scenery, session.history]);
    if (session !== this.#session) return;
    const before = session === this.#shown ? this.#screen.scene?.view : undefined;
    const sight = { view, picked, scenery: scenery ?? plainScenery(view), turn: history?.length ?? null };
    this.#shown = session;
    byId(this.#screen.root, "hint").hidden = !session.hint;
    const opening = view.can_undo ? null : "deal";
    this.#screen.draw(sceneOf(sight, this.#words, this.#faces), before ? events : opening);
    if (events) this.#tell("patience-move", { events, view });
    if (view.status !== "playing" && view.status !== before?.status) {
      this.#tell("patience-end", { status: view.status, view });
    }
  }

  /** @param {TableSession} session @param {GameEvent[]} events */
  #changed(session, events) {
    if (session !== this.#session) return;
    this.#lastPlayed = true;
    if (!session.subscribe) this.#hear(events);
    return this.#draw(session);
  }

  /** The second half of a double click is dropped if the first half played a move.
   * @param {boolean} echo @param {(session: TableSession, view: View) => unknown} work */
  #act(echo, work) {
    this.#asked++;
    this.#thinking.abort();
    return this.#inTurn((session) => {
      const view = this.#screen.scene?.view;
      if (!view || (echo && this.#lastPlayed)) return;
      this.#lastPlayed = false;
      this.#screen.say("");
      return work(session, view);
    });
  }

  /** @param {Target} aimedAt @param {boolean} echo */
  #click(aimedAt, echo) {
    const seen = this.#screen.scene?.view;
    return this.#act(echo, async (session, view) => {
      const target = retargeted(aimedAt, seen ?? view, view);
      const clicked = await session.click(target);
      if (clicked.move) return this.#changed(session, clicked.events);
      if (session === this.#session) await this.#draw(session, clicked);
      if (!clicked.reason || session !== this.#session) return;
      this.#refuse(clicked.reason, clicked.code, clicked.concerned);
      shake(buttonAt(this.#screen.board, target));
    });
  }

  /** @param {Press} press */
  #press(press) {
    if (press === "hint") return this.#hint();
    return this.#act(false, async (session, view) => {
      if (!usable(view)[press]) return;
      await this.#changed(session, await (press === "draw" ? session.play("draw") : session[press]()));
    });
  }

  /** A hint is for the game with no card picked. It is waited for out of turn, so that play may go on. */
  async #hint() {
    const cleared = this.pick(null);
    const asked = this.#asked;
    await cleared;
    if (asked !== this.#asked) return;
    this.#thinking = new AbortController();
    const { signal } = this.#thinking;
    const [session, scene] = [this.#session, this.#screen.scene];
    if (!session?.hint || !scene || !usable(scene.view).hint) return;
    this.#screen.say(this.#words.thinking, "busy");
    try {
      const text = await session.hint({ signal });
      if (signal.aborted) return;
      const move = scene.view.moves.find((move) => move.text === text);
      if (!move) return this.#screen.say(this.#words.noHint);
      this.#screen.mark(move);
      const cards = move.cards.map((index) => this.#words.card(scene.view.cards[index]));
      const shown = { ...move, text: asShown(move.text, scene) };
      this.#screen.say(this.#words.advice(shown, cards, scene.scenery.discard_in_play));
    } catch (error) {
      if (!signal.aborted) this.#failed(error);
    }
  }
}

if (!customElements.get("patience-table")) customElements.define("patience-table", PatienceTable);
