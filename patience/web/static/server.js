// Talking to the server.

import { pause } from "./waiting.js";

const RETRY = 1000;

/** Fires "back" when the server answers again after failing to. */
export const connection = new EventTarget();
let listening = false;

async function awaitReturn() {
  if (listening) return;
  listening = true;
  do await pause(RETRY);
  while (!(await fetch("/static/icon.svg", { cache: "no-store" }).catch(() => null)));
  listening = false;
  connection.dispatchEvent(new Event("back"));
}

/** A GET, or a POST if there is a body. A failure throws an error with the server's own words. */
export async function request(path, body, signal) {
  const post = body && { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  const response = await fetch(path, { ...post, signal }).catch((error) => {
    if (error.name === "AbortError") throw error;
    awaitReturn();
    throw Object.assign(new Error("the server does not answer: start `patience serve` again, and play on"), { away: true });
  });
  if (response.ok) return response;
  const failure = await response.json().catch(() => ({ error: "the server failed: see its terminal" }));
  throw Object.assign(new Error(failure.error), { status: response.status, problems: failure.problems, code: failure.code, cards: failure.cards });
}

export const ask = async (path, body, signal) => (await request(path, body, signal)).json();

/** The values of an answer that is a line of JSON at a time. */
export async function* askLines(path, body, signal) {
  const reader = (await request(path, body, signal)).body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk; !(chunk = await reader.read()).done; ) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    for (const line of lines) yield JSON.parse(line);
  }
}
