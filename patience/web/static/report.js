// The words round the table: the game's name, its rules, and the page's own messages.

import { $, element, sentence } from "./dom.js";

/** `tone` is "refused", "busy" or nothing. It waits for the table to draw, so that cards get the deck's labels. */
export async function say(text, tone = "") {
  await $("game").settled;
  $("game").say(sentence(text), tone);
  $("covering").replaceChildren();
  $("offer").replaceChildren();
}

function showRules(rules, markChanges) {
  const old = [...$("rules").children].map((item) => item.textContent);
  if (old.join("\n") === rules.join("\n")) return;
  const changed = (rule) => (markChanges && !old.includes(rule) ? "changed" : null);
  $("rules").replaceChildren(...rules.map((rule) => element("li", { class: changed(rule) }, rule)));
}

export function report(scene, before) {
  document.title = `${scene.view.name} · Pairing patience`;
  $("title").textContent = scene.view.name;
  $("description").textContent = scene.description;
  showRules(scene.rules, Boolean(before));
  $("covering").replaceChildren();
  $("offer").replaceChildren();
}
