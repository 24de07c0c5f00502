// The cards' pictures. A face is put into the page only for a card that shows it.

import { $ } from "./dom.js";

const faces = new Map();

const parsed = (svg) => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;

export function loadArt(svg) {
  const definitions = parsed(svg);
  for (const part of [...definitions.children]) {
    if (!part.id.startsWith("card-")) continue;
    faces.set(part.id.slice("card-".length), part);
    part.removeAttribute("id");
    part.remove();
  }
  $("art").append(...definitions.children);
}

/** A face such as `6d`, or the back for null. `own` is the deck's own art for it, if it has any. */
export function picture(face, own) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", "0 0 100 140");
  svg.setAttribute("aria-hidden", "true");
  svg.append(own ? parsed(own).firstChild : faces.get(face ?? "back").cloneNode(true));
  svg.firstChild.removeAttribute("id");
  return svg;
}
