// Starts the page, and shows the part of it that the address names.

import { address, here } from "./address.js";
import { loadArt } from "./art.js";
import { $, complain, dismiss, setAttributes } from "./dom.js";
import { openGallery } from "./gallery.js";
import { recall, remember } from "./memory.js";
import { say } from "./report.js";
import { ask } from "./server.js";
import { closeTable, openTable, showScene } from "./table.js";
import { openWorkbench } from "./workbench.js";

let visit = new AbortController();

/** `draft` marks a game by the workbench's rules, which are not the file's. */
async function openPlay(variant, game, draft, signal) {
  const keep = (scene, push) => {
    if (variant && !draft) remember(`game:${variant}`, scene.id);
    history[push ? "pushState" : "replaceState"](null, "", address("play", variant, scene.id, ...(draft ? [draft] : [])));
  };
  const latest = () => ask("/page/games", { variant, game: recall(`game:${variant}`) }, signal);
  const named = () =>
    ask(`/page/games/${encodeURIComponent(game)}`, null, signal).catch((error) => {
      if (!variant || !error.status) throw error;
      complain(error);
      return latest();
    });
  const scene = await (game ? named() : latest());
  // Each deal has an address of its own, so Back returns to the one before.
  openTable({ variant: draft ? null : variant, onDeal: (dealt) => keep(dealt, true) });
  showScene(scene);
  if (draft) say("You are playing your draft from the workbench.");
  keep(scene, false);
}

function showPage(page, variant) {
  document.body.dataset.page = page;
  $("gallery").hidden = page !== "games";
  $("room").hidden = page === "games";
  for (const name of ["games", "play", "workbench"]) {
    setAttributes($(`to-${name}`), { "aria-current": name === page ? "page" : null });
    if (name === "games") continue;
    $(`to-${name}`).hidden = !variant && name !== page;
    if (name === "play" && page === "workbench") continue; // the workbench points it at the draft
    $(`to-${name}`).href = name === page ? location.hash : address(name, variant);
  }
}

async function route(start) {
  visit.abort();
  const { signal } = (visit = new AbortController());
  closeTable();
  const [page, variant, game, draft] = here();
  const last = recall("variant") ?? start.served;
  try {
    if (page === "play" && (variant || game)) await openPlay(variant, game, draft, signal);
    else if (page === "workbench" && variant) await openWorkbench(variant, signal);
    else {
      showPage("games", last);
      await openGallery();
      return;
    }
    if (signal.aborted) return;
    if (variant) remember("variant", variant);
    showPage(page, variant);
    scrollTo(0, 0);
  } catch (error) {
    complain(error);
    // A file that does not load can be mended in the workbench.
    if (error.status) location.replace(page === "play" && error.problems.length ? address("workbench", variant) : "#/games");
  }
}

async function openSave(file) {
  const { id } = await ask("/api/saves", file);
  dismiss();
  location.hash = address("play", "", id);
}

$("alert-close").onclick = dismiss;
for (const opener of document.querySelectorAll("[data-open-save]")) opener.onclick = () => $("save-file").click();
$("save-file").onchange = async ({ target }) => {
  if (target.files.length) await openSave(target.files[0]).catch(complain);
  target.value = "";
};

try {
  const start = await ask("/page/start");
  loadArt(start.art);
  if (!location.hash && start.served) history.replaceState(null, "", address(start.follows ? "workbench" : "play", start.served));
  addEventListener("hashchange", () => route(start));
  route(start);
} catch (error) {
  complain(error);
}
