// Fitting a layout to the screen. Long piles open up to show every rank, a layout that is too wide folds into rows,
// and one that is too tall spreads sideways.

/** @import { PlaceView, Scenery, Size, Spot, View } from "./types.js" */
/** @typedef {{ left: number, right: number, top: number, bottom: number }} Box */
/** @typedef {Box & { things: Spot[] }} Group Places and their cards, which move as one. */

const SMALLEST_CARD = 30; // pixels across; a layout that needs smaller cards is folded
const EASY_CARD = 56; // and one that needs smaller cards than this may spread,
const WORTH_IT = 1.15; // if they become so much larger
const RANK = 0.25; // how much of a card's height its rank takes
const GAP = 0.3; // between rows and columns
const HAIR = 0.01;

/** @template T @param {T[]} things @param {(thing: T) => number} measure */
const least = (things, measure) => Math.min(...things.map(measure));
/** @template T @param {T[]} things @param {(thing: T) => number} measure */
const most = (things, measure) => Math.max(...things.map(measure));
/** @param {Box[]} boxes */
const widthOf = (boxes) => most(boxes, (box) => box.right) - least(boxes, (box) => box.left);
/** @param {Box[]} boxes */
const heightOf = (boxes) => most(boxes, (box) => box.bottom) - least(boxes, (box) => box.top);

/** The edges of what some cards or places take up, turned as they are. @param {Spot[]} things @returns {Box} */
function boxOf(things) {
  /** @param {Spot} thing @param {number} along @param {number} across */
  const reach = ({ angle }, along, across) => {
    const turn = (angle * Math.PI) / 180;
    return (Math.abs(Math.cos(turn)) * along + Math.abs(Math.sin(turn)) * across) / along / 2;
  };
  return {
    left: least(things, (thing) => thing.x + 0.5 - reach(thing, 1, 1.4)),
    right: most(things, (thing) => thing.x + 0.5 + reach(thing, 1, 1.4)),
    top: least(things, (thing) => thing.y + 0.5 - reach(thing, 1.4, 1)),
    bottom: most(things, (thing) => thing.y + 0.5 + reach(thing, 1.4, 1)),
  };
}

/** @param {View} view @param {PlaceView[]} places @returns {Spot[]} */
const withCards = (view, places) =>
  places.flatMap((place) => [place, ...place.cards.map((index) => view.cards[index])]);

/** @param {Spot[]} things @param {number} right @param {number} down */
function shift(things, right, down) {
  for (const thing of things) Object.assign(thing, { x: thing.x + right, y: thing.y + down });
}

/** Each pile grows downwards, and pushes on whatever lies below it. @param {View} view */
function openPiles(view) {
  /** By where the piles ended. @type {Map<number, number>} */
  const growth = new Map();
  const opened = [];
  for (const place of view.places) {
    const pile = place.cards.map((index) => view.cards[index]);
    const step = pile.length > 1 ? pile[1].y - pile[0].y : 0;
    if (!step || step >= RANK || place.covered_by.length) continue;
    const depths = [0];
    for (const [n, card] of pile.slice(0, -1).entries()) depths.push(depths[n] + (card.face_up ? RANK : step));
    const last = pile.length - 1;
    const end = Math.round((pile[last].y + 1) * 100) / 100;
    growth.set(end, Math.max(growth.get(end) ?? 0, place.y + depths[last] - pile[last].y));
    opened.push({ place, pile, depths });
  }
  /** @param {number} y */
  const pushed = (y) => [...growth].reduce((sum, [end, more]) => sum + (end <= y + HAIR ? more : 0), 0);
  for (const place of view.places) shift(withCards(view, [place]), 0, pushed(place.y));
  for (const { place, pile, depths } of opened) for (const [n, card] of pile.entries()) card.y = place.y + depths[n];
  view.bounds.height += pushed(Infinity);
}

/** The scenery's blocks, and whatever lies on or under them. @param {View} view @param {Scenery} scenery @returns {Group[]} */
function groupsOf(view, { blocks, rooms }) {
  const groupOf = new Map(view.places.map((place) => [place.id, [place]]));
  for (const ids of [...blocks, ...view.places.map((place) => [place.id, ...place.covered_by])]) {
    const joined = [...new Set(ids.map((id) => groupOf.get(id) ?? []))].flat();
    for (const place of joined) groupOf.set(place.id, joined);
  }
  return [...new Set(groupOf.values())].map((places) => {
    const things = withCards(view, places);
    const box = boxOf(things);
    // Each place keeps its whole room, so that the table lies still as cards come and go.
    for (const { id, x, y } of places) {
      box.right = Math.max(box.right, x + (rooms[id]?.width ?? 0));
      box.bottom = Math.max(box.bottom, y + (rooms[id]?.height ?? 0));
    }
    return { things, ...box };
  });
}

/** Groups that stand side by side, from the top down. @param {Group[]} groups */
function bandsOf(groups) {
  /** @type {Group[][]} */
  const bands = [];
  for (const group of groups.toSorted((a, b) => a.top - b.top)) {
    const band = bands.at(-1);
    if (band && group.top < most(band, ({ bottom }) => bottom) - HAIR) band.push(group);
    else bands.push([group]);
  }
  return bands.map((band) => band.toSorted((a, b) => a.left - b.left));
}

/** @param {Group[]} band @param {number} columns */
function wrapped(band, columns) {
  /** @type {Group[][]} */
  const rows = [];
  for (const group of band) {
    const row = rows.at(-1);
    if (row && widthOf([...row, group]) <= columns + HAIR) row.push(group);
    else rows.push([group]);
  }
  return rows;
}

/** The fewest rows that fit, made as even as they can be. @param {Group[]} band @param {number} columns */
function evenlyWrapped(band, columns) {
  const fewest = wrapped(band, columns);
  for (let narrower = widthOf(band) / fewest.length; narrower < columns; narrower += 0.25) {
    const rows = wrapped(band, narrower);
    if (rows.length <= fewest.length) return rows;
  }
  return fewest;
}

/** @param {Group[][]} rows @returns {Size} */
const stackSize = (rows) => ({
  width: most(rows, widthOf),
  height: rows.reduce((sum, row) => sum + heightOf(row) + GAP, -GAP),
});

/** @param {Group[][][]} stacks Side by side, each a stack of rows. @returns {Size} */
function sizeOf(stacks) {
  const sizes = stacks.map(stackSize);
  return {
    width: sizes.reduce((sum, size) => sum + size.width + GAP, -GAP),
    height: most(sizes, (size) => size.height),
  };
}

/** @param {View} view @param {Group[][][]} stacks */
function arrange(view, stacks) {
  view.bounds = sizeOf(stacks);
  let x = 0;
  for (const rows of stacks) {
    const { width, height } = stackSize(rows);
    let y = (view.bounds.height - height) / 2;
    for (const row of rows) {
      const [left, top] = [least(row, (group) => group.left), least(row, (group) => group.top)];
      for (const { things } of row) shift(things, x + (width - widthOf(row)) / 2 - left, y - top);
      y += heightOf(row) + GAP;
    }
    x += width + GAP;
  }
}

/** A copy of the view, for a table so many pixels wide. At 0, which is out of sight, it does not fold.
 * @param {View} given @param {Scenery} scenery @param {number} pixels */
export function folded(given, scenery, pixels) {
  const view = structuredClone(given);
  openPiles(view);
  if (pixels <= 0 || pixels / view.bounds.width >= SMALLEST_CARD) return view;
  const rows = bandsOf(groupsOf(view, scenery)).flatMap((band) => evenlyWrapped(band, pixels / SMALLEST_CARD));
  if (stackSize(rows).width <= view.bounds.width - HAIR) arrange(view, [rows]);
  return view;
}

/** Moves the lower bands to the side, where that makes small cards much larger.
 * @param {View} view @param {Scenery} scenery @param {Size} pixels */
export function spread(view, scenery, pixels) {
  /** @param {Size} size */
  const cardFor = (size) => Math.min(pixels.width / size.width, pixels.height / size.height / 1.4);
  const now = cardFor(view.bounds);
  if (now <= 0 || now >= EASY_CARD) return;
  const bands = bandsOf(groupsOf(view, scenery));
  const ways = bands.slice(1).flatMap((_, n) => {
    const [upper, lower] = [bands.slice(0, n + 1), bands.slice(n + 1)];
    const widest = Math.ceil(most(lower, widthOf));
    return Array.from({ length: widest }, (_, less) => [upper, lower.flatMap((band) => wrapped(band, widest - less))]);
  });
  const [best] = ways.sort((a, b) => cardFor(sizeOf(b)) - cardFor(sizeOf(a)));
  if (best && cardFor(sizeOf(best)) > now * WORTH_IT) arrange(view, best);
}
