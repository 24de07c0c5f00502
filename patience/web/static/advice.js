// Asking the solver about the game on the table.

import { markHint } from "./board.js";
import { counted } from "./dom.js";
import { say } from "./report.js";
import { ask } from "./server.js";

const SHOW_ME_PAUSE = 480;

export async function hint(scene, signal) {
  const { move } = await ask(`/api/games/${scene.id}/hint`, {}, signal);
  if (!move) return say("There is no move to suggest.");
  markHint(move, scene.view);
  const names = move.cards.map((index) => `the ${scene.view.cards[index].name}`).join(" and ");
  const advice = { stock: "use the stock", remove: `${scene.discard_in_play ? "play" : "remove"} ${names}`, shift: `move ${names} to the marked place` };
  say(`Hint: ${advice[move.kind] ?? move.text}`);
}

function sayVerdict({ verdict, cause }) {
  const words = {
    win: "yes, this game can still be won",
    loss: `no, this game cannot be won from here${cause ? `: ${cause}` : ""}`,
    unknown: "the solver could not tell in the time that it has",
  };
  say(`Seeing all cards: ${words[verdict]}`);
}

export async function canWin(scene, signal) {
  sayVerdict(await ask(`/page/games/${scene.id}/verdict`, {}, signal));
}

/** `play` takes a move's text, and tells whether it was played. */
export async function showMe(scene, signal, play) {
  const solution = await ask(`/api/games/${scene.id}/solve`, {}, signal);
  if (solution.verdict !== "win") return sayVerdict(solution);
  for (const [played, move] of solution.moves.entries()) {
    say(`Seeing all cards: ${counted(solution.moves.length - played, "move")} to the win`);
    await new Promise((resume) => setTimeout(resume, SHOW_ME_PAUSE));
    if (signal.aborted || !(await play(move)) || signal.aborted) return;
  }
}
