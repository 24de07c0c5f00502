// Opens an exported level, and starts its sessions.

import { Core, compile, fromBase64 } from "./core.js";
import { Engine } from "./engine.js";
import { checkOptions, failure, misuse, PatienceError } from "./errors.js";
import { checkLevel, checkWhole } from "./level.js";
import { checkSave, isUndos } from "./saves.js";
import { atOnce, findingWinnable, inSlices } from "./searches.js";
import { Session } from "./session.js";

/** @import { Position } from "./engine.js" */
/** @import { Game as Declared, Level, Seed, StartOptions } from "./types.js" */

export { PatienceError };

/** @type {Promise<Core> | undefined} */
let shared;

/** @param {any} level */
export async function load(level) {
  checkLevel(level);
  shared ??= compile().then((module) => new Core(module));
  const core = await shared;
  try {
    const game = new Game(level, new Engine(core, fromBase64(level.runtime.rules), level.runtime));
    checkWhole(level.runtime); // after the core has had its say, as another release's may differ
    game.start().save(); // which reads all that a view will need
    return game;
  } catch (error) {
    throw error instanceof PatienceError && error.code === "other-version" ? error : failure("damaged");
  }
}

/** @param {Seed} [seed] */
function checkedSeed(seed = Math.floor(Math.random() * 1e9)) {
  const isExact = typeof seed === "number" ? Number.isSafeInteger(seed) : ["bigint", "string"].includes(typeof seed);
  if (isExact && /^\d+$/.test(String(seed)) && BigInt(seed) < 1n << 64n) return BigInt(seed);
  throw misuse(`a seed is a whole number from 0 to 2^64 - 1, as a BigInt or text if it is above 2^53, not ${seed}`);
}

/** @implements {Declared} */
class Game {
  #level;
  #engine;

  /** @param {Level} level @param {Engine} engine */
  constructor(level, engine) {
    this.#level = level;
    this.#engine = engine;
    this.id = level.id;
    this.name = level.name;
    this.meta = level.meta;
    this.description = engine.runtime.description;
  }

  /** @param {StartOptions} options */
  start(options = {}) {
    checkOptions("start", options, ["seed", "winnable", "cards", "undos"]);
    return this.#session(this.#dealt(options), options.undos);
  }

  /** @param {{ seed?: Seed, undos?: number | null, signal?: AbortSignal }} options */
  async start_winnable(options = {}) {
    checkOptions("start_winnable", options, ["seed", "undos", "signal"]);
    const position = await inSlices(findingWinnable(this.#engine, checkedSeed(options.seed)), options.signal);
    return this.#session(position, options.undos);
  }

  /** @param {unknown} save */
  resume(save) {
    checkSave(save);
    return Session.resumed(this.#level, this.#engine, save);
  }

  /** @param {StartOptions} options */
  #dealt({ seed, winnable, cards }) {
    if (cards !== undefined) {
      if (seed !== undefined || winnable) throw misuse("`cards` is a whole deal, so give no `seed` or `winnable`");
      return this.#engine.dealCards([cards].flat().join(" "));
    }
    if (winnable) return atOnce(findingWinnable(this.#engine, checkedSeed(seed)));
    return seed === undefined
      ? this.#engine.dealCards(this.#engine.runtime.deal)
      : this.#engine.deal(checkedSeed(seed));
  }

  /** @param {Position} position @param {number | null} undos */
  #session(position, undos = null) {
    if (!isUndos(undos)) throw misuse("`undos` must be a whole number, 0 or more, or null for no limit");
    return new Session(this.#level, this.#engine, position, undos);
  }
}
