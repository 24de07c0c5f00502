// The solver, hints and winnable deals. Each is a generator that yields after a few milliseconds' work.
// A search has a core to itself, so that play goes on beside it and its memory can be given back.

import { C, Core } from "./core.js";
import { failure } from "./errors.js";

/** @import { Engine, Position } from "./engine.js" */
/** @import { Solution, SolveOptions } from "./types.js" */
/** @template T @typedef {Generator<void, T>} Search */

// A search begins in little memory, and if it lasts it begins again in as much as Python gives it. No table fills up
// within these steps, so the answer is the same.
const LITTLE = 48e6;
const MUCH = 350e6;
const STEPS_IN_LITTLE = 10;
const SLICE = 10; // milliseconds
/** @type {Record<number, Solution["verdict"]>} */
const VERDICTS = { [C.PT_UNKNOWN]: "unknown", [C.PT_WIN]: "win", [C.PT_LOSS]: "loss" };
/** @type {Record<number, Solution["limit"]>} */
const LIMITS = { [C.PT_NOT_STOPPED]: null, [C.PT_BY_NODES]: "nodes", [C.PT_BY_MEMORY]: "memory" };

/** The last search's core, for the next. @type {WeakRef<Core> | null} */
let idle = null;

/** @template T @param {Search<T>} search */
export function atOnce(search) {
  for (;;) {
    const { done, value } = search.next();
    if (done) return value;
  }
}

/** @template T @param {Search<T>} search @param {AbortSignal} [signal] */
export async function inSlices(search, signal) {
  const later = Reflect.get(globalThis, "setImmediate") ?? setTimeout;
  for (let ends = performance.now() + SLICE; ; ) {
    if (signal?.aborted) search.throw(signal.reason);
    const { done, value } = search.next();
    if (done) return value;
    if (performance.now() < ends) continue;
    await new Promise((resolve) => later(resolve));
    ends = performance.now() + SLICE;
  }
}

/** @template T @param {Engine} engine @param {(core: Core) => Search<T>} work @returns {Search<T>} */
function* withCore(engine, work) {
  const core = idle?.deref() ?? new Core(engine.module);
  idle = null;
  try {
    engine.check(core.open(engine.rules));
    return yield* work(core);
  } finally {
    idle = new WeakRef(core);
  }
}

/** @param {Core} core @param {number} size */
function canGrow(core, size) {
  try {
    core.room(size);
    return true;
  } catch (error) {
    if (error instanceof RangeError) return false;
    throw error;
  }
}

/** Runs a search to its end, or until `step` gives another code than PT_BUSY.
 * @param {Engine} engine @param {Core} core
 * @param {(memory: number, size: bigint) => number} begin @param {(memory: number) => number} step
 * @returns {Search<void>} */
function* run(engine, core, begin, step, most = MUCH) {
  const size = core.spare >= most ? most : Math.min(most, LITTLE);
  if (!canGrow(core, size)) throw failure("no-room");
  const memory = core.room(size);
  engine.check(begin(memory, BigInt(size)));
  for (let steps = 1; ; steps++) {
    const code = step(memory);
    if (code !== C.PT_BUSY) return engine.check(code);
    if (steps === STEPS_IN_LITTLE && size < most && canGrow(core, most)) engine.check(begin(memory, BigInt(most)));
    yield;
  }
}

/** @param {Engine} engine @param {Position} position @param {SolveOptions} options @returns {Search<Solution>} */
export function solving(engine, position, { shortest, node_limit = 0, time_limit = Infinity }) {
  const deadline = performance.now() + time_limit * 1000;
  return withCore(engine, function* (core) {
    const { game, pt_position, pt_answer } = core.at;
    const aim = shortest ? C.PT_SHORTEST_WIN : C.PT_ANY_WIN;
    const question = core.write("pt_question", { aim, most_nodes: Math.floor(Math.min(node_limit, 2 ** 62)) });
    yield* run(
      engine,
      core,
      (memory, size) => core.calls.pt_search(game, core.put(pt_position, position), question, pt_answer, memory, size),
      (memory) => (performance.now() < deadline ? core.calls.pt_search_on(memory) : C.PT_OK),
    );
    const { verdict, stopped, nodes, line, move_count } = core.read("pt_answer");
    const won = line(verdict === C.PT_WIN ? move_count : 0).map((/** @type {any} */ { count, to, cards }) => {
      return { count, to, cards: cards(count) };
    });
    /** @type {string[] | undefined} */
    let moves;
    return {
      verdict: VERDICTS[verdict],
      // Playing a line out may take longer than finding it.
      get moves() {
        return (moves ??= engine.textsOf(position, won));
      },
      limit: verdict === C.PT_UNKNOWN ? (LIMITS[stopped] ?? "time") : null,
      nodes,
    };
  });
}

/** For a position that is still in play. @param {Engine} engine @param {Position} position */
export function hinting(engine, position) {
  return withCore(engine, function* (core) {
    const { game, pt_position, pt_move } = core.at;
    yield* run(
      engine,
      core,
      (memory, size) => core.calls.pt_hint(game, core.put(pt_position, position), 0n, memory, size),
      (memory) => core.calls.pt_hint_on(memory, pt_move),
      C.PT_HINT_MEMORY,
    );
    return engine.textOf(core, pt_move);
  });
}

/** @param {Engine} engine @param {bigint} seed */
export function findingWinnable(engine, seed) {
  return withCore(engine, function* (core) {
    yield* run(
      engine,
      core,
      (memory, size) => core.calls.pt_find_winnable(core.at.game, seed, memory, size),
      (memory) => core.calls.pt_find_winnable_on(memory, core.at.pt_position),
    );
    return core.take("pt_position");
  });
}
