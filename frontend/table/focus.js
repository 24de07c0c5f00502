// Getting about the board by keyboard.

import { all, byId } from "./dom.js";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {HTMLElement | undefined} target */
const spotOf = (target) => [Number(target?.dataset.x ?? 0), Number(target?.dataset.y ?? 0)];

/** The usable card or place that costs least to reach from a spot.
 * @param {HTMLElement} board @param {number[]} spot @param {(right: number, down: number) => number} cost */
function nearest(board, [x, y], cost) {
  const ranked = all(board, '[tabindex="0"]').map((target) => {
    const [toX, toY] = spotOf(target);
    return { target, cost: cost(toX - x, toY - y) };
  });
  return ranked
    .filter((one) => one.cost < Infinity)
    .sort((a, b) => a.cost - b.cost)
    .at(0)?.target;
}

/**
 * Redraws, and passes the keyboard's focus on if what had it has gone. At the end of a game it goes to the outcome,
 * and not to a button there, which one Enter too many would press.
 * @param {ShadowRoot} root @param {() => void} redraw
 */
export function keepingFocus(root, redraw) {
  const [board, outcome] = [byId(root, "board"), byId(root, "outcome")];
  const focused = [...all(root, ":focus-visible"), ...all(root.host, ":focus-visible")].at(0);
  const onBoard = board.contains(focused ?? null);
  const spot = spotOf(onBoard ? focused : all(board, ".picked").at(0));
  const wasOver = !outcome.hidden;
  redraw();
  if (!focused) return;
  const over = !outcome.hidden;
  const canHoldFocus = focused.checkVisibility() && (!onBoard || focused.tabIndex >= 0);
  if (canHoldFocus && !(onBoard && over && !wasOver)) return;
  (over ? outcome : (nearest(board, spot, Math.hypot) ?? byId(root, "felt"))).focus();
}

/** @param {HTMLElement} board @param {KeyboardEvent} event */
export function followArrow(board, event) {
  if (!ARROWS[event.key] || event.altKey || event.metaKey) return;
  event.preventDefault();
  const [right, down] = ARROWS[event.key];
  nearest(board, spotOf(/** @type {HTMLElement} */ (event.target)), (x, y) => {
    const [ahead, aside] = [x * right + y * down, Math.abs(x * down + y * right)];
    return ahead > 0.01 ? ahead + 3 * aside : Infinity;
  })?.focus();
}
