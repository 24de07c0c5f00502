// Who covers whom, shown for the card under the pointer or the focus.

import { $, element } from "./dom.js";

const MOST_NAMED = 4;

const cardAt = (index) => $("game").shadowRoot.querySelector(`[data-card="${index}"]`);

const nameOf = (card) => card.face && $("game").asShown(card.face);

function tag(kind, words, cards, view) {
  for (const index of cards) cardAt(index)?.part.add(kind);
  const names = cards.map((index) => nameOf(view.cards[index]) ?? "a face-down card");
  const named = names.length > MOST_NAMED || new Set(names).size < names.length ? `${names.length} cards` : names.join(", ");
  return cards.length ? [" ", element("b", { class: kind }, `${words} ${named}`)] : [];
}

/** With no card, clears what was shown. */
export function showCovering(view, index) {
  for (const marked of $("game").shadowRoot.querySelectorAll(".card")) marked.part.remove("over", "under", "pointed");
  $("covering").replaceChildren();
  const card = view?.cards[index];
  const place = card && view.places.find(({ id }) => id === card.place);
  if (!["tableau", "reserve"].includes(place?.zone)) return;
  const depth = place.cards.indexOf(card.index);
  const cardsOf = (test) => view.places.filter(test).flatMap((other) => other.cards);
  const over = [...place.cards.slice(depth + 1), ...cardsOf((other) => place.covered_by.includes(other.id))];
  const under = [...place.cards.slice(0, depth), ...cardsOf((other) => other.covered_by.includes(place.id))];
  cardAt(index)?.part.add("pointed");
  $("covering").append(
    `${nameOf(card) ?? "The card"} at ${place.id}${card.free ? " is free" : ""}`,
    ...tag("over", "lies under", over, view),
    ...tag("under", "covers", under, view),
  );
}
