// The workbench's dialogs: a file's history, and the warning before a faulty file is saved or downloaded.

import { linesOnlyIn } from "./difference.js";
import { button, counted, element, withCode } from "./dom.js";

const LINES_SHOWN = 8;

/** `build` is given the function that closes the dialog, and returns its content. */
function show(id, title, build) {
  const dialog = element("dialog", { id, class: "bench-dialog", "aria-label": title }, element("h2", {}, title));
  dialog.append(...build(() => dialog.close()));
  dialog.onclose = () => dialog.remove();
  addEventListener("hashchange", () => dialog.close(), { once: true });
  document.body.appendChild(dialog).showModal();
}

const closing = (close, work) => () => {
  close();
  work();
};

/** What restoring the version would add to the present text, and what it would take away. */
function changes(yaml, present) {
  const marked = (tag, lines) => lines.map((line) => element(tag, {}, line));
  const lines = [...marked("ins", linesOnlyIn(yaml, present)), ...marked("del", linesOnlyIn(present, yaml))];
  const more = lines.length > LINES_SHOWN ? [`and ${counted(lines.length - LINES_SHOWN, "more line")}`] : [];
  return element("pre", {}, ...lines.slice(0, LINES_SHOWN), ...more, lines.length ? "" : "The same lines, in another arrangement.");
}

export function showHistory(versions, drafts, present, restore) {
  show("history-dialog", "History", (close) => {
    const itemFor = ({ yaml, at, saved }) => {
      const remove = ({ target }) => {
        if (!confirm("Delete this version for good?")) return;
        drafts.delete(yaml);
        target.closest("li").remove();
      };
      const time = element("time", {}, new Date(at).toLocaleString("en", { dateStyle: "medium", timeStyle: "medium" }), saved ? " · on disk" : "");
      const buttons = [button("Restore", { class: "primary" }, closing(close, () => restore(yaml))), ...(saved ? [] : [button("Delete", {}, remove)])];
      return element("li", {}, element("div", { class: "buttons" }, time, ...buttons), changes(yaml, present));
    };
    const items = versions.filter(({ yaml }) => yaml !== present).map(itemFor);
    const about = items.length ? "What you typed in any tab or had on disk, and how it differs from the text now." : "There is no other version of this file yet.";
    return [element("p", { class: "quiet" }, about), element("ul", {}, ...items), element("div", { class: "buttons" }, button("Close", {}, close))];
  });
}

export function warnOfErrors(errors, verb, goOn) {
  show("errors-dialog", "This file will not load", (close) => {
    const [{ line, message }] = errors;
    const first = `It has ${counted(errors.length, "error")}. ${line ? `Line ${line}: ` : ""}${message}`;
    const buttons = [button("Keep editing", { class: "primary" }, close), button(`${verb} anyway`, {}, closing(close, goOn))];
    return [element("p", {}, ...withCode(first)), element("div", { class: "buttons" }, ...buttons)];
  });
}
