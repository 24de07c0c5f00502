// The words that lie on cards and places.

import { element, setVariables } from "./dom.js";

/** @import { CardView, PlaceView, View } from "./types.js" */
/** @import { Scene } from "./scene.js" */

const BANDS = [0.38, 0.62]; // how far down a card a badge may lie, clear of the corners
const TOP_EDGE = 0.12;

/** @param {CardView} card @param {number} x @param {number} y */
function holds(card, x, y) {
  const turn = (card.angle * Math.PI) / 180;
  const [across, down] = [x - card.x - 0.5, (y - card.y - 0.5) * 1.4];
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  return Math.abs(across * cos + down * sin) < 0.5 && Math.abs(down * cos - across * sin) < 0.7;
}

/** Whether another card lies on this point of a card.
 * @param {CardView} card @param {View} view @param {number} across @param {number} down */
export function isHidden(card, view, across, down) {
  return view.cards.some((other) => other.z > card.z && holds(other, card.x + across, card.y + down));
}

/** The band of a card that no other hides. @param {CardView} card @param {View} view */
function clearBand(card, view) {
  /** @param {number} down */
  const shows = (down) => ![0.25, 0.75].some((across) => isHidden(card, view, across, down));
  return BANDS.find((down) => shows(down - 0.06) && shows(down + 0.06)) ?? (shows(TOP_EDGE) ? TOP_EDGE : BANDS[0]);
}

/** A place's marks go on its top card, which would otherwise hide them.
 * @param {CardView | null} card @param {PlaceView} place @param {Scene} scene */
export function badgeOf(card, place, { view, words }) {
  const onTop = place.cards.at(-1) === card?.index;
  const marks = new Set([...(card?.marks ?? []), ...(onTop ? place.marks : [])]);
  if (!marks.size) return null;
  const text = [...marks].map((mark) => words.term(mark)).join(", ");
  const down = card ? clearBand(card, view) : 0.25;
  const badge = element("span", { class: down === TOP_EDGE ? "badge narrow" : "badge", part: "badge" }, text);
  setVariables(badge, { down, letters: Math.max(...text.split(" ").map((word) => word.length)) });
  return badge;
}
