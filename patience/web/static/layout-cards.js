// What gestures do to a layout's cards. A card is {x, y, layer, angle, face_down}, in card widths and heights.
// An edit is {changed, removed, added}, where `changed` maps a card's number to its new keys.

export const [WIDTH, HEIGHT] = [5, 7];
export const ROW = 0.25;
export const TURN = 15;
// Quarter cards, without and with the gap that the built-in shapes leave between neighbours.
const COLUMNS = [0.25, 0.275];

const near = (one, other) => Math.abs(one - other) < 0.004;
const tidy = (number) => Number(number.toFixed(3));
export const snapped = (number, step) => tidy(Math.round(number / step) * step);
export const degrees = (angle) => tidy(180 - ((((180 - angle) % 360) + 360) % 360));

/** The width of the grid that most of the cards already lie on. */
export function columnOf(cards) {
  const [plain, gapped] = COLUMNS.map((step) => cards.filter(({ x }) => near(x, snapped(x, step))).length);
  return COLUMNS[Number(gapped > plain)];
}

/** A card that lies on the mirror has this `x`: where most cards have a twin, or else the layout's middle. */
export function middleOf(cards) {
  const twins = new Map();
  for (const one of cards) {
    for (const other of cards.filter(({ y, layer }) => near(y, one.y) && layer === one.layer)) {
      const mirror = tidy((one.x + other.x) / 2);
      twins.set(mirror, (twins.get(mirror) ?? 0) + 1);
    }
  }
  const xs = cards.map(({ x }) => x);
  const middle = tidy((Math.min(...xs) + Math.max(...xs)) / 2);
  const most = Math.max(...twins.values());
  const keepsMiddle = most <= cards.length / 2 || twins.get(middle) === most;
  return keepsMiddle ? middle : [...twins.keys()].find((mirror) => twins.get(mirror) === most);
}

const reflected = (card, mirror) => ({ ...card, x: tidy(2 * mirror - card.x), angle: degrees(-card.angle) });
export const samePlace = (one, other) => near(one.x, other.x) && near(one.y, other.y);

function twinOf(cards, number, mirror) {
  const image = reflected(cards[number], mirror);
  return cards.findIndex((card) => samePlace(card, image) && card.layer === image.layer);
}

/**
 * `change` gives new keys for each chosen card. With a mirror, its twin does the opposite, and a card on the mirror
 * stays there. Of two chosen twins, the one on the side of the card `lead` decides.
 */
export function changing(cards, chosen, change, mirror, lead = chosen[0]) {
  const changed = new Map();
  const side = (number) => Math.sign(cards[number].x - mirror);
  for (const number of chosen) {
    const twin = mirror === null ? -1 : twinOf(cards, number, mirror);
    if (twin !== number && chosen.includes(twin) && side(number) !== (side(lead) || 1)) continue;
    const keys = change(cards[number]);
    for (const key of ["x", "y"]) if (key in keys) keys[key] = tidy(keys[key]);
    if (mirror !== null && near(cards[number].x, mirror)) delete keys.x;
    else if (twin >= 0) {
      const image = reflected({ ...cards[number], ...keys }, mirror);
      changed.set(twin, Object.fromEntries(Object.keys(keys).map((key) => [key, image[key]])));
    }
    changed.set(number, keys);
  }
  const differs = ([number, keys]) => Object.entries(keys).some(([key, value]) => cards[number][key] !== value);
  return { changed: new Map([...changed].filter(differs)) };
}

export function removing(cards, chosen, mirror) {
  const twins = mirror === null ? [] : chosen.map((number) => twinOf(cards, number, mirror));
  return { removed: [...new Set([...chosen, ...twins])].filter((number) => number >= 0) };
}

/** The server finds the new card's layer. */
export function adding(x, y, mirror) {
  const card = { x: tidy(x), y: tidy(y), angle: 0, face_down: false };
  return { added: mirror === null || near(x, mirror) ? [card] : [card, reflected(card, mirror)] };
}

/** A twin for each chosen card that has none. */
export function pairing(cards, chosen, mirror) {
  return { added: chosen.filter((number) => twinOf(cards, number, mirror) < 0).map((number) => reflected(cards[number], mirror)) };
}

/** Whether the edit would lay a card just where another lies, in the same layer, as a mirror can. */
export function stacks(cards, edit) {
  const twins = (all) => all.length - new Set(all.map(({ x, y, layer }) => `${x.toFixed(2)} ${y.toFixed(2)} ${layer}`)).size;
  return twins(applied(cards, edit)) > twins(cards);
}

export const isEmpty = ({ changed, removed, added }) => !(changed?.size || removed?.length || added?.length);

/** Until the server has answered, a new card lies over all the others. */
export function applied(cards, { changed, removed = [], added = [] }) {
  const layer = Math.max(...cards.map((card) => card.layer)) + 1;
  const kept = cards.map((card, number) => ({ ...card, ...changed?.get(number) })).filter((_, number) => !removed.includes(number));
  return [...kept, ...added.map((card) => ({ layer, unsettled: true, ...card }))];
}

/** The edit as the server takes it. Layers go as differences, since a new card's is not yet known here. */
export function inWords(cards, { changed = [], removed = [], added = [] }) {
  const change = ([number, keys]) => {
    const { x, y, layer } = { ...cards[number], ...keys };
    const at = "x" in keys || "y" in keys ? [x, y] : null;
    return { number, at, lift: layer - cards[number].layer, angle: keys.angle, face_down: keys.face_down };
  };
  const fresh = ({ x, y, layer, angle, face_down, unsettled }) => ({ at: [x, y], layer: unsettled ? null : layer, angle, face_down });
  return { changed: [...changed].map(change), removed, added: added.map(fresh) };
}
