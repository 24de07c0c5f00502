// All that one drawing of the table is made from.

/** @import { Clicked, Faces, PlaceView, Scenery, View, Words } from "./types.js" */

/**
 * @typedef {Pick<Clicked, "cards" | "partners" | "targets" | "choices">} Picked
 * @typedef {{ view: View, scenery: Scenery, turn: number | null, picked: Picked }} Sight What the session said.
 * @typedef {Sight & { words: Words, faces: Faces | null, names: Map<string, string> }} Scene
 */

/** @type {Picked} */
export const NOTHING_PICKED = { cards: [], partners: [], targets: [], choices: [] };

/** For a session that gives none: the tableau stays in one piece. @param {View} view @returns {Scenery} */
export function plainScenery(view) {
  return {
    blocks: [view.places.filter((place) => place.zone === "tableau").map((place) => place.id)],
    rooms: {},
    cells: [],
    goal_places: [],
    has_redeals: view.redeals_left !== 0,
    discard_in_play: true,
    pictures: {},
    heights: {},
    tokens: {},
  };
}

/** @param {PlaceView} place @param {Words} words */
export const zoneName = ({ zone }, words) => (zone === "supply" ? "" : words[zone]);

/** The supply is off the table, so a scene has no place for it. A place has a number only if there are others of its kind.
 * @param {Sight} sight @param {Words} words @param {Faces | null} faces @returns {Scene} */
export function sceneOf(sight, words, faces) {
  /** @param {PlaceView} place */
  const kindOf = (place) => (sight.scenery.cells.includes(place.id) ? words.cell : zoneName(place, words));
  const places = sight.view.places.filter((place) => place.zone !== "supply");
  const names = new Map();
  for (const kind of new Set(places.map(kindOf))) {
    const alike = places.filter((place) => kindOf(place) === kind);
    for (const [n, place] of alike.entries()) names.set(place.id, alike.length > 1 ? `${kind} ${n + 1}` : kind);
  }
  return { ...sight, view: { ...sight.view, places }, words, faces, names };
}

/** @param {View} view @param {string} id */
export const pileAt = (view, id) => view.places.find((place) => place.id === id)?.cards ?? [];

/** @param {View} view */
export const canDraw = (view) => view.moves.some((move) => move.kind === "stock");
