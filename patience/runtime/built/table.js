// <patience-table>, written by `make bundle` from frontend/table/.

// table/dom.js
function setAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null) target.removeAttribute(name);
    else if (target.getAttribute(name) !== String(value)) target.setAttribute(name, String(value));
  }
}
function setVariables(target, variables) {
  for (const [name, value] of Object.entries(variables)) target.style.setProperty(`--${name}`, String(value));
}
function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  setAttributes(made, attributes);
  made.append(...children);
  return made;
}
function shape(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(made, attributes);
  made.append(...children);
  return made;
}
var all = (root, selector) => (
  /** @type {HTMLElement[]} */
  [...root.querySelectorAll(selector)]
);
var byId = (root, id) => (
  /** @type {HTMLElement} */
  root.getElementById(id)
);

// table/words.js
var SIGNS = { c: "\u2663", d: "\u2666", h: "\u2665", s: "\u2660" };
var CARD_OR_PLACE = /(?<![\p{L}\p{N}_])(?:([2-9ATJQK][cdhs]|X[rb])(?:@\w+)?|([trw]\d+))(?![\p{L}\p{N}_])/gu;
var PLAYING_CARD = /^([2-9ATJQK][cdhs]|X[rb])$/;
var ALSO_A_WORD = /^(As|Ah|\ds)$/;
var grouped = (number) => Math.abs(number) < 1e3 ? `${number}` : number.toLocaleString("en");
var counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
var ENGLISH = {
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
  thinking: "Thinking\u2026",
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
  cardCount: (count) => count ? counted(count, "card") : "empty",
  thePlace: (name) => /\d$/.test(name) ? name : `the ${name}`,
  goalText: (goal) => goal.text,
  term: (text) => text,
  refusal: ({ reason }) => sentence(reason),
  choice(move, cards, to) {
    const verb = { remove: "remove", shift: "move", stock: "draw", custom: move.text.split(/[:>]/)[0] }[move.kind];
    return [verb.replaceAll("-", " "), ...cards, ...to ? ["to", to] : []].join(" ");
  },
  advice(move, cards, onto) {
    const names = cards.map((name) => `the ${name}`).join(" and ");
    const advice = {
      stock: "use the stock",
      remove: `${onto ? "play" : "remove"} ${names}`,
      shift: `move ${names} to the marked place`,
      custom: move.text
    };
    return `Hint: ${advice[move.kind]}.`;
  },
  wonText: (score, moves) => moves === null ? `With a score of ${score}.` : `In ${counted(moves, "move")}, with a score of ${score}.`,
  lostText: (why, deadDeal) => sentence(deadDeal ? `it was over before your first move, by the luck of the cards: ${why}` : why)
};
var sentence = (text) => text.replace(/^[a-z](?![0-9])/, (first) => first.toUpperCase()).replace(/[^.?!…]$/, "$&.");
var capitalised = (name) => name.replace(/^./u, (first) => first.toUpperCase());
function ownPicture(face, { scenery, view }) {
  if (Object.hasOwn(scenery.pictures, face)) return scenery.pictures[face];
  if (PLAYING_CARD.test(face)) return null;
  const label = view.cards.find((card) => card.face === face)?.name ?? face;
  const whole = [{ text: label, ink: "currentcolor", x: 50, y: 78, size: Math.min(48, 130 / label.length) }];
  return { label, whole, head: whole };
}
function rankOf(face, { view, words }) {
  return view.labels[face[0]] ?? { T: "10", X: words.joker }[face[0]] ?? face[0];
}
function shortName(face, scene) {
  const own = ownPicture(face, scene);
  if (own) return own.label;
  const suit = scene.view.labels[face[1]] ?? SIGNS[face[1]] ?? "";
  const rank = rankOf(face, scene);
  return suit.length > 2 ? `${rank} ${suit}` : rank + suit;
}
function asShown(text, scene) {
  return text.replace(CARD_OR_PLACE, (typed, face, place) => {
    if (place) return scene.names.has(place) ? scene.words.thePlace(scene.names.get(place) ?? "") : typed;
    if (face[0] !== "X" && Object.keys(scene.scenery.pictures).length) return typed;
    const isCard = !ALSO_A_WORD.test(face) || scene.view.cards.some((card) => card.face === face);
    return isCard ? shortName(face, scene) : typed;
  });
}

// table/art.js
var SUITS = {
  c: "M0-48a22 22 0 0 1 18 35A22 22 0 1 1 5 18q1 20 13 30h-36q12-10 13-30A22 22 0 1 1-18-13 22 22 0 0 1 0-48z",
  d: "M0-50Q16-22 39 0 16 22 0 50-16 22-39 0-16-22 0-50z",
  h: "M0 47C-14 24-46 6-46-20c0-31 39-35 46-5 7-30 46-26 46 5C46 6 14 24 0 47z",
  s: "M0-50C14-28 44-12 44 11c0 24-31 28-40 8q2 20 14 29h-36q12-9 14-29c-9 20-40 16-40-8C-44-12-14-28 0-50z"
};
var STAR = "M0-50l13 33 35 2-27 23 9 34L0 23l-30 19 9-34-27-23 35-2z";
var CROWNS = {
  K: "M33 60l-4-19 12 9 9-14 9 14 12-9-4 19z",
  Q: "M35 60l-4-14 10 6 9-12 9 12 10-6-4 14q-15-5-30 0z",
  J: "M36 60q0-14 14-14 8-8 18-6-6 4-8 9 4 4 4 11z"
};
function jester() {
  const bells = [23, 50, 77].map((cx) => shape("circle", { cx, cy: cx === 50 ? 38 : 60, r: 3.5 }));
  const collar = shape("path", { d: "M34 66h32v5H34zM33 86l5 15 7-5 5 8 5-8 7 5 5-15z" });
  return [
    shape("path", { d: "M35 68q-2-13-12-11 12-13 21 3-1-13 6-21 7 8 6 21 9-16 21-3-10-2-12 11z" }),
    shape("g", { class: "gilt" }, ...bells, collar),
    shape("path", { d: "M36 71h28v7a14 14 0 0 1-28 0z", fill: "#fbe6c8" }),
    ...[44, 56].map((cx) => shape("circle", { cx, cy: 77, r: 1.8 })),
    shape("path", { d: "M42 82q8 4 16 0-8 11-16 0z" })
  ];
}
function lettering(text, x, y, size, room) {
  const fit = text.length * size * 0.7 > room ? { textLength: room, lengthAdjust: "spacingAndGlyphs" } : {};
  return shape("text", { x, y, "font-size": size, ...fit }, text);
}
function playingCard(face, wild, scene) {
  const [rank, suit] = face;
  const { labels } = scene.view;
  const sign = labels[suit] ?? "";
  const isJoker = rank === "X";
  const name = isJoker && !labels.X ? rankOf(face, scene).toUpperCase() : rankOf(face, scene);
  function pip(x, y, size) {
    if (sign && sign.length <= 2) return lettering(sign, x, y + size * 35, size * 100, size * 130);
    return shape("path", { d: SUITS[suit] ?? STAR, transform: `translate(${x} ${y}) scale(${size})` });
  }
  function corner(x, y, inwards) {
    if (name.length > 2) return [lettering(name, x + 18 * inwards, y - 4, 17, 58)];
    const text = lettering(name, x, y, name.length === 1 ? 30 : 26, 30);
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
    ...corner(81, 131, -1)
  );
}
function drawn(drawing) {
  return drawing.map((part) => {
    const ink = part.ink === "#1d2128" ? "currentcolor" : part.ink;
    if ("text" in part) return shape("text", { x: part.x, y: part.y, "font-size": part.size, fill: ink }, part.text);
    const paint = part.width ? { fill: "none", stroke: ink, "stroke-width": part.width } : { fill: ink };
    return shape("path", { d: part.path, ...paint });
  });
}
function ownCard({ whole, head }) {
  const parts = [shape("g", { class: "middle" }, ...drawn(whole)), shape("g", { class: "head" }, ...drawn(head))];
  return shape("svg", { viewBox: "0 0 100 140", class: "own" }, ...parts);
}
function faceOf(face, wild, scene) {
  const own = ownPicture(face, scene);
  return own ? ownCard(own) : playingCard(face, wild, scene);
}
function picture(card, scene) {
  const own = scene.faces?.(card, scene.view);
  const sheet2 = element("span", { class: "picture", part: card.face ? "face" : "back", "aria-hidden": true });
  if (typeof own === "string") sheet2.append(element("img", { src: own, alt: "", draggable: false }));
  else if (own) sheet2.append(own);
  else if (card.face) sheet2.append(faceOf(card.face, card.wild, scene));
  else sheet2.classList.add("back");
  sheet2.classList.toggle("wild", card.wild);
  return sheet2;
}

// table/badges.js
var BANDS = [0.38, 0.62];
var TOP_EDGE = 0.12;
function holds(card, x, y) {
  const turn = card.angle * Math.PI / 180;
  const [across, down] = [x - card.x - 0.5, (y - card.y - 0.5) * 1.4];
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  return Math.abs(across * cos + down * sin) < 0.5 && Math.abs(down * cos - across * sin) < 0.7;
}
function isHidden(card, view, across, down) {
  return view.cards.some((other) => other.z > card.z && holds(other, card.x + across, card.y + down));
}
function clearBand(card, view) {
  const shows2 = (down) => ![0.25, 0.75].some((across) => isHidden(card, view, across, down));
  return BANDS.find((down) => shows2(down - 0.06) && shows2(down + 0.06)) ?? (shows2(TOP_EDGE) ? TOP_EDGE : BANDS[0]);
}
function badgeOf(card, place, { view, words }) {
  const onTop = place.cards.at(-1) === card?.index;
  const marks = /* @__PURE__ */ new Set([...card?.marks ?? [], ...onTop ? place.marks : []]);
  if (!marks.size) return null;
  const text = [...marks].map((mark) => words.term(mark)).join(", ");
  const down = card ? clearBand(card, view) : 0.25;
  const badge = element("span", { class: down === TOP_EDGE ? "badge narrow" : "badge", part: "badge" }, text);
  setVariables(badge, { down, letters: Math.max(...text.split(" ").map((word) => word.length)) });
  return badge;
}

// table/scene.js
var NOTHING_PICKED = { cards: [], partners: [], targets: [], choices: [] };
function plainScenery(view) {
  return {
    blocks: [view.places.filter((place) => place.zone === "tableau").map((place) => place.id)],
    rooms: {},
    cells: [],
    goal_places: [],
    has_redeals: view.redeals_left !== 0,
    discard_in_play: true,
    pictures: {},
    heights: {},
    tokens: {}
  };
}
var zoneName = ({ zone }, words) => zone === "supply" ? "" : words[zone];
function sceneOf(sight, words, faces) {
  const kindOf = (place) => sight.scenery.cells.includes(place.id) ? words.cell : zoneName(place, words);
  const places = sight.view.places.filter((place) => place.zone !== "supply");
  const names = /* @__PURE__ */ new Map();
  for (const kind of new Set(places.map(kindOf))) {
    const alike = places.filter((place) => kindOf(place) === kind);
    for (const [n, place] of alike.entries()) names.set(place.id, alike.length > 1 ? `${kind} ${n + 1}` : kind);
  }
  return { ...sight, view: { ...sight.view, places }, words, faces, names };
}
var pileAt = (view, id) => view.places.find((place) => place.id === id)?.cards ?? [];
var canDraw = (view) => view.moves.some((move) => move.kind === "stock");

// table/tokens.js
function artOf(name, { scenery }) {
  if (Object.hasOwn(scenery.tokens, name)) return scenery.tokens[name];
  const icon2 = [
    { path: "M50 50h.1", ink: "#6a1fb5", width: 96 },
    { text: [...name.toUpperCase()][0], ink: "#fff", x: 50, y: 72, size: 62 }
  ];
  return { label: name, look: "plain", count: 1, counted: true, icon: icon2, figure: [80, 90], cover: [] };
}
function icon(art, count) {
  const sheet2 = shape("svg", { viewBox: "0 0 100 100", class: "own", "aria-hidden": true }, ...drawn(art.icon));
  if (count === null || count === 1 && !art.counted) return sheet2;
  const size = Math.min(62, 108 / String(count).length);
  const [x, y] = art.figure;
  sheet2.append(shape("text", { class: "figure", x, y: y + size * 0.36, "font-size": size }, String(count)));
  return sheet2;
}
function shows(card, { view }, down) {
  const { x, y } = new DOMMatrix().rotate(card.angle).transformPoint({ x: 20, y: down - 70 });
  return !isHidden(card, view, 0.5 + x / 100, 0.5 + y / 140);
}
function roomOn(card, scene) {
  const isWide = card.face && (ownPicture(card.face, scene) || rankOf(card.face, scene).length > 2);
  const depth = [104, 68].find((down) => shows(card, scene, down - 6)) ?? 34;
  const width = isWide ? 44 : 60;
  if (!shows(card, scene, 14)) return { left: 1, top: 78, height: 60, width };
  return { left: 99 - width, top: 1, height: depth, width };
}
function tokensOf(card, scene) {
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
function tokenNames(card, scene) {
  return Object.entries(card.tokens).map(([name, count]) => `${scene.words.term(artOf(name, scene).label)} ${count}`);
}

// table/board.js
var COUNTED = ["stock", "waste", "discard"];
var CORNERS = 0.2;
var pictured = /* @__PURE__ */ new WeakMap();
function buttonAt(board, target) {
  const kind = typeof target === "number" ? "card" : "place";
  return all(board, `.${kind}`).find((button) => button.dataset[kind] === String(target));
}
function buttonsFor(board, kind, keys) {
  const old = new Map(all(board, `.${kind}`).map((made) => [made.dataset[kind], made]));
  const buttons = keys.map(
    (key) => old.get(String(key)) ?? board.appendChild(element("button", { [`data-${kind}`]: key }))
  );
  for (const made of old.values()) if (!buttons.includes(made)) made.remove();
  return buttons;
}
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
function drawPlace(target, place, scene) {
  const { view, words } = scene;
  const name = capitalised(scene.names.get(place.id) ?? "");
  const count = place.cards.length;
  const isCounted = COUNTED.includes(place.zone);
  const isTarget = scene.picked.targets.includes(place.id);
  const draws = place.zone === "stock" && canDraw(view);
  const open = place.cards.some((index) => view.cards[index].face_up && view.cards[index].x === place.x);
  const usable2 = isTarget && !count || draws && !open;
  const overlapped = place.covered_by.length || view.places.some((other) => other.covered_by.includes(place.id));
  const isNamed = isCounted || place.zone === "reserve" && !overlapped;
  let text = isNamed && !count ? name : "";
  if (draws && !count) text = scene.scenery.has_redeals ? words.redeal : words.draw;
  if (target.textContent !== text) target.textContent = text;
  const looks = { place: true, target: isTarget, spent: place.zone === "tableau", overlapped };
  dress(target, looks, place, badgeOf(null, place, scene));
  setAttributes(target, {
    "aria-label": `${name}, ${words.cardCount(count)}`,
    "aria-description": place.marks.map((mark) => words.term(mark)).join(", ") || null,
    "aria-hidden": isCounted || usable2 || place.marks.length ? null : true,
    "data-name": capitalised(zoneName(place, words)),
    // without its number, which would run into the count
    "data-count": isCounted && count ? count : null,
    tabindex: usable2 ? 0 : -1
  });
}
function overlap(card, cards) {
  const over = cards.filter(
    (other) => other.z > card.z && Math.abs(other.x - card.x) < 0.95 && Math.abs(other.y - card.y) < 0.95
  );
  const overlaid = !card.free && over.length > 0;
  const headed = overlaid && !card.angle && over.every((other) => !other.angle && other.y - card.y > CORNERS);
  const buried = over.some((other) => other.x === card.x && other.y === card.y && other.angle === card.angle);
  return { overlaid, headed, buried };
}
function tileOrder(card, { scenery, view }) {
  const below = (other) => (scenery.heights[other.place] - scenery.heights[card.place] || other.x + other.y - card.x - card.y || other.z - card.z) < 0;
  return 1 + view.cards.filter(below).length;
}
function drawPicture(target, card, scene) {
  const art = JSON.stringify([scene.view.labels, scene.scenery.pictures[card.face ?? ""]]);
  const sources = [card.face, card.wild, art, scene.faces, scene.words];
  if (pictured.get(target)?.every((source, n) => source === sources[n])) return;
  target.replaceChildren(picture(card, scene));
  pictured.set(target, sources);
}
function drawCard(target, card, place, scene) {
  const { view, picked, scenery, words } = scene;
  const discarded = place.zone === "discard";
  const passive = discarded || place.zone === "stock" && !card.face_up;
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
    ...overlap(card, view.cards)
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
    "aria-hidden": looks.buried || passive && !discarded && !tokens.length ? true : null,
    "aria-pressed": playable ? looks.picked : null,
    "data-face": card.face,
    tabindex: !passive && (playable || looks.target) ? 0 : -1
  });
}
function drawBoard(board, scene) {
  const { places, cards } = scene.view;
  const indexes = places.flatMap((place) => place.cards).sort((a, b) => a - b);
  const ids = places.map(({ id }) => id);
  const cardButtons = new Map(buttonsFor(board, "card", indexes).map((button, n) => [indexes[n], button]));
  for (const [n, button] of buttonsFor(board, "place", ids).entries()) {
    drawPlace(button, places[n], scene);
    for (const index of places[n].cards) {
      drawCard(
        /** @type {HTMLElement} */
        cardButtons.get(index),
        cards[index],
        places[n],
        scene
      );
    }
  }
}
function markMove(board, move, view) {
  const stock = pileAt(view, "stock");
  const backs = stock.filter((index) => !view.cards[index].face_up);
  const fanned = stock.length - backs.length > 1 && backs.length;
  const targets = move.kind === "stock" ? [...(fanned ? backs : stock).slice(-1), "stock"] : [...move.cards, move.to];
  for (const button of targets.map((target) => buttonAt(board, target))) {
    button?.classList.add("hinted");
    button?.part.add("hinted");
  }
}

// table/focus.js
var ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
var spotOf = (target) => [Number(target?.dataset.x ?? 0), Number(target?.dataset.y ?? 0)];
function nearest(board, [x, y], cost) {
  const ranked = all(board, '[tabindex="0"]').map((target) => {
    const [toX, toY] = spotOf(target);
    return { target, cost: cost(toX - x, toY - y) };
  });
  return ranked.filter((one) => one.cost < Infinity).sort((a, b) => a.cost - b.cost).at(0)?.target;
}
function keepingFocus(root, redraw) {
  const [board, outcome] = [byId(root, "board"), byId(root, "outcome")];
  const focused = [...all(root, ":focus-visible"), ...all(root.host, ":focus-visible")].at(0);
  const onBoard = board.contains(focused ?? null);
  const spot = spotOf(onBoard ? focused : all(board, ".picked").at(0));
  const wasOver = !outcome.hidden;
  redraw();
  if (!focused) return;
  const over = !outcome.hidden;
  const canHoldFocus = focused.checkVisibility() && (!onBoard || focused.tabIndex >= 0);
  if (canHoldFocus && !(onBoard && over && !wasOver)) return;
  (over ? outcome : nearest(board, spot, Math.hypot) ?? byId(root, "felt")).focus();
}
function followArrow(board, event) {
  if (!ARROWS[event.key] || event.altKey || event.metaKey) return;
  event.preventDefault();
  const [right, down] = ARROWS[event.key];
  nearest(board, spotOf(
    /** @type {HTMLElement} */
    event.target
  ), (x, y) => {
    const [ahead, aside] = [x * right + y * down, Math.abs(x * down + y * right)];
    return ahead > 0.01 ? ahead + 3 * aside : Infinity;
  })?.focus();
}

// table/input.js
var SHORTCUTS = { u: "undo", r: "redo", d: "draw", h: "hint" };
function retargeted(target, seen, now) {
  const [wasTop, top] = [pileAt(seen, "stock").at(-1), pileAt(now, "stock").at(-1)];
  if (target !== wasTop || top === wasTop) return target;
  return top !== void 0 && now.cards[top].face_up ? top : "stock";
}
function takeShortcut(screen, event, actions) {
  if (event.altKey || event.defaultPrevented) return;
  const key = event.key.toLowerCase();
  const history = { z: event.shiftKey ? "redo" : "undo", y: "redo" };
  const press = (event.ctrlKey || event.metaKey ? history : SHORTCUTS)[key];
  if (key === "escape") actions.click(null, false);
  if (!press || getComputedStyle(byId(screen.root, press)).display === "none") return;
  if (!byId(screen.root, "foot").checkVisibility()) return;
  event.preventDefault();
  actions.press(press);
}
function listen(screen, actions) {
  const felt = byId(screen.root, "felt");
  let byMouse = false;
  felt.onpointerdown = (event) => {
    byMouse = event.pointerType === "mouse";
  };
  felt.onclick = (event) => {
    const clicked = (
      /** @type {HTMLElement} */
      event.target
    );
    if (clicked.getRootNode() !== screen.root) return;
    const { card, place, move, press } = clicked.dataset;
    const onStock = place === "stock" || screen.scene?.view.cards[Number(card)]?.place === "stock";
    const echo = byMouse && event.detail === 2 && !onStock;
    if (press) actions.press(
      /** @type {Press} */
      press
    );
    else if (move) actions.play(move, echo);
    else if (card) actions.click(Number(card), echo);
    else if (place) actions.click(place, echo);
    else if (screen.cloth.contains(clicked) && screen.scene?.picked.cards.length) actions.click(null, echo);
  };
  felt.onkeydown = (event) => {
    const target = (
      /** @type {HTMLElement} */
      event.target
    );
    if (target.matches("input, textarea, select") || target.isContentEditable) return;
    if (event.repeat && event.key === "Enter" && !target.closest("#foot")) event.preventDefault();
    if (screen.board.contains(target)) followArrow(screen.board, event);
    takeShortcut(screen, event, actions);
  };
}

// table/motion.js
var ABOVE_ALL = 1e3;
var easing = "cubic-bezier(.3, .7, .3, 1)";
var still = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
function slide(board, from, to, delay, lifted) {
  if (!from || from.x === to.x && from.y === to.y) return;
  const translate = `${(from.x - to.x) * 100}% ${(from.y - to.y) * 100}%`;
  const flying = { pointerEvents: "none", ...lifted && { zIndex: ABOVE_ALL + to.z } };
  const frames = [
    { translate, rotate: `${from.angle}deg`, ...flying },
    { translate: "0% 0%", rotate: `${to.angle}deg`, ...flying }
  ];
  buttonAt(board, to.index)?.animate(frames, { duration: 280, delay, easing, fill: "backwards" });
}
function enter(board, card, delay) {
  const flying = { pointerEvents: "none", zIndex: ABOVE_ALL + card.z };
  const frames = [
    { opacity: 0, scale: 2, translate: "0% -120%", ...flying },
    { opacity: 1, scale: 1.6, translate: "0% -80%", ...flying },
    { opacity: 1, scale: 1, translate: "0% 0%", ...flying }
  ];
  buttonAt(board, card.index)?.animate(frames, { duration: 700, delay, easing: "ease-in-out", fill: "backwards" });
}
function burst(board, { x, y }, picture2) {
  const ghost = board.appendChild(element("span", { class: "burst" }, picture2));
  setVariables(ghost, { x, y });
  const motion = ghost.animate({ scale: [0.6, 2.6], opacity: [1, 0.9, 0] }, { duration: 700, easing: "ease-out" });
  motion.onfinish = motion.oncancel = () => ghost.remove();
}
function animateTokens(board, before, events, scene) {
  if (still()) return;
  for (const { card, token, fired } of events) {
    if (token == null) continue;
    const holder = card === null ? board.closest("#felt")?.querySelector("#facts") : buttonAt(board, card);
    const shown = holder && all(holder, "[data-token]").find((own) => own.dataset.token === token);
    shown?.animate({ scale: [1, fired ? 1.8 : 1.4, 1] }, { duration: fired ? 600 : 320, easing: "ease-out" });
    if (fired && card !== null) burst(board, before.cards[card], icon(artOf(token, scene), null));
  }
}
function animate(board, before, after, events) {
  if (still()) return;
  const moved = [...new Set(events.filter((event) => event.kind === "move").map((event) => event.card))];
  const gap = Math.min(50, 300 / moved.length);
  for (const card of after.cards) {
    const order = moved.indexOf(card.index);
    const [from, delay] = [before.cards[card.index], Math.max(order, 0) * gap];
    if (from?.place === "supply") enter(board, card, delay);
    else slide(board, from, card, delay, order >= 0);
  }
  for (const { card } of events.filter((event) => event.kind === "flip")) {
    buttonAt(board, card)?.firstElementChild?.animate({ scale: ["0 1", "1 1"] }, { duration: 240, easing });
  }
}
function animateDeal(board, view) {
  if (still()) return;
  const source = view.places.find((place) => place.id === "stock") ?? view.places.at(-1);
  for (const card of view.cards) slide(board, source, card, card.z / view.cards.length * 300, false);
}
function shake(target) {
  if (still()) return;
  target?.animate({ rotate: ["0deg", "-3deg", "3deg", "-2deg", "0deg"] }, { duration: 260, composite: "add" });
}

// table/report.js
var usable = (view) => ({
  undo: view.can_undo,
  redo: view.can_redo,
  draw: canDraw(view),
  hint: view.status !== "won"
});
var withCode = (text) => text.split("`").map((part, n) => n % 2 ? element("code", {}, part) : part);
function fact(name, label, value) {
  const figure = element("dd", { id: name === "counter" ? null : name }, String(value));
  return element("div", { class: name, part: name }, element("dt", {}, label), figure);
}
function meter(name, count, scene) {
  const art = artOf(name, scene);
  const made = fact("counter", scene.words.term(art.label), count);
  const figure = (
    /** @type {HTMLElement} */
    made.lastElementChild
  );
  figure.dataset.token = name;
  if (art.look !== "plain") figure.prepend(icon(art, null));
  if (art.count > 1)
    figure.append(element("progress", { max: art.count, value: art.count - count, "aria-hidden": true }));
  return made;
}
function showTally(root, scene) {
  const { view, turn, scenery, words } = scene;
  const facts = [fact("score", words.score, view.score)];
  if (turn !== null) facts.push(fact("turn", words.moves, turn));
  if (view.moves_left !== null) facts.push(fact("moves-left", words.movesLeft, view.moves_left));
  if (scenery.has_redeals || view.redeals_left) {
    facts.push(fact("redeals", words.redeals, view.redeals_left ?? words.unlimited));
  }
  for (const [name, value] of Object.entries(view.counters)) {
    if (Object.hasOwn(scenery.tokens, name) && typeof value === "number") facts.push(meter(name, value, scene));
    else facts.push(fact("counter", words.term(name), typeof value === "string" ? words.term(value) : value));
  }
  byId(root, "facts").replaceChildren(...facts);
  const goals = view.goal.map((goal) => {
    const progress = element("b", {}, `${goal.done}/${goal.needed}`);
    setVariables(progress, { figures: String(goal.needed).length });
    return element("li", { class: goal.done >= goal.needed ? "met" : null }, words.goalText(goal), " ", progress);
  });
  byId(root, "goal").replaceChildren(...goals);
  byId(root, "goal").ariaLabel = words.goal;
}
function isChoice(move, { picked }) {
  return picked.cards.length ? picked.choices.includes(move.text) : move.kind === "custom" && !move.cards.length;
}
function showButtons(root, scene) {
  const { view, words } = scene;
  for (const [press, can] of Object.entries(usable(view))) {
    const [button, label] = [byId(root, press), words[
      /** @type {Press} */
      press
    ]];
    button.textContent = label;
    setAttributes(button, { "aria-disabled": can ? null : true, title: `${label} (${button.ariaKeyShortcuts})` });
  }
  byId(root, "draw").hidden = !canDraw(view) && !view.places.some((place) => place.id === "stock");
  const choices = view.moves.filter((move) => isChoice(move, scene)).map((move) => {
    const cards = move.cards.map((index) => shortName(view.cards[index].face ?? "", scene));
    const label = words.choice(move, cards, move.to && words.thePlace(scene.names.get(move.to) ?? move.to));
    return element("button", { part: "button choice", "data-move": move.text }, label);
  });
  byId(root, "choices").replaceChildren(...choices);
}
function showOutcome(root, scene) {
  const { view, turn, words } = scene;
  const outcome = byId(root, "outcome");
  const won = view.status === "won";
  const deadDeal = view.status === "lost" && turn === 0;
  outcome.hidden = view.status === "playing";
  outcome.className = view.status;
  let [title, text] = ["", ""];
  if (won) [title, text] = [words.won, words.wonText(view.score, turn)];
  if (view.status === "lost") {
    title = deadDeal ? words.deadDeal : words.lost;
    text = words.lostText(asShown(view.why_lost ?? "", scene), deadDeal);
  }
  byId(root, "outcome-title").textContent = title;
  byId(root, "outcome-text").replaceChildren(...withCode(text));
  Object.assign(byId(root, "outcome-undo"), { hidden: won || !view.can_undo, textContent: words.takeBack });
  const last = won ? pileAt(view, "discard").slice(-5) : [];
  const fan = last.map((index) => picture(view.cards[index], scene));
  for (const [n, card] of fan.entries()) setVariables(card, { fan: n - (fan.length - 1) / 2 });
  byId(root, "outcome-cards").replaceChildren(...fan);
}
function report(root, scene) {
  byId(root, "board").ariaLabel = scene.words.cards;
  showTally(root, scene);
  showButtons(root, scene);
  showOutcome(root, scene);
}

// table/fit.js
var SMALLEST_CARD = 30;
var EASY_CARD = 56;
var WORTH_IT = 1.15;
var RANK = 0.25;
var GAP = 0.3;
var HAIR = 0.01;
var least = (things, measure) => Math.min(...things.map(measure));
var most = (things, measure) => Math.max(...things.map(measure));
var widthOf = (boxes) => most(boxes, (box) => box.right) - least(boxes, (box) => box.left);
var heightOf = (boxes) => most(boxes, (box) => box.bottom) - least(boxes, (box) => box.top);
function boxOf(things) {
  const reach = ({ angle }, along, across) => {
    const turn = angle * Math.PI / 180;
    return (Math.abs(Math.cos(turn)) * along + Math.abs(Math.sin(turn)) * across) / along / 2;
  };
  return {
    left: least(things, (thing) => thing.x + 0.5 - reach(thing, 1, 1.4)),
    right: most(things, (thing) => thing.x + 0.5 + reach(thing, 1, 1.4)),
    top: least(things, (thing) => thing.y + 0.5 - reach(thing, 1.4, 1)),
    bottom: most(things, (thing) => thing.y + 0.5 + reach(thing, 1.4, 1))
  };
}
var withCards = (view, places) => places.flatMap((place) => [place, ...place.cards.map((index) => view.cards[index])]);
function shift(things, right, down) {
  for (const thing of things) Object.assign(thing, { x: thing.x + right, y: thing.y + down });
}
function openPiles(view) {
  const growth = /* @__PURE__ */ new Map();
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
  const pushed = (y) => [...growth].reduce((sum, [end, more]) => sum + (end <= y + HAIR ? more : 0), 0);
  for (const place of view.places) shift(withCards(view, [place]), 0, pushed(place.y));
  for (const { place, pile, depths } of opened) for (const [n, card] of pile.entries()) card.y = place.y + depths[n];
  view.bounds.height += pushed(Infinity);
}
function groupsOf(view, { blocks, rooms }) {
  const groupOf = new Map(view.places.map((place) => [place.id, [place]]));
  for (const ids of [...blocks, ...view.places.map((place) => [place.id, ...place.covered_by])]) {
    const joined = [...new Set(ids.map((id) => groupOf.get(id) ?? []))].flat();
    for (const place of joined) groupOf.set(place.id, joined);
  }
  return [...new Set(groupOf.values())].map((places) => {
    const things = withCards(view, places);
    const box = boxOf(things);
    for (const { id, x, y } of places) {
      box.right = Math.max(box.right, x + (rooms[id]?.width ?? 0));
      box.bottom = Math.max(box.bottom, y + (rooms[id]?.height ?? 0));
    }
    return { things, ...box };
  });
}
function bandsOf(groups) {
  const bands = [];
  for (const group of groups.toSorted((a, b) => a.top - b.top)) {
    const band = bands.at(-1);
    if (band && group.top < most(band, ({ bottom }) => bottom) - HAIR) band.push(group);
    else bands.push([group]);
  }
  return bands.map((band) => band.toSorted((a, b) => a.left - b.left));
}
function wrapped(band, columns) {
  const rows = [];
  for (const group of band) {
    const row = rows.at(-1);
    if (row && widthOf([...row, group]) <= columns + HAIR) row.push(group);
    else rows.push([group]);
  }
  return rows;
}
function evenlyWrapped(band, columns) {
  const fewest = wrapped(band, columns);
  for (let narrower = widthOf(band) / fewest.length; narrower < columns; narrower += 0.25) {
    const rows = wrapped(band, narrower);
    if (rows.length <= fewest.length) return rows;
  }
  return fewest;
}
var stackSize = (rows) => ({
  width: most(rows, widthOf),
  height: rows.reduce((sum, row) => sum + heightOf(row) + GAP, -GAP)
});
function sizeOf(stacks) {
  const sizes = stacks.map(stackSize);
  return {
    width: sizes.reduce((sum, size) => sum + size.width + GAP, -GAP),
    height: most(sizes, (size) => size.height)
  };
}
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
function folded(given, scenery, pixels) {
  const view = structuredClone(given);
  openPiles(view);
  if (pixels <= 0 || pixels / view.bounds.width >= SMALLEST_CARD) return view;
  const rows = bandsOf(groupsOf(view, scenery)).flatMap((band) => evenlyWrapped(band, pixels / SMALLEST_CARD));
  if (stackSize(rows).width <= view.bounds.width - HAIR) arrange(view, [rows]);
  return view;
}
function spread(view, scenery, pixels) {
  const cardFor = (size) => Math.min(pixels.width / size.width, pixels.height / size.height / 1.4);
  const now = cardFor(view.bounds);
  if (now <= 0 || now >= EASY_CARD) return;
  const bands = bandsOf(groupsOf(view, scenery));
  const ways = bands.slice(1).flatMap((_, n) => {
    const [upper, lower] = [bands.slice(0, n + 1), bands.slice(n + 1)];
    const widest = Math.ceil(most(lower, widthOf));
    return Array.from({ length: widest }, (_2, less) => [upper, lower.flatMap((band) => wrapped(band, widest - less))]);
  });
  const [best] = ways.sort((a, b) => cardFor(sizeOf(b)) - cardFor(sizeOf(a)));
  if (best && cardFor(sizeOf(best)) > now * WORTH_IT) arrange(view, best);
}

// table/frame.html
var frame_default = '<div id="felt" part="felt" tabindex="-1" class="bare">\n  <div id="tally" part="tally">\n    <dl id="facts" part="facts"></dl>\n    <ul id="goal" part="goal"></ul>\n  </div>\n  <div id="cloth"><div id="board" part="board" role="group"></div></div>\n  <div id="outcome" part="outcome" tabindex="-1" role="group" aria-labelledby="outcome-title" hidden>\n    <div id="outcome-cards" aria-hidden="true"></div>\n    <div role="status"><h2 id="outcome-title"></h2><p id="outcome-text"></p></div>\n    <div class="buttons"><button id="outcome-undo" part="button undo" data-press="undo"></button><slot name="outcome"></slot></div>\n  </div>\n  <div id="talk"><p id="message" part="message" role="status"></p><slot name="message"></slot><div id="choices" class="buttons"></div></div>\n  <div id="foot" class="buttons" part="buttons">\n    <button id="undo" part="button undo" data-press="undo" aria-keyshortcuts="U"></button>\n    <button id="redo" part="button redo" data-press="redo" aria-keyshortcuts="R"></button>\n    <button id="draw" part="button draw" data-press="draw" aria-keyshortcuts="D"></button>\n    <button id="hint" part="button hint" data-press="hint" aria-keyshortcuts="H"></button>\n    <slot name="buttons"></slot>\n  </div>\n</div>\n';

// table/table.css
var table_default = `/* A host sets the --patience-* properties. Each is read once, here, with its default. */

:host { display: flex; flex-direction: column; max-height: 100svh; container-type: inline-size; }
:host([hidden]), [hidden] { display: none !important; }
* { box-sizing: border-box; }
h2, p, ul, dl, dd { margin: 0; }

#felt {
  --text: var(--patience-text, #fff);
  --glow: var(--patience-glow, #ffcf4d);
  --picked: var(--patience-picked, #62c9ff);
  --badge: var(--patience-badge, #6a1fb5);
  --largest: var(--patience-card-width, 116px);
  --least: 24px;
  --side: 0px;
  --quiet: color-mix(in srgb, var(--text) 80%, transparent);
  --faint: color-mix(in srgb, var(--text) 18%, transparent);
  position: relative; isolation: isolate; display: flex; flex: 1 1 auto; flex-direction: column; min-height: 0;
  border-radius: var(--patience-radius, 14px); outline: 0;
  background: var(--patience-felt, radial-gradient(ellipse at 50% 38%, #23795a 25%, #124a35 115%));
  color: var(--text); font: 15px / 1.4 var(--patience-font, system-ui, sans-serif); text-align: start;
  overflow-wrap: anywhere; touch-action: manipulation;
}
/* Tiles are matched across the whole table, so it is better small than scrolled. */
#felt:has(.tile) { --least: 20px; }
#felt.bare > :not(#talk) { visibility: hidden; }
:focus-visible { outline: 3px solid var(--text); outline-offset: 2px; }
code { font-weight: 600; }

button { padding: 0; border: 0; background: none; color: inherit; font: inherit; }
.buttons { display: flex; flex-wrap: wrap; align-items: center; justify-content: center; gap: 6px; }
.buttons > button, ::slotted(button) {
  min-height: 34px; padding: 6px 12px; border: 1px solid color-mix(in srgb, currentcolor 30%, transparent); border-radius: 8px;
  background: color-mix(in srgb, currentcolor 10%, transparent); color: inherit; font: inherit; font-size: 14px; font-weight: 600; cursor: pointer;
}
.buttons > button:hover, ::slotted(button:hover) { border-color: currentcolor; }
.buttons > button[aria-disabled="true"], ::slotted(button:is(:disabled, [aria-disabled="true"])) { border-color: var(--faint); opacity: 0.5; cursor: default; }
::slotted(button[aria-pressed="true"]) { border-color: var(--glow); background: var(--glow); color: #1b1b1b; }
#foot { flex: none; justify-content: start; padding: 0 10px 10px; }

/* Nothing here wraps by what it says just now, so the board lies still as the figures change. */
#tally { display: grid; grid-template-columns: minmax(0, 3fr) minmax(0, 2fr); align-items: baseline; gap: 2px 20px; padding: 10px 16px 0; }
#facts { display: flex; gap: 2px 20px; overflow-x: auto; scrollbar-width: none; white-space: nowrap; }
#facts div { display: flex; align-items: baseline; gap: 0 6px; }
dt { color: var(--quiet); font-size: 11px; font-weight: 600; letter-spacing: 0.07em; text-transform: uppercase; }
dd, #goal b { font-weight: 700; font-variant-numeric: tabular-nums; }
#goal { display: flex; flex-wrap: wrap; justify-content: end; gap: 0 10px; padding: 0; list-style: none; }
#goal li::first-letter { text-transform: uppercase; }
#goal b { display: inline-block; width: calc((2 * var(--figures) + 1) * 1ch); white-space: nowrap; }
#goal li::after { content: "\u2713"; visibility: hidden; }
#goal .met { color: var(--glow); }
#goal .met::after { visibility: inherit; }

#talk { display: flex; flex: none; flex-wrap: wrap; align-items: center; justify-content: center; gap: 0 12px; min-height: 44px; padding: 0 12px 4px; font-size: 14px; line-height: 1.35; text-align: center; }
#message.refused { color: var(--patience-refusal, #ffe49a); }
#message.busy { animation: breathe 1.2s infinite alternate; }
@keyframes breathe { to { opacity: 0.55; } }

/* The board is --columns cards wide and --rows high. One shape that is too large to tap even when fitted scrolls. */
#cloth {
  display: flex; flex: 1 1 auto; min-height: 0; padding: 10px 10px 24px; overflow: auto; container-type: size; will-change: transform;
  height: calc(clamp(var(--least), (100cqw - var(--side) - 20px) / var(--columns, 7), var(--largest)) * 1.4 * var(--rows, 3) + 35px);
}
#board {
  --fit: clamp(var(--least), min(100cqw / var(--columns), 100cqh / var(--rows) / 1.4), var(--largest));
  position: relative; isolation: isolate; flex: none; width: calc(var(--fit) * var(--columns)); height: calc(var(--fit) * 1.4 * var(--rows)); margin: auto;
  user-select: none; -webkit-user-select: none; -webkit-tap-highlight-color: transparent;
}

.card, .place { position: absolute; width: var(--card); height: calc(var(--card) * 1.4); border-radius: calc(var(--card) * 0.09); }
:is(.card, .place)[tabindex="0"] { cursor: pointer; }

.place { display: grid; place-content: center; background: #0000001f; box-shadow: inset 0 0 0 1.5px var(--faint); color: var(--quiet); font-size: max(9px, var(--card) * 0.17); font-weight: 500; line-height: 1.15; overflow-wrap: normal; }
.place.spent { background: none; box-shadow: inset 0 0 0 1px color-mix(in srgb, var(--text) 7%, transparent); }
.place.overlapped:not(.target, .hinted) { box-shadow: none; }
.place[data-count]::after { content: attr(data-name) " " attr(data-count); position: absolute; inset: calc(100% + 3px) -5% auto; display: grid; justify-content: center; font-size: clamp(9.5px, var(--card) * 0.2, 12px); line-height: 1.1; pointer-events: none; }
.place.target, .place.hinted { background: color-mix(in srgb, var(--glow) 15%, transparent); box-shadow: 0 0 0 3px var(--glow); }

.picture {
  position: relative; display: grid; grid-template: 100% / 100%; place-items: center; width: 100%; height: 100%; overflow: hidden; container-type: size;
  border-radius: calc(var(--card) * 0.09); background: var(--patience-face, #fffdf7); box-shadow: inset 0 0 0 1px #0005; color: var(--patience-black, #1d2128); pointer-events: none;
}
.picture > :is(svg, img) { width: 100%; height: 100%; }
.picture > :is(.red, .black) { fill: currentcolor; font: 700 1em var(--patience-card-font, Georgia, "DejaVu Serif", serif); text-anchor: middle; direction: ltr; }
.picture > .red { color: var(--patience-red, #c0202c); }
.own { font: 700 1em var(--patience-card-font, Arial, Helvetica, sans-serif); text-anchor: middle; stroke-linecap: round; stroke-linejoin: round; }
.own text { unicode-bidi: plaintext; }
.picture.wild { background: #fff3cd; box-shadow: inset 0 0 0 calc(var(--card) * 0.05) #d19a26; }
.picture.back::before {
  content: ""; position: absolute; inset: 6cqw; border-radius: 5cqw;
  --weave: #5f82c2aa 0 2cqw, transparent 0 12cqw;
  background: var(--patience-back, repeating-linear-gradient(45deg, var(--weave)), repeating-linear-gradient(-45deg, var(--weave)), #27477f);
}
.gilt { fill: #d19a26; }

.card { box-shadow: 0 1px 2px #0006, 0 2px 8px #0003; transition: translate 0.12s; }
.card::after { content: ""; position: absolute; inset: 0; border-radius: inherit; }
/* Half-hidden pips would crowd the corners, which are what the player reads. */
.overlaid .middle, .headed .edge, .head, .bar { display: none; }
.turned .bar, .overlaid .head { display: inline; }
.card.covered::after { background: var(--patience-shade, #17452e38); }
.card.gone::after { background: #1c2c2599; }
.card.marked::after { box-shadow: inset 0 0 0 calc(var(--card) * 0.04) var(--badge); }
.card.wanted::after { border: 3px dashed #ff8a3d; }
.card.buried { box-shadow: none; }
.card.buried::after { background: none; }
.card.passive { pointer-events: none; }
.card:is(.partner, .target, .hinted) { box-shadow: 0 0 0 3px var(--glow), 0 0 16px 3px color-mix(in srgb, var(--glow) 60%, transparent); }
.card.partner::after { background: color-mix(in srgb, var(--glow) 14%, transparent); }
.card.hinted { animation: beckon 0.5s 4 alternate; }
.card.picked { translate: 0 -2px; box-shadow: 0 0 0 3px var(--picked), 0 6px 14px #0008; }
.card.picked::after { background: color-mix(in srgb, var(--picked) 18%, transparent); }
@keyframes beckon { to { translate: 0 -6%; } }

/* A tile's face stands up and to the left of its place, by its own thickness for each tile under it. */
.card.tile { --thick: calc(var(--card) * 0.11); box-shadow: -1px -1px calc(var(--card) * 0.06) #0007; margin: calc(var(--thick) * var(--height) * -1); }
.card.tile::before {
  content: ""; position: absolute; z-index: -1; inset: 0; border-radius: inherit; pointer-events: none;
  box-shadow: calc(var(--thick) / 2) calc(var(--thick) / 2) #e6d9b8, var(--thick) var(--thick) #b9772a, var(--thick) var(--thick) 0 0.5px #4a2f10, calc(var(--thick) * 1.6) calc(var(--thick) * 1.6) var(--thick) #0007;
}
.card.tile.passive.buried, .card.tile.passive::before { box-shadow: none; }
.card.tile.covered:not(.partner, .picked)::after { background: var(--patience-shade, #0b2a1c5c); }
.card.tile:is(.partner, .target, .hinted)::after { background: color-mix(in srgb, var(--glow) 40%, transparent); box-shadow: inset 0 0 0 2px var(--glow); }
.card.tile.picked::after { background: color-mix(in srgb, var(--picked) 40%, transparent); box-shadow: inset 0 0 0 2px var(--picked); }
.tile > .back::before { inset: 0; border-radius: inherit; background: var(--patience-back, #b9772a); }

/* A badge is never cut: its type shrinks until its longest word fits, and it wraps. */
.badge {
  --room: 0.96;
  position: absolute; z-index: 1; top: calc(var(--down) * 100%); right: 2%; width: calc(var(--room) * 100%); padding: 0.12em 0; border-radius: 0.6em;
  background: var(--badge); color: #fff; font-size: clamp(7px, var(--card) * var(--room) * 1.5 / var(--letters), max(9px, var(--card) * 0.17)); font-weight: 700; line-height: 1.05;
  overflow-wrap: anywhere; translate: 0 -50%; pointer-events: none;
}
.badge.narrow { --room: 0.62; top: 2%; translate: none; }

.cover { position: absolute; inset: 0; width: 100%; height: 100%; pointer-events: none; }
.token, .burst { position: absolute; z-index: 1; aspect-ratio: 1; pointer-events: none; }
.token { top: calc(var(--top) * var(--card) / 100); left: calc(var(--left) * 1%); width: calc(var(--size) * 1%); rotate: calc(var(--angle) * -1deg); }
.burst { z-index: 2000; top: calc(var(--card) * (1.4 * var(--y) + 0.2)); left: calc(var(--card) * var(--x)); width: var(--card); }
:is(.token, .burst, dd) > svg { display: block; overflow: visible; color: #1d2128; }
.figure { fill: #fff; stroke: #1d2128; stroke-width: 15; paint-order: stroke; }
.card:has(.token) .edge { display: inline; }
.card:not(.tile):has(.token) .head { transform: translate(0, 9px) scale(0.58); }
dd[data-token] { display: flex; align-items: center; gap: 5px; }
dd > svg { width: 16px; }
progress { width: 44px; height: 7px; overflow: hidden; border: 0; border-radius: 4px; background: var(--faint); appearance: none; }
::-webkit-progress-bar { background: none; }
::-webkit-progress-value { background: var(--glow); }
::-moz-progress-bar { background: var(--glow); }

#outcome {
  position: absolute; inset: 0; z-index: 2; display: grid; justify-items: center; gap: 14px; width: fit-content; max-width: calc(100% - 24px); height: fit-content; margin: auto; padding: 24px 36px;
  border-radius: 16px; outline: 0; background: var(--patience-panel, #fffdf8); box-shadow: 0 18px 50px #0007; color: var(--patience-panel-text, #22261f); text-align: center; animation: arrive 0.4s 0.25s backwards;
}
#outcome :focus-visible { outline-color: currentcolor; }
#outcome h2 { font: 700 32px / 1.2 var(--patience-card-font, Georgia, "DejaVu Serif", serif); }
#outcome-cards { --card: 62px; display: grid; margin: -64px 0 18px; }
#outcome-cards:empty { display: none; }
#outcome-cards > * { grid-area: 1 / 1; width: var(--card); height: calc(var(--card) * 1.4); filter: drop-shadow(0 2px 3px #0005); rotate: calc(var(--fan) * 15deg); transform-origin: 50% 150%; animation: fan 0.7s 0.4s backwards; }
/* A loss leaves the cards in view, to see what went wrong. */
#outcome.lost { position: static; display: flex; flex: none; flex-wrap: wrap; align-items: center; justify-content: center; gap: 6px 20px; margin: 0 auto 10px; padding: 10px 16px; border-radius: 12px; box-shadow: 0 4px 18px #0005; }
#outcome.lost h2 { font-size: 20px; }
#outcome.lost + #talk { min-height: 0; }
@keyframes arrive { from { opacity: 0; scale: 0.92; } }
@keyframes fan { from { rotate: 0deg; } }

@container (max-width: 760px) {
  #tally { grid-template-columns: minmax(0, 1fr); }
  #goal { justify-content: start; font-size: 14px; }
}

@container (max-width: 520px) {
  #facts div { flex-direction: column; line-height: 1.25; }
  #foot > button { flex: 1 1 auto; }
}

/* On a low, wide screen the cards take the whole height, and the rest stands beside them. */
@media (max-height: 700px) and (orientation: landscape) {
  @container (min-width: 600px) {
    #felt { --side: 210px; display: grid; grid-template: "cloth tally" auto "cloth outcome" auto "cloth talk" minmax(0, 1fr) "cloth foot" auto / minmax(0, 1fr) var(--side); }
    #cloth { grid-area: cloth; min-height: 100%; max-height: 100%; }
    #tally { grid-area: tally; grid-template-columns: minmax(0, 1fr); padding: 10px 10px 4px 0; }
    #facts { display: grid; grid-template-columns: 1fr 1fr; gap: 2px 10px; }
    #facts div { flex-direction: column; line-height: 1.2; }
    #goal { justify-content: start; font-size: 14px; }
    #talk { grid-area: talk; align-content: safe center; min-height: 0; padding: 0 10px 4px 0; overflow-y: auto; }
    #foot { grid-area: foot; gap: 4px; padding-left: 0; }
    #foot > button { flex: 1 1 auto; padding-inline: 4px; font-size: 13px; }
    #outcome.lost { position: absolute; inset: auto calc(var(--side) + 12px) 0 12px; max-width: none; }
  }
}

@media (hover: hover) {
  .card.free:not(.picked):hover { translate: 0 -2px; }
}

@media (pointer: coarse) {
  .buttons > button, ::slotted(button) { min-height: 42px; }
}

@media (forced-colors: active) {
  #felt { forced-color-adjust: none; }
}

@media (prefers-reduced-motion: reduce) {
  *, ::before, ::after { animation: none !important; transition: none !important; }
}
`;

// table/screen.js
var sheet = new CSSStyleSheet();
sheet.replaceSync(table_default);
var MARGINS = { width: 20, height: 34 };
var Screen = class {
  /** @type {Scene | null} */
  scene = null;
  /** The scene's view, as fitted. @type {View | null} */
  #drawn = null;
  /** @type {MoveView | null} */
  #marked = null;
  #fittedTo = "";
  /** @param {HTMLElement} host */
  constructor(host) {
    this.root = host.attachShadow({ mode: "open" });
    this.root.adoptedStyleSheets = [sheet];
    this.root.innerHTML = frame_default;
    this.board = byId(this.root, "board");
    this.cloth = byId(this.root, "cloth");
    new ResizeObserver(() => requestAnimationFrame(() => this.#refit())).observe(this.cloth);
    new ResizeObserver(() => this.#sizeCards()).observe(this.board);
  }
  /** In pixels. In the cloth's own units, every card would be laid out again whenever any text changed. */
  #sizeCards() {
    const width = Number.parseFloat(getComputedStyle(this.board).width);
    if (this.#drawn && width) this.board.style.setProperty("--card", `${width / this.#drawn.bounds.width}px`);
  }
  #clothSize() {
    return `${this.cloth.clientWidth} ${this.cloth.clientHeight}`;
  }
  #refit() {
    if (this.#clothSize() !== this.#fittedTo) this.#layOut();
  }
  #layOut() {
    const { scene, cloth } = this;
    if (!scene) return;
    const width = cloth.clientWidth - MARGINS.width;
    const view = folded(scene.view, scene.scenery, width);
    setVariables(cloth, { columns: view.bounds.width, rows: view.bounds.height });
    spread(view, scene.scenery, { width, height: cloth.clientHeight - MARGINS.height });
    setVariables(this.board, { columns: view.bounds.width, rows: view.bounds.height });
    this.#drawn = view;
    this.#sizeCards();
    this.#fittedTo = this.#clothSize();
    drawBoard(this.board, { ...scene, view });
    if (this.#marked) markMove(this.board, this.#marked, view);
  }
  /** @param {Scene} scene @param {GameEvent[] | "deal" | null} motion */
  draw(scene, motion) {
    const before = this.#drawn;
    this.scene = scene;
    this.#marked = null;
    keepingFocus(this.root, () => {
      byId(this.root, "felt").classList.remove("bare");
      report(this.root, scene);
      this.#layOut();
    });
    if (!this.#drawn || !motion) return;
    if (motion === "deal") animateDeal(this.board, this.#drawn);
    else if (before) {
      animate(this.board, before, this.#drawn, motion);
      animateTokens(this.board, before, motion, scene);
    }
  }
  clear() {
    this.scene = this.#drawn = null;
    this.board.replaceChildren();
    byId(this.root, "outcome").hidden = true;
    byId(this.root, "felt").classList.add("bare");
  }
  /** @param {MoveView} move */
  mark(move) {
    this.#marked = move;
    this.#layOut();
  }
  /** @param {string} text @param {string} tone */
  say(text, tone = "") {
    const message = byId(this.root, "message");
    message.replaceChildren(...withCode(text));
    message.className = tone;
  }
};

// table/table.js
var PatienceTable = class extends HTMLElement {
  #screen = new Screen(this);
  #words = ENGLISH;
  /** @type {Faces | null} */
  #faces = null;
  /** @type {TableSession | null} */
  #session = null;
  /** The session that the screen shows. @type {TableSession | null} */
  #shown = null;
  /** @type {(() => void) | undefined} */
  #unsubscribe;
  /** The events of changes that have not been drawn yet. @type {GameEvent[] | null} */
  #news = null;
  #turns = Promise.resolve();
  #thinking = new AbortController();
  #asked = 0;
  // how many actions the player has begun
  #lastPlayed = false;
  /** @type {Actions} */
  #actions = {
    click: (target, echo) => {
      if (target === null || this.#tell("patience-click", { target })) this.#click(target, echo);
    },
    play: (move, echo) => this.#act(echo, async (session) => this.#changed(session, await session.play(move))),
    press: (press) => this.#press(press)
  };
  constructor() {
    super();
    listen(this.#screen, this.#actions);
    for (const name of ["words", "faces", "session"].filter((name2) => Object.hasOwn(this, name2))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
  }
  connectedCallback() {
    if (this.#unsubscribe || !this.#session) return;
    this.#follow();
    this.#inTurn((session) => this.#draw(session));
  }
  disconnectedCallback() {
    this.#unfollow();
  }
  get session() {
    return this.#session;
  }
  set session(session) {
    this.#unfollow();
    this.#session = session;
    this.#news = null;
    this.#turns = Promise.resolve();
    this.#screen.say("");
    if (!session) this.#screen.clear();
    if (this.isConnected) this.connectedCallback();
  }
  /** @returns {Words} */
  get words() {
    return this.#words;
  }
  /** @param {Partial<Words>} own */
  set words(own) {
    this.#words = { ...ENGLISH, ...own };
    this.#redraw();
  }
  get faces() {
    return this.#faces;
  }
  set faces(faces) {
    this.#faces = faces;
    this.#redraw();
  }
  get settled() {
    return this.#turns;
  }
  /** @param {Target} target */
  pick(target) {
    return this.#click(target, false);
  }
  /** @param {string} text */
  asShown(text) {
    const { scene } = this.#screen;
    return scene ? asShown(text, scene) : text;
  }
  /** @param {string} text */
  say(text, tone = "") {
    this.#screen.say(this.asShown(text), tone);
  }
  /** @param {string} text */
  showMove(text) {
    return this.#inTurn(() => {
      const move = this.#screen.scene?.view.moves.find((move2) => move2.text === text);
      if (move) this.#screen.mark(move);
    });
  }
  /** @param {KeyboardEvent} event */
  shortcut(event) {
    takeShortcut(this.#screen, event, this.#actions);
  }
  #follow() {
    const stop = this.#session?.subscribe?.((events) => {
      this.#hear(events);
      this.#inTurn((session) => this.#news && this.#draw(session));
    });
    this.#unsubscribe = stop ?? (() => {
    });
  }
  #unfollow() {
    this.#thinking.abort();
    this.#unsubscribe?.();
    this.#unsubscribe = void 0;
  }
  /** @param {GameEvent[]} events */
  #hear(events) {
    this.#news = [...this.#news ?? [], ...events];
    this.#thinking.abort();
    this.#screen.say("");
  }
  /** Whether no listener prevented the default.
   * @template {keyof TableEvents} Type @param {Type} type @param {TableEvents[Type]["detail"]} detail */
  #tell(type, detail) {
    return this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true, cancelable: true }));
  }
  /** Runs after whatever was asked before it, so that quick clicks each see the last one's result.
   * @param {(session: TableSession) => unknown} work */
  #inTurn(work) {
    const session = this.#session;
    this.#turns = this.#turns.then(async () => {
      try {
        if (session && session === this.#session) await work(session);
      } catch (error) {
        if (session === this.#session) this.#failed(error);
      }
    });
    return this.#turns;
  }
  /** @param {any} error */
  #failed(error) {
    if (error.name === "AbortError") return;
    this.#screen.say("");
    if (typeof error.code === "string" && error.code) this.#refuse(error.message, error.code, error.cards ?? []);
    else if (this.#tell("patience-error", { error })) {
      this.#screen.say(sentence(String(error.message ?? error)), "refused");
      console.error(error);
    }
  }
  /** @param {string} reason @param {string | null} code @param {number[]} indexes */
  #refuse(reason, code, indexes) {
    const { scene } = this.#screen;
    if (!scene) return;
    const refusal = { reason: asShown(reason, scene), code, cards: indexes.map((index) => scene.view.cards[index]) };
    this.#screen.say(this.#words.refusal(refusal), "refused");
    this.#tell("patience-refusal", refusal);
  }
  #redraw() {
    const { scene } = this.#screen;
    if (scene) this.#screen.draw(sceneOf(scene, this.#words, this.#faces), null);
  }
  /** @param {TableSession} session @param {Picked} picked */
  async #draw(session, picked = NOTHING_PICKED) {
    const events = this.#news;
    this.#news = null;
    const [view, scenery, history] = await Promise.all([session.view(), session.scenery, session.history]);
    if (session !== this.#session) return;
    const before = session === this.#shown ? this.#screen.scene?.view : void 0;
    const sight = { view, picked, scenery: scenery ?? plainScenery(view), turn: history?.length ?? null };
    this.#shown = session;
    byId(this.#screen.root, "hint").hidden = !session.hint;
    const opening = view.can_undo ? null : "deal";
    this.#screen.draw(sceneOf(sight, this.#words, this.#faces), before ? events : opening);
    if (events) this.#tell("patience-move", { events, view });
    if (view.status !== "playing" && view.status !== before?.status) {
      this.#tell("patience-end", { status: view.status, view });
    }
  }
  /** @param {TableSession} session @param {GameEvent[]} events */
  #changed(session, events) {
    if (session !== this.#session) return;
    this.#lastPlayed = true;
    if (!session.subscribe) this.#hear(events);
    return this.#draw(session);
  }
  /** The second half of a double click is dropped if the first half played a move.
   * @param {boolean} echo @param {(session: TableSession, view: View) => unknown} work */
  #act(echo, work) {
    this.#asked++;
    this.#thinking.abort();
    return this.#inTurn((session) => {
      const view = this.#screen.scene?.view;
      if (!view || echo && this.#lastPlayed) return;
      this.#lastPlayed = false;
      this.#screen.say("");
      return work(session, view);
    });
  }
  /** @param {Target} aimedAt @param {boolean} echo */
  #click(aimedAt, echo) {
    const seen = this.#screen.scene?.view;
    return this.#act(echo, async (session, view) => {
      const target = retargeted(aimedAt, seen ?? view, view);
      const clicked = await session.click(target);
      if (clicked.move) return this.#changed(session, clicked.events);
      if (session === this.#session) await this.#draw(session, clicked);
      if (!clicked.reason || session !== this.#session) return;
      this.#refuse(clicked.reason, clicked.code, clicked.concerned);
      shake(buttonAt(this.#screen.board, target));
    });
  }
  /** @param {Press} press */
  #press(press) {
    if (press === "hint") return this.#hint();
    return this.#act(false, async (session, view) => {
      if (!usable(view)[press]) return;
      await this.#changed(session, await (press === "draw" ? session.play("draw") : session[press]()));
    });
  }
  /** A hint is for the game with no card picked. It is waited for out of turn, so that play may go on. */
  async #hint() {
    const cleared = this.pick(null);
    const asked = this.#asked;
    await cleared;
    if (asked !== this.#asked) return;
    this.#thinking = new AbortController();
    const { signal } = this.#thinking;
    const [session, scene] = [this.#session, this.#screen.scene];
    if (!session?.hint || !scene || !usable(scene.view).hint) return;
    this.#screen.say(this.#words.thinking, "busy");
    try {
      const text = await session.hint({ signal });
      if (signal.aborted) return;
      const move = scene.view.moves.find((move2) => move2.text === text);
      if (!move) return this.#screen.say(this.#words.noHint);
      this.#screen.mark(move);
      const cards = move.cards.map((index) => this.#words.card(scene.view.cards[index]));
      const shown = { ...move, text: asShown(move.text, scene) };
      this.#screen.say(this.#words.advice(shown, cards, scene.scenery.discard_in_play));
    } catch (error) {
      if (!signal.aborted) this.#failed(error);
    }
  }
};
if (!customElements.get("patience-table")) customElements.define("patience-table", PatienceTable);
export {
  PatienceTable
};
