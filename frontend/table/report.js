// What stands round the board: the score line, the goal, the buttons and the outcome.

import { picture } from "./art.js";
import { byId, element, setAttributes, setVariables } from "./dom.js";
import { canDraw, pileAt } from "./scene.js";
import { artOf, icon } from "./tokens.js";
import { asShown, shortName } from "./words.js";

/** @import { MoveView, View } from "./types.js" */
/** @import { Scene } from "./scene.js" */
/** @typedef {"undo" | "redo" | "draw" | "hint"} Press */

/** @param {View} view @returns {Record<Press, boolean>} */
export const usable = (view) => ({
  undo: view.can_undo,
  redo: view.can_redo,
  draw: canDraw(view),
  hint: view.status !== "won",
});

/** A message's parts, with what it quotes between backticks set as code. @param {string} text */
export const withCode = (text) => text.split("`").map((part, n) => (n % 2 ? element("code", {}, part) : part));

/** @param {string} name @param {string} label @param {number | string} value */
function fact(name, label, value) {
  const figure = element("dd", { id: name === "counter" ? null : name }, String(value));
  return element("div", { class: name, part: name }, element("dt", {}, label), figure);
}

/** One of the game's own tokens. Its bar fills as it counts down. @param {string} name @param {number} count @param {Scene} scene */
function meter(name, count, scene) {
  const art = artOf(name, scene);
  const made = fact("counter", scene.words.term(art.label), count);
  const figure = /** @type {HTMLElement} */ (made.lastElementChild);
  figure.dataset.token = name;
  if (art.look !== "plain") figure.prepend(icon(art, null));
  if (art.count > 1)
    figure.append(element("progress", { max: art.count, value: art.count - count, "aria-hidden": true }));
  return made;
}

/** @param {ShadowRoot} root @param {Scene} scene */
function showTally(root, scene) {
  const { view, turn, scenery, words } = scene;
  const facts = [fact("score", words.score, view.score)];
  if (turn !== null) facts.push(fact("turn", words.moves, turn));
  if (view.moves_left !== null) facts.push(fact("moves-left", words.movesLeft, view.moves_left));
  if (scenery.has_redeals || view.redeals_left) {
    facts.push(fact("redeals", words.redeals, view.redeals_left ?? words.unlimited));
  }
  for (const [name, value] of Object.entries(view.counters)) {
    if (Object.hasOwn(scenery.tokens, name) && typeof value === "number") facts.push(meter(name, value, scene));
    else facts.push(fact("counter", words.term(name), typeof value === "string" ? words.term(value) : value));
  }
  byId(root, "facts").replaceChildren(...facts);
  const goals = view.goal.map((goal) => {
    const progress = element("b", {}, `${goal.done}/${goal.needed}`);
    setVariables(progress, { figures: String(goal.needed).length });
    return element("li", { class: goal.done >= goal.needed ? "met" : null }, words.goalText(goal), " ", progress);
  });
  byId(root, "goal").replaceChildren(...goals);
  byId(root, "goal").ariaLabel = words.goal;
}

/** A plugin's move of no cards is offered before any click. @param {MoveView} move @param {Scene} scene */
function isChoice(move, { picked }) {
  return picked.cards.length ? picked.choices.includes(move.text) : move.kind === "custom" && !move.cards.length;
}

/** @param {ShadowRoot} root @param {Scene} scene */
function showButtons(root, scene) {
  const { view, words } = scene;
  for (const [press, can] of Object.entries(usable(view))) {
    const [button, label] = [byId(root, press), words[/** @type {Press} */ (press)]];
    button.textContent = label;
    // Not `disabled`, which would throw the keyboard's focus off the button.
    setAttributes(button, { "aria-disabled": can ? null : true, title: `${label} (${button.ariaKeyShortcuts})` });
  }
  byId(root, "draw").hidden = !canDraw(view) && !view.places.some((place) => place.id === "stock");
  const choices = view.moves
    .filter((move) => isChoice(move, scene))
    .map((move) => {
      const cards = move.cards.map((index) => shortName(view.cards[index].face ?? "", scene));
      const label = words.choice(move, cards, move.to && words.thePlace(scene.names.get(move.to) ?? move.to));
      return element("button", { part: "button choice", "data-move": move.text }, label);
    });
  byId(root, "choices").replaceChildren(...choices);
}

/** @param {ShadowRoot} root @param {Scene} scene */
function showOutcome(root, scene) {
  const { view, turn, words } = scene;
  const outcome = byId(root, "outcome");
  const won = view.status === "won";
  const deadDeal = view.status === "lost" && turn === 0;
  outcome.hidden = view.status === "playing";
  outcome.className = view.status;
  let [title, text] = ["", ""];
  if (won) [title, text] = [words.won, words.wonText(view.score, turn)];
  if (view.status === "lost") {
    title = deadDeal ? words.deadDeal : words.lost;
    text = words.lostText(asShown(view.why_lost ?? "", scene), deadDeal);
  }
  byId(root, "outcome-title").textContent = title;
  byId(root, "outcome-text").replaceChildren(...withCode(text));
  Object.assign(byId(root, "outcome-undo"), { hidden: won || !view.can_undo, textContent: words.takeBack });
  const last = won ? pileAt(view, "discard").slice(-5) : [];
  const fan = last.map((index) => picture(view.cards[index], scene));
  for (const [n, card] of fan.entries()) setVariables(card, { fan: n - (fan.length - 1) / 2 });
  byId(root, "outcome-cards").replaceChildren(...fan);
}

/** @param {ShadowRoot} root @param {Scene} scene */
export function report(root, scene) {
  byId(root, "board").ariaLabel = scene.words.cards;
  showTally(root, scene);
  showButtons(root, scene);
  showOutcome(root, scene);
}
