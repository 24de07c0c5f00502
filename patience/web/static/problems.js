// The text's problems: underlined in the editor, and listed under it.

import { $, button, element, withCode } from "./dom.js";
import { goTo, underline } from "./editor.js";

const severity = (problem) => (problem.warning ? "warning" : "error");

function itemFor(problem) {
  const where = problem.line ? [button(`Line ${problem.line}`, { class: "link" }, () => goTo(problem))] : [];
  return element("li", { class: severity(problem) }, ...where, problem.warning ? " Warning: " : " ", ...withCode(problem.message));
}

function markFor(problem) {
  return { ...problem, severity: severity(problem), renderMessage: () => element("span", {}, ...withCode(problem.message)) };
}

let listed = null;

export function showProblems(problems) {
  underline(problems.filter((problem) => problem.line).map(markFor));
  // A screen reader would read the list out again each time that it is replaced.
  if (listed === JSON.stringify(problems)) return;
  listed = JSON.stringify(problems);
  $("problems").replaceChildren(...(problems.length ? problems.map(itemFor) : [element("li", {}, "No problems.")]));
}
