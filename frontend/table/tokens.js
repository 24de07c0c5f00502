// Tokens on cards and in the score line. patience/render/svg_tokens.py lays them out alike.

import { drawn } from "./art.js";
import { isHidden } from "./badges.js";
import { element, setVariables, shape } from "./dom.js";
import { ownPicture, rankOf } from "./words.js";

/** @import { CardView, TokenArt } from "./types.js" */
/** @import { Scene } from "./scene.js" */

/** A session need not give its scenery. @param {string} name @param {Scene} scene @returns {TokenArt} */
export function artOf(name, { scenery }) {
  if (Object.hasOwn(scenery.tokens, name)) return scenery.tokens[name];
  const icon = [
    { path: "M50 50h.1", ink: "#6a1fb5", width: 96 },
    { text: [...name.toUpperCase()][0], ink: "#fff", x: 50, y: 72, size: 62 },
  ];
  return { label: name, look: "plain", count: 1, counted: true, icon, figure: [80, 90], cover: [] };
}

/** @param {TokenArt} art @param {number | null} count */
export function icon(art, count) {
  const sheet = shape("svg", { viewBox: "0 0 100 100", class: "own", "aria-hidden": true }, ...drawn(art.icon));
  if (count === null || (count === 1 && !art.counted)) return sheet;
  const size = Math.min(62, 108 / String(count).length);
  const [x, y] = art.figure;
  sheet.append(shape("text", { class: "figure", x, y: y + size * 0.36, "font-size": size }, String(count)));
  return sheet;
}

/** Whether a point of a card's right side is in sight. @param {CardView} card @param {Scene} scene @param {number} down */
function shows(card, { view }, down) {
  const { x, y } = new DOMMatrix().rotate(card.angle).transformPoint({ x: 20, y: down - 70 });
  return !isHidden(card, view, 0.5 + x / 100, 0.5 + y / 140);
}

/** The corner, the height and the greatest width of a column for tokens, in sight and clear of the ranks.
 * @param {CardView} card @param {Scene} scene */
function roomOn(card, scene) {
  const isWide = card.face && (ownPicture(card.face, scene) || rankOf(card.face, scene).length > 2);
  const depth = [104, 68].find((down) => shows(card, scene, down - 6)) ?? 34;
  const width = isWide ? 44 : 60;
  if (!shows(card, scene, 14)) return { left: 1, top: 78, height: 60, width };
  return { left: 99 - width, top: 1, height: depth, width };
}

/** @param {CardView} card @param {Scene} scene */
export function tokensOf(card, scene) {
  const held = Object.entries(card.tokens);
  if (!held.length) return [];
  const { left, top, height, width } = roomOn(card, scene);
  const size = Math.min(width, height / held.length);
  const covers = held.flatMap(([name]) => drawn(artOf(name, scene).cover));
  const icons = held.map(([name, count], n) => {
    const art = artOf(name, scene);
    const token = element("span", { class: "token", part: "token", "data-token": name }, icon(art, count));
    setVariables(token, { left: left + (width - size) / 2, top: top + n * size, size, angle: card.angle });
    return token;
  });
  return [shape("svg", { viewBox: "0 0 100 140", class: "own cover", "aria-hidden": true }, ...covers), ...icons];
}

/** Such as `ice 2`. @param {CardView} card @param {Scene} scene */
export function tokenNames(card, scene) {
  return Object.entries(card.tokens).map(([name, count]) => `${scene.words.term(artOf(name, scene).label)} ${count}`);
}
