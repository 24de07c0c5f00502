// The workbench's panel on the deal that lies on its table: its grade, a search for another, and saving it as a level.

import { $, counted, download, element, sentence, setAttributes, withCode } from "./dom.js";
import { onTextChange } from "./editor.js";
import { percent } from "./levels.js";
import { fillRate, rateRow, rateSkill } from "./rates.js";
import { ask } from "./server.js";
import { currentScene, deal } from "./table.js";
import { pause } from "./waiting.js";

const SETTLE = 400; // milliseconds without an edit before any work starts
const STEP = 0.25; // of ease, to an easier or a harder deal

let wanted = false; // grading takes seconds, so it starts only when asked for, and then follows the table
let running = new AbortController();
let graded = null; // the grade of the deal on the table, or its promise

const row = $("grade-ease").appendChild(rateRow("own"));
const skill = () => $("skill").valueAsNumber;
const note = (text) => $("grade-note").replaceChildren(...withCode(sentence(text)));
const failed = (error) => error.name === "AbortError" || note(error.message);

function facts(grade) {
  const all = [
    ["Perfect play", { win: "wins", loss: "cannot win", unknown: "is not settled" }[grade.verdict]],
    ["Shortest win", grade.shortest !== null && `${grade.shortest_proved ? "" : "≤ "}${counted(grade.shortest, "move")}`],
    ["How near lost plays came", grade.closeness !== null && percent(grade.closeness)],
    ["Moves that keep the win", grade.forgiveness !== null && percent(grade.forgiveness)],
    ["A fair move limit", grade.move_limit],
    ["Scores for stars", grade.stars?.join(", ")],
  ];
  return all.filter(([, value]) => value).flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, `${value}`)]);
}

function show(grade) {
  $("grade").classList.remove("stale");
  fillRate(row, grade && "Casual wins", grade && { ...grade, rate: grade.ease, deals: grade.plays, wins: Math.round(grade.ease * grade.plays) }, "play");
  $("grade-facts").replaceChildren(...(grade ? facts(grade) : []));
  note(grade?.plays ? `${counted(grade.plays, "play")} of this deal, with a 95% interval` : "");
}

function stop() {
  running.abort();
  graded = null;
  $("grade").classList.add("stale");
  note("");
}

/** The table has another deal, or other rules. */
export function regrade(wait = SETTLE) {
  stop();
  const { signal } = (running = new AbortController());
  if (!wanted || !currentScene()) return;
  note("Playing this deal…");
  const settled = pause(wait);
  graded = settled.then(() => ask(`/api/games/${currentScene().id}/grade`, { skill: skill() }, signal));
  graded.then(show, (error) => {
    if (!signal.aborted) graded = null;
    failed(error);
  });
}

function want(on) {
  wanted = on;
  setAttributes($("grade-deal"), { "aria-pressed": on });
  regrade(0);
  if (!on) show(null);
}

/** The grade on screen, which is asked for if there is none. */
function gradeNow() {
  if (!graded) want(true);
  return graded;
}

async function seek(direction) {
  if ($("keep-cards").ariaPressed === "true") return note("the file's `deal` names every card: switch Keep cards off first");
  const grade = await gradeNow();
  if (!grade) return;
  if (direction > 0 && grade.ease === 1) return note("none is easier: the casual player wins this one every time");
  if (direction < 0 && grade.ease === 0) return note("none is harder: the casual player never wins this one");
  note(`Looking for ${direction > 0 ? "an easier" : "a harder"} deal…`);
  await deal({ than: grade.ease, step: direction * STEP, skill: skill() });
}

async function save(signal) {
  const grade = await gradeNow();
  const { id, view } = currentScene();
  const { yaml } = await ask(`/page/games/${id}/level`, grade, signal);
  const name = `${view.game.replace(/-level$/, "")}-level.yaml`;
  download(name, new Blob([yaml], { type: "application/yaml" }));
  note(grade.verdict === "loss" ? "saved, but this deal cannot be won" : `saved: try \`patience play ${name}\``);
}

/** `errors` gives those of the text. With any, the table is not the text's. */
export function openGrade(signal, errors) {
  const unlessFaulty = (work) => async () => ((await errors()).length ? note("the text has an error: mend that first") : work());
  const showSkill = () => ($("skill-value").value = skill().toFixed(1));
  const press = (id, work) => ($(id).onclick = () => currentScene() && work()?.catch(failed));
  press("grade-deal", () => want(!wanted));
  press("easier-deal", unlessFaulty(() => seek(1)));
  press("harder-deal", unlessFaulty(() => seek(-1)));
  press("save-level", unlessFaulty(() => save(signal)));
  $("skill").oninput = showSkill;
  $("skill").onchange = () => {
    rateSkill(skill());
    want(true);
  };
  onTextChange(stop, signal);
  signal.addEventListener("abort", stop);
  showSkill();
  want(false);
}
