// The game on the table. Every click goes to the server, which knows the rules, and comes back as a scene.

import { cardAt, drawBoard, markHint, placeAt } from "./board.js";
import { showCovering } from "./covering.js";
import { chooseDeal } from "./deal-dialog.js";
import { $, button, complain, counted, dismiss, download } from "./dom.js";
import { keepingFocus } from "./focus.js";
import { animate, animateDeal, shake } from "./motion.js";
import { report, say } from "./report.js";
import { ask, request } from "./server.js";

const SHOW_ME_PAUSE = 480;
const SHORTCUTS = { u: "undo", r: "redo", d: "draw", h: "hint" };

let host = null; // {variant, onDeal, showsCovering}, from the page that the table is on
let scene = null;
let turns = Promise.resolve();
let thinking = null; // aborts the solver's work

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

export function showScene(next, { dealt = false, atOnce = false } = {}) {
  const before = scene;
  const { view } = (scene = next);
  const canDraw = view.moves.some((move) => move.kind === "stock");
  keepingFocus(() => drawBoard(scene));
  if (dealt) animateDeal(view);
  else if (!atOnce) animate(before?.view, view, scene.events);
  report(scene, before);
  say(scene.reason ?? "", "refused");
  $("choices").replaceChildren(...scene.choices.map(({ label, text }) => button(label, {}, () => act("move", text))));
  $("undo").disabled = $("restart").disabled = !view.can_undo;
  $("redo").disabled = !view.can_redo;
  $("draw").disabled = !canDraw;
  $("draw").hidden = !canDraw && !view.places.some((place) => place.id === "stock");
  for (const id of ["hint", "can-win", "show-me"]) $(id).disabled = view.status === "won";
  if (view.status !== "playing" && $("board").querySelector(":focus-visible")) $("outcome-deal").focus();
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

function send(action, target) {
  const page = host;
  return inTurn(async () => {
    if (!scene || host !== page) return;
    const next = await ask(`/page/games/${scene.id}`, { action, target, selected: scene.selected, turn: scene.turn });
    if (host !== page) return;
    dismiss();
    showScene(next);
    if (next.reason && action === "click") shake(typeof target === "number" ? cardAt(target) : placeAt(target));
  });
}

function failed(error) {
  if (error.status === 409) say(error.message, "refused");
  else complain(error);
}

function act(action, target = null) {
  interrupt();
  send(action, target).catch(failed);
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

function deal(choice) {
  return think(choice.winnable ? "Looking for a deal that can be won…" : "", async (signal) => {
    const next = await ask(`/page/games/${scene.id}/deal`, { ...choice, variant: host.variant || null }, signal);
    await inTurn(() => {
      if (signal.aborted) return;
      dismiss();
      showScene(next, { dealt: true });
      host.onDeal(next);
      if (choice.winnable) say("This deal can be won.");
    });
  });
}

async function hint(signal) {
  const { move } = await ask(`/api/games/${scene.id}/hint`, {}, signal);
  if (!move) return say("There is no move to suggest.");
  markHint(move, scene.view);
  const names = move.cards.map((index) => `the ${scene.view.cards[index].name}`).join(" and ");
  const advice = { stock: "use the stock", remove: `${scene.discard_in_play ? "play" : "remove"} ${names}`, shift: `move ${names} to the marked place` };
  say(`Hint: ${advice[move.kind] ?? move.text}`);
}

function sayVerdict({ verdict, cause }) {
  const words = {
    win: "yes, this game can still be won",
    loss: `no, this game cannot be won from here${cause ? `: ${cause}` : ""}`,
    unknown: "the solver could not tell in the time that it has",
  };
  say(`Seeing all cards: ${words[verdict]}`);
}

async function canWin(signal) {
  sayVerdict(await ask(`/page/games/${scene.id}/verdict`, {}, signal));
}

async function showMe(signal) {
  $("show-me").textContent = "Stop";
  const solution = await ask(`/api/games/${scene.id}/solve`, {}, signal);
  if (solution.verdict !== "win") return sayVerdict(solution);
  for (const [played, move] of solution.moves.entries()) {
    say(`Seeing all cards: ${counted(solution.moves.length - played, "move")} to the win`);
    await new Promise((resume) => setTimeout(resume, SHOW_ME_PAUSE));
    if (signal.aborted) return;
    await send("move", move);
    if (signal.aborted) return;
  }
}

async function downloadSave() {
  await turns;
  download(`${scene.view.game}.save.json`, await (await request(`/api/games/${scene.id}/save`)).blob());
}

const LOOKING = "Looking at all the cards…";
const BUTTONS = {
  undo: () => act("undo"),
  "outcome-undo": () => act("undo"),
  redo: () => act("redo"),
  restart: () => act("restart"),
  draw: () => act("move", "draw"),
  "new-deal": () => deal({}),
  "outcome-deal": () => deal({}),
  "winnable-deal": () => deal({ winnable: true }),
  "choose-deal": () => chooseDeal(scene.id, deal),
  "download-save": downloadSave,
  hint: () => think("Thinking…", hint),
  "can-win": () => think(LOOKING, canWin),
  "show-me": () => ($("show-me").textContent === "Stop" ? interrupt() : think(LOOKING, showMe)),
};
for (const [id, press] of Object.entries(BUTTONS)) $(id).onclick = () => scene && press()?.catch(failed);

$("cloth").onclick = ({ target }) => {
  const { card, place } = target.dataset;
  if (card || place || scene?.selected.length) act("click", card ? Number(card) : place);
};

for (const type of ["pointerover", "focusin", "pointerleave", "focusout"]) {
  $("board").addEventListener(type, ({ target }) => {
    const entering = type === "pointerover" || type === "focusin";
    if (host?.showsCovering) showCovering(scene?.view, entering && !scene?.selected.length ? target.dataset.card : null);
  });
}

addEventListener("click", ({ target }) => {
  if (!target.closest("#more summary")) $("more").open = false;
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
    $("more").open = false;
    act("click");
  }
});
