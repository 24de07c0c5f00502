// The YAML editor. The rest of the page reads and changes the text only through here.

import { changeBetween } from "./difference.js";
import { $ } from "./dom.js";
import { help } from "./editor-help.js";
import { look } from "./editor-look.js";
import * as cm from "./vendor/codemirror.js";

const listeners = new EventTarget();

/** Enter indents only after a key with no value yet, since any other guess at YAML's rules would spoil a picture. */
function newLine(view) {
  const { from } = view.state.selection.main;
  const line = view.state.sliceDoc(view.state.doc.lineAt(from).from, from);
  const opened = line.match(/^([ -]*)[^#\s][^#]*:( +[|>][-+]?)?( +#.*| *)$/);
  const indent = opened ? " ".repeat(opened[1].length + 2) : line.match(/^ */)[0];
  view.dispatch(view.state.replaceSelection(`\n${indent}`), { scrollIntoView: true, userEvent: "input" });
  return true;
}

const extensions = [
  cm.lineNumbers(),
  cm.lintGutter(),
  cm.history({ minDepth: 500 }),
  cm.yaml(),
  cm.bracketMatching(),
  cm.keymap.of([
    { key: "Enter", run: newLine },
    { key: "Tab", run: cm.acceptCompletion },
    cm.indentWithTab,
    { key: "Mod-Shift-z", run: cm.redo },
    ...cm.defaultKeymap,
    ...cm.historyKeymap,
    ...cm.searchKeymap,
  ]),
  cm.EditorView.contentAttributes.of({ id: "yaml", "aria-label": "Variant YAML" }),
  cm.EditorView.updateListener.of(({ docChanged }) => docChanged && listeners.dispatchEvent(new Event("change"))),
  help,
  look,
];

// Only in a shadow root does CodeMirror do without the inline styles that the server's policy forbids.
const root = $("editor").attachShadow({ mode: "open" });
const view = new cm.EditorView({ root, parent: root, extensions });

export const text = () => view.state.doc.toString();

/** Starts afresh, with nothing to undo. Listeners are not told. */
export function openEditor(first) {
  view.setState(cm.EditorState.create({ doc: first, extensions }));
}

/** `listener` runs after every change, however it was made, until `signal` aborts. */
export function onTextChange(listener, signal) {
  listeners.addEventListener("change", () => listener(), { signal });
}

/** One edit, which one undo takes back. Only what differs is replaced, so the caret and the scroll stay. */
export function replaceText(next) {
  if (next !== text()) view.dispatch({ changes: changeBetween(text(), next), annotations: cm.isolateHistory.of("full") });
}

export const undoEdit = () => cm.undo(view);
export const redoEdit = () => cm.redo(view);

/** The word that starts at a line and column. The server counts both from 1, and in whole characters. */
function wordAt({ line, column }) {
  const row = view.state.doc.line(Math.min(line, view.state.doc.lines));
  const characters = [...row.text];
  const start = Math.max(0, Math.min(column, characters.length) - 1);
  const rest = characters.slice(start).join("");
  const from = row.from + characters.slice(0, start).join("").length;
  return { from, to: from + rest.match(/^.?(?:[^\s:,.\]}]|\.(?=\d|ya?ml))*/u)[0].length };
}

export function goTo(place) {
  view.dispatch({ selection: { anchor: wordAt(place).from }, scrollIntoView: true });
  view.focus();
}

/** Each mark has a line, a column, a `severity` and a `renderMessage`. */
export function underline(marks) {
  view.dispatch(cm.setDiagnostics(view.state, marks.map((mark) => ({ ...mark, ...wordAt(mark) }))));
}
