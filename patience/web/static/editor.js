// The YAML editor: a textarea over a coloured copy of its text, with problems marked at their lines.

import { $, button, element, withCode } from "./dom.js";
import { highlighted } from "./highlight.js";

const area = $("yaml");
const ONE_EDIT = 700; // keystrokes fewer milliseconds apart than this are undone together
const MOST_UNDONE = 200;

let onEdit = () => {};
let marks = new Map();
// The browser's own history would forget everything each time a quick control sets the text.
let past = [];
let future = [];
let shown = "";
let typedAt = -Infinity;

export const text = () => area.value;

function paint() {
  const rows = $("lines").children;
  const lines = area.value.split("\n");
  while (rows.length > lines.length) rows[rows.length - 1].remove();
  lines.forEach((line, number) => {
    const row = rows[number] ?? $("lines").appendChild(element("div"));
    const mark = marks.get(number + 1);
    const className = `line ${mark ? (mark.warning ? "warning" : "error") : ""}`;
    if (!mark && row.className === className && row.textContent === line) return;
    row.className = className;
    row.replaceChildren(...highlighted(line, mark?.column));
  });
}

function changed() {
  shown = area.value;
  paint();
  onEdit();
}

function keepForUndo() {
  past = [...past.slice(-MOST_UNDONE), shown];
  future = [];
}

/** Puts the caret at the end of what differs. */
function setText(next) {
  const old = area.value;
  let same = 0;
  while (same < Math.min(old.length, next.length) && old.at(-1 - same) === next.at(-1 - same)) same++;
  area.value = next;
  area.setSelectionRange(next.length - same, next.length - same);
  typedAt = -Infinity;
  changed();
}

function step(from, to) {
  if (!from.length) return;
  to.push(area.value);
  setText(from.pop());
}

export function openEditor(first, listener) {
  [past, future, marks, onEdit] = [[], [], new Map(), listener];
  shown = area.value = first;
  paint();
}

/** An edit like any other, which can be undone. */
export function replaceText(next) {
  if (next !== area.value) keepForUndo();
  setText(next);
}

function goTo({ line, column }) {
  const at = area.value.split("\n").slice(0, line - 1).reduce((sum, earlier) => sum + earlier.length + 1, column - 1);
  area.setSelectionRange(at, at);
  area.focus();
  $("lines").children[line - 1]?.scrollIntoView({ block: "nearest" });
}

function itemFor(problem) {
  const words = withCode(problem.message);
  const where = problem.line ? [button(`Line ${problem.line}`, { class: "link" }, () => goTo(problem))] : [];
  return element("li", { class: problem.warning ? "warning" : "error" }, ...where, problem.warning ? " Warning: " : " ", ...words);
}

export function showProblems(problems) {
  marks = new Map(problems.toReversed().map((problem) => [problem.line, problem]));
  paint();
  area.setAttribute("aria-invalid", problems.some((problem) => !problem.warning));
  const items = problems.length ? problems.map(itemFor) : [element("li", {}, "No problems.")];
  // A screen reader would read the list out again each time that it is replaced.
  if (items.map((item) => item.textContent).join("") !== $("problems").textContent) $("problems").replaceChildren(...items);
}

area.oninput = ({ timeStamp }) => {
  if (timeStamp - typedAt > ONE_EDIT) keepForUndo();
  typedAt = timeStamp;
  changed();
};

area.onkeydown = (event) => {
  const key = event.key.toLowerCase();
  const command = (event.ctrlKey || event.metaKey) && !event.altKey;
  if (command && (key === "z" || key === "y")) {
    event.preventDefault();
    if (key === "z" && !event.shiftKey) step(past, future);
    else step(future, past);
  } else if (key === "enter" && !event.isComposing) {
    const indent = area.value.slice(0, area.selectionStart).split("\n").at(-1).match(/^ */)[0];
    // Unlike setting the value, this scrolls to the caret.
    if (indent && document.execCommand("insertText", false, `\n${indent}`)) event.preventDefault();
  }
};
