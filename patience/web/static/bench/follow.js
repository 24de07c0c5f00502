// @ts-check
// Watching a variant's file on the server.

import { ask } from "../server.js";
import { pause } from "../waiting.js";

/**
 * `key` tells it from another file of the same name, and `stamp` changes with anything that its rules come from.
 * @typedef {{ name: string, yaml: string, key: string, stamp: string, followed: boolean, settings: string[], plugin_fault: string | null }} File
 */

// Milliseconds between looks at the author's own file, and at any other, which only its plugins can change.
const [OFTEN, SELDOM] = [300, 1500];

/** @param {string} id */
export const addressOf = (id) => `/page/files/${encodeURIComponent(id)}`;

/** @type {(id: string, signal: AbortSignal) => Promise<File>} */
export const fileOf = (id, signal) => ask(addressOf(id), null, signal);

/** Runs `look` again and again, until `signal` aborts. @type {(often: boolean, signal: AbortSignal, look: () => Promise<void>) => Promise<void>} */
export async function keepLooking(often, signal, look) {
  for (;;) {
    await pause(often ? OFTEN : SELDOM);
    if (signal.aborted) return;
    await look();
  }
}

/** Calls `changed` whenever the game's rules may have. @type {(id: string, signal: AbortSignal, changed: (file: File) => Promise<void>) => Promise<void>} */
export async function followRules(id, signal, changed) {
  const look = () => fileOf(id, signal).catch(() => null);
  let last = await look();
  await keepLooking(Boolean(last?.followed), signal, async () => {
    const file = await look();
    if (file && last && (file.stamp !== last.stamp || file.plugin_fault !== last.plugin_fault)) await changed(file);
    last = file ?? last;
  });
}
