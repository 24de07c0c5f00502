// The games, with pictures, by kind.

import { address } from "./address.js";
import { $, counted, element } from "./dom.js";
import { ask } from "./server.js";

let tiles = [];

const folded = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}\s]/gu, "");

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

function filter() {
  const words = folded($("search").value.replaceAll("-", " ")).split(/\s+/).filter(Boolean);
  for (const { tile, text } of tiles) tile.hidden = !words.every((word) => text.includes(word));
  for (const shelf of $("shelves").children) shelf.hidden = !shelf.querySelector(".tile:not([hidden])");
  const found = tiles.filter(({ tile }) => !tile.hidden).length;
  $("found").textContent = !words.length ? "" : found ? counted(found, "game") : "No game has that in its name or description.";
}

export async function openGallery() {
  document.title = "Pairing patience";
  const games = await ask("/api/variants");
  const shelves = new Map(games.map(({ kind }) => [kind, element("ul")]));
  tiles = games.map((game) => ({
    tile: shelves.get(game.kind).appendChild(tileOf(game)),
    text: folded([game.id, game.name, game.description, game.kind, ...game.aliases].join(" ")),
  }));
  $("shelves").replaceChildren(...[...shelves].map(([kind, list]) => element("section", {}, element("h2", {}, kind), list)));
  filter();
}

$("search").oninput = filter;
