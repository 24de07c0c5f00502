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

const canHoldFocus = (target) => target.checkVisibility() && (target.tabIndex >= 0 || target === $("outcome"));

/**
 * Redraws, and passes the keyboard's focus on if what had it has gone. At the end of a game it goes to the outcome,
 * and not to a button there, which one Enter too many would press.
 */
export function keepingFocus(redraw) {
  const focused = $("table").querySelector(":focus-visible");
  const picked = board.contains(focused) ? focused : board.querySelector('[aria-pressed="true"]');
  const spot = picked ? spotOf(picked) : [0, 0];
  const onFelt = $("felt").contains(focused);
  const wasOver = !$("outcome").hidden;
  redraw();
  if (!focused) return;
  const over = !$("outcome").hidden;
  if (canHoldFocus(focused) && !(onFelt && over && !wasOver)) return;
  (over ? $("outcome") : (nearest(spot, Math.hypot) ?? $("hint"))).focus();
}

/** Closes the menu, whose items cannot keep the focus once they are out of sight. */
export function closeMenu() {
  if ($("more").querySelector("div :focus")) $("more").querySelector("summary").focus();
  $("more").open = false;
}

// A key held down would play card after card.
$("table").addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && !event.target.closest(".table-foot")) event.preventDefault();
});

board.addEventListener("keydown", (event) => {
  if (!ARROWS[event.key] || event.altKey || event.metaKey) return;
  event.preventDefault();
  const [right, down] = ARROWS[event.key];
  nearest(spotOf(event.target), (x, y) => {
    const [ahead, aside] = [x * right + y * down, Math.abs(x * down + y * right)];
    return ahead > 0.01 ? ahead + 3 * aside : Infinity;
  })?.focus();
});
