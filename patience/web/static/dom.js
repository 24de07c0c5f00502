// Building the page. Text goes in only as text nodes, so nothing from a variant file can become markup.

const SVG = "http://www.w3.org/2000/svg";

/** @type {(id: string) => any} */
export const $ = (id) => document.getElementById(id);

export const element = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) => filled(document.createElementNS(SVG, tag), attributes, children);

function filled(made, attributes, children) {
  setAttributes(made, attributes);
  made.append(...children);
  return made;
}

/** Null and undefined remove an attribute. */
export function setAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null) target.removeAttribute(name);
    else target.setAttribute(name, value);
  }
}

export function setVariables(target, variables) {
  for (const [name, value] of Object.entries(variables)) target.style.setProperty(`--${name}`, value);
}

export function button(label, attributes, onclick) {
  return Object.assign(element("button", attributes, label), { onclick });
}

/** The engine's messages start in lower case and end without a stop. */
export const sentence = (text) => text.replace(/^[a-z](?![0-9])/, (first) => first.toUpperCase()).replace(/[^.?!…]$/, "$&.");

/** A message's parts, with what it quotes between backticks set as code. */
export const withCode = (text) => text.split("`").map((part, n) => (n % 2 ? element("code", {}, part) : part));

export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export function complain(error) {
  if (error.name === "AbortError") return;
  $("alert-text").replaceChildren(...withCode(error.problems?.length ? error.message : sentence(error.message)));
  $("alert").toggleAttribute("data-away", Boolean(error.away));
  $("alert").hidden = false;
}

export function dismiss() {
  $("alert").hidden = true;
}

export function download(name, blob) {
  const link = element("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
