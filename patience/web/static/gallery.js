// The games, with pictures, by kind.

import { address } from "./address.js";
import { $, complain, counted, element } from "./dom.js";
import { recall } from "./memory.js";
import { ask } from "./server.js";

const NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen".split(" ");

let tiles = [];
let rules = null; // by game, as text to search; asked for when the player first turns to the search
let askedForRules = false;
let scrolled = 0;

/** So that "2 Decks", "two-deck" and "two decks" are much the same. */
const folded = (text) =>
  text
    .toLowerCase()
    .replaceAll("-", " ")
    .replace(/[^\p{L}\p{N}\s]/gu, "")
    .replace(/\d+/g, (number) => NUMBERS[number] ?? number);

function tileOf(game) {
  const picture = element("img", { loading: "lazy", alt: "", src: `/page/pictures/${encodeURIComponent(game.id)}.svg` });
  picture.onerror = () => picture.replaceWith(element("div", { class: "no-picture" }, "No table to show yet"));
  const also = game.aliases.length ? ` Also called ${game.aliases.join(", ")}.` : "";
  const words = [element("h3", {}, game.name), element("p", {}, game.description + also)];
  return element(
    "li",
    { class: "tile panel" },
    element("a", { href: address("play", game.id) }, picture, ...words),
    element("a", { class: "edit", href: address("workbench", game.id), "aria-label": `Edit ${game.name}` }, "Edit"),
  );
}

/** A game's names and description must have every word, or its rules the very phrase. */
function filter() {
  const words = folded($("search").value).split(/\s+/).filter(Boolean);
  for (const { tile, id, text } of tiles) {
    tile.hidden = !(words.every((word) => text.includes(word)) || rules?.get(id)?.includes(` ${words.join(" ")}`));
  }
  for (const shelf of $("shelves").children) shelf.hidden = !shelf.querySelector(".tile:not([hidden])");
  const found = tiles.filter(({ tile }) => !tile.hidden).length;
  const result = found ? counted(found, "game") : "No game has that in its name, description or rules.";
  $("found").textContent = !words.length ? "" : askedForRules && !rules ? "Searching the rules…" : result;
}

async function fetchRules() {
  if (askedForRules) return;
  askedForRules = true;
  try {
    rules = new Map(Object.entries(await ask("/page/rules")).map(([id, sentences]) => [id, ` ${folded(sentences.join(" "))}`]));
  } catch (error) {
    askedForRules = false;
    complain(error);
  }
  filter();
}

function offerSave() {
  const save = recall("save");
  $("opened-save").hidden = !save;
  if (save) Object.assign($("opened-save").lastElementChild, { href: address("play", "", save.id), textContent: save.name });
}

/** Notes how far down the player is, to come back there. */
export function leaveGallery() {
  if (!$("gallery").hidden) scrolled = scrollY;
}

export async function openGallery() {
  document.title = "Pairing patience";
  offerSave();
  scrollTo(0, scrolled);
  askedForRules = false;
  const games = await ask("/api/variants");
  const shelves = new Map(games.map(({ kind }) => [kind, element("ul")]));
  tiles = games.map((game) => ({
    id: game.id,
    tile: shelves.get(game.kind).appendChild(tileOf(game)),
    text: folded([game.id, game.name, game.description, game.kind, ...game.aliases].join(" ")),
  }));
  $("shelves").replaceChildren(...[...shelves].map(([kind, list]) => element("section", {}, element("h2", {}, kind), list)));
  filter();
}

$("search").onfocus = fetchRules;
$("search").oninput = () => {
  fetchRules();
  filter();
};
