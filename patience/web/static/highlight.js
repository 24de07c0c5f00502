// Colours one line of YAML. It only guesses at the syntax: the server does the reading.

import { element } from "./dom.js";

const TOKENS = /(?<quoted>"[^"]*"|(?<!\w)'[^']*')|(?<comment>(?<!\S)#.*)|(?<key>(?<![\w-])\w[\w-]*(?=:(?:\s|$)))|(?<literal>(?<![\w-])(?:\d+|true|false|null)(?![\w-]))/g;
const LONGEST = 2000;

/** `column`, counted from 1, is where a fault starts. */
export function highlighted(text, column) {
  if (text.length > LONGEST) return [text];
  const kinds = Array(text.length).fill("");
  for (const token of text.matchAll(TOKENS)) {
    const kind = Object.keys(token.groups).find((name) => token.groups[name]);
    kinds.fill(kind, token.index, token.index + token[0].length);
  }
  if (column) {
    const start = [...text].slice(0, column - 1).join("").length;
    const word = text.slice(start).match(/^.?[^\s:,\]}]*/)[0];
    kinds.fill("fault", start, start + word.length);
  }
  const parts = [];
  for (let start = 0, end = 1; end <= text.length; end++) {
    if (kinds[end] === kinds[start]) continue;
    parts.push(element("span", { class: kinds[start] || null }, text.slice(start, end)));
    start = end;
  }
  return parts;
}
