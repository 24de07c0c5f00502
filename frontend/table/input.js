// What the player's clicks and keys ask for.

import { byId } from "./dom.js";
import { followArrow } from "./focus.js";
import { pileAt } from "./scene.js";

/** @import { Target, View } from "./types.js" */
/** @import { Press } from "./report.js" */
/** @import { Screen } from "./screen.js" */

/**
 * @typedef {object} Actions
 * @property {(target: Target, echo: boolean) => void} click An echo is the second half of a double click.
 * @property {(move: string, echo: boolean) => void} play
 * @property {(press: Press) => void} press
 */

/** @type {Record<string, Press>} */
const SHORTCUTS = { u: "undo", r: "redo", d: "draw", h: "hint" };

/** A tap on the stock is for whatever lies on top once the taps before it have been played.
 * @param {Target} target @param {View} seen @param {View} now @returns {Target} */
export function retargeted(target, seen, now) {
  const [wasTop, top] = [pileAt(seen, "stock").at(-1), pileAt(now, "stock").at(-1)];
  if (target !== wasTop || top === wasTop) return target;
  return top !== undefined && now.cards[top].face_up ? top : "stock";
}

/** @param {Screen} screen @param {KeyboardEvent} event @param {Actions} actions */
export function takeShortcut(screen, event, actions) {
  if (event.altKey || event.defaultPrevented) return;
  const key = event.key.toLowerCase();
  /** @type {Record<string, Press>} */
  const history = { z: event.shiftKey ? "redo" : "undo", y: "redo" };
  const press = (event.ctrlKey || event.metaKey ? history : SHORTCUTS)[key];
  if (key === "escape") actions.click(null, false);
  // A host that hides a button takes its key away too.
  if (!press || getComputedStyle(byId(screen.root, press)).display === "none") return;
  if (!byId(screen.root, "foot").checkVisibility()) return;
  event.preventDefault();
  actions.press(press);
}

/** @param {Screen} screen @param {Actions} actions */
export function listen(screen, actions) {
  const felt = byId(screen.root, "felt");
  let byMouse = false;
  felt.onpointerdown = (event) => {
    byMouse = event.pointerType === "mouse";
  };
  felt.onclick = (event) => {
    const clicked = /** @type {HTMLElement} */ (event.target);
    if (clicked.getRootNode() !== screen.root) return; // something that the host put in a slot
    const { card, place, move, press } = clicked.dataset;
    const onStock = place === "stock" || screen.scene?.view.cards[Number(card)]?.place === "stock";
    const echo = byMouse && event.detail === 2 && !onStock;
    if (press) actions.press(/** @type {Press} */ (press));
    else if (move) actions.play(move, echo);
    else if (card) actions.click(Number(card), echo);
    else if (place) actions.click(place, echo);
    else if (screen.cloth.contains(clicked) && screen.scene?.picked.cards.length) actions.click(null, echo);
  };
  felt.onkeydown = (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (target.matches("input, textarea, select") || target.isContentEditable) return;
    // A key held down would play card after card.
    if (event.repeat && event.key === "Enter" && !target.closest("#foot")) event.preventDefault();
    if (screen.board.contains(target)) followArrow(screen.board, event);
    takeShortcut(screen, event, actions);
  };
}
