// The layout editor, which takes the table's place in the workbench: its tools, and which cards are chosen.

import { offerPaints, showPaints } from "./bench/paint.js";
import { $, button, complain, counted, element, sentence, setAttributes, withCode } from "./dom.js";
import { redoEdit, undoEdit } from "./editor.js";
import { canvas, draw, drawMarks, fit, focusCard } from "./layout-canvas.js";
import { adding, applied, changing, columnOf, degrees, middleOf, pairing, removing, ROW, samePlace, stacks, TURN } from "./layout-cards.js";
import { LayoutDraft } from "./layout-draft.js";
import { followKeys, followPointer } from "./layout-gestures.js";
import { say } from "./report.js";
import { inTurn } from "./session.js";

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

  show() {
    const { layout, problem, live } = this.draft;
    draw(this.#sight());
    setAttributes(canvas, { class: problem ? "faulty" : this.locking ? "locks" : !live ? "still" : this.adds ? "adds" : null });
    const notes = this.draft.notes.map(sentence).join(" ");
    if ($("layout-notes").textContent !== notes.replaceAll("`", "")) $("layout-notes").replaceChildren(...withCode(notes));
    showPaints(this);
    const status = sentence(this.#status());
    if ($("layout-status").textContent !== status.replaceAll("`", "")) $("layout-status").replaceChildren(...withCode(status));
    $("layout-status").className = problem || this.#refusal ? "refused" : "";
    $("make-free").hidden = live || !layout.kind || Boolean(problem);
    for (const { id, needs, on } of TOOLS.flat()) {
      const idle = needs !== "nothing" && (!live || (needs === "cards" && !this.chosen.length));
      // Not `disabled`, which would drop the focus.
      setAttributes($(id), { "aria-disabled": idle, "aria-pressed": on?.(this) });
    }
    showShapes(layout);
  }
}

function showShapes({ shapes, shape }) {
  const names = shapes.map(({ zone, number, kind }) => `${zone} ${number + 1}: ${kind}`);
  const list = $("layout-shape");
  if (names.join("") !== list.textContent) list.replaceChildren(...names.map((name) => element("option", {}, name)));
  list.selectedIndex = shapes.findIndex(({ zone, number }) => zone === shape.zone && number === shape.number);
  list.hidden = shapes.length < 2;
}

const toggle = (name) => (editor) => {
  editor[name] = !editor[name];
  editor.show();
};

function toggleMirror(editor) {
  editor.mirror = editor.mirror === null ? middleOf(editor.cards) : null;
  editor.show();
}

function refit(editor) {
  fit([...editor.cards, ...editor.draft.layout.others], true);
  editor.show();
}

const allDown = ({ chosen, cards }) => chosen.length > 0 && chosen.every((number) => cards[number].face_down);
const turn = (by) => (editor) => editor.change(({ angle }) => ({ angle: degrees(angle + by) }));
const lift = (by) => (editor) => editor.change(({ layer }) => ({ layer: layer + by }));
const flip = (editor) => editor.change(() => ({ face_down: !allDown(editor) }));

const TOOLS = [
  [
    { label: "Add cards", about: "Each click lays a card over those it overlaps (A lays one)", use: toggle("adds"), on: (editor) => editor.adds },
    { label: "Snap", about: "To quarter cards and 15° (S). Alt frees one drag", keys: ["s"], use: toggle("snaps"), on: (editor) => editor.snaps },
    { label: "Mirror", about: "Edit left and right together (M)", keys: ["m"], use: toggleMirror, on: (editor) => editor.mirror !== null },
  ],
  [
    { label: "Undo", about: "Ctrl+Z", keys: ["Control+z"], use: () => inTurn(undoEdit), needs: "nothing" },
    { label: "Redo", about: "Ctrl+Shift+Z", keys: ["Control+Shift+z", "Control+y"], use: () => inTurn(redoEdit), needs: "nothing" },
    { label: "Fit", about: "Bring the layout to the middle", use: refit, needs: "nothing" },
  ],
  [
    { label: "Turn left", about: "By 15° ([)", use: turn(-TURN), needs: "cards" },
    { label: "Turn right", about: "By 15° (])", use: turn(TURN), needs: "cards" },
    { label: "Raise", about: "Up a layer (+)", keys: ["+", "="], use: lift(1), needs: "cards" },
    { label: "Lower", about: "Down a layer (-)", keys: ["-"], use: lift(-1), needs: "cards" },
    { label: "Face down", about: "Until it is free (F)", keys: ["f"], use: flip, on: allDown, needs: "cards" },
    { label: "Copy across", about: "Add its mirror image (C)", keys: ["c"], use: (editor) => editor.pair(), needs: "cards" },
    { label: "Delete", about: "Take it out (Delete)", keys: ["delete", "backspace"], use: (editor) => editor.remove(), needs: "cards" },
  ],
].map((group) => group.map((tool) => ({ ...tool, id: `layout-${tool.label.toLowerCase().replace(" ", "-")}` })));

function begin(source) {
  const editor = new LayoutEditor(source);
  const pressing = ({ id, use }) => () => $(id).ariaDisabled === "true" || use(editor);
  const toolButton = (tool) => button(tool.label, { id: tool.id, title: tool.about }, pressing(tool));
  $("layout-tools").replaceChildren(...TOOLS.map((group) => element("div", { class: "options" }, ...group.map(toolButton))));
  $("make-free").onclick = () => {
    editor.draft.makeFree();
    canvas.focus();
  };
  $("layout-shape").onchange = ({ target }) => {
    const { zone, number } = editor.draft.layout.shapes[target.selectedIndex];
    editor.draft.read({ zone, number });
  };
  const shortcuts = {
    ...Object.fromEntries(TOOLS.flat().flatMap((tool) => (tool.keys ?? []).map((key) => [key, pressing(tool)]))),
    a: () => editor.addBeside(),
    "Control+a": () => editor.choose([...editor.cards.keys()]),
    escape: () => Object.assign(editor, { adds: false }).choose([]),
  };
  offerPaints(editor);
  followPointer(editor, source.closed);
  followKeys(editor, shortcuts, source.closed);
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
