// The editor's styles, in the page's colours. The page's style sheets do not reach into its shadow root.

import { EditorView, HighlightStyle, syntaxHighlighting, tags } from "./vendor/codemirror.js";

const wavy = (colour) => ({
  background: `var(--${colour}-wash)`,
  textDecoration: `underline wavy var(--${colour})`,
  textDecorationSkipInk: "none",
  textUnderlineOffset: "3px",
});

const theme = EditorView.theme({
  "&": { height: "100%", maxHeight: "inherit" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", fontVariantLigatures: "none", lineHeight: "1.6" },
  ".cm-content": { padding: "10px 0", caretColor: "var(--ink)" },
  ".cm-gutters": { border: "0", background: "var(--panel)", color: "var(--quiet)" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "30px", paddingRight: "0" },
  ".cm-gutter-lint": { width: "12px" },
  ".cm-gutter-lint .cm-gutterElement": { padding: ".45em 0 0 3px" },
  // CodeMirror's own markers are inline images, which the server's policy forbids.
  ".cm-lint-marker": { width: "8px", height: "8px", borderRadius: "50%" },
  ".cm-lint-marker-error": { content: "normal", background: "var(--bad)" },
  ".cm-lint-marker-warning": { content: "normal", background: "var(--warn)" },
  ".cm-lintRange-error": wavy("bad"),
  ".cm-lintRange-warning": wavy("warn"),
  ".cm-tooltip, .cm-panels": { border: "1px solid var(--line)", background: "var(--panel)", color: "var(--ink)" },
  ".cm-tooltip": { borderRadius: "6px", boxShadow: "0 4px 14px #0003" },
  ".cm-tooltip-hover": { maxWidth: "min(420px, 90vw)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "var(--mono)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "2px 10px", lineHeight: "1.5" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--accent)", color: "var(--on-accent)" },
  ".cm-tooltip.cm-completionInfo": { padding: "0", whiteSpace: "normal" },
  ".cm-panels": { borderWidth: "1px 0 0", fontFamily: "var(--sans)" },
  ".cm-panel.cm-search": { display: "flex", flexWrap: "wrap", alignItems: "center", gap: "6px", padding: "8px 32px 8px 14px" },
  ".cm-panel.cm-search br": { display: "none" },
  ".cm-panel.cm-search :is(.cm-textfield, .cm-button, label)": { margin: "0", color: "var(--ink)", font: "inherit" },
  ".cm-panel.cm-search :is(.cm-textfield, .cm-button)": { padding: "4px 8px", border: "1px solid var(--line)", borderRadius: "6px", background: "var(--panel)" },
  ".cm-panel.cm-search .cm-textfield": { flex: "1 1 40%", minWidth: "0", background: "var(--sunk)", fontFamily: "var(--mono)" },
  ".cm-panel.cm-search .cm-button": { cursor: "pointer", textTransform: "capitalize" },
  ".cm-panel.cm-search label": { display: "flex", alignItems: "center", accentColor: "var(--accent)" },
  ".cm-panel.cm-search [name=close]": { top: "8px", right: "10px", color: "var(--quiet)", fontSize: "20px", cursor: "pointer" },
  ".cm-panel.cm-search :focus-visible": { outline: "2px solid var(--accent)" },
  ".cm-searchMatch": { background: "var(--warn-wash)", outline: "1px solid var(--warn)" },
  ".help": { padding: "6px 10px" },
  ".help div + div": { marginTop: "4px", color: "var(--quiet)" },
  code: { fontFamily: "var(--mono)", color: "var(--key)" },
});

const colours = HighlightStyle.define([
  { tag: tags.definition(tags.propertyName), color: "var(--key)" },
  { tag: [tags.string, tags.labelName], color: "var(--literal)" },
  { tag: tags.comment, color: "var(--quiet)" },
]);

export const look = [theme, syntaxHighlighting(colours)];
