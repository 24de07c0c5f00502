// The games, with pictures, by kind.

import { address } from "./address.js";
import { $, complain, counted, element } from "./dom.js";
import { recall } from "./memory.js";
import { ask } from "./server.js";

const OF_ANY_GAME = ["solitaire", "patience", "game", "card", "the"];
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

/** A game's names and description must have every word, or its rules the very phrase. Spaces in a name do not count. */
function filter() {
  const words = folded($("search").value).split(/\s+/).filter(Boolean);
  const telling = words.filter((word) => !OF_ANY_GAME.includes(word));
  const run = telling.join("").replace(/solitaire$|patience$/, "");
  for (const { tile, id, text, names } of tiles) {
    const named = names.some((name) => name.includes(run)) || telling.every((word) => text.includes(word));
    tile.hidden = !(named || rules?.get(id)?.includes(` ${words.join(" ")}`));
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
  // The author's own games come first, and then a few well-known ones.
  const own = games.filter(({ kind }) => kind.startsWith("Your"));
  const start = $("shelves").dataset.start.split(" ").flatMap((id) => games.filter((game) => game.id === id && !own.includes(game)));
  const shelfOf = (game) => (start.includes(game) ? "Start here" : game.kind);
  const ordered = [...new Set([...own, ...start, ...games])];
  const shelves = new Map(ordered.map((game) => [shelfOf(game), element("ul")]));
  tiles = ordered.map((game) => ({
    id: game.id,
    tile: shelves.get(shelfOf(game)).appendChild(tileOf(game)),
    text: folded([game.id, game.name, game.description, game.kind, ...game.aliases].join(" ")),
    names: [game.id, game.name, ...game.aliases].map((name) => folded(name).replaceAll(" ", "")),
  }));
  $("shelves").replaceChildren(...[...shelves].map(([kind, list]) => element("section", {}, element("h2", {}, kind), list)));
  filter();
}

$("search").onfocus = fetchRules;
$("search").oninput = () => {
  fetchRules();
  filter();
};
