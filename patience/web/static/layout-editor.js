// The layout editor, which takes the table's place in the workbench: its tools, and which cards are chosen.

import { offerPaints, showPaints } from "./bench/paint.js";
import { $, complain, counted, sentence, setAttributes, withCode } from "./dom.js";
import { canvas, draw, drawMarks, fit, focusCard } from "./layout-canvas.js";
import { adding, applied, changing, columnOf, middleOf, pairing, removing, ROW, samePlace, stacks } from "./layout-cards.js";
import { LayoutDraft } from "./layout-draft.js";
import { followKeys, followPointer } from "./layout-gestures.js";
import { offerTools, showTools } from "./layout-tools.js";
import { say } from "./report.js";

class LayoutEditor {
  chosen = [];
  adds = false; // whether a click adds a card
  locking = false; // whether a click names the key of the chosen cards
  snaps = true;
  mirror = null;
  band = null;
  readings = 0; // goes up when the cards may be others, which ends a drag
  #column = ROW;
  #shape = null;
  #count = 0; // of the cards, when they were chosen
  #gesture = null; // gives the edit that is shown but not yet made
  #refusal = null;

  constructor(source) {
    const refuse = (error) => {
      if (source.closed.aborted) return complain(error);
      this.#refusal = error.problems?.[0]?.message ?? error.message;
      this.show();
    };
    const sayNotes = () => this.draft.notes.length && say(this.draft.notes.join("; "));
    this.draft = new LayoutDraft(source, (outside) => (source.closed.aborted ? sayNotes() : this.#wasRead(outside)), refuse);
    this.draft.read();
  }

  get cards() {
    return this.draft.layout.cards;
  }

  #wasRead(outside) {
    const shape = JSON.stringify(this.draft.layout.shape);
    const another = shape !== this.#shape;
    this.#shape = shape;
    if (outside) {
      this.readings++;
      this.#gesture = this.band = null;
      this.#column = columnOf(this.cards);
    }
    // Cards are chosen by number, so with more or fewer of them the choice would fall on others.
    if (another || !this.draft.readable || this.cards.length !== this.#count) this.chosen = [];
    if (another) this.mirror = null;
    fit([...this.cards, ...this.draft.layout.others], another);
    this.show();
  }

  /** Across and down. */
  steps(freely, fine = 0.01) {
    return this.snaps && !freely ? [this.#column, ROW] : [fine, fine];
  }

  choose(numbers) {
    this.chosen = this.draft.readable ? numbers : [];
    this.#count = this.cards.length;
    this.locking = false;
    this.#refusal = null;
    this.show();
  }

  focus(number = this.chosen[0]) {
    focusCard(number);
  }

  paint(stroke) {
    this.draft.paint({ ...stroke, cards: this.chosen });
    this.choose(this.chosen);
  }

  preview(change, lead) {
    if (!this.draft.live) return;
    this.#gesture = () => changing(this.cards, this.chosen, change, this.mirror, lead);
    this.show();
  }

  cancel() {
    this.#gesture = this.band = null;
    this.show();
  }

  finish() {
    const edit = this.#gesture?.();
    this.#gesture = this.band = null;
    this.#make(edit ?? {});
  }

  change(change) {
    this.#make(changing(this.cards, this.chosen, change, this.mirror));
  }

  add(edit) {
    this.#make(edit, [this.cards.length]);
  }

  /** For the keyboard: at the first empty place to the right of the chosen card, or of the last. */
  addBeside() {
    if (!this.draft.live) return;
    let { x, y } = this.cards.at(this.chosen[0] ?? -1);
    while (this.cards.some((card) => samePlace(card, { x, y }))) x += 4 * this.#column;
    this.add(adding(x, y, this.mirror));
    this.focus();
  }

  remove() {
    const edit = removing(this.cards, this.chosen, this.mirror);
    if (canvas.contains(document.activeElement)) canvas.focus(); // or a second press would take the next card
    if (edit.removed.length < this.cards.length) return this.#make(edit, []);
    this.#refusal = "a shape needs one card at least";
    this.show();
  }

  pair() {
    this.#make(pairing(this.cards, this.chosen, this.mirror ?? middleOf(this.cards)));
  }

  #make(edit, chosen = this.chosen) {
    if (stacks(this.cards, edit)) this.#refusal = "that would lay one card exactly on another of its layer";
    else if (this.draft.edit(edit)) [this.chosen, this.#count, this.#refusal] = [chosen, this.cards.length, null];
    this.show();
  }

  #sight() {
    const cards = this.#gesture ? applied(this.cards, this.#gesture()) : this.cards;
    const { chosen, mirror, band } = this;
    const { layout, live, readable } = this.draft;
    return { ...layout, cards, chosen, mirror, band, live, readable, column: this.snaps && this.#column };
  }

  showGhosts(ghosts) {
    drawMarks({ ...this.#sight(), ghosts });
  }

  #status() {
    const { layout, problem, live } = this.draft;
    if (problem) return `mend the text to go on: ${problem}`;
    if (this.#refusal) return this.#refusal;
    if (this.locking) return "now click the card that is the key";
    if (!live) return layout.kind ? [`choose cards to paint them. This is a \`${layout.kind}\` shape: as a free one, each card can be moved`, ...layout.losses].join("; ") : "";
    const [layers, free] = [new Set(this.cards.map(({ layer }) => layer)).size, this.cards.filter(({ covered }) => !covered).length];
    const next = this.adds ? "Click to lay a card" : this.chosen.length ? `${this.chosen.length} chosen` : "Drag a card, or drag round several";
    return `${counted(this.cards.length, "card")} on ${counted(layers, "layer")}, ${free} free. ${next}`;
  }

  #mode() {
    if (this.draft.problem) return "faulty";
    if (this.locking) return "locks";
    if (!this.draft.live) return "still";
    return this.adds ? "adds" : null;
  }

  show() {
    draw(this.#sight());
    setAttributes(canvas, { class: this.#mode() });
    announce($("layout-notes"), this.draft.notes.map(sentence).join(" "));
    announce($("layout-status"), sentence(this.#status()));
    $("layout-status").className = this.draft.problem || this.#refusal ? "refused" : "";
    showPaints(this);
    showTools(this);
  }
}

/** Only new words are put in, or a screen reader would say them again. */
function announce(status, text) {
  if (status.textContent !== text.replaceAll("`", "")) status.replaceChildren(...withCode(text));
}

function begin(source) {
  const editor = new LayoutEditor(source);
  offerPaints(editor);
  followPointer(editor, source.closed);
  followKeys(editor, offerTools(editor), source.closed);
  editor.show();
}

/** Offers the editor for as long as the workbench is open on `origin`. */
export function offerLayoutEditor(origin, signal) {
  let open = null;
  const show = (wanted) => {
    open?.abort();
    open = wanted ? new AbortController() : null;
    [$("layout").hidden, $("table").hidden] = [!wanted, wanted];
    setAttributes($("edit-layout"), { "aria-expanded": wanted });
    if (!wanted) return;
    begin({ origin, signal, closed: open.signal });
    canvas.focus();
  };
  $("edit-layout").onclick = () => show(!open);
  $("layout-done").onclick = () => {
    show(false);
    $("edit-layout").focus({ preventScroll: true });
  };
  signal.addEventListener("abort", () => show(false));
}
