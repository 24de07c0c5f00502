// Draws a scene from the server: places and cards, each a button.

import { picture } from "./art.js";
import { $, counted, element, setAttributes, setVariables } from "./dom.js";

const board = $("board");
const COUNTED = ["stock", "waste", "discard"];
const CORNERS = 0.2; // how far down a card its top corners reach

const capitalised = (name) => name[0].toUpperCase() + name.slice(1);

export const cardAt = (index) => board.querySelector(`.card[data-card="${index}"]`);
export const placeAt = (id) => board.querySelector(`.place[data-place="${id}"]`);

/** Buttons are kept from one scene to the next, and with them the focus. */
function buttonsFor(kind, keys) {
  const old = new Map([...board.querySelectorAll(`.${kind}`)].map((made) => [made.dataset[kind], made]));
  const buttons = keys.map((key) => old.get(`${key}`) ?? board.appendChild(element("button", { [`data-${kind}`]: key })));
  for (const made of old.values()) if (!buttons.includes(made)) made.remove();
  return buttons;
}

function dress(target, kind, classes, { x, y, angle }) {
  target.className = [kind, ...Object.keys(classes).filter((name) => classes[name])].join(" ");
  setVariables(target, { x, y });
  target.style.rotate = angle ? `${angle}deg` : "";
}

function drawBadge(target, badge) {
  target.querySelector(".badge")?.remove();
  target.classList.toggle("marked", Boolean(badge));
  setAttributes(target, { title: badge?.text });
  if (!badge) return;
  const made = element("span", { class: badge.narrow ? "badge narrow" : "badge" }, badge.text);
  setVariables(made, { down: badge.down });
  target.append(made);
}

function drawPlace(target, place, scene, canDraw) {
  const [name, count] = [capitalised(scene.place_names[place.id]), place.cards.length];
  const isCounted = COUNTED.includes(place.zone);
  const isTarget = scene.targets.includes(place.id);
  const isStock = place.zone === "stock";
  const open = isStock && place.cards.some((index) => scene.view.cards[index].face_up && scene.view.cards[index].x === place.x);
  const usable = (isTarget && !count) || (isStock && canDraw && !open);
  const overlapped = place.covered_by.length || scene.view.places.some((other) => other.covered_by.includes(place.id));
  const isNamed = isCounted || (place.zone === "reserve" && !overlapped);
  dress(target, "place", { target: isTarget, spent: place.zone === "tableau", overlapped }, place);
  target.textContent = count ? "" : isStock && canDraw ? (scene.has_redeals ? "Redeal" : "Draw") : isNamed ? name : "";
  setAttributes(target, {
    "aria-label": `${name}, ${count ? counted(count, "card") : "empty"}`,
    "aria-description": place.marks.join(", ") || null,
    "aria-hidden": isCounted || usable || place.marks.length ? null : "true",
    "data-name": capitalised(place.zone), // without its number, which would run into the count
    "data-count": isCounted && count ? count : null,
    tabindex: usable ? 0 : -1,
  });
  drawBadge(target, scene.badges[place.id]);
}

/** Whether other cards lie on this one, and if so whether they leave both its top corners in sight. */
function overlap(card, cards) {
  const over = cards.filter((other) => other.z > card.z && Math.abs(other.x - card.x) < 0.95 && Math.abs(other.y - card.y) < 0.95);
  const overlaid = !card.free && over.length > 0;
  return { overlaid, headed: overlaid && !card.angle && over.every((other) => !other.angle && other.y - card.y > CORNERS) };
}

function drawCard(target, card, scene, buried) {
  const discarded = card.place === "discard";
  const gone = discarded && !scene.discard_in_play;
  const partner = scene.partners.includes(card.index);
  const selected = scene.selected.includes(card.index);
  const pile = scene.view.places.find((place) => place.id === card.place).cards;
  const isTarget = scene.targets.includes(card.place) && pile.at(-1) === card.index;
  // A click on these is a click on their place.
  const passive = discarded || (card.place === "stock" && !card.face_up);
  const playable = card.free || scene.view.moves.some((move) => move.cards.includes(card.index));
  const covered = card.face_up && !card.free && !discarded;
  const badge = scene.badges[card.index];
  const wanted = scene.goal_places.includes(card.place);
  dress(target, "card", { free: card.free, ...overlap(card, scene.view.cards), wanted, covered, gone, buried, passive, partner, target: isTarget }, card);
  target.style.zIndex = card.z + 1;
  const state = gone ? "removed" : discarded ? "on top" : partner ? "possible partner" : isTarget ? "possible destination" : card.free ? "free" : "covered";
  setAttributes(target, {
    "aria-label": card.name ?? "face-down card",
    "aria-description": `${badge ? `${badge.text}, ` : ""}${card.wild ? "wild, " : ""}${state}, ${scene.place_names[card.place]}`,
    "aria-hidden": buried || (passive && !discarded) ? "true" : null,
    "aria-pressed": playable ? selected : null,
    tabindex: !passive && (playable || isTarget) ? 0 : -1,
  });
  const art = scene.art[card.face];
  if (!target.firstChild || target.dataset.face !== (card.face ?? undefined) || target.art !== art) {
    target.art = art;
    setAttributes(target, { "data-face": card.face });
    target.replaceChildren(picture(card.face, art));
  }
  drawBadge(target, badge);
}

export function drawBoard(scene) {
  const { bounds, places, cards, moves } = scene.view;
  setVariables($("felt"), { columns: bounds.width, rows: bounds.height });
  const canDraw = moves.some((move) => move.kind === "stock");
  const spot = (card) => `${card.x},${card.y},${card.angle}`;
  const onTop = new Map(cards.toSorted((a, b) => a.z - b.z).map((card) => [spot(card), card]));
  buttonsFor("card", cards.map((card) => card.index)).forEach((target, index) => {
    drawCard(target, cards[index], scene, onTop.get(spot(cards[index])) !== cards[index]);
  });
  buttonsFor("place", places.map((place) => place.id)).forEach((target, n) => drawPlace(target, places[n], scene, canDraw));
}

export function markHint(move, view) {
  const stock = view.places.find((place) => place.id === "stock")?.cards ?? [];
  const backs = stock.filter((index) => !view.cards[index].face_up);
  const fanned = stock.length - backs.length > 1 && backs.length; // then a draw is a click on the backs
  const cards = move.kind === "stock" ? (fanned ? backs : stock).slice(-1) : move.cards;
  const place = move.kind === "stock" ? "stock" : move.to;
  for (const target of [...cards.map(cardAt), place && placeAt(place)]) target?.classList.add("hinted");
}
