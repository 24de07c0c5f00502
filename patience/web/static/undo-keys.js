// Outside the editor, Ctrl+Z takes back whichever came last: an edit to the text, or a move on the table.

import { $ } from "./dom.js";
import { onTextChange, redoEdit, undoEdit } from "./editor.js";
import { inTurn } from "./session.js";

const FIELDS = "#editor, dialog, textarea, input:not([type=range], [type=checkbox], [type=radio])";

export function shareUndoKeys(signal) {
  let editing = false;
  const used = ({ target }) => {
    if (target.closest("#bench, #table")) editing = $("bench").contains(target);
  };
  const pressed = (event) => {
    const key = event.key.toLowerCase();
    if (event.target.closest(FIELDS) || event.altKey) return;
    if (!(event.ctrlKey || event.metaKey)) {
      if (key.length === 1) editing = false; // one of the table's shortcuts
    } else if (editing && (key === "z" || key === "y")) {
      event.preventDefault();
      event.stopPropagation();
      // A quick control's edit may still be on its way from the server.
      inTurn(key === "z" && !event.shiftKey ? undoEdit : redoEdit);
    }
  };
  onTextChange(() => (editing = true), signal);
  addEventListener("click", used, { capture: true, signal });
  addEventListener("keydown", pressed, { capture: true, signal });
}
