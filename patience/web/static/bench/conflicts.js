// @ts-check
// Both sides of each conflict between the page and the disk, until the author has chosen.

import { $, button, element, setAttributes } from "../dom.js";

/** @typedef {import("./merge.js").Conflict} Conflict */

let shown = "[]";

/** @type {(title: string, lines: string) => HTMLElement} */
const side = (title, lines) =>
  element("div", {}, element("span", { class: "caption" }, title), element("pre", {}, lines || "(deleted)"));

/** `settle` is given the chosen text of each, once all have one. @type {(conflicts: Conflict[], settle: (texts: string[]) => void) => void} */
export function showConflicts(conflicts, settle) {
  $("conflicts").hidden = !conflicts.length;
  if (shown === JSON.stringify(conflicts)) return;
  shown = JSON.stringify(conflicts);
  /** @type {string[]} */
  const chosen = [];
  const items = conflicts.map(({ mine, theirs }, number) => {
    const choices = Object.entries({ "Keep mine": mine, "Take the file's": theirs, "Keep both": mine + theirs });
    const buttons = choices.map(([label, text], pressed) =>
      button(label, {}, () => {
        chosen[number] = text;
        for (const [which, other] of buttons.entries()) setAttributes(other, { "aria-pressed": which === pressed });
        if (conflicts.every((_, each) => each in chosen)) settle(chosen);
      }),
    );
    const choose = element("div", { class: "options" }, ...buttons);
    return element("li", {}, side("Here", mine), side("In the file", theirs), choose);
  });
  $("conflict-list").replaceChildren(...items);
}
