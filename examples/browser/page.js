// Starts Python, and gives the table a session that calls table.py. Try ?game=golf&seed=3.

import "./table.js";

const $ = (selector) => document.querySelector(selector);
const folder = (name) => new URL($(`meta[name=${name}]`).content, location.href);

async function fetched(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`cannot load ${address} (${response.status})`);
  return response;
}

async function startPython() {
  const { loadPyodide } = await import(new URL("pyodide.mjs", folder("pyodide")));
  const wheel = (name) => fetched(new URL(name, folder("wheels")));
  const names = await (await wheel("index.json")).json();
  const [python, ...wheels] = await Promise.all([
    loadPyodide(),
    ...names.map(async (name) => (await wheel(name)).arrayBuffer()),
  ]);
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const bytes of wheels) python.unpackArchive(bytes, "zip", { extractDir });
  python.runPython(await (await fetched("table.py")).text());
  return python;
}

function sessionOf(python) {
  // Python takes undefined as None.
  const call = (name, ...given) => JSON.parse(python[name](...given));
  return {
    scenery: call("scenery"),
    get history() {
      return call("history");
    },
    view: () => call("view"),
    click: (target) => call("click", target ?? undefined),
    play: (move) => call("play", move),
    undo: () => call("undo"),
    redo: () => call("redo"),
    hint: () => call("hint"),
    solve: () => call("solve"),
  };
}

const table = $("patience-table");
$("#solve").onclick = () => {
  const { verdict, moves } = table.session.solve();
  const yes = moves.length ? `Yes, starting with ${moves[0]}.` : "It is won.";
  table.say({ win: yes, loss: "No.", unknown: "The solver could not tell in time." }[verdict]);
};

try {
  table.say("Loading Python…", "busy");
  const asked = new URLSearchParams(location.search);
  const Table = (await startPython()).globals.get("Table");
  table.session = sessionOf(Table(asked.get("game") ?? "pyramid", asked.get("seed") ?? ""));
  $("h1").textContent = table.session.view().name;
} catch (error) {
  table.say(`The game could not start: ${error.message.trim().split("\n").at(-1)}`, "refused");
  throw error;
}
