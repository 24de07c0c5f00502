// @ts-check
// The layout editor's paints: a name, a face, a goal or a token for the chosen cards, and a key for a lock.

import { $, setAttributes } from "../dom.js";

/**
 * @typedef {{ id: string, face?: string | null, goal?: boolean, names?: string[], tokens?: string[] }} Card
 * @typedef {{ cards: Card[], chosen: number[], locking: boolean, draft: { layout: { tokens?: Record<string, number>, faces?: string[] } }, paint(stroke: object): void, show(): void }} Editor
 */

let filledFor = "";

/** @type {(list: HTMLSelectElement, words: string[]) => void} */
function offer(list, words) {
  if ([...list.options].map(({ value }) => value).join() === words.join()) return;
  const { value } = list;
  list.replaceChildren(...words.map((word) => new Option(word, word, false, word === value)));
}

/** @param {Editor} editor */
export function showPaints({ cards, chosen, locking, draft: { layout } }) {
  const own = chosen.map((number) => cards[number]);
  const tokens = layout.tokens ?? {};
  offer($("paint-kind"), Object.keys(tokens));
  offer($("paint-faces"), layout.faces ?? []);
  $("paint-count").placeholder = tokens[$("paint-kind").value] ?? "";
  $("paint").disabled = !own.length;
  setAttributes($("paint-goal"), { "aria-pressed": own.length > 0 && own.every(({ goal }) => goal) });
  setAttributes($("paint-lock"), { "aria-pressed": locking });
  const names = new Set(own.map(({ names }) => names?.join(", ")));
  const [name, faces] = [names.size === 1 ? [...names][0] : "", own.map(({ face }) => face).join(" ")];
  // Only when the cards change, or what is being typed would be lost.
  if (filledFor === `${chosen} ${name} ${faces}`) return;
  filledFor = `${chosen} ${name} ${faces}`;
  $("paint-name").elements[0].value = name ?? "";
  $("paint-face").elements[0].value = faces.trim();
}

/** @param {Editor} editor */
export function offerPaints(editor) {
  for (const paint of ["name", "face"]) {
    $(`paint-${paint}`).onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      editor.paint({ paint, text: $(`paint-${paint}`).elements[0].value });
    };
  }
  $("paint-token").onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    editor.paint({ paint: "token", text: $("paint-kind").value, count: $("paint-count").valueAsNumber || null });
  };
  $("paint-kind").onchange = () => editor.show();
  $("paint-goal").onclick = () => editor.paint({ paint: "goal" });
  $("paint-clear").onclick = () => editor.paint({ paint: "no-tokens" });
  $("paint-lock").onclick = () => {
    editor.locking = !editor.locking;
    editor.show();
  };
}
