// Animation. The board is already drawn as it will end up, so a click never has to wait for it.

import { cardAt } from "./board.js";

const still = matchMedia("(prefers-reduced-motion: reduce)");
const ABOVE_ALL = 1000;
const easing = "cubic-bezier(.3, .7, .3, 1)";

function slide(from, to, delay, lifted) {
  if (!from || (from.x === to.x && from.y === to.y)) return;
  const translate = `${(from.x - to.x) * 100}% ${(from.y - to.y) * 100}%`;
  const above = lifted && { zIndex: ABOVE_ALL + to.z };
  const frames = [{ translate, rotate: `${from.angle}deg`, ...above }, { translate: "0% 0%", rotate: `${to.angle}deg`, ...above }];
  cardAt(to.index).animate(frames, { duration: 280, delay, easing, fill: "backwards" });
}

/** Plays a move's events. Cards that change position with no event, as on a restart, glide there. */
export function animate(before, after, events) {
  if (still.matches || !before) return;
  const moved = [...new Set(events.filter((event) => event.kind === "move").map((event) => event.card))];
  const gap = Math.min(50, 300 / moved.length);
  for (const card of after.cards) {
    const order = moved.indexOf(card.index);
    slide(before.cards[card.index], card, Math.max(order, 0) * gap, order >= 0);
  }
  for (const { card } of events.filter((event) => event.kind === "flip")) {
    cardAt(card).firstChild.animate({ scale: ["0 1", "1 1"] }, { duration: 240, easing });
  }
}

export function animateDeal(view) {
  const source = view.places.find((place) => place.id === "stock") ?? view.places.at(-1);
  if (still.matches) return;
  for (const card of view.cards) slide(source, card, (card.z / view.cards.length) * 300, false);
}

export function shake(target) {
  if (!still.matches) target?.animate({ rotate: ["0deg", "-3deg", "3deg", "-2deg", "0deg"] }, { duration: 260, composite: "add" });
}
