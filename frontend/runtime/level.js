// An exported level's checks.

import { failure, PatienceError } from "./errors.js";

/** @import { Runtime } from "./types.js" */

/** A value of the right type for each key. Much of it is first read in mid-play, too late to refuse the level.
 * @type {Runtime} */
const SAMPLE = {
  rules: "",
  deal: "",
  fixed: true,
  description: [""],
  goals: [""],
  faces: [{ face: "", name: "", wild: true }],
  tokens: [{ name: "", label: "", blocks_until: null }],
  supply: [""],
  rooms: [{ id: "", zone: "", x: 0, y: 0, z: 0, angle: 0, fanned: 0, bottom_apart: true, sideways: true, step: 0 }],
  scenery: {
    blocks: [[""]],
    rooms: {},
    cells: [""],
    goal_places: [""],
    has_redeals: true,
    discard_in_play: true,
    pictures: {},
    heights: {},
    tokens: {},
  },
  clicks: { onto_discard: true, one_card_moves: true, layered: true },
};

/** A sample of null stands for an object or null. @param {any} value @param {any} sample @returns {boolean} */
function fits(value, sample) {
  if (typeof value !== typeof sample) return false;
  if (sample === null || typeof sample !== "object") return true;
  if (Array.isArray(sample)) return Array.isArray(value) && value.every((item) => fits(item, sample[0]));
  return value !== null && Object.keys(sample).every((key) => fits(value[key], sample[key]));
}

/** @param {unknown} runtime */
export function checkWhole(runtime) {
  if (!fits(runtime, SAMPLE)) throw failure("damaged");
}

/** @param {any} level */
export function checkLevel(level) {
  if (level?.type !== "patience-level") {
    throw new PatienceError("this is not a level: give `load` the JSON of `patience export`, parsed", "not-a-level");
  }
  if (level.runtime === undefined) throw failure("other-version");
  if (level.runtime === null) {
    const why = [level.not_exported].flat().join(" ");
    const advice = "Write the rule with the variant's keys, or run Python in the page with Pyodide.";
    throw new PatienceError(`${level.name} needs Python in play. ${why} ${advice}`, "needs-python");
  }
}
