// Asking the solver about the game on the table.

import { counted } from "./dom.js";
import { say } from "./report.js";
import { ask } from "./server.js";
import { pause } from "./waiting.js";

const SHOW_ME_PAUSE = 480;

function sayVerdict({ verdict, cause }) {
  const words = {
    win: "yes, this game can still be won",
    loss: `no, this game cannot be won from here${cause ? `: ${cause}` : ""}`,
    unknown: "the solver could not tell in the time that it has",
  };
  say(`Seeing all cards: ${words[verdict]}`);
}

export async function canWin({ scene }, signal) {
  sayVerdict(await ask(`/page/games/${scene.id}/verdict`, {}, signal));
}

export async function showMe(session, signal) {
  const solution = await ask(`/api/games/${session.scene.id}/solve`, {}, signal);
  if (solution.verdict !== "win") return sayVerdict(solution);
  for (const [played, move] of solution.moves.entries()) {
    say(`Seeing all cards: ${counted(solution.moves.length - played, "move")} to the win`);
    await pause(SHOW_ME_PAUSE);
    if (signal.aborted || (await session.send("move", move)).stale || signal.aborted) return;
  }
}
