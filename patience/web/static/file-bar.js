// The bar above the editor: how the file stands, and saving, downloading, sharing or restoring it.

import { address } from "./address.js";
import { share } from "./bench/share.js";
import { showHistory, warnOfErrors } from "./bench-dialogs.js";
import { $, complain, download, withCode } from "./dom.js";
import { replaceText, text } from "./editor.js";
import { ask } from "./server.js";
import { inTurn } from "./session.js";
import { currentScene } from "./table.js";

export function showFile({ id, signal, disk, edited, game, lost, news, trouble, drafts }) {
  if (signal.aborted) return;
  const notes = [
    news || (disk.followed && (edited ? "Not saved yet." : "As it is on disk.")),
    trouble,
    disk.plugin_fault && `The plugin runs as it last worked. ${disk.plugin_fault}.`,
    disk.settings.length && `Served with --set ${disk.settings.join(", ")}, which overrules the text.`,
    !drafts.safe && "This browser cannot keep your edits: save or download the file, or delete some of its history.",
  ].filter(Boolean);
  $("file-name").textContent = disk.name;
  $("file-note-text").replaceChildren(...withCode(notes.join(" ")));
  $("bring-back").hidden = !lost;
  $("file-note").hidden = !notes.length && !lost;
  $("revert").disabled = !edited;
  $("save").hidden = !disk.followed;
  $("download-file").classList.toggle("primary", !disk.followed);
  $("to-play").href = edited && game ? address("play", id, game, "draft") : address("play", id);
}

/** The text, with a level's grade brought up to date. The edits must get out even if the server has gone. */
async function regraded(origin, yaml) {
  return (await ask("/page/draft/download", { origin, yaml }).catch(() => ({ yaml }))).yaml;
}

async function downloadFile(file, errors) {
  const give = (yaml) => {
    const name = file.disk.followed || !currentScene() ? file.disk.name : `${currentScene().view.game}.yaml`;
    download(name, new Blob([yaml], { type: "application/yaml" }));
  };
  if (errors.length) return warnOfErrors(errors, "Download", () => give(text()));
  give(await regraded(file.id, text()));
}

async function saveFile(file, errors) {
  if (!file.disk.followed) return downloadFile(file, errors);
  if (errors.length && !file.inConflict) return warnOfErrors(errors, "Save", () => file.save().catch(complain));
  if (!(await file.save())) return;
  // Grading may take seconds, which the edits should not wait for.
  const saved = file.disk.yaml;
  const graded = await regraded(file.id, saved);
  if (graded === saved || text() !== saved || file.signal.aborted) return;
  replaceText(graded);
  await file.save();
}

/** `errors` gives those of the text, once its last edit has been checked. */
export function openFileBar(file, errors) {
  const { signal } = file;
  const save = async () => saveFile(file, await errors()).catch(complain);
  const saveByKey = (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.key.toLowerCase() !== "s") return;
    event.preventDefault();
    if (!event.repeat && !document.querySelector("dialog[open]")) save();
  };
  addEventListener("beforeunload", (event) => file.drafts.safe || event.preventDefault(), { signal });
  addEventListener("keydown", saveByKey, { capture: true, signal });
  $("save").onclick = save;
  $("download-file").onclick = async () => downloadFile(file, await errors());
  $("share").onclick = () => inTurn(() => {}).then(() => share("share", "/page/draft/share", { origin: file.id, yaml: text() }, signal));
  $("revert").onclick = () => file.revert();
  $("bring-back").onclick = () => file.bringBack();
  $("history").onclick = async () => showHistory(await file.versions(), file.drafts, text(), (yaml) => file.replace(yaml));
}
