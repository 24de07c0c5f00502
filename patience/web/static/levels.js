// Level design at the table: what is said of a deal that was sought for its ease, and where a game went wrong.

import { $, button, complain } from "./dom.js";
import { say } from "./report.js";
import { ask } from "./server.js";

export const EASES = { easy: 0.85, medium: 0.5, hard: 0.15 };
const NEAR = 0.15;

export const percent = (share) => `${Math.round(share * 100)}%`;

export function sayEase(asked, found) {
  const lead = Math.abs(asked - found) > NEAR ? "the nearest deal found. It" : "this deal";
  say(`${lead} can be won, and a casual player wins about ${percent(found)} of its tries`);
}

function unsettled({ winnable_until: won, lost_from: lost }) {
  const known = [won !== null && `it could be won ${won ? `after move ${won}` : "at first"}`, lost !== null && `it was lost by move ${lost}`];
  return ["the solver could not tell in the time that it has", ...known.filter(Boolean)].join("; ");
}

export async function review(session, signal) {
  const found = await ask(`/page/games/${session.scene.id}/review`, {}, signal);
  const words = {
    won: "nowhere: you won",
    winnable: "nowhere yet: this game can still be won",
    "never-winnable": "nowhere: this deal could not be won from the start",
    "thrown-away": `move ${found.lost_from} (${found.played_label}) threw the win away. The way to win was to ${found.better_label}`,
    unknown: unsettled(found),
  };
  await say(`Seeing all cards: ${words[found.verdict]}`);
  const goBack = async () => {
    if ((await session.send("restart", found.losing_move)).stale) return;
    $("game").showMove(found.better);
    say(`From here the game can be won: ${found.better_label}`);
  };
  if (found.losing_move !== null) {
    $("offer").replaceChildren(button(`Go back to before move ${found.lost_from}`, {}, () => goBack().catch(complain)));
  }
  $("offer").scrollIntoView({ block: "nearest" });
}
