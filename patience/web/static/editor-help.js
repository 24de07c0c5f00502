// Completion and hover help, from the format's schema.

import { element, withCode } from "./dom.js";
import { about, keysAt, valuesAt } from "./schema.js";
import { ask } from "./server.js";
import { autocompletion, hoverTooltip, syntaxTree, yamlLanguage } from "./vendor/codemirror.js";

let format = null;

/** The schema, the games' ids and the plugins' names. Null while the server is away, which the workbench reports. */
async function knownFormat() {
  format ??= await ask("/page/format").catch(() => null);
  return format;
}

const wording = (source, node) => (node ? source.slice(node.from, node.to).replace(/^["']|["']$/g, "") : undefined);
const keyOf = (source, pair) => wording(source, pair.getChild("Key"));
const pairsBeside = (pair) => pair.parent.getChildren("Pair");

/** The pairs that hold a node, outermost first. */
const pairsRound = (node) => (node ? [...pairsRound(node.parent), ...(node.name === "Pair" ? [node] : [])] : []);

function trailOf(source, pairs) {
  return pairs.map((pair) => {
    const shape = pairsBeside(pair).find((other) => keyOf(source, other) === "shape");
    return { key: keyOf(source, pair), shape: wording(source, shape?.getChild("Literal")) };
  });
}

function helpFor(schema, trail, value) {
  const found = about(schema, trail, value);
  if (!found) return null;
  const usual = [found.usual ?? ""].flat().join(", ");
  const lines = [found.description, ...(usual && !(found.usual.constructor === Object) ? [`Default: \`${usual}\``] : [])];
  return element("div", { class: "help" }, ...lines.map((line) => element("div", {}, ...withCode(line))));
}

/** What would close the brackets that a line leaves open. */
function closers(line) {
  const open = [];
  for (const bracket of line.match(/[[\]{}]/g) ?? []) {
    if ("[{".includes(bracket)) open.unshift(bracket === "[" ? "]" : "}");
    else open.shift();
  }
  return open.join("");
}

/** A half-typed word is no YAML yet, so the text is read with a whole key or value in its place. */
function readWith(state, from, to, standIn) {
  const line = state.doc.lineAt(from);
  const source = state.sliceDoc(0, from) + standIn + (to === line.to ? closers(line.text) : "") + state.sliceDoc(to);
  const node = yamlLanguage.parser.parse(source).resolveInner(from, 1);
  const pairs = node.name === "Literal" ? pairsRound(node) : [];
  return { source, pairs, trail: trailOf(source, pairs), isKey: node.parent?.name === "Key" };
}

function keyOptions(schema, { source, pairs, trail, isKey }, hasColon) {
  if (!isKey || !pairs.length) return [];
  const [above, { shape }] = [trail.slice(0, -1), trail.at(-1)];
  const written = pairsBeside(pairs.at(-1)).map((pair) => keyOf(source, pair));
  return keysAt(schema, above, shape)
    .filter((key) => !written.includes(key))
    .map((key) => ({ label: key, apply: hasColon ? key : `${key}: `, info: () => helpFor(schema, [...above, { key, shape }]) }));
}

/** `plugins` takes names as keys, as a list or as one word. */
function pluginOptions({ plugins }, { trail, isKey }, hasColon) {
  if (trail[0]?.key !== "plugins" || trail.length !== (isKey ? 2 : 1)) return [];
  return plugins.map((name) => ({ label: name, apply: isKey && !hasColon ? `${name}: ` : name }));
}

function valueOptions({ schema, games }, { trail, isKey }) {
  if (isKey || !trail.length) return [];
  if (trail.length === 1 && trail[0].key === "extends") return games.map(({ id, description }) => ({ label: id, info: description }));
  return valuesAt(schema, trail).map((value) => ({ label: value, info: () => helpFor(schema, trail, value) }));
}

async function complete(context) {
  const { state, pos, explicit } = context;
  const { from, text: typed } = context.matchBefore(/(?:\w[\w-]*)?/);
  // A number needs no completing, and a long file takes a while to read.
  const known = (/\D/.test(typed) || explicit) && (await knownFormat());
  if (!known) return null;
  const line = state.doc.lineAt(pos);
  const [rest, colon] = state.sliceDoc(pos, line.to).match(/^[\w-]*(?=(:)?)/);
  const before = state.sliceDoc(line.from, from);
  const read = (standIn) => readWith(state, from, pos + rest.length, standIn);
  const startsLine = /^[ -]*$/.test(before);
  const asTyped = read("_");
  const asKey = startsLine && !colon ? read("_: ") : asTyped;
  const options = [
    ...keyOptions(known.schema, asKey, colon),
    ...pluginOptions(known, before.includes("-") ? asTyped : asKey, colon),
    ...(before.trim() ? valueOptions(known, asTyped) : []),
  ];
  // With nothing left to offer, Enter must start a new line.
  if (!explicit && options.some(({ label, apply = label }) => apply === typed)) return null;
  return { from, to: pos + rest.length, options };
}

async function hover({ state }, pos, side) {
  const node = syntaxTree(state).resolveInner(pos, side);
  const known = node.name.endsWith("Literal") && node.name !== "BlockLiteral" && (await knownFormat());
  const source = state.doc.toString();
  const trail = known ? trailOf(source, pairsRound(node)) : [];
  const dom = trail.length && helpFor(known.schema, trail, node.parent.name === "Key" ? trail.at(-1).shape : wording(source, node));
  return dom ? { pos: node.from, end: node.to, above: true, create: () => ({ dom }) } : null;
}

export const help = [
  autocompletion({ override: [complete], icons: false }),
  hoverTooltip(hover, { hideOnChange: true }),
];
