// Animation. The board is already drawn as it will end up, so a click never has to wait for it.

import { buttonAt } from "./board.js";
import { all, element, setVariables } from "./dom.js";
import { artOf, icon } from "./tokens.js";

/** @import { CardView, GameEvent, Spot, View } from "./types.js" */
/** @import { Scene } from "./scene.js" */

const ABOVE_ALL = 1000;
const easing = "cubic-bezier(.3, .7, .3, 1)";

const still = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {HTMLElement} board @param {Spot | undefined} from @param {CardView} to @param {number} delay @param {boolean} lifted */
function slide(board, from, to, delay, lifted) {
  if (!from || (from.x === to.x && from.y === to.y)) return;
  const translate = `${(from.x - to.x) * 100}% ${(from.y - to.y) * 100}%`;
  // A card in flight must not catch a tap that is meant for the pile it has left.
  const flying = { pointerEvents: "none", ...(lifted && { zIndex: ABOVE_ALL + to.z }) };
  const frames = [
    { translate, rotate: `${from.angle}deg`, ...flying },
    { translate: "0% 0%", rotate: `${to.angle}deg`, ...flying },
  ];
  buttonAt(board, to.index)?.animate(frames, { duration: 280, delay, easing, fill: "backwards" });
}

/** A card from the supply drops onto the table. @param {HTMLElement} board @param {CardView} card @param {number} delay */
function enter(board, card, delay) {
  const flying = { pointerEvents: "none", zIndex: ABOVE_ALL + card.z };
  const frames = [
    { opacity: 0, scale: 2, translate: "0% -120%", ...flying },
    { opacity: 1, scale: 1.6, translate: "0% -80%", ...flying },
    { opacity: 1, scale: 1, translate: "0% 0%", ...flying },
  ];
  buttonAt(board, card.index)?.animate(frames, { duration: 700, delay, easing: "ease-in-out", fill: "backwards" });
}

/** A token that fires swells and fades where its card lay.
 * @param {HTMLElement} board @param {Spot} spot @param {SVGElement} picture */
function burst(board, { x, y }, picture) {
  const ghost = board.appendChild(element("span", { class: "burst" }, picture));
  setVariables(ghost, { x, y });
  const motion = ghost.animate({ scale: [0.6, 2.6], opacity: [1, 0.9, 0] }, { duration: 700, easing: "ease-out" });
  motion.onfinish = motion.oncancel = () => ghost.remove();
}

/** @param {HTMLElement} board @param {View} before @param {GameEvent[]} events @param {Scene} scene */
export function animateTokens(board, before, events, scene) {
  if (still()) return;
  for (const { card, token, fired } of events) {
    if (token == null) continue;
    const holder = card === null ? board.closest("#felt")?.querySelector("#facts") : buttonAt(board, card);
    const shown = holder && all(holder, "[data-token]").find((own) => own.dataset.token === token);
    shown?.animate({ scale: [1, fired ? 1.8 : 1.4, 1] }, { duration: fired ? 600 : 320, easing: "ease-out" });
    if (fired && card !== null) burst(board, before.cards[card], icon(artOf(token, scene), null));
  }
}

/** Plays a move's events. Cards that change position with no event, as on a restart, glide there.
 * @param {HTMLElement} board @param {View} before @param {View} after @param {GameEvent[]} events */
export function animate(board, before, after, events) {
  if (still()) return;
  const moved = [...new Set(events.filter((event) => event.kind === "move").map((event) => event.card))];
  const gap = Math.min(50, 300 / moved.length);
  for (const card of after.cards) {
    const order = moved.indexOf(card.index);
    const [from, delay] = [before.cards[card.index], Math.max(order, 0) * gap];
    if (from?.place === "supply") enter(board, card, delay);
    else slide(board, from, card, delay, order >= 0);
  }
  for (const { card } of events.filter((event) => event.kind === "flip")) {
    buttonAt(board, card)?.firstElementChild?.animate({ scale: ["0 1", "1 1"] }, { duration: 240, easing });
  }
}

/** @param {HTMLElement} board @param {View} view */
export function animateDeal(board, view) {
  if (still()) return;
  const source = view.places.find((place) => place.id === "stock") ?? view.places.at(-1);
  for (const card of view.cards) slide(board, source, card, (card.z / view.cards.length) * 300, false);
}

/** @param {HTMLElement | undefined} target */
export function shake(target) {
  if (still()) return;
  target?.animate({ rotate: ["0deg", "-3deg", "3deg", "-2deg", "0deg"] }, { duration: 260, composite: "add" });
}
