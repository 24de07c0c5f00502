// @ts-check
// The levels of the served folder, in order: adding, copying, moving, grading and removing them.

import { address } from "../address.js";
import { $, button, complain, counted, dismiss, element, withCode } from "../dom.js";
import { hasEdits } from "../drafts.js";
import { percent } from "../levels.js";
import { ask } from "../server.js";
import { queue } from "../waiting.js";
import { drawCurve } from "./curve.js";
import { keepLooking } from "./follow.js";
import { share } from "./share.js";

/**
 * A level is `fixed` if it names every card, and its grade is `current` if it was measured on the file as it stands.
 * @typedef {{ id: string, file: string, key: string, name: string, stamp?: string, problem?: string, fixed?: boolean, current?: boolean, grade?: { ease: number, low: number, high: number, shortest: number | null } }} Level
 * @typedef {{ name: string, levels: Level[], removed: { file: string, key: string }[] }} Listing
 */

/** @param {Level} level */
function gradeInWords({ problem, grade, fixed, current }) {
  if (problem) return `It does not load: ${problem}`;
  if (!fixed) return "It has no cards of its own yet. Grade it to deal them.";
  if (!grade) return "Not graded.";
  if (!current) return `Ease was ${percent(grade.ease)}. Grade it again.`;
  const shortest = grade.shortest === null ? "No win was found" : `A win takes ${counted(grade.shortest, "move")}`;
  return `Ease ${percent(grade.ease)}. ${shortest}.`;
}

class Saga {
  /** @type {Level[]} */
  levels = [];
  #shown = "";
  #inOrder = queue();

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.signal = signal;
  }

  /** Shows the answer, in the order of asking. @param {string} route @param {object | null} body */
  send(route, body) {
    return this.#inOrder(async () => this.#show(await ask(`/page/saga${route}`, body, this.signal)));
  }

  /** @param {string} action @param {string} key */
  change(action, key) {
    this.send("", { action, key }).then(dismiss, complain);
  }

  /** @param {Level[]} levels */
  async grade(levels) {
    for (const { name, key } of levels) {
      if (this.signal.aborted) return;
      $("saga-note").textContent = `Grading ${name}…`;
      await this.send("/grade", { key }).catch(complain);
    }
    this.#count();
  }

  async gradeAll() {
    await this.send("", null); // for the levels that are still on their way to the page
    await this.grade(this.levels.filter(({ current, problem }) => !current && !problem));
  }

  #count() {
    const waiting = this.levels.filter(({ current }) => !current).length;
    const counts = `${counted(this.levels.length, "level")}${waiting ? `, ${waiting} to grade` : ""}.`;
    $("saga-note").textContent = this.levels.length ? counts : "This folder has no level yet.";
  }

  /** @param {Level} level @param {number} number */
  #row(level, number) {
    const { id, key, name, file, stamp, problem } = level;
    /** @type {(label: string, idle: boolean, work: () => void) => HTMLElement} */
    const tool = (label, idle, work) =>
      button(
        label,
        { id: `${label}-${key}`, "aria-label": `${label}: ${name}`, "aria-disabled": idle },
        () => idle || work(),
      );
    const picture = problem
      ? element("div", { class: "picture" })
      : element("img", {
          class: "picture",
          alt: "",
          loading: "lazy",
          src: `/page/pictures/${encodeURIComponent(id)}.svg?${stamp}`,
        });
    const about = element(
      "div",
      {},
      element("h3", {}, `${number + 1}. ${name}`),
      element("p", { class: problem ? "faulty" : "" }, ...withCode(gradeInWords(level))),
      element("p", { class: "quiet" }, hasEdits(key) ? `${file} has edits that are not saved` : file),
    );
    const tools = element(
      "div",
      { class: "buttons" },
      element("a", { href: address("workbench", id), "aria-label": `Edit: ${name}` }, "Edit"),
      element("a", { href: address("play", id), "aria-label": `Play: ${name}` }, "Play"),
      tool("Grade", Boolean(problem), () => this.grade([level])),
      tool("Copy", false, () => this.change("copy", key)),
      tool("Earlier", number === 0, () => this.change("earlier", key)),
      tool("Later", number === this.levels.length - 1, () => this.change("later", key)),
      tool("Remove", false, () => this.change("remove", key)),
    );
    return element("li", { class: "panel" }, picture, about, tools);
  }

  /** @param {Listing} listing */
  #show(listing) {
    if (this.#shown === JSON.stringify(listing)) return;
    this.#shown = JSON.stringify(listing);
    this.levels = listing.levels;
    const focused = document.activeElement?.id ?? "";
    document.title = `${listing.name} · Pairing patience`;
    $("saga-name").textContent = listing.name;
    $("saga-levels").replaceChildren(...this.levels.map((level, number) => this.#row(level, number)));
    const removed = listing.removed.map(({ file, key }) =>
      element(
        "li",
        {},
        `${file} `,
        button("Restore", { class: "link" }, () => this.change("restore", key)),
      ),
    );
    $("saga-removed").lastElementChild.replaceChildren(...removed);
    $("saga-removed").hidden = !removed.length;
    drawCurve(this.levels);
    this.#count();
    $(focused)?.focus();
  }
}

/** @param {AbortSignal} signal */
export async function openSaga(signal) {
  const saga = new Saga(signal);
  $("add-level").onclick = () => saga.change("add", $("saga-game").value);
  $("grade-levels").onclick = () => saga.gradeAll().catch(complain);
  $("share-saga").onclick = () => share("share-saga", "/page/saga/share", {}, signal);
  await saga.send("", null);
  keepLooking(false, signal, () => saga.send("", null).catch(() => {}));
  if ($("saga-game").length > 1) return;
  /** @type {{ games: { id: string }[] }} */
  const { games } = await ask("/page/format", null, signal);
  $("saga-game").append(...games.map(({ id }) => new Option(id)));
}
