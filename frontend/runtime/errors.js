// The one kind of error, and the English for each of the core's codes.

export class PatienceError extends Error {
  name = "PatienceError";

  /** @param {string} message @param {string} code @param {number[]} cards */
  constructor(message, code, cards = []) {
    super(message);
    this.code = code;
    this.cards = cards;
  }
}

/** @param {string[]} names */
const listed = (names) => new Intl.ListFormat("en-GB").format(names);

/** Face-down cards go unnamed, so there may be none. @param {string[]} names @param {string} comma */
const by = (names, comma) => (names.length ? `${comma} by ${listed(names)}` : "");

const EXPORT_AGAIN = "export it again with `patience export`";

/** Each is given the faces of the cards concerned, and any text: the one that was refused, or else what the
 * refusal is due to.
 * @type {Record<string, (names: string[], text?: string) => string>} */
const ENGLISH = {
  won: () => "the game is already won",
  lost: (_, why) => (why ? `the game is lost: ${why}` : "the game is lost"),
  "no-moves-left": () => "you have used all your moves",
  "not-showing": () => "that card is not showing",
  removed: ([card = "that card"]) => `${card} is already on the discard`,
  "named-twice": () => "the same card is named twice",
  covered: ([card, ...covers]) => `${card} is covered${by(covers, "")}`,
  blocked: ([card, ...sides], token) =>
    token ? `${card} is blocked by ${token}` : `${card} is blocked on both sides${by(sides, ",")}`,
  "not-playable": ([card]) => `${card} cannot be played from there`,
  "no-match": (names) => `${listed(names)} ${names.length > 1 ? "do not match" : "cannot be played"}`,
  "needs-partner": ([card]) => `${card} cannot leave alone`,
  "wrong-suits": (names) => `${listed(names)} are not of the right suits`,
  "not-touching": (names) => `${listed(names)} do not touch`,
  "not-in-line": (names) => `${listed(names)} are not in one row or column`,
  "waste-partner": (names) => `${listed(names)} cannot pair, as a waste card may not take a partner from there`,
  "not-lower": ([card]) => `${card} cannot leave: it pairs with no free card of higher value`,
  "lower-only": (names) => `${listed(names)} do not leave together: play just the lower one`,
  "no-such-place": () => "there is no such place",
  "no-shifts": () => "cards do not move from place to place in this game",
  "wrong-place": (names) => `${listed(names)} cannot go there`,
  "cannot-gather": ([card, ...others]) =>
    `${card} cannot be gathered ${others.length ? `with ${listed(others)}` : "there"}`,
  forced: (_, move) => `a removal must come first, such as ${move}`,
  paused: () => "you cannot draw while a card waits to be gathered",
  "no-spare-draws": () => "you have no draw left",
  "spare-taken": () => "the spare place must be empty first",
  "no-stock": () => "this game has no stock",
  "no-draw": () => "the stock cannot be drawn now",
  "no-redeals": () => "the stock is empty, and no redeal is left",
  "nothing-to-redeal": () => "the stock is empty, and there are no cards to redeal",
  "no-gaps": () => "there is no gap to close or fill now",
  plugin: (names) => `the rules do not let ${listed(names)} leave together`,
  unreadable: (_, text = "") => `\`${text.slice(0, 60)}\` is not a move: take a \`text\` from \`view().moves\``,
  illegal: () => "that is not a legal move here",
  "no-undo": () => "there is no move to undo",
  "no-undos-left": () => "no undo is left",
  "no-redo": () => "there is no move to redo",
  "not-rules": () => `the level is damaged: ${EXPORT_AGAIN}`,
  damaged: () => `the level is damaged: ${EXPORT_AGAIN}`,
  "other-version": () =>
    `the level and this runtime are from different releases: ${EXPORT_AGAIN}, and run \`patience runtime\` from that release`,
  "bad-cards": () =>
    "the cards are not a deal of this game: give each card's face, in deal order, as in `save().cards`",
  "bad-edit": () =>
    "this game does not allow that change, or it asks for more than its limit or than the supply has left",
  "needs-python": () =>
    "a plugin rearranges this game's deals, so a seed needs Python: start from the exported deal, or give `cards`",
  "no-winnable-deal": () => "no deal was found that can be won: the game is never won, or its wins are too rare",
  "no-room": () => "this device cannot spare the memory for a search",
};

/** @param {string} code @param {{ cards?: number[], names?: string[], text?: string }} about */
export function failure(code, { cards = [], names = [], text } = {}) {
  return new PatienceError((ENGLISH[code] ?? ENGLISH.illegal)(names, text), code, cards);
}

/** @param {string} message */
export const misuse = (message) => new PatienceError(message, "bad-argument");

/** So that a misspelt option is not passed over. @param {string} method @param {unknown} options @param {string[]} keys */
export function checkOptions(method, options, keys) {
  const isObject = typeof options === "object" && options !== null;
  if (isObject && Object.keys(options).every((key) => keys.includes(key))) return;
  throw misuse(`\`${method}\` takes an object, whose keys may be ${listed(keys.map((key) => `\`${key}\``))}`);
}
