// A page of one file: a game with endless deals, or a campaign. patience/runtime/page.html is its markup.

import { load, PatienceError } from "../runtime/patience.js";
import { digest } from "../runtime/saves.js";
import { element } from "../table/dom.js";
import "../table/table.js";
import { Progress } from "./progress.js";

/** @import { Game, Level, Session } from "../runtime/types.js" */
/** @import { PatienceTable } from "../table/types.js" */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** `deals` are made ahead for a game whose seeds need Python.
 * @type {{ campaign: boolean, levels: Level[], deals: string[] }} */
const { campaign, levels, deals } = JSON.parse(byId("data").textContent ?? "");
const table = /** @type {PatienceTable} */ (byId("table"));
const progress = new Progress(levels.map(({ id, runtime }) => ({ id, deal: campaign ? digest(runtime.deal) : "" })));

/** @type {{ number: number, game: Game, session: Session }} */
let now;
let dealing = new AbortController();

const NOTICES = {
  refused: "This browser does not let the page keep your progress, so it lasts only until you close or reload it.",
  damaged: "Some of your kept progress could not be read. A copy of it stays in this browser.",
  changed:
    "The game that you left does not fit this version of the page, so you start afresh. It is set aside, not deleted.",
};

/** @param {string} text */
function tell(text = "") {
  byId("notice").textContent = [text, progress.refused ? NOTICES.refused : ""].join(" ").trim();
}

/** @param {unknown} meta @returns {number[]} */
function starScores(meta) {
  const scores = Reflect.get(Object(meta), "stars");
  return Array.isArray(scores) && scores.length === 3 && scores.every(Number.isFinite) ? scores : [];
}

/** A win always earns one, and all three in a level that sets no scores. */
function starsEarned() {
  if (now.session.view().status !== "won") return 0;
  return Math.max(1, 3 - starScores(now.game.meta).filter((score) => now.session.score < score).length);
}

/** @param {number} count */
function stars(count) {
  const signs = "★".repeat(count) + "☆".repeat(3 - count);
  return element("span", { class: "stars", role: "img", "aria-label": `${count} of 3 stars` }, signs);
}

function showLevels() {
  const buttons = levels.map(({ name }, number) => {
    const attributes = { title: name, "aria-current": number === now.number ? "true" : null };
    const button = element("button", attributes, `${number + 1} `, stars(progress.records[number].stars));
    button.onclick = () => attempt(() => open(number));
    return button;
  });
  const hadFocus = byId("levels").contains(document.activeElement);
  byId("levels").replaceChildren(...buttons);
  byId("levels").scrollLeft = buttons[now.number].offsetLeft - byId("levels").clientWidth / 2;
  if (hadFocus) buttons[now.number].focus();
}

function showStanding() {
  const earned = starsEarned();
  byId("earned").replaceChildren(...(campaign && earned ? [stars(earned)] : []));
  byId("next").hidden = !(campaign && earned && now.number + 1 < levels.length);
  byId("finished").hidden = !(campaign && earned && progress.records.every((kept) => kept.stars));
  if (levels.length > 1) showLevels();
}

function keep() {
  progress.keep(now.number, { save: now.session.save(), stars: starsEarned() });
  showStanding();
  if (progress.refused) tell();
}

/** @param {number} number @param {Game} game @param {Session} session */
function begin(number, game, session) {
  dealing.abort();
  now = { number, game, session };
  session.subscribe(() => {
    dealing.abort();
    tell();
    keep();
  });
  table.session = session;
  keep();
}

/** The kept game, or else one that was set aside and fits again. @param {number} number @param {Game} game */
function resumed(number, game) {
  const { save, aside } = progress.of(number);
  const saves = save ? [save, ...aside] : aside;
  for (const [at, each] of saves.entries()) {
    try {
      const session = game.resume(each);
      progress.keep(number, { aside: saves.filter((_, other) => other !== at) });
      return { session, changed: Boolean(save) && at > 0 };
    } catch (error) {
      if (!(error instanceof PatienceError)) throw error;
    }
  }
  progress.keep(number, { aside: saves });
  return { session: game.start(), changed: Boolean(save) };
}

/** @param {number} number */
async function open(number) {
  const game = await load(levels[number]);
  const scores = starScores(game.meta);
  const starRule =
    campaign && scores.length ? [`A win earns a star, two from ${scores[1]} points, and three from ${scores[2]}.`] : [];
  byId("name").textContent = game.name;
  byId("sentences").replaceChildren(...[...game.description, ...starRule].map((text) => element("li", {}, text)));
  const { session, changed } = resumed(number, game);
  begin(number, game, session);
  tell(changed ? NOTICES.changed : "");
}

async function newDeal() {
  const { game } = now;
  if (deals.length) {
    const next = deals.indexOf(now.session.save().cards.join(" ")) + 1;
    return begin(0, game, game.start({ cards: deals[next % deals.length] }));
  }
  dealing.abort();
  dealing = new AbortController();
  tell("Looking for a deal that can be won…");
  begin(0, game, await game.start_winnable({ signal: dealing.signal }));
}

/** @param {() => unknown} work */
async function attempt(work) {
  try {
    tell();
    await work();
  } catch (error) {
    if (error instanceof Error && error.name !== "AbortError") tell(`Sorry: ${error.message}.`);
  }
}

const ACTIONS = {
  restart: () => begin(now.number, now.game, now.game.start({ cards: now.session.save().cards })),
  deal: () => newDeal().then(() => tell()),
  next: () => open(now.number + 1),
  rules: () => /** @type {HTMLDialogElement} */ (byId("rules")).showModal(),
};
for (const [name, action] of Object.entries(ACTIONS)) {
  for (const button of document.querySelectorAll(`[data-action=${name}]`)) {
    button.addEventListener("click", () => attempt(action));
    if (name === "deal" && campaign) button.remove();
  }
}
addEventListener("keydown", (event) => {
  if (!table.contains(/** @type {Node} */ (event.target)) && !document.querySelector("dialog[open]"))
    table.shortcut(event);
});

const played = progress.records.map((kept) => kept.played);
attempt(async () => {
  await open(Math.max(0, played.indexOf(Math.max(...played))));
  if (progress.damaged) tell(NOTICES.damaged);
});
