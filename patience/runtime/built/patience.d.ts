// The types of patience.js. Views, events and selections have the fields and the names that Python gives them.

import type { Clicked, GameEvent, PlaceView, Scenery, Size, TableSession, Target, View } from "./table.js";

export type { CardView, Clicked, GameEvent, MoveView, PlaceView, Target, View } from "./table.js";

/** Opens a document of `patience export`, parsed. */
export declare function load(level: unknown): Promise<Game>;

/** All that the runtime throws on purpose. */
export declare class PatienceError extends Error {
  /** It never changes, though the message may. */
  code: string;
  /** The face-up cards that a refusal is about, by index. */
  cards: number[];
}

/** From 0 to 2^64 - 1. Above 2^53 a number is not exact, so give a BigInt or text. */
export type Seed = number | bigint | string;

export interface StartOptions {
  /** Python's deal for this seed. */
  seed?: Seed;
  /** Python's `deal_winnable`, of a fresh seed if none is given. */
  winnable?: boolean;
  /** Every face, in deal order. */
  cards?: string[] | string;
  /** How often `undo` may be used in all. */
  undos?: number | null;
}

export interface Game {
  readonly id: string;
  readonly name: string;
  /** The variant's own `meta`, such as a level's `stars`. */
  readonly meta: unknown;
  /** The rules, as English sentences. */
  readonly description: string[];
  /** With no options, the exported deal. */
  start(options?: StartOptions): Session;
  /** As `start({ winnable: true })`, but it searches in slices, so that a page never freezes. */
  start_winnable(options?: { seed?: Seed; undos?: number | null; signal?: AbortSignal }): Promise<Session>;
  /** Goes on from `session.save()`. */
  resume(save: unknown): Session;
}

/** Whatever throws leaves the session as it was. */
export interface Session extends TableSession {
  /** The moves played, less those undone. A host's action is given by its name. */
  readonly history: string[];
  readonly scenery: Scenery;
  readonly score: number;
  readonly can_undo: boolean;
  readonly can_redo: boolean;
  readonly undos_left: number | null;
  view(): View;
  /** Takes a `text` of `view().moves`. */
  play(move: string): GameEvent[];
  /** Plays the move too, if the clicks so far make one. */
  click(target: Target): Clicked;
  undo(): GameEvent[];
  redo(): GameEvent[];
  /** Changes the position from outside the rules. It is one step of undo, and spends no move. */
  intervene(name: string, action: (edit: Edit) => unknown): GameEvent[];
  subscribe(listener: (events: GameEvent[]) => void): () => void;
  /** A move's text, from the cards seen; or null if the game is over. */
  hint(options?: { signal?: AbortSignal }): Promise<string | null>;
  /** Whether a player who sees every card can win from here, and how. */
  solve(options?: SolveOptions): Promise<Solution>;
  /** JSON-ready. It holds every card, hidden or not. */
  save(): Save;
}

/** A card is its index, and a place its id. The changes are made, all or none, once the action returns. */
export interface Edit {
  remove(...cards: number[]): void;
  move(card: number, to: string): void;
  flip(card: number, face_up?: boolean): void;
  /** Brings in cards from an entry of the variant's `supply`, such as `"joker"`. */
  add(cards: string, to: string, count?: number): void;
  /** A place, or the zone `tableau`, `reserve` or `waste`. */
  shuffle(place: string): void;
  add_score(n: number): void;
  add_redeals(n: number): void;
  add_moves(n: number): void;
  /** Changes a count either way, and at 0 it fires. For the game's own token, `card` is null. */
  add_token(card: number | null, name: string, n?: number): void;
  /** Takes it off unfired. */
  remove_token(card: number | null, name: string): void;
}

export interface SolveOptions {
  shortest?: boolean;
  /** Positions; 20 million if not given. */
  node_limit?: number;
  /** Seconds. */
  time_limit?: number;
  signal?: AbortSignal;
}

export interface Solution {
  verdict: "win" | "loss" | "unknown";
  /** For a win, moves that `play` takes. */
  readonly moves: string[];
  /** What ended an `unknown` search. */
  limit: "nodes" | "time" | "memory" | null;
  nodes: number;
}

/** A method of `Edit`, and its arguments. */
export type Change = [method: string, ...given: (string | number | boolean | null)[]];

export interface Action {
  name: string;
  changes: Change[];
}

export type Step = string | Action;

export interface Save {
  type: "patience-runtime-save";
  format: 1;
  game: string;
  cards: string[];
  fixed: boolean;
  moves: Step[];
  redo: Step[];
  undos: number | null;
  position: string;
}

/** What the runtime reads of an exported document. */
export interface Level {
  id: string;
  name: string;
  meta: unknown;
  table: Size;
  labels: Record<string, string>;
  places: PlaceView[];
  runtime: Runtime;
}

/** A build product, which changes between releases. */
export interface Runtime {
  rules: string;
  deal: string;
  fixed: boolean;
  description: string[];
  goals: string[];
  faces: { face: string; name: string; wild: boolean }[];
  /** In `many`, `#` stands for the count. */
  tokens: { name: string; label: string; blocks_until: { one: string; many: string } | null }[];
  supply: string[];
  rooms: Room[];
  scenery: Scenery;
  clicks: { onto_discard: boolean; one_card_moves: boolean; layered: boolean };
}

export interface Room {
  id: string;
  zone: string;
  x: number;
  y: number;
  z: number;
  angle: number;
  fanned: number;
  bottom_apart: boolean;
  sideways: boolean;
  step: number;
}
