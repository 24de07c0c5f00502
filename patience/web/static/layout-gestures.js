// The pointer and the keys in the layout editor. A gesture is shown while it lasts, and is one edit when it ends.

import { $ } from "./dom.js";
import { canvas, pointOf } from "./layout-canvas.js";
import { adding, degrees, HEIGHT, snapped, TURN, WIDTH } from "./layout-cards.js";

const SLACK = 4; // pixels that a click may wander
const DOUBLE_CLICK = 500; // milliseconds
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const TURNS = { "[": -1, "]": 1 };

const spotOf = (target, name = "spot") => {
  const number = target.closest(`[data-${name}]`)?.dataset[name];
  return number === undefined ? null : Number(number);
};

const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

function addingAt(editor, event) {
  const { x, y } = pointOf(event);
  const [across, down] = editor.steps(event.altKey);
  const onMirror = editor.mirror !== null && Math.abs(x - 0.5 - editor.mirror) < Math.max(across / 2, 0.1);
  return adding(onMirror ? editor.mirror : snapped(x - 0.5, across), snapped(y - 0.5, down), editor.mirror);
}

/** Each of these starts a drag, and gives what to do as the pointer moves. */
function moving(editor, number, from) {
  const held = editor.cards[number];
  return (to, { altKey }) => {
    const [across, down] = editor.steps(altKey);
    // A card that is off the grid keeps its row or its column until it is moved out of it.
    const shift = (key, step) => (Math.abs(to[key] - from[key]) < step / 2 ? 0 : snapped(held[key] + to[key] - from[key], step) - held[key]);
    const [dx, dy] = [shift("x", across), shift("y", down)];
    editor.preview(({ x, y }) => ({ x: x + dx, y: y + dy }), number);
  };
}

function turning(editor, number) {
  const { x, y } = editor.cards[number];
  return (to, { altKey }) => {
    const angle = (Math.atan2((to.x - x - 0.5) * WIDTH, (y + 0.5 - to.y) * HEIGHT) * 180) / Math.PI;
    editor.preview(() => ({ angle: degrees(snapped(angle, editor.snaps && !altKey ? TURN : 1)) }), number);
  };
}

function banding(editor, from, kept) {
  return (to) => {
    const within = (card) => ["x", "y"].every((key) => (card[key] + 0.5 - from[key]) * (card[key] + 0.5 - to[key]) <= 0);
    editor.band = [from, to];
    editor.choose([...new Set([...kept, ...[...editor.cards.keys()].filter((number) => within(editor.cards[number]))])]);
  };
}

export function followPointer(editor, signal) {
  let drag = null;
  let lastAdded = null;
  const addOnce = (event) => {
    const again = lastAdded && event.timeStamp - lastAdded.timeStamp < DOUBLE_CLICK && apart(event, lastAdded) <= SLACK;
    lastAdded = event;
    if (!again) editor.add(addingAt(editor, event));
  };
  const on = (type, listener) => canvas.addEventListener(type, listener, { signal });
  on("pointerdown", (event) => {
    if (event.button || !event.isPrimary || !editor.draft.readable) return;
    event.preventDefault();
    const key = editor.locking && event.target.closest("[data-id]")?.dataset.id;
    if (key) return editor.paint({ paint: "lock", keys: [key] });
    editor.finish();
    const [from, card, knob] = [pointOf(event), spotOf(event.target), spotOf(event.target, "turn")];
    const more = event.shiftKey || event.ctrlKey || event.metaKey;
    const was = editor.chosen;
    drag = { start: event, readings: editor.readings, moved: false };
    canvas.setPointerCapture(event.pointerId);
    if (editor.adds && editor.draft.live) drag.drop = addOnce;
    else if (knob !== null) drag.move = turning(editor, knob);
    else if (card === null) {
      editor.choose(more ? was : []);
      drag.move = banding(editor, from, editor.chosen);
    } else {
      if (!was.includes(card)) editor.choose(more ? [...was, card] : [card]);
      else drag.click = () => editor.choose(more ? was.filter((other) => other !== card) : [card]);
      drag.move = moving(editor, card, from);
    }
    editor.focus(knob ?? card);
  });
  on("pointermove", (event) => {
    if (editor.adds && editor.draft.live) return editor.showGhosts(addingAt(editor, event).added);
    if (drag?.readings !== editor.readings || !event.isPrimary) return;
    drag.moved ||= apart(event, drag.start) > SLACK;
    if (drag.moved) drag.move?.(pointOf(event), event);
  });
  on("pointerup", (event) => {
    if (!drag || !event.isPrimary) return;
    drag.drop?.(event);
    if (!drag.moved && drag.readings === editor.readings) drag.click?.();
    drag = null;
    editor.finish();
  });
  on("pointercancel", () => {
    drag = null;
    editor.cancel();
  });
  on("pointerleave", () => editor.showGhosts([]));
  const cancelDrag = (event) => {
    if (event.key !== "Escape" || !drag) return;
    event.stopPropagation();
    drag = null;
    editor.cancel();
  };
  $("layout").addEventListener("keydown", cancelDrag, { capture: true, signal });
}

/** `shortcuts` maps a key to what it does. */
export function followKeys(editor, shortcuts, signal) {
  let [across, down, turn] = [0, 0, 0]; // since the key went down: holding one is a single gesture
  const release = () => {
    if (across || down || turn) editor.finish();
    [across, down, turn] = [0, 0, 0];
  };
  const nudge = (event) => {
    const [[right, lower], [column, row]] = [ARROWS[event.key] ?? [0, 0], editor.steps(event.shiftKey, 0.05)];
    [across, down, turn] = [across + right * column, down + lower * row, turn + (TURNS[event.key] ?? 0) * (editor.snaps ? TURN : 1)];
    const [dx, dy, by] = [across, down, turn];
    editor.preview(({ x, y, angle }) => ({ ...((dx || dy) && { x: x + dx, y: y + dy }), ...(by && { angle: degrees(angle + by) }) }));
  };
  const pressed = (event) => {
    event.stopPropagation(); // the table's shortcuts are not for here
    if (event.target.closest("select, input")) return;
    const card = spotOf(event.target);
    // AltGr, which some keyboards need for brackets, comes as Ctrl with Alt.
    const control = (event.ctrlKey && !event.altKey) || event.metaKey;
    const name = `${control ? `Control+${event.shiftKey ? "Shift+" : ""}` : ""}${event.key.toLowerCase()}`;
    const nudges = !control && (event.key in TURNS || (event.key in ARROWS && !event.altKey));
    const picks = card !== null && (name === " " || name === "enter");
    if (!nudges && !picks && !shortcuts[name]) return;
    event.preventDefault();
    if (picks && editor.locking) return editor.paint({ paint: "lock", keys: [editor.cards[card].id] });
    if (picks) {
      const { chosen } = editor;
      return editor.choose(chosen.includes(card) ? chosen.filter((other) => other !== card) : [...chosen, card]);
    }
    if (card !== null && !editor.chosen.includes(card) && name !== "escape") editor.choose([card]);
    if (nudges) return nudge(event);
    release();
    if (!event.repeat || control) shortcuts[name]();
  };
  $("layout").addEventListener("keydown", pressed, { signal });
  for (const type of ["keyup", "blur"]) addEventListener(type, release, { signal });
}
