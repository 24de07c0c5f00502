// Fitting a layout to the screen: long piles open up to show every rank, and a table too wide for it folds into rows.

const SMALLEST_CARD = 30; // pixels across; a table that needs smaller cards is folded
const RANK = 0.25; // how much of a card's height its rank takes
const GAP = 0.3; // between folded rows
const HAIR = 0.01;

const least = (things, measure) => Math.min(...things.map(measure));
const most = (things, measure) => Math.max(...things.map(measure));

/** The edges of what some cards or places take up, turned as they are. */
function boxOf(things) {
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

const withCards = (view, places) => places.flatMap((place) => [place, ...place.cards.map((index) => view.cards[index])]);

function shift(things, right, down) {
  for (const thing of things) Object.assign(thing, { x: thing.x + right, y: thing.y + down });
}

/** Each pile grows downwards, and pushes on whatever lies below it. */
function openPiles(view) {
  const growth = new Map(); // by where the piles ended
  const opened = [];
  for (const place of view.places) {
    const pile = place.cards.map((index) => view.cards[index]);
    const step = pile.length > 1 ? pile[1].y - pile[0].y : 0;
    if (!step || step >= RANK || place.covered_by.length) continue;
    const depths = [0];
    for (const card of pile.slice(0, -1)) depths.push(depths.at(-1) + (card.face_up ? RANK : step));
    const end = Math.round((pile.at(-1).y + 1) * 100) / 100;
    growth.set(end, Math.max(growth.get(end) ?? 0, place.y + depths.at(-1) - pile.at(-1).y));
    opened.push({ place, pile, depths });
  }
  const pushed = (y) => [...growth].reduce((sum, [end, more]) => sum + (end <= y + HAIR ? more : 0), 0);
  for (const place of view.places) shift(withCards(view, [place]), 0, pushed(place.y));
  for (const { place, pile, depths } of opened) for (const [n, card] of pile.entries()) card.y = place.y + depths[n];
  view.bounds.height += pushed(Infinity);
}

/** The places in groups that move as one: the server's blocks, and whatever lies on or under them. */
function groupsOf(view, { blocks, rooms }) {
  const groupOf = new Map(view.places.map((place) => [place.id, [place]]));
  for (const ids of [...blocks, ...view.places.map((place) => [place.id, ...place.covered_by])]) {
    const joined = [...new Set(ids.map((id) => groupOf.get(id)))].flat();
    for (const place of joined) groupOf.set(place.id, joined);
  }
  return [...new Set(groupOf.values())].map((places) => {
    const things = withCards(view, places);
    const box = boxOf(things);
    // Each place keeps its whole room, so that the table lies still as cards come and go.
    box.right = Math.max(box.right, most(places, ({ id, x }) => x + rooms[id].width));
    box.bottom = Math.max(box.bottom, most(places, ({ id, y }) => y + rooms[id].height));
    return { things, ...box };
  });
}

/** Groups that stand side by side, from the top down. */
function bandsOf(groups) {
  const bands = [];
  for (const group of groups.toSorted((a, b) => a.top - b.top)) {
    if (bands.length && group.top < most(bands.at(-1), ({ bottom }) => bottom) - HAIR) bands.at(-1).push(group);
    else bands.push([group]);
  }
  return bands.map((band) => band.toSorted((a, b) => a.left - b.left));
}

const widthOf = (groups) => most(groups, ({ right }) => right) - least(groups, ({ left }) => left);

function wrapped(band, columns) {
  const rows = [];
  for (const group of band) {
    if (rows.length && widthOf([...rows.at(-1), group]) <= columns + HAIR) rows.at(-1).push(group);
    else rows.push([group]);
  }
  return rows;
}

/** The fewest rows that fit, made as even as they can be. */
function evenlyWrapped(band, columns) {
  const fewest = wrapped(band, columns);
  for (let narrower = widthOf(band) / fewest.length; narrower < columns; narrower += 0.25) {
    const rows = wrapped(band, narrower);
    if (rows.length <= fewest.length) return rows;
  }
  return fewest;
}

function fold(view, scene, columns) {
  const rows = bandsOf(groupsOf(view, scene)).flatMap((band) => evenlyWrapped(band, columns));
  const width = most(rows, widthOf);
  if (width > view.bounds.width - HAIR) return;
  let y = 0;
  for (const row of rows) {
    const [left, top] = [least(row, (group) => group.left), least(row, (group) => group.top)];
    for (const { things } of row) shift(things, (width - widthOf(row)) / 2 - left, y - top);
    y += most(row, ({ bottom }) => bottom) - top + GAP;
  }
  view.bounds = { width, height: y - GAP };
}

/** A copy of the scene's view, laid out for a table so many pixels wide. At 0, which is out of sight, it does not fold. */
export function fitted(scene, pixels) {
  const view = structuredClone(scene.view);
  openPiles(view);
  if (pixels > 0 && pixels / view.bounds.width < SMALLEST_CARD) fold(view, scene, pixels / SMALLEST_CARD);
  return view;
}
