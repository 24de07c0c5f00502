// The cards' pictures, on a sheet of 100 by 140. Suits are paths, so that no font has to have them.

import { element, shape } from "./dom.js";
import { ownPicture, rankOf } from "./words.js";

/** @import { CardView, Drawing, Picture } from "./types.js" */
/** @import { Scene } from "./scene.js" */

/** Each fills a square of 100, centred on 0, 0. @type {Record<string, string>} */
const SUITS = {
  c: "M0-48a22 22 0 0 1 18 35A22 22 0 1 1 5 18q1 20 13 30h-36q12-10 13-30A22 22 0 1 1-18-13 22 22 0 0 1 0-48z",
  d: "M0-50Q16-22 39 0 16 22 0 50-16 22-39 0-16-22 0-50z",
  h: "M0 47C-14 24-46 6-46-20c0-31 39-35 46-5 7-30 46-26 46 5C46 6 14 24 0 47z",
  s: "M0-50C14-28 44-12 44 11c0 24-31 28-40 8q2 20 14 29h-36q12-9 14-29c-9 20-40 16-40-8C-44-12-14-28 0-50z",
};
const STAR = "M0-50l13 33 35 2-27 23 9 34L0 23l-30 19 9-34-27-23 35-2z";
/** @type {Record<string, string>} */
const CROWNS = {
  K: "M33 60l-4-19 12 9 9-14 9 14 12-9-4 19z",
  Q: "M35 60l-4-14 10 6 9-12 9 12 10-6-4 14q-15-5-30 0z",
  J: "M36 60q0-14 14-14 8-8 18-6-6 4-8 9 4 4 4 11z",
};

function jester() {
  const bells = [23, 50, 77].map((cx) => shape("circle", { cx, cy: cx === 50 ? 38 : 60, r: 3.5 }));
  const collar = shape("path", { d: "M34 66h32v5H34zM33 86l5 15 7-5 5 8 5-8 7 5 5-15z" });
  return [
    shape("path", { d: "M35 68q-2-13-12-11 12-13 21 3-1-13 6-21 7 8 6 21 9-16 21-3-10-2-12 11z" }),
    shape("g", { class: "gilt" }, ...bells, collar),
    shape("path", { d: "M36 71h28v7a14 14 0 0 1-28 0z", fill: "#fbe6c8" }),
    ...[44, 56].map((cx) => shape("circle", { cx, cy: 77, r: 1.8 })),
    shape("path", { d: "M42 82q8 4 16 0-8 11-16 0z" }),
  ];
}

/** Squeezed, if it looks like being wider than its room.
 * @param {string} text @param {number} x @param {number} y @param {number} size @param {number} room */
function lettering(text, x, y, size, room) {
  const fit = text.length * size * 0.7 > room ? { textLength: room, lengthAdjust: "spacingAndGlyphs" } : {};
  return shape("text", { x, y, "font-size": size, ...fit }, text);
}

/** Rank and suit show along the top, the bottom and the left edge, as any of them may be all that is uncovered.
 * @param {string} face @param {boolean} wild @param {Scene} scene */
function playingCard(face, wild, scene) {
  const [rank, suit] = face;
  const { labels } = scene.view;
  const sign = labels[suit] ?? "";
  const isJoker = rank === "X";
  const name = isJoker && !labels.X ? rankOf(face, scene).toUpperCase() : rankOf(face, scene);

  /** @param {number} x @param {number} y @param {number} size */
  function pip(x, y, size) {
    if (sign && sign.length <= 2) return lettering(sign, x, y + size * 35, size * 100, size * 130);
    return shape("path", { d: SUITS[suit] ?? STAR, transform: `translate(${x} ${y}) scale(${size})` });
  }

  /** @param {number} x @param {number} y @param {number} inwards */
  function corner(x, y, inwards) {
    if (name.length > 2) return [lettering(name, x + 18 * inwards, y - 4, 17, 58)];
    const text = lettering(name, x, y, name.length === 1 ? 30 : 26, 30);
    // The bar shows on a turned card, where a 6 could be a 9.
    return /[69]/.test(name) ? [text, shape("path", { class: "bar", d: `M${x - 10} ${y + 2.5}h20v3.5h-20z` })] : [text];
  }

  let middle = [pip(50, 68, 0.48)];
  if (isJoker) middle = jester();
  else if (CROWNS[rank] && !labels[rank])
    middle = [shape("path", { class: "gilt", d: CROWNS[rank] }), pip(50, 80, 0.34)];
  if (sign.length > 2) middle.push(lettering(sign, 50, 106, 13, 80));
  else if (wild && !isJoker) middle.push(lettering(scene.words.wild.toUpperCase(), 50, 106, 13, 80));
  return shape(
    "svg",
    { viewBox: "0 0 100 140", class: "dhr".includes(suit) ? "red" : "black" },
    ...corner(19, 30, 1),
    pip(81, 19, 0.23),
    shape("g", { class: "edge" }, pip(15, 46, 0.14)),
    shape("g", { class: "middle" }, ...middle),
    pip(19, 121, 0.23),
    ...corner(81, 131, -1),
  );
}

/** @param {Drawing} drawing */
export function drawn(drawing) {
  return drawing.map((part) => {
    // Black is the table's own ink, which a host may have changed with the card's ground.
    const ink = part.ink === "#1d2128" ? "currentcolor" : part.ink;
    if ("text" in part) return shape("text", { x: part.x, y: part.y, "font-size": part.size, fill: ink }, part.text);
    const paint = part.width ? { fill: "none", stroke: ink, "stroke-width": part.width } : { fill: ink };
    return shape("path", { d: part.path, ...paint });
  });
}

/** @param {Picture} own */
function ownCard({ whole, head }) {
  const parts = [shape("g", { class: "middle" }, ...drawn(whole)), shape("g", { class: "head" }, ...drawn(head))];
  return shape("svg", { viewBox: "0 0 100 140", class: "own" }, ...parts);
}

/** @param {string} face @param {boolean} wild @param {Scene} scene */
function faceOf(face, wild, scene) {
  const own = ownPicture(face, scene);
  return own ? ownCard(own) : playingCard(face, wild, scene);
}

/** The host's picture of a card, or else the table's. @param {CardView} card @param {Scene} scene */
export function picture(card, scene) {
  const own = scene.faces?.(card, scene.view);
  const sheet = element("span", { class: "picture", part: card.face ? "face" : "back", "aria-hidden": true });
  if (typeof own === "string") sheet.append(element("img", { src: own, alt: "", draggable: false }));
  else if (own) sheet.append(own);
  else if (card.face) sheet.append(faceOf(card.face, card.wild, scene));
  else sheet.classList.add("back");
  sheet.classList.toggle("wild", card.wild);
  return sheet;
}
