// Draws a scene's places and cards, each a button.

import { picture } from "./art.js";
import { badgeOf } from "./badges.js";
import { all, element, setAttributes, setVariables } from "./dom.js";
import { canDraw, pileAt, zoneName } from "./scene.js";
import { tokenNames, tokensOf } from "./tokens.js";
import { capitalised } from "./words.js";

/** @import { CardView, MoveView, PlaceView, Spot, View } from "./types.js" */
/** @import { Scene } from "./scene.js" */

const COUNTED = ["stock", "waste", "discard"];
const CORNERS = 0.2; // how far down a card its top corners reach

/** What each card's picture was made from. @type {WeakMap<HTMLElement, unknown[]>} */
const pictured = new WeakMap();

/** @param {HTMLElement} board @param {number | string | null} target A card's index or a place's id. */
export function buttonAt(board, target) {
  const kind = typeof target === "number" ? "card" : "place";
  return all(board, `.${kind}`).find((button) => button.dataset[kind] === String(target));
}

/** Buttons are kept from one scene to the next, and with them the focus.
 * @param {HTMLElement} board @param {"card" | "place"} kind @param {(number | string)[]} keys */
function buttonsFor(board, kind, keys) {
  const old = new Map(all(board, `.${kind}`).map((made) => [made.dataset[kind], made]));
  const buttons = keys.map(
    (key) => old.get(String(key)) ?? board.appendChild(element("button", { [`data-${kind}`]: key })),
  );
  for (const made of old.values()) if (!buttons.includes(made)) made.remove();
  return buttons;
}

/** @param {HTMLElement} target @param {Record<string, unknown>} looks @param {Spot} spot @param {HTMLElement | null} badge */
function dress(target, looks, { x, y, angle }, badge) {
  const names = Object.keys(looks).filter((name) => looks[name]);
  if (badge) names.push("marked");
  const text = names.join(" ");
  setAttributes(target, { class: text, part: text, "data-x": x, "data-y": y, title: badge?.textContent });
  target.style.left = `calc(var(--card) * ${x})`;
  target.style.top = `calc(var(--card) * ${1.4 * y})`;
  target.style.rotate = angle ? `${angle}deg` : "";
  target.querySelector(":scope > .badge")?.remove();
  if (badge) target.append(badge);
}

/** @param {HTMLElement} target @param {PlaceView} place @param {Scene} scene */
function drawPlace(target, place, scene) {
  const { view, words } = scene;
  const name = capitalised(scene.names.get(place.id) ?? "");
  const count = place.cards.length;
  const isCounted = COUNTED.includes(place.zone);
  const isTarget = scene.picked.targets.includes(place.id);
  const draws = place.zone === "stock" && canDraw(view);
  const open = place.cards.some((index) => view.cards[index].face_up && view.cards[index].x === place.x);
  const usable = (isTarget && !count) || (draws && !open);
  const overlapped = place.covered_by.length || view.places.some((other) => other.covered_by.includes(place.id));
  const isNamed = isCounted || (place.zone === "reserve" && !overlapped);
  let text = isNamed && !count ? name : "";
  if (draws && !count) text = scene.scenery.has_redeals ? words.redeal : words.draw;
  if (target.textContent !== text) target.textContent = text;
  const looks = { place: true, target: isTarget, spent: place.zone === "tableau", overlapped };
  dress(target, looks, place, badgeOf(null, place, scene));
  setAttributes(target, {
    "aria-label": `${name}, ${words.cardCount(count)}`,
    "aria-description": place.marks.map((mark) => words.term(mark)).join(", ") || null,
    "aria-hidden": isCounted || usable || place.marks.length ? null : true,
    "data-name": capitalised(zoneName(place, words)), // without its number, which would run into the count
    "data-count": isCounted && count ? count : null,
    tabindex: usable ? 0 : -1,
  });
}

/** Whether other cards lie on this one, and if so whether they leave both its top corners in sight.
 * @param {CardView} card @param {CardView[]} cards */
function overlap(card, cards) {
  const over = cards.filter(
    (other) => other.z > card.z && Math.abs(other.x - card.x) < 0.95 && Math.abs(other.y - card.y) < 0.95,
  );
  const overlaid = !card.free && over.length > 0;
  const headed = overlaid && !card.angle && over.every((other) => !other.angle && other.y - card.y > CORNERS);
  const buried = over.some((other) => other.x === card.x && other.y === card.y && other.angle === card.angle);
  return { overlaid, headed, buried };
}

/** A tile's sides show at its right and its foot, so its neighbours there are drawn after it.
 * @param {CardView} card @param {Scene} scene */
function tileOrder(card, { scenery, view }) {
  /** @param {CardView} other */
  const below = (other) =>
    (scenery.heights[other.place] - scenery.heights[card.place] ||
      other.x + other.y - card.x - card.y ||
      other.z - card.z) < 0;
  return 1 + view.cards.filter(below).length;
}

/** @param {HTMLElement} target @param {CardView} card @param {Scene} scene */
function drawPicture(target, card, scene) {
  const art = JSON.stringify([scene.view.labels, scene.scenery.pictures[card.face ?? ""]]);
  const sources = [card.face, card.wild, art, scene.faces, scene.words];
  if (pictured.get(target)?.every((source, n) => source === sources[n])) return;
  target.replaceChildren(picture(card, scene));
  pictured.set(target, sources);
}

/** @param {HTMLElement} target @param {CardView} card @param {PlaceView} place @param {Scene} scene */
function drawCard(target, card, place, scene) {
  const { view, picked, scenery, words } = scene;
  const discarded = place.zone === "discard";
  // A click on these is a click on their place.
  const passive = discarded || (place.zone === "stock" && !card.face_up);
  const playable = card.free || view.moves.some((move) => move.cards.includes(card.index));
  const looks = {
    card: true,
    tile: place.id in scenery.heights,
    free: card.free,
    picked: picked.cards.includes(card.index),
    partner: picked.cards.length > 0 && picked.partners.includes(card.index),
    target: picked.targets.includes(place.id) && place.cards.at(-1) === card.index,
    covered: card.face_up && !card.free && !discarded,
    gone: discarded && !scenery.discard_in_play,
    wanted: scenery.goal_places.includes(place.id),
    turned: card.angle % 360 !== 0,
    passive,
    ...overlap(card, view.cards),
  };
  const badge = badgeOf(card, place, scene);
  drawPicture(target, card, scene);
  dress(target, looks, card, badge);
  for (const old of all(target, ".cover, .token")) old.remove();
  if (!looks.buried) target.append(...tokensOf(card, scene));
  const tokens = tokenNames(card, scene);
  if (tokens.length) target.title = [...tokens, badge?.textContent].filter(Boolean).join(", ");
  target.style.zIndex = String(looks.tile ? tileOrder(card, scene) : card.z + 1);
  if (looks.tile) setVariables(target, { height: Math.min(scenery.heights[place.id], 6) });
  let state = card.free ? words.free : words.covered;
  if (discarded) state = looks.gone ? words.removed : words.onTop;
  else if (looks.partner) state = words.partner;
  else if (looks.target) state = words.destination;
  const about = [badge?.textContent, card.wild && words.wild, state, scene.names.get(place.id)];
  setAttributes(target, {
    "aria-label": [card.face ? words.card(card) : words.faceDown, ...tokens].join(", "),
    "aria-description": about.filter(Boolean).join(", "),
    "aria-hidden": looks.buried || (passive && !discarded && !tokens.length) ? true : null,
    "aria-pressed": playable ? looks.picked : null,
    "data-face": card.face,
    tabindex: !passive && (playable || looks.target) ? 0 : -1,
  });
}

/** @param {HTMLElement} board @param {Scene} scene */
export function drawBoard(board, scene) {
  const { places, cards } = scene.view;
  const indexes = places.flatMap((place) => place.cards).sort((a, b) => a - b);
  const ids = places.map(({ id }) => id);
  const cardButtons = new Map(buttonsFor(board, "card", indexes).map((button, n) => [indexes[n], button]));
  for (const [n, button] of buttonsFor(board, "place", ids).entries()) {
    drawPlace(button, places[n], scene);
    for (const index of places[n].cards) {
      drawCard(/** @type {HTMLElement} */ (cardButtons.get(index)), cards[index], places[n], scene);
    }
  }
}

/** @param {HTMLElement} board @param {MoveView} move @param {View} view */
export function markMove(board, move, view) {
  const stock = pileAt(view, "stock");
  const backs = stock.filter((index) => !view.cards[index].face_up);
  const fanned = stock.length - backs.length > 1 && backs.length; // then a draw is a click on the backs
  const targets = move.kind === "stock" ? [...(fanned ? backs : stock).slice(-1), "stock"] : [...move.cards, move.to];
  for (const button of targets.map((target) => buttonAt(board, target))) {
    button?.classList.add("hinted");
    button?.part.add("hinted");
  }
}
