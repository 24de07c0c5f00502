// @ts-check
// Downloading a game or a saga as one page.

import { $, complain, download, setAttributes } from "../dom.js";
import { ask } from "../server.js";

/** The button says that it is busy meanwhile. @type {(button: string, route: string, body: object, signal: AbortSignal) => Promise<void>} */
export async function share(button, route, body, signal) {
  if ($(button).ariaDisabled) return;
  setAttributes($(button), { "aria-disabled": true });
  try {
    const { name, html, lost } = await ask(route, body, signal);
    download(name, new Blob([html], { type: "text/html" }));
    if (lost.length) complain(new Error(`the page is made, but ${lost.join(", ")} cannot be won`));
  } catch (error) {
    complain(error);
  } finally {
    setAttributes($(button), { "aria-disabled": null });
  }
}
