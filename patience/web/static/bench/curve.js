// @ts-check
// A saga's curve of ease: a point for each graded level, with its 95% interval.

import { $, element, setVariables, svg } from "../dom.js";
import { percent } from "../levels.js";

/** @typedef {import("./saga.js").Level} Level */

const MOST_NUMBERED = 20;

/** @param {Level[]} levels */
function lineThrough(levels) {
  const points = levels.flatMap(({ grade }, number) => (grade ? [`${number + 0.5},${1 - grade.ease}`] : []));
  const line = svg("polyline", { points: points.join(" ") });
  return svg("svg", { viewBox: `0 0 ${levels.length} 1`, preserveAspectRatio: "none" }, line);
}

/** @param {Level[]} levels */
export function drawCurve(levels) {
  const every = Math.ceil(levels.length / MOST_NUMBERED);
  const columns = levels.map(({ name, grade, current }, number) => {
    const column = element(
      "div",
      { class: current ? "" : "stale" },
      element("span", {}, number % every ? "" : `${number + 1}`),
    );
    if (!grade) return column;
    column.title = `${name}: ${percent(grade.ease)}`;
    column.append(element("i", { class: "band" }), element("i", { class: "point" }));
    setVariables(column, { ease: grade.ease, low: grade.low, high: grade.high });
    return column;
  });
  const scale = element("div", { class: "scale" }, ...["100%", "50%", "0%"].map((mark) => element("span", {}, mark)));
  const plot = element("div", { class: "plot" }, lineThrough(levels), ...columns);
  const caption = element("figcaption", { class: "caption" }, "Ease: how often the casual player wins each level");
  $("curve").replaceChildren(caption, scale, plot);
  $("curve").hidden = !levels.length;
}
