// The game on the table. Every click goes to the server, which knows the rules, and comes back as a scene.

import { canWin, hint, showMe } from "./advice.js";
import { cardAt, drawBoard, placeAt } from "./board.js";
import { showCovering } from "./covering.js";
import { chooseDeal } from "./deal-dialog.js";
import { $, button, complain, dismiss, download, setAttributes } from "./dom.js";
import { fitted } from "./fit.js";
import { closeMenu, keepingFocus } from "./focus.js";
import { EASES, review, sayEase } from "./levels.js";
import { animate, animateDeal, shake } from "./motion.js";
import { report, say } from "./report.js";
import { ask, request } from "./server.js";

const MARGINS = 20; // pixels of felt beside the cards, on a phone
const SHORTCUTS = { u: "undo", r: "redo", d: "draw", h: "hint" };

let host = null; // {variant, onDeal, showsCovering}, from the page that the table is on
let scene = null;
let drawn = null; // the scene's view, as fitted to the screen
let lastSentPlayed = false;
let turns = Promise.resolve();
let thinking = null; // aborts the solver's work
const otherWindows = new BroadcastChannel("patience:moves");

export const currentScene = () => scene;

export function openTable(page) {
  host = page;
  scene = null;
  $("table").className = "";
}

export function closeTable() {
  interrupt();
  host = null;
  $("deal-dialog").close();
}

/** Draws the cards to fit the table's width, and returns the view as drawn. */
function layOut() {
  const view = fitted(scene, $("felt").clientWidth - MARGINS);
  drawBoard({ ...scene, view });
  return view;
}

/** Not `disabled`, which would throw the keyboard's focus off the button. */
const enable = (id, usable) => setAttributes($(id), { "aria-disabled": usable ? null : "true" });

function showButtons({ view, choices }) {
  const canDraw = view.moves.some((move) => move.kind === "stock");
  $("choices").replaceChildren(...choices.map(({ label, text }) => button(label, {}, (click) => act("move", text, click))));
  for (const id of ["undo", "restart", "review"]) enable(id, view.can_undo);
  for (const id of ["hint", "can-win", "show-me"]) enable(id, view.status !== "won");
  enable("redo", view.can_redo);
  enable("draw", canDraw);
  $("draw").hidden = !canDraw && !view.places.some((place) => place.id === "stock");
}

export function showScene(next, { dealt = false, atOnce = false } = {}) {
  const [before, drawnBefore] = [scene, scene && drawn];
  scene = next;
  keepingFocus(() => {
    drawn = layOut();
    report(scene, before);
    showButtons(scene);
  });
  if (dealt) animateDeal(drawn);
  else if (!atOnce) animate(drawnBefore, drawn, scene.events);
  say(scene.reason ?? "", "refused");
}

/** Runs after whatever was asked before it, so that quick clicks each see the last one's result. */
export function inTurn(work) {
  const done = turns.then(work);
  turns = done.catch(() => {});
  return done;
}

export function interrupt() {
  if (!thinking) return;
  thinking.abort();
  thinking = null;
  $("show-me").textContent = "Show me";
  say("");
}

/** Tells whether it changed the game. The second click of a double click is dropped if the first one did. */
function send(action, target, isSecondClick = false) {
  const page = host;
  return inTurn(async () => {
    if (!scene || host !== page || (isSecondClick && lastSentPlayed)) return false;
    const { id, selected, stamp } = scene;
    const next = await ask(`/page/games/${id}`, { action, target, selected, stamp });
    lastSentPlayed = next.stamp !== stamp;
    if (lastSentPlayed) otherWindows.postMessage(id);
    if (host !== page) return false;
    dismiss();
    showScene(next);
    if (next.reason && action === "click") shake(typeof target === "number" ? cardAt(target) : placeAt(target));
    return lastSentPlayed && !next.reason;
  });
}

/** Follows what another window has done to this game. */
function catchUp(id) {
  const page = host;
  return inTurn(async () => {
    if (!page || scene?.id !== id) return;
    const next = await ask(`/page/games/${id}`);
    if (host !== page || next.stamp === scene.stamp) return;
    interrupt();
    showScene(next, { atOnce: true });
    say("The game has moved on in another window.");
  });
}

function failed(error) {
  if (error.status === 409) say(error.message, "refused");
  else complain(error);
}

function act(action, target = null, click = null) {
  interrupt();
  send(action, target, click?.detail === 2).catch(failed);
}

/** Slow work, which the player's next action cancels. */
async function think(message, work) {
  interrupt();
  const own = (thinking = new AbortController());
  try {
    await turns;
    if (!scene || own.signal.aborted) return;
    say(message, "busy");
    await work(own.signal);
  } finally {
    if (thinking === own) {
      thinking = null;
      $("show-me").textContent = "Show me";
      if ($("message").className === "busy") say("");
    }
  }
}

/** `choice` may hold a `seed`, the `cards`, `winnable`, or an `ease` and a `skill`. */
export function deal(choice) {
  const byEase = "ease" in choice;
  return think(choice.winnable || byEase ? "Looking for a deal that can be won…" : "", async (signal) => {
    const next = await ask(`/page/games/${scene.id}/deal${byEase ? "-near" : ""}`, { ...choice, variant: host.variant || null }, signal);
    await inTurn(() => {
      if (signal.aborted) return;
      dismiss();
      showScene(next, { dealt: true });
      host.onDeal(next);
      if (choice.winnable) say("This deal can be won.");
      if (byEase) sayEase(choice.ease, next.ease);
    });
  });
}

/** Advice is about the game as it now stands, with no card picked, so a click on the bare table comes first. */
function advise(message, advice) {
  return think(message, async (signal) => {
    await send("click");
    if (signal.aborted) return;
    say(message, "busy");
    if (advice === showMe) $("show-me").textContent = "Stop";
    await advice(scene, signal, (move) => send("move", move));
  });
}

async function downloadSave() {
  await turns;
  download(`${scene.view.game}.save.json`, await (await request(`/api/games/${scene.id}/save`)).blob());
}

const REPEATABLE = ["undo", "redo", "draw"]; // each of two quick presses counts
const LOOKING = "Looking at all the cards…";
const rewind = (moves) => send("restart", moves).then(() => scene, complain);
const askWhere = () => advise(LOOKING, (now, signal) => review(now, signal, rewind));
const BUTTONS = {
  undo: () => act("undo"),
  "outcome-undo": () => act("undo"),
  redo: () => act("redo"),
  restart: () => act("restart"),
  draw: () => act("move", "draw"),
  "new-deal": () => deal({}),
  "outcome-deal": () => deal({}),
  "winnable-deal": () => deal({ winnable: true }),
  "outcome-winnable": () => deal({ winnable: true }),
  ...Object.fromEntries(Object.entries(EASES).map(([name, ease]) => [`deal-${name}`, () => deal({ ease })])),
  "choose-deal": () => chooseDeal(scene.id, deal),
  "download-save": downloadSave,
  hint: () => advise("Thinking…", hint),
  "can-win": () => advise(LOOKING, canWin),
  review: askWhere,
  "outcome-review": askWhere,
  "show-me": () => ($("show-me").textContent === "Stop" ? interrupt() : advise(LOOKING, showMe)),
};
for (const [id, press] of Object.entries(BUTTONS)) {
  $(id).onclick = ({ detail }) => {
    if (!scene || $(id).ariaDisabled || (detail === 2 && !REPEATABLE.includes(id))) return;
    if ($("more").contains($(id))) closeMenu();
    press()?.catch(failed);
  };
}

otherWindows.onmessage = ({ data }) => catchUp(data).catch(failed);

// The felt's own height follows the cards, so what is watched is something else of its width.
new ResizeObserver(() => {
  if (scene) drawn = layOut();
}).observe($("felt").querySelector(".tally"));

$("cloth").onclick = (click) => {
  const { card, place } = click.target.dataset;
  if (card || place || scene?.selected.length) act("click", card ? Number(card) : place, click);
};

for (const type of ["pointerover", "focusin", "pointerleave", "focusout"]) {
  $("board").addEventListener(type, ({ target }) => {
    const entering = type === "pointerover" || type === "focusin";
    if (host?.showsCovering) showCovering(scene?.view, entering && !scene?.selected.length ? target.dataset.card : null);
  });
}

addEventListener("click", ({ target }) => {
  if (!target.closest("#more summary")) closeMenu();
});

addEventListener("keydown", (event) => {
  if (!host || $("table").hidden || event.altKey || event.target.closest("#bench, dialog")) return;
  const key = event.key.toLowerCase();
  const history = { z: event.shiftKey ? "redo" : "undo", y: "redo" };
  const id = (event.ctrlKey || event.metaKey ? history : SHORTCUTS)[key];
  if (id) {
    event.preventDefault();
    $(id).click();
  } else if (key === "escape") {
    closeMenu();
    act("click");
  }
});
