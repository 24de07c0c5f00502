// One table's shadow root, and what was last drawn in it.

import { drawBoard, markMove } from "./board.js";
import { byId, setVariables } from "./dom.js";
import { folded, spread } from "./fit.js";
import { keepingFocus } from "./focus.js";
import frame from "./frame.html";
import { animate, animateDeal, animateTokens } from "./motion.js";
import { report, withCode } from "./report.js";
import styles from "./table.css";

/** @import { GameEvent, MoveView, View } from "./types.js" */
/** @import { Scene } from "./scene.js" */

// A page's content security policy may forbid a <style>, but allows this.
const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

const MARGINS = { width: 20, height: 34 }; // the cloth's padding, in pixels

export class Screen {
  /** @type {Scene | null} */
  scene = null;
  /** The scene's view, as fitted. @type {View | null} */
  #drawn = null;
  /** @type {MoveView | null} */
  #marked = null;
  #fittedTo = "";

  /** @param {HTMLElement} host */
  constructor(host) {
    this.root = host.attachShadow({ mode: "open" });
    this.root.adoptedStyleSheets = [sheet];
    this.root.innerHTML = frame;
    this.board = byId(this.root, "board");
    this.cloth = byId(this.root, "cloth");
    // Not at once, since laying out may change the size that is being watched.
    new ResizeObserver(() => requestAnimationFrame(() => this.#refit())).observe(this.cloth);
    new ResizeObserver(() => this.#sizeCards()).observe(this.board);
  }

  /** In pixels. In the cloth's own units, every card would be laid out again whenever any text changed. */
  #sizeCards() {
    const width = Number.parseFloat(getComputedStyle(this.board).width);
    if (this.#drawn && width) this.board.style.setProperty("--card", `${width / this.#drawn.bounds.width}px`);
  }

  #clothSize() {
    return `${this.cloth.clientWidth} ${this.cloth.clientHeight}`;
  }

  #refit() {
    if (this.#clothSize() !== this.#fittedTo) this.#layOut();
  }

  #layOut() {
    const { scene, cloth } = this;
    if (!scene) return;
    const width = cloth.clientWidth - MARGINS.width;
    const view = folded(scene.view, scene.scenery, width);
    // The cloth asks for the height that this needs. What it is given decides whether the layout spreads.
    setVariables(cloth, { columns: view.bounds.width, rows: view.bounds.height });
    spread(view, scene.scenery, { width, height: cloth.clientHeight - MARGINS.height });
    // All is measured before the cards are drawn, so that the browser lays them out only once.
    setVariables(this.board, { columns: view.bounds.width, rows: view.bounds.height });
    this.#drawn = view;
    this.#sizeCards();
    this.#fittedTo = this.#clothSize();
    drawBoard(this.board, { ...scene, view });
    if (this.#marked) markMove(this.board, this.#marked, view);
  }

  /** @param {Scene} scene @param {GameEvent[] | "deal" | null} motion */
  draw(scene, motion) {
    const before = this.#drawn;
    this.scene = scene;
    this.#marked = null;
    keepingFocus(this.root, () => {
      byId(this.root, "felt").classList.remove("bare");
      report(this.root, scene);
      this.#layOut();
    });
    if (!this.#drawn || !motion) return;
    if (motion === "deal") animateDeal(this.board, this.#drawn);
    else if (before) {
      animate(this.board, before, this.#drawn, motion);
      animateTokens(this.board, before, motion, scene);
    }
  }

  clear() {
    this.scene = this.#drawn = null;
    this.board.replaceChildren();
    byId(this.root, "outcome").hidden = true;
    byId(this.root, "felt").classList.add("bare");
  }

  /** @param {MoveView} move */
  mark(move) {
    this.#marked = move;
    this.#layOut();
  }

  /** @param {string} text @param {string} tone */
  say(text, tone = "") {
    const message = byId(this.root, "message");
    message.replaceChildren(...withCode(text));
    message.className = tone;
  }
}
