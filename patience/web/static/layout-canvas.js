// Draws the layout editor's cards, and says where on them the pointer is.

import { $, setAttributes, svg } from "./dom.js";
import { HEIGHT, ROW, WIDTH } from "./layout-cards.js";

const MARGIN = [1.25, 0.75];
const LEAST = [8, 4.5];
const SHADES = 6;

let frame = null; // left, top, right and bottom, in cards

const outline = (attributes) => svg("rect", { x: -WIDTH / 2, y: -HEIGHT / 2, width: WIDTH, height: HEIGHT, rx: 0.4, ...attributes });
const placing = ({ x, y, angle }) => `translate(${(x + 0.5) * WIDTH} ${(y + 0.5) * HEIGHT}) rotate(${angle})`;

const lines = svg("path", { class: "grid" });
const othersLayer = svg("g");
const cardsLayer = svg("g");
const paints = svg("g", { "aria-hidden": true });
const marks = svg("g", { "aria-hidden": true });
export const canvas = svg("svg", { id: "layout-canvas", role: "group", "aria-label": "Cards of the layout", tabindex: -1 }, lines, othersLayer, cardsLayer, paints, marks);
$("layout-felt").prepend(canvas);

/** In cards. */
export function pointOf({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(canvas.getScreenCTM().inverse());
  return { x: x / WIDTH, y: y / HEIGHT };
}

/** Unless told to start `afresh`, the view moves only to take in a card that has left it. */
export function fit(cards, afresh) {
  const ends = ["x", "y"].map((key) => cards.map((card) => card[key])).map((all) => [Math.min(...all), Math.max(...all) + 1]);
  if (!cards.length || (!afresh && frame && ends.every(([low, high], n) => low >= frame[n] && high <= frame[n + 2]))) return;
  const [[left, right], [top, bottom]] = ends.map(([low, high], n) => {
    const room = Math.max(MARGIN[n], (LEAST[n] - (high - low)) / 2);
    return [low - room, high + room];
  });
  frame = [left, top, right, bottom];
  setAttributes(canvas, { viewBox: `${left * WIDTH} ${top * HEIGHT} ${(right - left) * WIDTH} ${(bottom - top) * HEIGHT}` });
}

/** A line at each half card, well past the frame, since the canvas is seldom of the frame's proportions. */
function gridLines(column) {
  const [left, top, right, bottom] = frame;
  const reach = Math.max(right - left, bottom - top) * 2;
  if (reach > 200) return ""; // too fine to see
  const steps = (from, to, step) => Array.from({ length: (to - from) / step }, (_, n) => (Math.floor(from / step) + n) * step);
  const upright = steps(left - reach, right + reach, 2 * column).map((x) => `M${x * WIDTH} ${(top - reach) * HEIGHT}V${(bottom + reach) * HEIGHT}`);
  const level = steps(top - reach, bottom + reach, 2 * ROW).map((y) => `M${(left - reach) * WIDTH} ${y * HEIGHT}H${(right + reach) * WIDTH}`);
  return [...upright, ...level].join("");
}

function describe({ x, y, layer, angle, face_down, covered, face, goal, names = [], tokens = [] }, number) {
  const words = [`Card ${number + 1} at ${x}, ${y}`, `layer ${layer}`, angle && `turned ${angle}°`, face_down && "face down", covered ? "covered" : "free"];
  return [...words, face, goal && "a goal", ...names, ...tokens].filter(Boolean).join(", ");
}

function drawCards(cards, chosen, readable) {
  const focused = cardsLayer.contains(document.activeElement) ? Number(document.activeElement.dataset.spot) : null;
  const order = [...cards.keys()].sort((one, other) => cards[one].layer - cards[other].layer);
  const drawn = order.map((number) => {
    const card = cards[number];
    const classes = ["spot", `shade-${((card.layer % SHADES) + SHADES) % SHADES}`, card.covered && "covered", card.face_down && "down"];
    const about = { role: "button", tabindex: readable ? 0 : null, "aria-pressed": chosen.includes(number), "aria-label": describe(card, number) };
    const label = svg("text", { x: 0.45 - WIDTH / 2, y: 1.5 - HEIGHT / 2 }, card.unsettled ? "" : `${card.layer}`);
    return svg("g", { class: classes.filter(Boolean).join(" "), "data-spot": number, "data-id": card.id, transform: placing(card), ...about }, outline(), label);
  });
  cardsLayer.replaceChildren(...drawn);
  if (focused !== null) focusCard(focused);
}

/** Over all the cards, so that none hides another's. */
function drawPaints(cards, links) {
  const middles = new Map(cards.map(({ id, x, y }) => [id, `${(x + 0.5) * WIDTH} ${(y + 0.4) * HEIGHT}`]));
  const lines = links.filter((ends) => ends.every((id) => middles.has(id))).map((ends) => `M${ends.map((id) => middles.get(id)).join("L")}`);
  const painted = cards.flatMap((card) => {
    const words = [...(card.tokens ?? []).map((word) => [word, "tag token"]), ...(card.names ?? []).map((word) => [word, "tag"])];
    const parts = words.map(([word, kind], line) => svg("text", { class: kind, y: 2.9 + 1.3 * line - HEIGHT / 2 }, word));
    if (card.face) parts.push(svg("text", { class: "tag", x: 0.2, y: 1.4 - HEIGHT / 2 }, card.face));
    if (card.goal) parts.push(svg("circle", { class: "goal", cx: WIDTH / 2 - 0.7, cy: 0.8 - HEIGHT / 2, r: 0.45 }));
    return parts.length ? [svg("g", { transform: placing(card) }, ...parts)] : [];
  });
  paints.replaceChildren(svg("path", { class: "link", d: lines.join("") }), ...painted);
}

export function focusCard(number) {
  (cardsLayer.querySelector(`[data-spot="${number}"]`) ?? canvas).focus({ preventScroll: true });
}

function handle(card, number) {
  const top = -HEIGHT / 2;
  const knob = svg("circle", { class: "knob", "data-turn": number, cy: top - 1.5, r: 0.6 }, svg("title", {}, "Drag to turn"));
  return svg("g", { transform: placing(card) }, svg("path", { class: "stalk", d: `M0 ${top}v-1` }), knob);
}

/** `ghosts` are the cards that a click would add, and `band` the two corners of a selection being drawn. */
export function drawMarks({ cards, chosen, mirror, live, ghosts = [], band }) {
  const parts = chosen.map((number) => outline({ class: "chosen", transform: placing(cards[number]) }));
  parts.push(...ghosts.map((ghost) => outline({ class: "ghost", transform: placing(ghost) })));
  if (mirror !== null) parts.push(svg("path", { class: "mirror", d: `M${(mirror + 0.5) * WIDTH} ${frame[1] * HEIGHT}V${frame[3] * HEIGHT}` }));
  if (live && chosen.length === 1 && !ghosts.length) parts.push(handle(cards[chosen[0]], chosen[0]));
  if (band) {
    const [[x1, y1], [x2, y2]] = band.map(({ x, y }) => [x * WIDTH, y * HEIGHT]);
    parts.push(svg("path", { class: "band", d: `M${x1} ${y1}H${x2}V${y2}H${x1}Z` }));
  }
  marks.replaceChildren(...parts);
}

export function draw(sight) {
  setAttributes(lines, { d: frame && sight.column ? gridLines(sight.column) : "" });
  drawCards(sight.cards, sight.chosen, sight.readable);
  othersLayer.replaceChildren(...sight.others.map((card) => svg("g", { class: "other", "data-id": card.id, transform: placing(card) }, outline())));
  drawPaints([...sight.cards, ...sight.others], sight.links);
  drawMarks(sight);
}
