// Building the table. Text goes in only as text nodes, so nothing from a variant file can become markup.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/** Null and undefined remove an attribute. @param {Element} target @param {Attributes} attributes */
export function setAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null) target.removeAttribute(name);
    // Setting even the same value has the browser style the element again.
    else if (target.getAttribute(name) !== String(value)) target.setAttribute(name, String(value));
  }
}

/** @param {HTMLElement} target @param {Record<string, number>} variables */
export function setVariables(target, variables) {
  for (const [name, value] of Object.entries(variables)) target.style.setProperty(`--${name}`, String(value));
}

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  setAttributes(made, attributes);
  made.append(...children);
  return made;
}

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
export function shape(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(made, attributes);
  made.append(...children);
  return made;
}

/** @param {ParentNode} root @param {string} selector */
export const all = (root, selector) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/** One of the frame's own parts. @param {ShadowRoot} root @param {string} id */
export const byId = (root, id) => /** @type {HTMLElement} */ (root.getElementById(id));
