// Getting about the board by keyboard.

import { $ } from "./dom.js";

const board = $("board");
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const spotOf = (target) => ["--x", "--y"].map((name) => Number(target.style.getPropertyValue(name)));

/** The usable card or place that costs least to reach from a spot. */
function nearest([x, y], cost) {
  const ranked = [...board.querySelectorAll('[tabindex="0"]')].map((target) => {
    const [toX, toY] = spotOf(target);
    return { target, cost: cost(toX - x, toY - y) };
  });
  return ranked.filter((one) => one.cost < Infinity).sort((a, b) => a.cost - b.cost)[0]?.target;
}

/** Redraws, and if the focused card has left play, passes the focus to its neighbour. */
export function keepingFocus(redraw) {
  const focused = board.contains(document.activeElement) ? document.activeElement : null;
  const [spot, byKeyboard] = focused ? [spotOf(focused), focused.matches(":focus-visible")] : [];
  redraw();
  if (byKeyboard && (!focused.isConnected || focused.tabIndex < 0)) nearest(spot, Math.hypot)?.focus();
}

board.addEventListener("keydown", (event) => {
  if (!ARROWS[event.key] || event.altKey || event.metaKey) return;
  event.preventDefault();
  const [right, down] = ARROWS[event.key];
  nearest(spotOf(event.target), (x, y) => {
    const [ahead, aside] = [x * right + y * down, Math.abs(x * down + y * right)];
    return ahead > 0.01 ? ahead + 3 * aside : Infinity;
  })?.focus();
});
