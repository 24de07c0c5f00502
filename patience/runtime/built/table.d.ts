// The types of <patience-table>. Views, events and selections have the fields and the names that Python gives them.

export interface Spot {
  /** The top left corner, in card widths and heights. */
  x: number;
  y: number;
  /** Degrees clockwise, about the centre. */
  angle: number;
}

export interface CardView extends Spot {
  index: number;
  place: string;
  z: number;
  face_up: boolean;
  free: boolean;
  /** Such as `6d`, or a name from `deck.faces`. It and `name` are null while the card is face down. */
  face: string | null;
  name: string | null;
  wild: boolean;
  marks: string[];
  /** The count of each token on it, by name. */
  tokens: Record<string, number>;
}

export interface PlaceView extends Spot {
  id: string;
  zone: "tableau" | "reserve" | "stock" | "waste" | "supply" | "discard";
  covered_by: string[];
  /** Card indexes, bottom first. */
  cards: number[];
  marks: string[];
}

export interface MoveView {
  text: string;
  kind: "remove" | "stock" | "shift" | "custom";
  cards: number[];
  to: string | null;
}

export interface GoalView {
  text: string;
  done: number;
  needed: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface View {
  game: string;
  name: string;
  bounds: Size;
  places: PlaceView[];
  cards: CardView[];
  moves: MoveView[];
  status: "playing" | "won" | "lost";
  why_lost: string | null;
  score: number;
  counters: Record<string, number | string>;
  goal: GoalView[];
  moves_left: number | null;
  redeals_left: number | null;
  labels: Record<string, string>;
  can_undo: boolean;
  can_redo: boolean;
}

export interface GameEvent {
  kind: string;
  card: number | null;
  source: string;
  target: string;
  depth: number | null;
  face: string | null;
  /** For the kind `token`: its name, its new count, and whether it has fired. */
  token: string | null;
  count: number | null;
  fired: boolean;
}

/** The selection after a click. Moves are given by their text. */
export interface Clicked {
  cards: number[];
  partners: number[];
  targets: string[];
  choices: string[];
  /** The move that the clicks made, which has been played. */
  move: string | null;
  reason: string | null;
  code: string | null;
  concerned: number[];
  events: GameEvent[];
}

/** On a sheet of 100 by 140: SVG paths, filled where `width` is 0, and lines of text by their middle and baseline. */
export type Drawing = (
  | { path: string; ink: string; width: number }
  | { text: string; ink: string; x: number; y: number; size: number }
)[];

/** One of a deck's own faces. `head` stands in for `whole` while other cards hide the middle. */
export interface Picture {
  label: string;
  whole: Drawing;
  head: Drawing;
}

/** `icon` is on a sheet of 100 by 100, and its count is centred on `figure`. `cover` lies over the whole card. */
export interface TokenArt {
  label: string;
  look: string;
  /** Where it starts. */
  count: number;
  /** Whether a count of 1 is worth showing. */
  counted: boolean;
  icon: Drawing;
  figure: number[];
  cover: Drawing;
}

/** What a view does not say, and is the same for a whole game: Python's `scenery(game)`. */
export interface Scenery {
  /** Places that must stay together when the layout is fitted to a screen. */
  blocks: string[][];
  /** How far each place's cards may come to reach. */
  rooms: Record<string, Size>;
  /** The reserve's places that are dealt empty. */
  cells: string[];
  goal_places: string[];
  has_redeals: boolean;
  discard_in_play: boolean;
  /** By a face's name. Playing cards and jokers have none. */
  pictures: Record<string, Picture>;
  /** For tiles, how many lie under each place. Cards have none. */
  heights: Record<string, number>;
  /** By name. */
  tokens: Record<string, TokenArt>;
}

export type Awaitable<T> = T | Promise<T>;

/** A card's index, a place's id, or null for the bare table. */
export type Target = number | string | null;

/** What the table needs of a game in play. A refused move throws an error with a `code`, and `cards` by index. */
export interface TableSession {
  view(): Awaitable<View>;
  /** The session keeps the selection, and drops it whenever the game changes. */
  click(target: Target): Awaitable<Clicked>;
  play(move: string): Awaitable<GameEvent[]>;
  undo(): Awaitable<GameEvent[]>;
  redo(): Awaitable<GameEvent[]>;
  /** A move's text. The signal aborts once the answer is no longer wanted. */
  hint?(options: { signal: AbortSignal }): Awaitable<string | null>;
  /** Calls the listener after every change, whoever made it. Gives a function that stops this. */
  subscribe?(listener: (events: GameEvent[]) => void): () => void;
  /** The moves so far. The table only counts them. */
  readonly history?: Awaitable<{ readonly length: number }>;
  readonly scenery?: Awaitable<Scenery>;
}

/** A card's picture: a new node, or an image's address. With nothing, the table draws its own. */
export type Faces = (card: CardView, view: View) => Node | string | null | undefined;

export interface Refusal {
  reason: string;
  code: string | null;
  cards: CardView[];
}

/** All that the table says. Functions are given the game's own English where there is some. */
export interface Words {
  score: string;
  moves: string;
  movesLeft: string;
  redeals: string;
  unlimited: string;
  goal: string;
  undo: string;
  redo: string;
  draw: string;
  redeal: string;
  hint: string;
  takeBack: string;
  thinking: string;
  noHint: string;
  won: string;
  lost: string;
  deadDeal: string;
  cards: string;
  faceDown: string;
  wild: string;
  joker: string;
  free: string;
  covered: string;
  removed: string;
  onTop: string;
  partner: string;
  destination: string;
  tableau: string;
  reserve: string;
  cell: string;
  stock: string;
  waste: string;
  discard: string;
  card(card: CardView): string;
  cardCount(count: number): string;
  /** A place within a sentence. `name` may end in a number. */
  thePlace(name: string): string;
  goalText(goal: GoalView): string;
  /** A counter's name or value, a token's label, or a mark. */
  term(text: string): string;
  refusal(refusal: Refusal): string;
  /** A button for a move. `cards` are as their corners show them, and `to` is from `thePlace`. */
  choice(move: MoveView, cards: string[], to: string | null): string;
  /** `cards` are from `card`. `onto` tells whether cards are played onto the discard. */
  advice(move: MoveView, cards: string[], onto: boolean): string;
  wonText(score: number, moves: number | null): string;
  lostText(why: string, deadDeal: boolean): string;
}

export interface TableEvents {
  /** Before a click reaches the session. `preventDefault()` keeps it from doing so. */
  "patience-click": CustomEvent<{ target: Target }>;
  /** After any change: a move, an undo, a redo or a host's action. */
  "patience-move": CustomEvent<{ events: GameEvent[]; view: View }>;
  "patience-refusal": CustomEvent<Refusal>;
  "patience-end": CustomEvent<{ status: "won" | "lost"; view: View }>;
  /** The session failed. `preventDefault()` keeps the table from showing the message. */
  "patience-error": CustomEvent<{ error: Error }>;
}

export declare class PatienceTable extends HTMLElement {
  session: TableSession | null;
  faces: Faces | null;
  get words(): Words;
  set words(own: Partial<Words>);
  /** Resolves once all that was asked so far has been played and drawn. */
  readonly settled: Promise<void>;
  /** As if the player had clicked there. Null puts the picked cards down. */
  pick(target: Target): Promise<void>;
  /** The text, with cards and places written as the table shows them: `Th` is `10♥`. */
  asShown(text: string): string;
  /** Shows a message, through `asShown`, until the next action. */
  say(text: string, tone?: "" | "refused" | "busy"): void;
  /** Lights up a legal move, as a hint does. */
  showMove(move: string): Promise<void>;
  /** Takes a key that was pressed outside the table. */
  shortcut(event: KeyboardEvent): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "patience-table": PatienceTable;
  }
  interface HTMLElementEventMap extends TableEvents {}
}
