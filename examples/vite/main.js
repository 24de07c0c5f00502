// A level with its own card faces, and a hammer. In this folder:
//
//     patience runtime patience
//     patience export pyramid --winnable --out level.json
//     npm install && npm run dev

import level from "./level.json";
import { load } from "./patience/patience.js";
import "./patience/table.js";

const table = document.querySelector("patience-table");
const hammer = document.querySelector("#hammer");
const SUITS = { c: "seagreen", d: "darkorange", h: "crimson", s: "slateblue" };

table.faces = (card) => {
  if (!card.face) return null; // the table's own back
  const face = document.createElement("div");
  face.textContent = card.face[0].replace("T", "10");
  face.style = "place-self: stretch; padding: 0 8cqw; text-align: left; font: bold 45cqw sans-serif; color: white";
  face.style.background = SUITS[card.face[1]];
  return face;
};

hammer.onclick = () => {
  hammer.ariaPressed = hammer.ariaPressed !== "true";
};

table.addEventListener("patience-click", (event) => {
  const card = event.detail.target;
  if (hammer.ariaPressed !== "true" || typeof card !== "number") return;
  event.preventDefault();
  hammer.ariaPressed = false;
  try {
    table.session.intervene("hammer", (edit) => edit.remove(card));
  } catch (refusal) {
    table.say(refusal.message, "refused");
  }
});

load(level).then((game) => {
  table.session = game.start();
});
