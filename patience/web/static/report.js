// The words round the board: the score, the rules, messages and the outcome.

import { picture } from "./art.js";
import { $, counted, element, sentence, setVariables, withCode } from "./dom.js";

/** `tone` is "refused", "busy" or nothing. */
export function say(text, tone = "") {
  $("message").replaceChildren(...withCode(sentence(text)));
  $("message").className = tone;
  $("covering").replaceChildren();
}

function showRules(rules, markChanges) {
  const old = [...$("rules").children].map((item) => item.textContent);
  if (old.join("\n") === rules.join("\n")) return;
  const changed = (rule) => (markChanges && !old.includes(rule) ? "changed" : null);
  $("rules").replaceChildren(...rules.map((rule) => element("li", { class: changed(rule) }, rule)));
}

function showGoal({ goal, moves_left }) {
  const parts = goal.map(({ text, done, needed }) =>
    element("li", { class: done >= needed ? "met" : null }, text, " ", element("b", {}, `${done}/${needed}`)),
  );
  $("goal").replaceChildren(...parts);
  $("goal-tally").hidden = !goal.length;
  $("moves-left").textContent = moves_left;
  $("moves-left-tally").hidden = moves_left === null;
}

function showCounters({ counters }) {
  const tally = $("goal-tally").parentElement;
  for (const old of tally.querySelectorAll(".counter")) old.remove();
  for (const [name, value] of Object.entries(counters)) {
    tally.append(element("div", { class: "counter" }, element("dt", {}, name), element("dd", {}, `${value}`)));
  }
}

function showOutcome({ view, turn, art }) {
  const won = view.status === "won";
  $("outcome").hidden = view.status === "playing";
  $("outcome").className = view.status;
  $("outcome-undo").hidden = $("outcome-review").hidden = won || !view.can_undo;
  const dead = view.status === "lost" && !turn;
  const lost = dead ? `it was over before your first move, by the luck of the cards: ${view.why_lost}` : view.why_lost;
  $("outcome-winnable").hidden = !dead;
  $("outcome-title").textContent = dead ? "A dead deal" : ({ won: "You won", lost: "You lost" }[view.status] ?? "");
  $("outcome-text").replaceChildren(...withCode(won ? `In ${counted(turn, "move")}, with a score of ${view.score}.` : sentence(lost ?? "")));
  const last = won ? view.places.find((place) => place.id === "discard").cards.slice(-5) : [];
  $("outcome-cards").replaceChildren(...last.map((index) => picture(view.cards[index].face, art[view.cards[index].face])));
  [...$("outcome-cards").children].forEach((card, n) => setVariables(card, { fan: n - (last.length - 1) / 2 }));
}

export function report(scene, before) {
  const { view } = scene;
  document.title = `${view.name} · Pairing patience`;
  $("title").textContent = view.name;
  $("description").textContent = scene.description;
  $("score").textContent = view.score;
  $("turn").textContent = scene.turn;
  $("redeals").textContent = view.redeals_left ?? "unlimited";
  $("redeals-tally").hidden = !scene.has_redeals;
  showGoal(view);
  showCounters(view);
  showRules(scene.rules, Boolean(before));
  showOutcome(scene);
}
