// The layout editor's buttons, its keys and its menu of shapes.

import { $, button, element, setAttributes } from "./dom.js";
import { redoEdit, undoEdit } from "./editor.js";
import { canvas, fit } from "./layout-canvas.js";
import { degrees, middleOf, TURN } from "./layout-cards.js";
import { inTurn } from "./session.js";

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

function showShapes({ shapes, shape }) {
  const names = shapes.map(({ zone, number, kind }) => `${zone} ${number + 1}: ${kind}`);
  const list = $("layout-shape");
  if (names.join("") !== list.textContent) list.replaceChildren(...names.map((name) => element("option", {}, name)));
  list.selectedIndex = shapes.findIndex(({ zone, number }) => zone === shape.zone && number === shape.number);
  list.hidden = shapes.length < 2;
}

export function showTools(editor) {
  const { layout, problem, live } = editor.draft;
  $("make-free").hidden = live || !layout.kind || Boolean(problem);
  for (const { id, needs, on } of TOOLS.flat()) {
    const idle = needs !== "nothing" && (!live || (needs === "cards" && !editor.chosen.length));
    // Not `disabled`, which would drop the focus.
    setAttributes($(id), { "aria-disabled": idle, "aria-pressed": on?.(editor) });
  }
  showShapes(layout);
}

/** Makes the buttons, and gives what each key does. */
export function offerTools(editor) {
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
  return {
    ...Object.fromEntries(TOOLS.flat().flatMap((tool) => (tool.keys ?? []).map((key) => [key, pressing(tool)]))),
    a: () => editor.addBeside(),
    "Control+a": () => editor.choose([...editor.cards.keys()]),
    escape: () => Object.assign(editor, { adds: false }).choose([]),
  };
}
