// Sessions over the WebAssembly core, written by `make bundle` from frontend/runtime/.

// ../patience/runtime/built/header.json
var header_default = {
  constants: {
    PT_ADD_CARDS: 6,
    PT_ADD_MOVES: 5,
    PT_ADD_REDEALS: 4,
    PT_ADD_SCORE: 3,
    PT_ADD_TOKEN: 7,
    PT_ANY_WIN: 0,
    PT_BAD_CARDS: 39,
    PT_BAD_EDIT: 40,
    PT_BAD_POSITION: 38,
    PT_BEST_METHOD: 0,
    PT_BEST_SCORE: 2,
    PT_BLOCKED: 8,
    PT_BUSY: 43,
    PT_BY_MEMORY: 2,
    PT_BY_NODES: 1,
    PT_BY_PAIRINGS: 4,
    PT_CANNOT_GATHER: 21,
    PT_CHANGES: 1024,
    PT_COVERED: 7,
    PT_DAMAGED: 36,
    PT_DOWN: 1,
    PT_DRAWN: 16,
    PT_EVENTS: 8e3,
    PT_FLIPPED: 1,
    PT_FLIP_CARD: 1,
    PT_FORCED: 22,
    PT_FULL_SKILL: 1e3,
    PT_GOALS: 10,
    PT_GREEDY: -1,
    PT_GROUP: 14,
    PT_HINT_MEMORY: 33e6,
    PT_ILLEGAL: 33,
    PT_IN_PLACE: 1,
    PT_IS_LOST: 2,
    PT_IS_WON: 1,
    PT_KNOWN: 4,
    PT_LINE: 8192,
    PT_LOSS: 2,
    PT_LOST: 2,
    PT_LOWER_ONLY: 17,
    PT_MOST: 255,
    PT_MOVED: 0,
    PT_MOVE_CARD: 0,
    PT_NAMED_TWICE: 6,
    PT_NEEDS_PARTNER: 11,
    PT_NEEDS_PYTHON: 41,
    PT_NONE: 255,
    PT_NOTHING_TO_REDEAL: 29,
    PT_NOT_IN_LINE: 14,
    PT_NOT_LOWER: 16,
    PT_NOT_PLAYABLE: 9,
    PT_NOT_RULES: 34,
    PT_NOT_SHOWING: 4,
    PT_NOT_STOPPED: 0,
    PT_NOT_TOUCHING: 13,
    PT_NO_DRAW: 27,
    PT_NO_GAPS: 30,
    PT_NO_LIMIT: 1073741824,
    PT_NO_MATCH: 10,
    PT_NO_MOVES_LEFT: 3,
    PT_NO_REDEALS: 28,
    PT_NO_ROOM: 37,
    PT_NO_SHIFTS: 19,
    PT_NO_SPARE_DRAWS: 24,
    PT_NO_STOCK: 26,
    PT_NO_SUCH_PLACE: 18,
    PT_NO_WINNABLE_DEAL: 42,
    PT_OK: 0,
    PT_ONTO_DISCARD: 2,
    PT_OTHER_VERSION: 35,
    PT_OVER_PILES: 3,
    PT_PAUSED: 23,
    PT_PLAYING: 0,
    PT_PLUGIN: 31,
    PT_RANDOM: -2,
    PT_REMOVED: 5,
    PT_REMOVE_TOKEN: 8,
    PT_SHORTEST_WIN: 1,
    PT_SHUFFLE: 2,
    PT_SPARE_TAKEN: 25,
    PT_STATUS: 2,
    PT_TEXT: 1100,
    PT_TOKEN: 3,
    PT_TOKENS: 1024,
    PT_UNKNOWN: 0,
    PT_UNREADABLE: 32,
    PT_UNSEEN: 2,
    PT_VEILED: 8,
    PT_WASTE_PARTNER: 15,
    PT_WIN: 1,
    PT_WON: 1,
    PT_WRONG_PLACE: 20,
    PT_WRONG_SUITS: 12
  },
  structs: {
    pt_answer: {
      size: 163880,
      fields: {
        nodes: {
          offset: 0,
          type: "int64_t",
          length: 0
        },
        score: {
          offset: 8,
          type: "int64_t",
          length: 0
        },
        verdict: {
          offset: 16,
          type: "int32_t",
          length: 0
        },
        stopped: {
          offset: 20,
          type: "int32_t",
          length: 0
        },
        found: {
          offset: 24,
          type: "int32_t",
          length: 0
        },
        lap: {
          offset: 28,
          type: "int32_t",
          length: 0
        },
        move_count: {
          offset: 32,
          type: "int32_t",
          length: 0
        },
        unused: {
          offset: 36,
          type: "int32_t",
          length: 0
        },
        line: {
          offset: 40,
          type: "pt_move",
          length: 8192
        }
      }
    },
    pt_card: {
      size: 4,
      fields: {
        place: {
          offset: 0,
          type: "uint8_t",
          length: 0
        },
        depth: {
          offset: 1,
          type: "uint8_t",
          length: 0
        },
        face: {
          offset: 2,
          type: "uint8_t",
          length: 0
        },
        free: {
          offset: 3,
          type: "uint8_t",
          length: 0
        }
      }
    },
    pt_change: {
      size: 16,
      fields: {
        kind: {
          offset: 0,
          type: "int32_t",
          length: 0
        },
        card: {
          offset: 4,
          type: "int32_t",
          length: 0
        },
        place: {
          offset: 8,
          type: "int32_t",
          length: 0
        },
        number: {
          offset: 12,
          type: "int32_t",
          length: 0
        }
      }
    },
    pt_concerned: {
      size: 256,
      fields: {
        count: {
          offset: 0,
          type: "uint8_t",
          length: 0
        },
        cards: {
          offset: 1,
          type: "uint8_t",
          length: 255
        }
      }
    },
    pt_event: {
      size: 10,
      fields: {
        kind: {
          offset: 0,
          type: "uint8_t",
          length: 0
        },
        card: {
          offset: 1,
          type: "uint8_t",
          length: 0
        },
        source: {
          offset: 2,
          type: "uint8_t",
          length: 0
        },
        target: {
          offset: 3,
          type: "uint8_t",
          length: 0
        },
        depth: {
          offset: 4,
          type: "uint8_t",
          length: 0
        },
        face: {
          offset: 5,
          type: "uint8_t",
          length: 0
        },
        token: {
          offset: 6,
          type: "uint8_t",
          length: 0
        },
        fired: {
          offset: 7,
          type: "uint8_t",
          length: 0
        },
        count: {
          offset: 8,
          type: "uint16_t",
          length: 0
        }
      }
    },
    pt_events: {
      size: 80008,
      fields: {
        backwards: {
          offset: 0,
          type: "int32_t",
          length: 0
        },
        count: {
          offset: 4,
          type: "int32_t",
          length: 0
        },
        items: {
          offset: 8,
          type: "pt_event",
          length: 8e3
        }
      }
    },
    pt_goal: {
      size: 16,
      fields: {
        done: {
          offset: 0,
          type: "int64_t",
          length: 0
        },
        needed: {
          offset: 8,
          type: "int64_t",
          length: 0
        }
      }
    },
    pt_move: {
      size: 20,
      fields: {
        count: {
          offset: 0,
          type: "uint8_t",
          length: 0
        },
        to: {
          offset: 1,
          type: "uint8_t",
          length: 0
        },
        cards: {
          offset: 2,
          type: "uint8_t",
          length: 14
        },
        order: {
          offset: 16,
          type: "uint32_t",
          length: 0
        }
      }
    },
    pt_outcome: {
      size: 24,
      fields: {
        score: {
          offset: 0,
          type: "int64_t",
          length: 0
        },
        won: {
          offset: 8,
          type: "int32_t",
          length: 0
        },
        moves: {
          offset: 12,
          type: "int32_t",
          length: 0
        },
        closeness: {
          offset: 16,
          type: "int32_t",
          length: 0
        },
        unused: {
          offset: 20,
          type: "int32_t",
          length: 0
        }
      }
    },
    pt_position: {
      size: 7720,
      fields: {
        points: {
          offset: 0,
          type: "int64_t",
          length: 0
        },
        moves_left: {
          offset: 8,
          type: "int32_t",
          length: 0
        },
        redeals_left: {
          offset: 12,
          type: "int32_t",
          length: 0
        },
        redeals_made: {
          offset: 16,
          type: "int32_t",
          length: 0
        },
        streak: {
          offset: 20,
          type: "int32_t",
          length: 0
        },
        spare_draws: {
          offset: 24,
          type: "int32_t",
          length: 0
        },
        token_count: {
          offset: 28,
          type: "int32_t",
          length: 0
        },
        strayed: {
          offset: 32,
          type: "uint8_t",
          length: 0
        },
        secret_size: {
          offset: 33,
          type: "uint8_t",
          length: 0
        },
        unused: {
          offset: 34,
          type: "uint8_t",
          length: 6
        },
        secret: {
          offset: 40,
          type: "uint8_t",
          length: 256
        },
        faces: {
          offset: 296,
          type: "uint8_t",
          length: 256
        },
        turned_from: {
          offset: 552,
          type: "uint8_t",
          length: 256
        },
        sight: {
          offset: 808,
          type: "uint8_t",
          length: 256
        },
        heights: {
          offset: 1064,
          type: "uint8_t",
          length: 256
        },
        cards: {
          offset: 1320,
          type: "uint8_t",
          length: 256
        },
        tokens: {
          offset: 1576,
          type: "pt_token",
          length: 1024
        }
      }
    },
    pt_question: {
      size: 80,
      fields: {
        aim: {
          offset: 0,
          type: "int32_t",
          length: 0
        },
        method: {
          offset: 4,
          type: "int32_t",
          length: 0
        },
        most_nodes: {
          offset: 8,
          type: "int64_t",
          length: 0
        },
        to_beat: {
          offset: 16,
          type: "int64_t",
          length: 0
        },
        needed: {
          offset: 24,
          type: "uint64_t",
          length: 2
        },
        stuck: {
          offset: 40,
          type: "uint64_t",
          length: 2
        },
        lost_rows: {
          offset: 56,
          type: "uint64_t",
          length: 2
        },
        winless: {
          offset: 72,
          type: "int32_t",
          length: 0
        },
        turn: {
          offset: 76,
          type: "int32_t",
          length: 0
        }
      }
    },
    pt_token: {
      size: 6,
      fields: {
        token: {
          offset: 0,
          type: "uint8_t",
          length: 0
        },
        card: {
          offset: 1,
          type: "uint8_t",
          length: 0
        },
        count: {
          offset: 2,
          type: "uint16_t",
          length: 0
        },
        unsure: {
          offset: 4,
          type: "uint16_t",
          length: 0
        }
      }
    },
    pt_view: {
      size: 7360,
      fields: {
        score: {
          offset: 0,
          type: "int64_t",
          length: 0
        },
        status: {
          offset: 8,
          type: "int32_t",
          length: 0
        },
        moves_left: {
          offset: 12,
          type: "int32_t",
          length: 0
        },
        redeals_left: {
          offset: 16,
          type: "int32_t",
          length: 0
        },
        goal_count: {
          offset: 20,
          type: "int32_t",
          length: 0
        },
        token_count: {
          offset: 24,
          type: "int32_t",
          length: 0
        },
        went_off: {
          offset: 28,
          type: "int32_t",
          length: 0
        },
        goals: {
          offset: 32,
          type: "pt_goal",
          length: 10
        },
        cards: {
          offset: 192,
          type: "pt_card",
          length: 256
        },
        tokens: {
          offset: 1216,
          type: "pt_token",
          length: 1024
        }
      }
    }
  }
};

// runtime/core.js
var C = header_default.constants;
var STRUCTS = header_default.structs;
var MODULE = "@core.wasm@";
var PAGE = 65536;
var TEXT_ROOM = 32768;
var NUMBERS = {
  uint8_t: [1, "Uint8"],
  int8_t: [1, "Int8"],
  uint16_t: [2, "Uint16"],
  int16_t: [2, "Int16"],
  uint32_t: [4, "Uint32"],
  int32_t: [4, "Int32"],
  uint64_t: [8, "BigUint64"],
  int64_t: [8, "BigInt64"]
};
var sizeOf = (type) => STRUCTS[type]?.size ?? NUMBERS[type][0];
var fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
var aligned = (address) => Math.ceil(address / 64) * 64;
async function compile() {
  const unzipped = new Blob([fromBase64(MODULE)]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unzipped).arrayBuffer());
}
var Core = class {
  /** The address of each struct. */
  at = (
    /** @type {Record<StructName | "text" | "count" | "game", number>} */
    {}
  );
  /** @type {Uint8Array | null} */
  #rules = null;
  #free = 0;
  #memory;
  #data;
  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.calls = new WebAssembly.Instance(module).exports;
    this.module = module;
    this.#memory = /** @type {WebAssembly.Memory} */
    this.calls.memory;
    this.#data = new DataView(this.#memory.buffer);
    const sizes = Object.keys(STRUCTS).map((name) => [name, sizeOf(name)]);
    this.#free = aligned(this.calls.__heap_base.value);
    for (const [name, size] of [...sizes, ["text", TEXT_ROOM], ["count", 4], ["game", 0]]) {
      Reflect.set(this.at, name, this.#free);
      this.#free = aligned(this.#free + Number(size));
    }
  }
  /** Makes these compiled rules the game that is open, and gives a pt_code. @param {Uint8Array} rules */
  open(rules) {
    if (rules === this.#rules) return C.PT_OK;
    this.#rules = null;
    this.#free = this.at.game;
    const size = this.calls.pt_game_size(this.put(this.room(rules.length), rules), rules.length);
    this.#free = aligned(this.at.game + size);
    const code = this.calls.pt_open(this.at.game, size, this.put(this.room(rules.length), rules), rules.length);
    if (code === C.PT_OK) this.#rules = rules;
    return code;
  }
  /** The address of so many bytes, which is the same until another game is opened. @param {number} size */
  room(size) {
    const lacking = this.#free + size - this.#memory.buffer.byteLength;
    if (lacking > 0) {
      this.#memory.grow(Math.ceil(lacking / PAGE));
      this.#data = new DataView(this.#memory.buffer);
    }
    return this.#free;
  }
  /** How many bytes `room` can give without growing. */
  get spare() {
    return this.#memory.buffer.byteLength - this.#free;
  }
  /** @param {number} address @param {Uint8Array} bytes */
  put(address, bytes) {
    new Uint8Array(this.#data.buffer).set(bytes, address);
    return address;
  }
  /** A copy of a struct, as bytes. @param {StructName} type */
  take(type) {
    return new Uint8Array(this.#data.buffer, this.at[type], sizeOf(type)).slice();
  }
  /** A number, or a struct as an object. An array in it is a function, which reads as many items as it is asked for.
   * @param {string} type @param {number} address @returns {any} */
  read(type, address = Reflect.get(this.at, type)) {
    if (type in NUMBERS)
      return Number(Reflect.get(this.#data, `get${NUMBERS[type][1]}`).call(this.#data, address, true));
    const struct = {};
    for (const [name, field] of Object.entries(STRUCTS[type].fields)) {
      const start = address + field.offset;
      if (field.length) struct[name] = (count) => this.list(field.type, start, count);
      else struct[name] = this.read(field.type, start);
    }
    return struct;
  }
  /** @param {string} type @param {number} address @param {number} count */
  list(type, address, count) {
    return Array.from({ length: count }, (_, n) => this.read(type, address + n * sizeOf(type)));
  }
  /** Writes a number, or the fields of a struct that are given, and gives the address.
   * @param {string} type @param {any} value @param {number} address */
  write(type, value, address = Reflect.get(this.at, type)) {
    if (Array.isArray(value)) {
      for (const [n, item] of value.entries()) this.write(type, item, address + n * sizeOf(type));
    } else if (type in NUMBERS) {
      const [size, accessor] = NUMBERS[type];
      Reflect.get(this.#data, `set${accessor}`).call(this.#data, address, size === 8 ? BigInt(value) : value, true);
    } else {
      const { fields } = STRUCTS[type];
      for (const name of Object.keys(value)) this.write(fields[name].type, value[name], address + fields[name].offset);
    }
    return address;
  }
  /** @param {number} address */
  readText(address) {
    const bytes = new Uint8Array(this.#data.buffer, address);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }
  /** Text that C cannot hold is written as none, which is no move and no deal. @param {string} text */
  writeText(text) {
    const bytes = new TextEncoder().encode(`${text}\0`);
    return this.put(this.at.text, bytes.length > TEXT_ROOM || text.includes("\0") ? new Uint8Array(1) : bytes);
  }
};

// runtime/errors.js
var PatienceError = class extends Error {
  name = "PatienceError";
  /** @param {string} message @param {string} code @param {number[]} cards */
  constructor(message, code, cards = []) {
    super(message);
    this.code = code;
    this.cards = cards;
  }
};
var listed = (names) => new Intl.ListFormat("en-GB").format(names);
var EXPORT_AGAIN = "export it again with `patience export`";
var ENGLISH = {
  won: () => "the game is already won",
  lost: () => "the game is lost",
  "no-moves-left": () => "you have used all your moves",
  "not-showing": () => "that card is not showing",
  removed: ([card = "that card"]) => `${card} is already on the discard`,
  "named-twice": () => "the same card is named twice",
  covered: ([card, ...covers]) => `${card} is covered${covers.length ? ` by ${listed(covers)}` : ""}`,
  "not-playable": ([card]) => `${card} cannot be played from there`,
  "no-match": (names) => `${listed(names)} ${names.length > 1 ? "do not match" : "cannot be played"}`,
  "needs-partner": ([card]) => `${card} cannot leave alone`,
  "wrong-suits": (names) => `${listed(names)} are not of the right suits`,
  "not-touching": (names) => `${listed(names)} do not touch`,
  "not-in-line": (names) => `${listed(names)} are not in one row or column`,
  "waste-partner": (names) => `${listed(names)} cannot pair, as a waste card may not take a partner from there`,
  "not-lower": ([card]) => `${card} cannot leave: it pairs with no free card of higher value`,
  "lower-only": (names) => `${listed(names)} do not leave together: play just the lower one`,
  "no-such-place": () => "there is no such place",
  "no-shifts": () => "cards do not move from place to place in this game",
  "wrong-place": (names) => `${listed(names)} cannot go there`,
  "cannot-gather": ([card, ...others]) => `${card} cannot be gathered ${others.length ? `with ${listed(others)}` : "there"}`,
  paused: () => "you cannot draw while a card waits to be gathered",
  "no-spare-draws": () => "you have no draw left",
  "spare-taken": () => "the spare place must be empty first",
  "no-stock": () => "this game has no stock",
  "no-draw": () => "the stock cannot be drawn now",
  "no-redeals": () => "the stock is empty, and no redeal is left",
  "nothing-to-redeal": () => "the stock is empty, and there are no cards to redeal",
  "no-gaps": () => "there is no gap to close or fill now",
  plugin: (names) => `the rules do not let ${listed(names)} leave together`,
  unreadable: (_, text = "") => `\`${text.slice(0, 60)}\` is not a move: take a \`text\` from \`view().moves\``,
  illegal: () => "that is not a legal move here",
  "no-undo": () => "there is no move to undo",
  "no-undos-left": () => "no undo is left",
  "no-redo": () => "there is no move to redo",
  "not-rules": () => `the level is damaged: ${EXPORT_AGAIN}`,
  damaged: () => `the level is damaged: ${EXPORT_AGAIN}`,
  "other-version": () => `the level and this runtime are from different releases: ${EXPORT_AGAIN}, and run \`patience runtime\` from that release`,
  "bad-cards": () => "the cards are not a deal of this game: give each card's face, in deal order, as in `save().cards`",
  "bad-edit": () => "this game does not allow that change, or its number is too large",
  "needs-python": () => "a plugin rearranges this game's deals, so a seed needs Python: start from the exported deal, or give `cards`",
  "no-winnable-deal": () => "no deal was found that can be won: the game is never won, or its wins are too rare",
  "no-room": () => "this device cannot spare the memory for a search"
};
function failure(code, { cards = [], names = [], text } = {}) {
  return new PatienceError((ENGLISH[code] ?? ENGLISH.illegal)(names, text), code, cards);
}
var misuse = (message) => new PatienceError(message, "bad-argument");
function checkOptions(method, options, keys) {
  const isObject = typeof options === "object" && options !== null;
  if (isObject && Object.keys(options).every((key) => keys.includes(key))) return;
  throw misuse(`\`${method}\` takes an object, whose keys may be ${listed(keys.map((key) => `\`${key}\``))}`);
}

// runtime/engine.js
var STATUSES = { [C.PT_PLAYING]: "playing", [C.PT_IS_WON]: "won", [C.PT_IS_LOST]: "lost" };
var Engine = class {
  #core;
  /** @param {Core} core @param {Uint8Array} rules @param {Runtime} runtime */
  constructor(core, rules, runtime) {
    this.#core = core;
    this.module = core.module;
    this.rules = rules;
    this.runtime = runtime;
    this.places = runtime.rooms.map((room) => room.id);
    this.cardCount = /** @type {number} */
    core.calls.pt_card_count(this.#opened().at.game);
  }
  /** All games share one core, which holds the one that was used last. @param {Position} [position] */
  #opened(position) {
    this.check(this.#core.open(this.rules));
    if (position) this.#core.put(this.#core.at.pt_position, position);
    return this.#core;
  }
  /** @param {number} code */
  codeName(code) {
    return this.#core.readText(this.#core.calls.pt_code_name(code));
  }
  /** @param {number} code */
  check(code) {
    if (code !== C.PT_OK) throw failure(this.codeName(code));
  }
  /** @param {number} number */
  faceName(number) {
    return number === C.PT_NONE ? null : this.runtime.faces[number].face;
  }
  /** @param {bigint} seed */
  deal(seed) {
    const core = this.#opened();
    this.check(core.calls.pt_deal(core.at.game, seed, core.at.pt_position));
    return core.take("pt_position");
  }
  /** @param {string} cards */
  dealCards(cards) {
    const core = this.#opened();
    this.check(core.calls.pt_deal_cards(core.at.game, core.writeText(cards), core.at.pt_position));
    return core.take("pt_position");
  }
  /** Every card's face, hidden or not. @param {Position} position @returns {string[]} */
  faces(position) {
    const numbers = this.#opened(position).read("pt_position").faces(this.cardCount);
    return numbers.map((number) => this.faceName(number));
  }
  /** A pt_view. @param {Position} position */
  look(position) {
    const core = this.#opened(position);
    this.check(core.calls.pt_look(core.at.game, core.at.pt_position, core.at.pt_view));
    const seen = core.read("pt_view");
    return { ...seen, goals: seen.goals(seen.goal_count), cards: seen.cards(this.cardCount) };
  }
  /** @param {Position} position @returns {MoveView[]} */
  moves(position) {
    const core = this.#opened(position);
    const { game, pt_position, count } = core.at;
    const size = sizeOf("pt_move");
    core.calls.pt_moves(game, pt_position, core.room(0), 0, count);
    const most = core.read("int32_t", count);
    const first = core.room(most * size);
    this.check(core.calls.pt_moves(game, pt_position, first, most, count));
    return core.list("pt_move", first, core.read("int32_t", count)).map((move, n) => {
      const to = move.count && move.to !== C.PT_NONE ? this.places[move.to] : null;
      const kind = move.count ? to ? "shift" : "remove" : "stock";
      return { text: this.textOf(core, first + n * size), kind, cards: move.cards(move.count), to };
    });
  }
  /** The text of the move at this address, in the position that this core holds.
   * @param {Core} core @param {number} move */
  textOf(core, move) {
    this.check(core.calls.pt_write_move(core.at.game, core.at.pt_position, move, core.at.text));
    return core.readText(core.at.text);
  }
  /** Why these cards may not leave, or go to a place. With no cards, it is about the stock action.
   * @param {Position} position @param {number[]} cards @param {string | null} to */
  refusal(position, cards, to) {
    const core = this.#opened(position);
    const named = cards.slice(0, C.PT_GROUP);
    const move = { count: named.length, cards: named, to: to === null ? C.PT_NONE : this.places.indexOf(to) };
    const { game, pt_position, pt_concerned } = core.at;
    const code = core.calls.pt_check(game, pt_position, core.write("pt_move", move), pt_concerned);
    return this.#refused(position, code || C.PT_ILLEGAL);
  }
  /** @param {Position} position @param {number} code @param {string} [text] */
  #refused(position, code, text) {
    const concerned = this.#core.read("pt_concerned");
    const cards = (
      /** @type {number[]} */
      concerned.cards(concerned.count)
    );
    const seen = this.look(position).cards;
    const names = cards.map((card) => this.faceName(seen[card].face) ?? "");
    return failure(this.codeName(code), { cards, names, text });
  }
  /** @param {Position} position @param {string} text @param {boolean} backwards @returns {Outcome} */
  play(position, text, backwards) {
    const core = this.#opened(position);
    const { game, pt_position, pt_move, pt_concerned } = core.at;
    const code = core.calls.pt_read_move(game, pt_position, core.writeText(text), pt_move, pt_concerned);
    if (code !== C.PT_OK) throw this.#refused(position, code, text);
    this.check(core.calls.pt_play(game, pt_position, pt_move, core.write("pt_events", { backwards })));
    return this.#outcome();
  }
  /** @param {Position} position @param {CoreChange[]} changes @param {boolean} backwards @returns {Outcome} */
  edit(position, changes, backwards) {
    const core = this.#opened(position);
    const first = core.write("pt_change", changes, core.room(changes.length * sizeOf("pt_change")));
    const events = core.write("pt_events", { backwards });
    this.check(core.calls.pt_edit(core.at.game, core.at.pt_position, first, changes.length, events));
    return this.#outcome();
  }
  #outcome() {
    const { count, items } = this.#core.read("pt_events");
    const events = items(count).map((event) => this.#event(event));
    return { position: this.#core.take("pt_position"), events };
  }
  /** @param {Record<string, number>} event @returns {GameEvent} */
  #event({ kind, card, source, target, depth, face }) {
    if (kind === C.PT_STATUS) {
      return {
        kind: "status",
        card: null,
        source: STATUSES[source],
        target: STATUSES[target],
        depth: null,
        face: null
      };
    }
    const places = { source: this.places[source], target: this.places[target] };
    if (kind === C.PT_MOVED) return { kind: "move", card, ...places, depth, face: null };
    return { kind: "flip", card, ...places, depth: null, face: this.faceName(face) };
  }
};

// runtime/saves.js
var [TYPE, FORMAT] = (
  /** @type {const} */
  ["patience-runtime-save", 1]
);
function digest(value) {
  let hash = 2166136261;
  for (const byte of new TextEncoder().encode(JSON.stringify(value))) hash = Math.imul(hash ^ byte, 16777619);
  return (hash >>> 0).toString(16).padStart(8, "0");
}
function positionDigest(cards, view) {
  const piles = view.places.filter((place) => place.cards.length).map((place) => [place.id, place.cards]);
  const down = view.cards.filter((card) => !card.face_up).map((card) => card.index);
  return digest([cards, piles, down, view.status, view.score, view.moves_left, view.redeals_left]);
}
function misfit(why) {
  const advice = "Either the level has been edited or the save is damaged: use the level that it was made from, or start again";
  return new PatienceError(`the save does not fit this level, as ${why}. ${advice}`, "save-does-not-fit");
}
var isText = (value) => typeof value === "string";
var isListOf = (list, holds) => Array.isArray(list) && list.every(holds);
var isStep = (step) => isText(step) || isText(step?.name) && isListOf(step.changes, Array.isArray);
var isUndos = (undos) => undos === null || Number.isInteger(undos) && Number(undos) >= 0;
function checkSave(save) {
  if (save?.type !== TYPE) {
    throw new PatienceError("this is not a save: give `resume` what `session.save()` gave, parsed", "bad-save");
  }
  if (Number.isInteger(save.format) && save.format > FORMAT) {
    throw new PatienceError("the save is from a later release: resume it with that release's runtime", "bad-save");
  }
  const sound = {
    format: save.format === FORMAT,
    cards: isListOf(save.cards, isText),
    moves: isListOf(save.moves, isStep),
    redo: isListOf(save.redo, isStep),
    undos: isUndos(save.undos),
    position: isText(save.position)
  };
  for (const [key, isSound] of Object.entries(sound)) {
    if (!isSound) throw new PatienceError(`the save is damaged, at \`${key}\`: use a copy, or start again`, "bad-save");
  }
}

// runtime/searches.js
var [LITTLE, STEPS_IN_LITTLE, MUCH] = [48e6, 10, 35e7];
var SLICE = 10;
var VERDICTS = { [C.PT_UNKNOWN]: "unknown", [C.PT_WIN]: "win", [C.PT_LOSS]: "loss" };
var LIMITS = { [C.PT_NOT_STOPPED]: null, [C.PT_BY_NODES]: "nodes", [C.PT_BY_MEMORY]: "memory" };
var idle = null;
function atOnce(search) {
  for (; ; ) {
    const { done, value } = search.next();
    if (done) return value;
  }
}
async function inSlices(search, signal) {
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
function canGrow(core, size) {
  try {
    core.room(size);
    return true;
  } catch (error) {
    if (error instanceof RangeError) return false;
    throw error;
  }
}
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
function solving(engine, position, { shortest, node_limit = 0, time_limit = Infinity }) {
  const deadline = performance.now() + time_limit * 1e3;
  return withCore(engine, function* (core) {
    const { game, pt_position, pt_move, pt_answer } = core.at;
    const aim = shortest ? C.PT_SHORTEST_WIN : C.PT_ANY_WIN;
    const question = core.write("pt_question", { aim, most_nodes: Math.floor(Math.min(node_limit, 2 ** 62)) });
    yield* run(
      engine,
      core,
      (memory, size) => core.calls.pt_search(game, core.put(pt_position, position), question, pt_answer, memory, size),
      (memory) => performance.now() < deadline ? core.calls.pt_search_on(memory) : C.PT_OK
    );
    const { verdict, stopped, nodes, line, move_count } = core.read("pt_answer");
    const moves = line(verdict === C.PT_WIN ? move_count : 0).map(({ count, to, cards }) => {
      const text = engine.textOf(core, core.write("pt_move", { count, to, cards: cards(count) }));
      engine.check(core.calls.pt_play(game, pt_position, pt_move, 0));
      return text;
    });
    const limit2 = verdict === C.PT_UNKNOWN ? LIMITS[stopped] ?? "time" : null;
    return { verdict: VERDICTS[verdict], moves, limit: limit2, nodes };
  });
}
function hinting(engine, position) {
  return withCore(engine, function* (core) {
    const { game, pt_position, pt_move } = core.at;
    yield* run(
      engine,
      core,
      (memory, size) => core.calls.pt_hint(game, core.put(pt_position, position), 0n, memory, size),
      (memory) => core.calls.pt_hint_on(memory, pt_move),
      C.PT_HINT_MEMORY
    );
    return engine.textOf(core, pt_move);
  });
}
function findingWinnable(engine, seed) {
  return withCore(engine, function* (core) {
    yield* run(
      engine,
      core,
      (memory, size) => core.calls.pt_find_winnable(core.at.game, seed, memory, size),
      (memory) => core.calls.pt_find_winnable_on(memory, core.at.pt_position)
    );
    return core.take("pt_position");
  });
}

// runtime/edits.js
function recorded(name, action) {
  if (typeof name !== "string" || !name.trim() || typeof action !== "function") {
    throw misuse('an action is a name and a function, as in `intervene("hammer", (edit) => edit.remove(21))`');
  }
  const changes = [];
  let isOpen = true;
  function make(...change) {
    if (!isOpen) throw misuse("an `edit` is good only until its action returns");
    changes.push(change);
  }
  try {
    const result = action({
      move: (card, to) => make("move", card, to),
      remove: (...cards) => cards.forEach((card) => make("move", card, "discard")),
      flip: (card, faceUp = true) => make("flip", card, Boolean(faceUp)),
      shuffle: (place) => make("shuffle", place),
      add_score: (n) => make("add_score", n),
      add_redeals: (n) => make("add_redeals", n),
      add_moves: (n) => make("add_moves", n)
    });
    if (result instanceof Promise) throw misuse("an action cannot be `async`: wait first, then call `intervene`");
  } finally {
    isOpen = false;
  }
  return { name, changes };
}
function coreChange(engine, [method, first, second]) {
  function card(index) {
    if (typeof index === "number" && index >>> 0 === index && index < engine.cardCount) return index;
    throw new PatienceError(`\`${method}\` takes a card's index, not ${JSON.stringify(index)}`, "bad-edit");
  }
  function place(id) {
    if (typeof id === "string" && engine.places.includes(id)) return engine.places.indexOf(id);
    throw new PatienceError(`there is no place ${JSON.stringify(id)}`, "no-such-place");
  }
  function number(n) {
    if (typeof n === "number" && (n | 0) === n) return n;
    throw new PatienceError(`\`${method}\` takes a whole number within its limit, not ${String(n)}`, "bad-edit");
  }
  const none = { card: 0, place: 0, number: 0 };
  switch (method) {
    case "move":
      return { ...none, kind: C.PT_MOVE_CARD, card: card(first), place: place(second) };
    case "flip":
      return { ...none, kind: C.PT_FLIP_CARD, card: card(first), number: Number(Boolean(second)) };
    case "shuffle":
      return { ...none, kind: C.PT_SHUFFLE, place: place(first) };
    case "add_score":
      return { ...none, kind: C.PT_ADD_SCORE, number: number(first) };
    case "add_redeals":
      return { ...none, kind: C.PT_ADD_REDEALS, number: number(first) };
    case "add_moves":
      return { ...none, kind: C.PT_ADD_MOVES, number: number(first) };
    default:
      throw new PatienceError(`\`${method}\` is not a change that an edit makes`, "bad-edit");
  }
}

// runtime/selection.js
var Selection = class _Selection {
  #state;
  /** @param {State} state @param {number[]} cards @param {{ move?: MoveView, refusal?: PatienceError }} result */
  constructor(state, cards = [], { move, refusal } = {}) {
    this.#state = state;
    this.cards = cards;
    this.move = move;
    this.refusal = refusal;
  }
  get partners() {
    const cards = new Set(this.#open().flatMap((move) => move.cards));
    return [...cards].filter((card) => !this.cards.includes(card)).sort((one, other) => one - other);
  }
  get targets() {
    return [...new Set(this.#whole().flatMap((move) => move.to ?? []))].sort();
  }
  get choices() {
    return this.#whole().filter((move) => move.kind === "remove" || this.#shadowed(move));
  }
  /** @param {Target} target @returns {Selection} */
  click(target) {
    if (target === null) return this.#of([]);
    const { view, runtime } = this.#state;
    const { cards } = this;
    const [place, card] = this.#resolved(target);
    const picked = card !== null && cards.includes(card);
    if (card !== null && this.partners.includes(card)) return this.#grown([...cards, card]);
    const onto = this.#whole().filter((move) => move.to === place);
    if (onto.length) return this.#chosen(onto);
    if ((picked || place === "discard") && this.#ready().length) return this.#chosen(this.#ready());
    const showing = card !== null && view.cards[card].face_up;
    if (place === "stock" && (!showing || cards.every((own) => own === card) && card === this.#top(place))) {
      const draw = view.moves.find((move) => move.kind === "stock");
      return draw ? this.#chosen([draw]) : this.#refused([]);
    }
    if (picked) return this.#of(cards.filter((other) => other !== card));
    if (place === "discard" && cards.length && runtime.clicks.onto_discard) return this.#refused(cards);
    if (card === null || place === "discard") {
      const shifts = runtime.scenery.cells.includes(place) || view.moves.some((move) => move.to);
      return cards.length === 1 && shifts ? this.#refused(cards, place) : this.#of([]);
    }
    if (!showing) return this.#of([], { refusal: new PatienceError("that card is face down", "not-showing") });
    return this.#restarted(card);
  }
  /** @param {number[]} cards @param {{ move?: MoveView, refusal?: PatienceError }} [result] */
  #of(cards, result) {
    return new _Selection(this.#state, cards, result);
  }
  /** @param {number | string} target @returns {[place: string, card: number | null]} */
  #resolved(target) {
    const { cards, places } = this.#state.view;
    if (typeof target === "number" && cards[target]) return [cards[target].place, target];
    const place = places.find(({ id }) => id === target);
    if (!place) throw misuse(`there is no card or place ${target}: click a card's index, a place's id, or null`);
    return [place.id, place.id === "stock" ? null : this.#top(place.id)];
  }
  /** @param {string} id */
  #top(id) {
    return this.#state.view.places.find((place) => place.id === id)?.cards.at(-1) ?? null;
  }
  #open() {
    return this.#state.view.moves.filter((move) => this.cards.every((card) => move.cards.includes(card)));
  }
  #whole() {
    return this.#open().filter((move) => move.cards.length === this.cards.length);
  }
  #ready() {
    return this.#whole().filter((move) => move.kind === "remove");
  }
  /** Whether a click on the move's target would mean something else. @param {MoveView} move @returns {boolean} */
  #shadowed(move) {
    const top = this.#top(move.to ?? "stock");
    if (top === null) return move.to !== null && this.#amongLayers(move.to);
    if (!this.partners.includes(top)) return false;
    if (move.to) return true;
    const picked = this.#grown([top]);
    return !!picked.move || ![void 0, move].includes(picked.click(top).move);
  }
  /** Whether an empty place may be out of reach, behind the cards of other layers. @param {string} id */
  #amongLayers(id) {
    const { view, runtime } = this.#state;
    const covers = view.places.find((place) => place.id === id)?.covered_by ?? [];
    const overlapping = view.places.filter((place) => covers.includes(place.id) || place.covered_by.includes(id));
    return runtime.clicks.layered && overlapping.some((place) => place.cards.length);
  }
  /** @param {number[]} cards @returns {Selection} */
  #grown(cards) {
    const grown = this.#of(cards);
    const ready = grown.#ready();
    return ready.length && !grown.partners.length && !grown.targets.length ? grown.#chosen(ready) : grown;
  }
  /** @param {MoveView[]} moves */
  #chosen(moves) {
    return moves.length === 1 ? this.#of([], { move: moves[0] }) : this.#of(this.cards);
  }
  /** @param {number[]} cards @param {string | null} to @param {number[]} selected */
  #refused(cards, to = null, selected = []) {
    return this.#of(selected, { refusal: this.#state.refusal(cards, to) });
  }
  /** The card does not go with the selection, so say why, and select it instead if it can be. @param {number} card */
  #restarted(card) {
    const { view, runtime } = this.#state;
    const alone = runtime.clicks.one_card_moves;
    const hasMove = view.moves.some((move) => move.cards.includes(card));
    if (!hasMove && (alone || !view.cards[card].free)) return this.#refused([card]);
    if (alone) return this.#grown([card]);
    if (!this.cards.length && view.status !== "won" && view.moves_left !== 0) return this.#of([card]);
    const grown = this.#grown([card]);
    if (grown.move) return grown;
    return this.#refused([...this.cards, card], null, this.cards.length ? [card] : []);
  }
};

// runtime/view.js
function rounded(x) {
  return x * 16 % 2 === 1 ? 2 * Math.round(x * 500) / 1e3 : Number(x.toFixed(3));
}
function spotOf({ x, y, fanned, bottom_apart, sideways, step }, depth, count) {
  if (!fanned && !bottom_apart) return { x, y };
  if (!sideways) return { x, y: rounded(y + step * Math.min(1, fanned / Math.max(1, count - 1)) * depth) };
  const squared = Math.max(Number(bottom_apart), count - 1 - fanned);
  return { x: rounded(x + step * (Math.max(0, depth - squared) + (bottom_apart && depth ? 1.5 : 0))), y };
}
var limit = (left) => left === C.PT_NO_LIMIT ? null : left;
function whyLost(movesLeft, moves) {
  if (movesLeft === 0) return "you have used all your moves";
  return moves.length ? "the stock has nothing more to offer" : "no move is left";
}
function cardsOf({ runtime }, seen, piles) {
  const cards = [];
  let z = 0;
  for (const [place, room] of [...runtime.rooms.entries()].sort(([, one], [, other]) => one.z - other.z)) {
    for (const [depth, index] of piles[place].entries()) {
      const { face, free } = seen.cards[index];
      const shown = face === C.PT_NONE ? { face: null, name: null, wild: false } : runtime.faces[face];
      const spot = { ...spotOf(room, depth, piles[place].length), z: z++, angle: room.angle };
      cards[index] = { index, place: room.id, ...spot, face_up: face !== C.PT_NONE, free: !!free, ...shown, marks: [] };
    }
  }
  return cards;
}
function viewOf(level, engine, position) {
  const seen = engine.look(position);
  const moves = engine.moves(position);
  const piles = engine.places.map(() => (
    /** @type {number[]} */
    []
  ));
  for (const [index, { place, depth }] of seen.cards.entries()) piles[place][depth] = index;
  return {
    game: level.id,
    name: level.name,
    bounds: { width: level.table.width, height: level.table.height },
    places: level.places.map(({ id, zone, x, y, angle, covered_by }) => {
      const cards = piles[engine.places.indexOf(id)];
      return { id, zone, x, y, angle, covered_by: [...covered_by], cards: [...cards], marks: [] };
    }),
    cards: cardsOf(engine, seen, piles),
    moves,
    status: STATUSES[seen.status],
    why_lost: seen.status === C.PT_IS_LOST ? whyLost(seen.moves_left, moves) : null,
    score: seen.score,
    counters: {},
    goal: engine.runtime.goals.map((text, n) => ({ text, ...seen.goals[n] })),
    moves_left: limit(seen.moves_left),
    redeals_left: limit(seen.redeals_left),
    labels: { ...level.labels },
    can_undo: false,
    can_redo: false
  };
}

// runtime/session.js
var Session = class _Session {
  #level;
  #engine;
  #position;
  #undos;
  #cards;
  #firstScore;
  /** @type {{ before: Position, step: Step }[]} */
  #done = [];
  /** The next to redo is last. @type {Step[]} */
  #undone = [];
  /** @type {Selection | null} */
  #selection = null;
  /** @type {Set<(events: GameEvent[]) => void>} */
  #listeners = /* @__PURE__ */ new Set();
  /** @param {Level} level @param {Engine} engine @param {Position} position @param {number | null} undos */
  constructor(level, engine, position, undos) {
    this.#level = level;
    this.#engine = engine;
    this.#position = position;
    this.#undos = undos;
    this.#cards = engine.faces(position);
    this.#firstScore = engine.look(position).score;
  }
  /** @param {Level} level @param {Engine} engine @param {Save} save */
  static resumed(level, engine, save) {
    const cards = save.cards.join(" ");
    if (save.fixed && cards !== engine.runtime.deal) throw misfit("the level now has other cards");
    let session;
    try {
      session = new _Session(level, engine, engine.dealCards(cards), save.undos);
      for (const step of save.moves) session.#forwards(structuredClone(step));
      let position = session.#position;
      for (const step of save.redo) position = session.#after(position, step).position;
    } catch (error) {
      if (!(error instanceof PatienceError)) throw error;
      throw misfit(
        session ? `one of its moves is refused (${error.message})` : "its cards are not a deal of this game"
      );
    }
    if (session.save().position !== save.position) throw misfit("its moves now lead to another position");
    session.#undone = structuredClone(save.redo).reverse();
    return session;
  }
  get scenery() {
    return this.#engine.runtime.scenery;
  }
  get history() {
    return this.#done.map(({ step }) => typeof step === "string" ? step : step.name);
  }
  get score() {
    return this.#engine.look(this.#position).score - this.#firstScore;
  }
  get can_undo() {
    return this.#done.length > 0 && this.#undos !== 0;
  }
  get can_redo() {
    return this.#undone.length > 0;
  }
  get undos_left() {
    return this.#undos;
  }
  view() {
    const view = viewOf(this.#level, this.#engine, this.#position);
    return { ...view, score: view.score - this.#firstScore, can_undo: this.can_undo, can_redo: this.can_redo };
  }
  /** @param {string} move */
  play(move) {
    if (typeof move !== "string") throw failure("unreadable", { text: String(move) });
    return this.#anew(move);
  }
  /** @param {string} name @param {(edit: Edit) => unknown} action */
  intervene(name, action) {
    return this.#anew(recorded(name, action));
  }
  undo() {
    const last = this.#done.at(-1);
    if (!last) throw failure("no-undo");
    if (this.#undos === 0) throw failure("no-undos-left");
    const { events } = this.#after(last.before, last.step, true);
    this.#done.pop();
    this.#undone.push(last.step);
    this.#position = last.before;
    if (this.#undos) this.#undos--;
    return this.#changed(events);
  }
  redo() {
    const step = this.#undone.pop();
    if (step === void 0) throw failure("no-redo");
    return this.#changed(this.#forwards(step));
  }
  /** @param {Target} target */
  click(target) {
    const [engine, position] = [this.#engine, this.#position];
    this.#selection ??= new Selection({
      view: this.view(),
      runtime: engine.runtime,
      refusal: (cards2, to) => engine.refusal(position, cards2, to)
    });
    this.#selection = this.#selection.click(target);
    const { cards, partners, targets, choices, move, refusal } = this.#selection;
    return {
      cards: [...cards],
      partners,
      targets,
      choices: choices.map((choice) => choice.text),
      move: move?.text ?? null,
      reason: refusal?.message ?? null,
      code: refusal?.code ?? null,
      concerned: refusal?.cards ?? [],
      events: move ? this.play(move.text) : []
    };
  }
  /** @param {(events: GameEvent[]) => void} listener */
  subscribe(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }
  /** @param {{ signal?: AbortSignal }} options */
  async hint(options = {}) {
    checkOptions("hint", options, ["signal"]);
    if (this.view().status !== "playing") return null;
    return inSlices(hinting(this.#engine, this.#position), options.signal);
  }
  /** @param {SolveOptions} options */
  async solve(options = {}) {
    checkOptions("solve", options, ["shortest", "node_limit", "time_limit", "signal"]);
    const { node_limit = 1, time_limit = 0 } = options;
    if (!(node_limit >= 1 && time_limit >= 0))
      throw misuse("`node_limit` must be 1 or more, and `time_limit` 0 or more");
    return inSlices(solving(this.#engine, this.#position, options), options.signal);
  }
  /** @returns {Save} */
  save() {
    const { fixed, deal } = this.#engine.runtime;
    return structuredClone({
      type: TYPE,
      format: FORMAT,
      game: this.#level.id,
      cards: this.#cards,
      fixed: fixed && this.#cards.join(" ") === deal,
      moves: this.#done.map(({ step }) => step),
      redo: this.#undone.toReversed(),
      undos: this.#undos,
      position: positionDigest(this.#cards, this.view())
    });
  }
  /** @param {Position} position @param {Step} step */
  #after(position, step, backwards = false) {
    if (typeof step === "string") return this.#engine.play(position, step, backwards);
    const changes = step.changes.map((change) => coreChange(this.#engine, change));
    return this.#engine.edit(position, changes, backwards);
  }
  /** @param {Step} step */
  #forwards(step) {
    const { position, events } = this.#after(this.#position, step);
    this.#done.push({ before: this.#position, step });
    this.#position = position;
    return events;
  }
  /** @param {Step} step */
  #anew(step) {
    const events = this.#forwards(step);
    this.#undone = [];
    return this.#changed(events);
  }
  /** @param {GameEvent[]} events */
  #changed(events) {
    this.#selection = null;
    for (const listener of [...this.#listeners]) listener(events);
    return events;
  }
};

// runtime/patience.js
var shared;
async function load(level) {
  checkLevel(level);
  shared ??= compile().then((module) => new Core(module));
  const core = await shared;
  try {
    const game = new Game(level, new Engine(core, fromBase64(level.runtime.rules), level.runtime));
    game.start().click(null);
    return game;
  } catch (error) {
    throw error instanceof PatienceError && error.code === "other-version" ? error : failure("damaged");
  }
}
function checkLevel(level) {
  if (level?.type !== "patience-level") {
    throw new PatienceError("this is not a level: give `load` the JSON of `patience export`, parsed", "not-a-level");
  }
  if (level.runtime === void 0) throw failure("other-version");
  if (level.runtime === null) {
    const why = [level.not_exported].flat().join(" ");
    const advice = "Write the rule with the variant's keys, or run Python in the page with Pyodide.";
    throw new PatienceError(`${level.name} needs Python in play. ${why} ${advice}`, "needs-python");
  }
}
function checkedSeed(seed = Math.floor(Math.random() * 1e9)) {
  const isExact = typeof seed === "number" ? Number.isSafeInteger(seed) : ["bigint", "string"].includes(typeof seed);
  if (isExact && /^\d+$/.test(String(seed)) && BigInt(seed) < 1n << 64n) return BigInt(seed);
  throw misuse(`a seed is a whole number from 0 to 2^64 - 1, as a BigInt or text if it is above 2^53, not ${seed}`);
}
var Game = class {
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
    if (cards !== void 0) {
      if (seed !== void 0 || winnable) throw misuse("`cards` is a whole deal, so give no `seed` or `winnable`");
      return this.#engine.dealCards([cards].flat().join(" "));
    }
    if (winnable) return atOnce(findingWinnable(this.#engine, checkedSeed(seed)));
    return seed === void 0 ? this.#engine.dealCards(this.#engine.runtime.deal) : this.#engine.deal(checkedSeed(seed));
  }
  /** @param {Position} position @param {number | null} undos */
  #session(position, undos = null) {
    if (!isUndos(undos)) throw misuse("`undos` must be a whole number, 0 or more, or null for no limit");
    return new Session(this.#level, this.#engine, position, undos);
  }
};
export {
  PatienceError,
  load
};
