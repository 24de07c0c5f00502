// Win rates as they come in, each a point with its interval.

import { $, counted, element, sentence, setAttributes, setVariables, withCode } from "./dom.js";
import { askLines } from "./server.js";
import { pause } from "./waiting.js";

const PLAYERS = {
  solver: ["Perfect play", "sees all cards"],
  greedy: ["A plain player", "takes what it sees"],
  casual: ["A casual player", "of the chosen skill"],
};
const SETTLE = 150; // milliseconds without an edit before any work starts

let running = new AbortController();
let rated = null; // the draft that the figures are for, until it is edited
let skill = null; // the casual player joins in once the slider has been moved

const percent = (fraction) => (fraction * 100).toFixed(1);
const rowFor = (player, whose) => $("rate-rows").querySelector(`[data-player="${player}"] .${whose}`);

export function rateRow(whose) {
  const track = element("div", { class: "track" }, element("i", { class: "band" }), element("i", { class: "point" }));
  return element("div", { class: `rate ${whose}` }, ...["who", "range", "figure"].map((name) => element("span", { class: name })), track);
}

export function fillRate(row, name, estimate, noun = "deal") {
  const [who, range, figure] = row.children;
  row.hidden = !name;
  who.textContent = name;
  // Unsettled deals count as not won, so with many of them the rate is only a floor.
  const floor = estimate?.unknown > estimate?.deals / 100 ? "≥ " : "";
  figure.textContent = estimate ? `${floor}${percent(estimate.rate)}%` : "…";
  range.textContent = estimate ? `${percent(estimate.low)}–${percent(estimate.high)}` : "";
  setAttributes(row, { "data-deals": estimate?.deals, title: estimate && `${estimate.wins} won of ${counted(estimate.deals, noun)}` });
  if (estimate) setVariables(row, { rate: estimate.rate, low: estimate.low, high: estimate.high });
}

function show({ own, parent, parent_name: parentName, done }) {
  $("rates").classList.remove("stale");
  rowFor("casual", "own").parentElement.hidden = skill === null;
  for (const player of Object.keys(PLAYERS)) {
    fillRate(rowFor(player, "own"), "This variant", own[player]);
    fillRate(rowFor(player, "parent"), parentName, parent[player]);
  }
  const { deals, unknown } = own.solver ?? {};
  const unsettled = unknown ? ` The solver gave up on ${unknown.toLocaleString("en")} of ${deals.toLocaleString("en")}.` : "";
  const counts = [own, parent].flatMap(Object.values).map((estimate) => estimate?.deals).filter(Boolean);
  const [fewest, most] = [Math.min(...counts), Math.max(...counts)];
  const each = `${fewest < most ? `${fewest.toLocaleString("en")} to ` : ""}${counted(most, "deal")} a figure`;
  const progress = counts.length && `${each}${done ? "" : " so far"}, with 95% intervals.${unsettled}`;
  $("rate-note").textContent = progress || "Starting.";
}

/** The figures stay, faded, until there are new ones. */
export function stopRates() {
  running.abort();
  rated = null;
  $("rates").classList.add("stale");
}

export function clearRates() {
  show({ own: {}, parent: {} });
  $("rate-note").textContent = "";
}

export function rateSkill(chosen) {
  skill = chosen;
  if (rated) startRates(rated);
}

export async function startRates(draft) {
  stopRates();
  rated = draft;
  const { signal } = (running = new AbortController());
  await pause(SETTLE);
  try {
    for await (const line of askLines("/page/draft/rates", { ...draft, skill }, signal)) {
      if (signal.aborted) return;
      if (line.error) throw new Error(line.error);
      show(line);
    }
  } catch (error) {
    if (!signal.aborted) $("rate-note").replaceChildren(...withCode(sentence(`Stopped: ${error.message}`)));
  }
}

$("rate-rows").append(
  ...Object.entries(PLAYERS).map(([player, [name, manner]]) => {
    const heading = element("h3", {}, `${name} `, element("span", {}, manner));
    return element("div", { "data-player": player }, heading, rateRow("own"), rateRow("parent"));
  }),
);
