// The WebAssembly core and its memory. Offsets and constants come from patience.h, by way of header.json.

import header from "../../patience/runtime/built/header.json";

/** @typedef {keyof typeof header.structs} StructName */
/** @typedef {{ size: number, fields: Record<string, { offset: number, type: string, length: number }> }} Struct */

export const C = header.constants;
/** @type {Record<string, Struct>} */
const STRUCTS = header.structs;
// `patience runtime` and `patience export` put core.wasm here, gzipped and in base64.
const MODULE = "@core.wasm@";
const PAGE = 65536;
const TEXT_ROOM = 32768; // more than any deal or move

/** @type {Record<string, [size: number, read: (data: DataView, at: number) => number]>} */
const NUMBERS = {
  uint8_t: [1, (data, at) => data.getUint8(at)],
  int8_t: [1, (data, at) => data.getInt8(at)],
  uint16_t: [2, (data, at) => data.getUint16(at, true)],
  int16_t: [2, (data, at) => data.getInt16(at, true)],
  uint32_t: [4, (data, at) => data.getUint32(at, true)],
  int32_t: [4, (data, at) => data.getInt32(at, true)],
  uint64_t: [8, (data, at) => Number(data.getBigUint64(at, true))],
  int64_t: [8, (data, at) => Number(data.getBigInt64(at, true))],
};

/** @param {string} type */
export const sizeOf = (type) => STRUCTS[type]?.size ?? NUMBERS[type][0];

/** @param {string} text */
export function fromBase64(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

/** @param {number} address */
const aligned = (address) => Math.ceil(address / 64) * 64;

export async function compile() {
  // Not a Blob, which a browser would send to another of its processes and back.
  const unzipped = new Response(fromBase64(MODULE)).body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unzipped).arrayBuffer());
}

/** One instance. Its memory holds one of each struct, then the game that is open, then what `room` hands out. */
export class Core {
  /** The address of each struct. */
  at = /** @type {Record<StructName | "text" | "count" | "game", number>} */ ({});
  /** @type {Uint8Array | null} */
  #rules = null;
  #free = 0;
  #memory;
  #data;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    /** The functions of patience.h. @type {Record<string, any>} */
    this.calls = new WebAssembly.Instance(module).exports;
    this.module = module;
    this.#memory = /** @type {WebAssembly.Memory} */ (this.calls.memory);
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
    if (type in NUMBERS) return NUMBERS[type][1](this.#data, address);
    /** @type {Record<string, unknown>} */
    const struct = {};
    const { fields } = STRUCTS[type];
    for (const name in fields) {
      const field = fields[name];
      const start = address + field.offset;
      if (field.length) struct[name] = (/** @type {number} */ count) => this.list(field.type, start, count);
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
      const size = sizeOf(type);
      if (size === 8) this.#data.setBigInt64(address, BigInt(value), true);
      else for (let byte = 0; byte < size; byte++) this.#data.setUint8(address + byte, value >> (8 * byte));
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
}
