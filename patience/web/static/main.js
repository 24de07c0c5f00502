// Starts the page, and shows the part of it that the address names.

import { address, here } from "./address.js";
import { followRules } from "./bench/follow.js";
import { openSaga } from "./bench/saga.js";
import { $, complain, dismiss, setAttributes } from "./dom.js";
import { leaveGallery, openGallery } from "./gallery.js";
import { recall, remember } from "./memory.js";
import { say } from "./report.js";
import { ask, connection } from "./server.js";
import { inTurn } from "./session.js";
import { closeTable, currentScene, openTable, showScene } from "./table.js";
import { openWorkbench } from "./workbench.js";

let visit = new AbortController();
let stranded = false; // whether the server was away when this address was opened

/** `draft` marks a game by the workbench's rules, which are not the file's. */
async function openPlay(variant, game, draft, signal) {
  const keep = (scene, push) => {
    if (variant && !draft) remember(`game:${variant}`, scene.id);
    if (!variant) remember("unnamed-game", scene.id);
    history[push ? "pushState" : "replaceState"](null, "", address("play", variant, scene.id, ...(draft ? [draft] : [])));
  };
  const save = recall("save");
  const kept = recall(`game:${variant}`) ?? (save?.variant === variant ? save.id : null);
  const latest = () => ask("/page/games", { variant, game: kept }, signal);
  const named = () =>
    ask(`/page/games/${encodeURIComponent(game)}`, null, signal).catch((error) => {
      if (error.status === 404 && game === save?.id) remember("save", null);
      if (error.status === 404 && !variant) remember("unnamed-game", null);
      if (!variant || !error.status) throw error;
      complain(error);
      return latest();
    });
  const scene = await (game ? named() : latest());
  // Each deal has an address of its own, so Back returns to the one before.
  openTable({ variant: draft ? null : variant, onDeal: (dealt) => keep(dealt, true) });
  showScene(scene);
  if (scene.winnable) say("This deal can be won.");
  if (draft) say("You are playing your draft from the workbench.");
  keep(scene, false);
  if (variant && !draft) followRules(variant, signal, (file) => takeRules(variant, file, keep, signal).catch(complain));
}

/** The same deal by the file's new rules. A game under way keeps its address, for Back. */
async function takeRules(origin, { yaml, plugin_fault: fault }, keep, signal) {
  const before = currentScene();
  const { scene, problems } = await inTurn(() => ask("/page/draft", { origin, yaml, game: before.id }, signal));
  if (fault || !scene) return say(`These are the last rules that worked: ${fault ?? problems[0].message}`, "refused");
  if (scene.id === before.id && scene.stamp === before.stamp && `${scene.rules}` === `${before.rules}`) return say("");
  showScene(scene);
  keep(scene, scene.id !== before.id && before.turn > 0);
  say(`The file has changed.${before.turn > scene.turn ? " The browser's Back returns to the game that you were playing." : ""}`);
}

function showPage(page, variant) {
  document.body.dataset.page = page;
  $("gallery").hidden = page !== "games";
  $("saga").hidden = page !== "saga";
  $("room").hidden = page === "games" || page === "saga";
  for (const name of ["saga", "games", "play", "workbench"]) {
    setAttributes($(`to-${name}`), { "aria-current": name === page ? "page" : null });
    if (name === "games" || name === "saga") continue;
    $(`to-${name}`).hidden = !variant && name !== page;
    if (name === "play" && page === "workbench") continue; // the workbench points it at the draft
    $(`to-${name}`).href = name === page ? location.hash : address(name, variant);
  }
}

async function route(start) {
  visit.abort();
  const { signal } = (visit = new AbortController());
  closeTable();
  leaveGallery();
  stranded = false;
  const [page, variant, game, draft] = here();
  const last = recall("variant") ?? start.served;
  try {
    if (page === "play" && (variant || game)) await openPlay(variant, game, draft, signal);
    else if (page === "workbench" && variant) await openWorkbench(variant, signal);
    else if (page === "saga" && start.saga) {
      showPage("saga");
      return await openSaga(signal);
    } else {
      showPage("games", last);
      const unnamed = recall("unnamed-game"); // the save, or a later deal by its rules
      if (unnamed) Object.assign($("to-play"), { hidden: false, href: address("play", "", unnamed) });
      await openGallery();
      return;
    }
    if (signal.aborted) return;
    if (variant) {
      remember("variant", variant);
      remember("unnamed-game", null);
    }
    showPage(page, variant);
    scrollTo(0, 0);
  } catch (error) {
    complain(error);
    stranded = Boolean(error.away);
    // A file that does not load can be mended in the workbench.
    if (error.status) location.replace(page === "play" && error.problems.length ? address("workbench", variant) : "#/games");
  }
}

async function openSave(file) {
  const { id, view } = await ask("/api/saves", file);
  remember("save", { id, name: view.name, variant: view.game });
  dismiss();
  location.hash = address("play", "", id);
}

$("alert-close").onclick = dismiss;
for (const opener of document.querySelectorAll("[data-open-save]")) opener.onclick = () => $("save-file").click();
$("save-file").onchange = async ({ target }) => {
  if (target.files.length) await openSave(target.files[0]).catch(complain);
  target.value = "";
};

history.scrollRestoration = "manual";
connection.addEventListener("back", () => {
  if ($("alert").hasAttribute("data-away")) dismiss();
  if (stranded) dispatchEvent(new HashChangeEvent("hashchange"));
});

try {
  const start = await ask("/page/start");
  $("to-saga").hidden = !start.saga;
  if (!location.hash && start.saga) history.replaceState(null, "", address("saga"));
  if (!location.hash && start.served) history.replaceState(null, "", address(start.follows ? "workbench" : "play", start.served));
  addEventListener("hashchange", () => route(start));
  route(start);
} catch (error) {
  complain(error);
  connection.addEventListener("back", () => location.reload());
}
