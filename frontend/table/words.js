// The table's English, and how it writes cards and places.

/** @import { Words } from "./types.js" */
/** @import { Scene } from "./scene.js" */

/** @type {Record<string, string>} */
const SIGNS = { c: "♣", d: "♦", h: "♥", s: "♠" };
const CARD_OR_PLACE = /(?<![\p{L}\p{N}_])(?:([2-9ATJQK][cdhs]|X[rb])(?:@\w+)?|([trw]\d+))(?![\p{L}\p{N}_])/gu;
const PLAYING_CARD = /^([2-9ATJQK][cdhs]|X[rb])$/;
const ALSO_A_WORD = /^(As|Ah|\ds)$/;

/** The first use of a locale takes a tenth of a page's start, so small numbers do without. @param {number} number */
const grouped = (number) => (Math.abs(number) < 1000 ? `${number}` : number.toLocaleString("en"));

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @type {Words} */
export const ENGLISH = {
  score: "Score",
  moves: "Moves",
  movesLeft: "Moves left",
  redeals: "Redeals",
  unlimited: "unlimited",
  goal: "Goal",
  undo: "Undo",
  redo: "Redo",
  draw: "Draw",
  redeal: "Redeal",
  hint: "Hint",
  takeBack: "Take it back",
  thinking: "Thinking…",
  noHint: "There is no move to suggest.",
  won: "You won",
  lost: "You lost",
  deadDeal: "A dead deal",
  cards: "Cards",
  faceDown: "face-down card",
  wild: "wild",
  joker: "joker",
  free: "free",
  covered: "covered",
  removed: "removed",
  onTop: "on top",
  partner: "possible partner",
  destination: "possible destination",
  tableau: "place",
  reserve: "reserve",
  cell: "cell",
  stock: "stock",
  waste: "waste",
  discard: "discard",
  card: (card) => card.name ?? "",
  cardCount: (count) => (count ? counted(count, "card") : "empty"),
  thePlace: (name) => (/\d$/.test(name) ? name : `the ${name}`),
  goalText: (goal) => goal.text,
  term: (text) => text,
  refusal: ({ reason }) => sentence(reason),
  choice(move, cards, to) {
    const verb = { remove: "remove", shift: "move", stock: "draw", custom: move.text.split(/[:>]/)[0] }[move.kind];
    return [verb.replaceAll("-", " "), ...cards, ...(to ? ["to", to] : [])].join(" ");
  },
  advice(move, cards, onto) {
    const names = cards.map((name) => `the ${name}`).join(" and ");
    const advice = {
      stock: "use the stock",
      remove: `${onto ? "play" : "remove"} ${names}`,
      shift: `move ${names} to the marked place`,
      custom: move.text,
    };
    return `Hint: ${advice[move.kind]}.`;
  },
  wonText: (score, moves) =>
    moves === null ? `With a score of ${score}.` : `In ${counted(moves, "move")}, with a score of ${score}.`,
  lostText: (why, deadDeal) =>
    sentence(deadDeal ? `it was over before your first move, by the luck of the cards: ${why}` : why),
};

/** The engine's messages start in lower case and end without a stop. @param {string} text */
export const sentence = (text) =>
  text.replace(/^[a-z](?![0-9])/, (first) => first.toUpperCase()).replace(/[^.?!…]$/, "$&.");

/** @param {string} name */
export const capitalised = (name) => name.replace(/^./u, (first) => first.toUpperCase());

/** The picture of a face that is not a playing card. @param {string} face @param {Scene} scene */
export function ownPicture(face, { scenery, view }) {
  if (Object.hasOwn(scenery.pictures, face)) return scenery.pictures[face];
  if (PLAYING_CARD.test(face)) return null;
  // A session need not give its scenery.
  const label = view.cards.find((card) => card.face === face)?.name ?? face;
  const whole = [{ text: label, ink: "currentcolor", x: 50, y: 78, size: Math.min(48, 130 / label.length) }];
  return { label, whole, head: whole };
}

/** What a card's corner calls its rank. @param {string} face @param {Scene} scene */
export function rankOf(face, { view, words }) {
  return view.labels[face[0]] ?? { T: "10", X: words.joker }[face[0]] ?? face[0];
}

/** As a card's corner shows it: `10♥`, or `11 Cups`. @param {string} face @param {Scene} scene */
export function shortName(face, scene) {
  const own = ownPicture(face, scene);
  if (own) return own.label;
  const suit = scene.view.labels[face[1]] ?? SIGNS[face[1]] ?? "";
  const rank = rankOf(face, scene);
  return suit.length > 2 ? `${rank} ${suit}` : rank + suit;
}

/** The engine writes cards and places as they are typed, and nothing is typed at the table.
 * @param {string} text @param {Scene} scene */
export function asShown(text, scene) {
  return text.replace(CARD_OR_PLACE, (typed, face, place) => {
    if (place) return scene.names.has(place) ? scene.words.thePlace(scene.names.get(place) ?? "") : typed;
    if (face[0] !== "X" && Object.keys(scene.scenery.pictures).length) return typed;
    const isCard = !ALSO_A_WORD.test(face) || scene.view.cards.some((card) => card.face === face);
    return isCard ? shortName(face, scene) : typed;
  });
}
