// The buttons that each set a key in the text.

import { $, button, element } from "./dom.js";

/** `press` is given the key and the option's label. */
export function showControls(controls, press) {
  const focused = $("controls").contains(document.activeElement) && document.activeElement.id;
  const groups = controls.map(({ key, label, options }) => {
    const buttons = options.map((option) =>
      button(option.label, { id: `${key}-${option.label}`, "aria-pressed": option.on }, () => press(key, option.label)),
    );
    const caption = element("span", { class: "caption" }, label);
    return element("div", { role: "group", "aria-label": label }, caption, element("div", { class: "options" }, ...buttons));
  });
  $("controls").replaceChildren(...groups);
  if (focused) $(focused)?.focus();
}
