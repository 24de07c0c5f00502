// The page's table: a <patience-table>, the game on it, and the page's own buttons round it.

import { canWin, showMe } from "./advice.js";
import { showCovering } from "./covering.js";
import { chooseDeal } from "./deal-dialog.js";
import { $, complain, dismiss, download, setAttributes } from "./dom.js";
import { EASES, review, sayEase } from "./levels.js";
import { recall, remember } from "./memory.js";
import { report, say } from "./report.js";
import { ask, connection, request } from "./server.js";
import { inTurn, onMoveElsewhere, ServedSession } from "./session.js";

const table = $("game");

let host = null; // {variant, onDeal, showsCovering}, from the page that the table is on
let thinking = null; // aborts the solver's work

export const currentScene = () => table.session?.scene ?? null;

export function openTable(page) {
  host = page;
  table.session = null;
  $("table").className = "";
}

export function closeTable() {
  interrupt();
  host = table.session = null;
  $("deal-dialog").close();
}

function showAround(before) {
  const scene = currentScene();
  const { view } = scene;
  // Not `disabled`, which would throw the keyboard's focus off the button.
  const enable = (id, usable) => setAttributes($(id), { "aria-disabled": usable ? null : "true" });
  for (const id of ["restart", "review"]) enable(id, view.can_undo);
  for (const id of ["can-win", "show-me"]) enable(id, view.status !== "won");
  $("outcome-review").hidden = view.status !== "lost" || !view.can_undo;
  $("outcome-winnable").hidden = view.status !== "lost" || scene.turn > 0;
  report(scene, before);
}

const PAGE = {
  acting: interrupt,
  showing(session, before) {
    if (session !== table.session) return;
    dismiss();
    showAround(before);
  },
  say(session, text) {
    if (session !== table.session) return;
    interrupt();
    say(text);
  },
};

/** Another deal gets a session of its own. Otherwise the cards glide to where the scene has them. */
export function showScene(scene, { dealt = false } = {}) {
  const before = currentScene();
  if (scene.winnable) remember(`deal:${scene.view.game}`, { winnable: true });
  if (before && !dealt) return table.session.show(scene);
  table.session = new ServedSession(scene, PAGE);
  showAround(before);
}

export function interrupt() {
  if (!thinking) return;
  thinking.abort();
  thinking = null;
  $("show-me").textContent = "Show me";
  table.say("");
}

/** Slow work, which the player's next action cancels. */
async function think(message, work) {
  await table.settled;
  interrupt();
  const own = (thinking = new AbortController());
  try {
    await inTurn(() => {});
    if (!table.session || own.signal.aborted) return;
    await say(message, "busy");
    await work(own.signal);
  } catch (error) {
    if (thinking === own) table.say("");
    throw error;
  } finally {
    if (thinking === own) {
      thinking = null;
      $("show-me").textContent = "Show me";
    }
  }
}

/** `choice` may hold a `seed`, the `cards`, `winnable`, an `ease`, or the ease `than` which a deal is to be a `step` easier. */
export function deal(choice) {
  const route = "ease" in choice ? "deal-near" : "than" in choice ? "deal-beyond" : "deal";
  const byEase = route !== "deal";
  return think(choice.winnable || byEase ? "Looking for a deal that can be won…" : "", async (signal) => {
    const next = await ask(`/page/games/${currentScene().id}/${route}`, { ...choice, variant: host.variant || undefined }, signal);
    await inTurn(() => {
      if (signal.aborted) return;
      dismiss();
      showScene(next, { dealt: true });
      if (!choice.seed && !choice.cards && !choice.step) remember(`deal:${next.view.game}`, choice);
      host.onDeal(next);
      if (choice.winnable) say("This deal can be won.");
      if (byEase) sayEase(choice.ease ?? next.ease, next.ease);
    });
  });
}

/** Advice is about the game as it now stands, with no card picked. */
function advise(advice) {
  table.pick(null);
  return think("Looking at all the cards…", (signal) => {
    if (advice === showMe) $("show-me").textContent = "Stop";
    return advice(table.session, signal);
  });
}

async function restart() {
  interrupt();
  await table.settled;
  await table.session?.send("restart");
}

async function downloadSave() {
  await table.settled;
  const { id, view } = await inTurn(currentScene);
  download(`${view.game}.save.json`, await (await request(`/api/games/${id}/save`)).blob());
}

/** The menu's items cannot keep the focus once they are out of sight. */
function closeMenu() {
  if ($("more").querySelector("div :focus")) $("more").querySelector("summary").focus();
  $("more").open = false;
}

const BUTTONS = {
  restart,
  "new-deal": () => deal({}),
  "outcome-deal": () => deal(recall(`deal:${currentScene().view.game}`) ?? {}),
  "winnable-deal": () => deal({ winnable: true }),
  "outcome-winnable": () => deal({ winnable: true }),
  ...Object.fromEntries(Object.entries(EASES).map(([name, ease]) => [`deal-${name}`, () => deal({ ease })])),
  "choose-deal": () => chooseDeal(currentScene().id, deal),
  "download-save": downloadSave,
  "can-win": () => advise(canWin),
  review: () => advise(review),
  "outcome-review": () => advise(review),
  "show-me": () => ($("show-me").textContent === "Stop" ? interrupt() : advise(showMe)),
};
for (const [id, press] of Object.entries(BUTTONS)) {
  $(id).onclick = ({ detail }) => {
    if (!table.session || $(id).ariaDisabled || detail === 2) return;
    if ($("more").contains($(id))) closeMenu();
    press()?.catch(complain);
  };
}

table.addEventListener("patience-error", (event) => {
  event.preventDefault();
  complain(event.detail.error);
});

onMoveElsewhere((id) => {
  if (currentScene()?.id === id) table.session.catchUp().catch(complain);
});
connection.addEventListener("back", () => table.session?.catchUp().catch(complain));

for (const type of ["pointerover", "focusin", "pointerout", "focusout"]) {
  table.shadowRoot.addEventListener(type, ({ target }) => {
    const scene = currentScene();
    const entering = type === "pointerover" || type === "focusin";
    if (host?.showsCovering) showCovering(scene?.view, entering && !scene?.selection.cards.length ? target.dataset.card : null);
  });
}

addEventListener("click", ({ target }) => {
  if (!target.closest("#more summary")) closeMenu();
});

// A key held down would deal again and again.
$("table").addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && !table.contains(event.target)) event.preventDefault();
});

addEventListener("keydown", (event) => {
  if (!host || $("table").hidden || event.target.closest("#bench, dialog")) return;
  if (event.key === "Escape") closeMenu();
  if (!table.contains(event.target)) table.shortcut(event);
});
