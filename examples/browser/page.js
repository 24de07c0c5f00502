// Starts Python, draws what table.py answers and passes clicks to it. Try ?game=golf&seed=3.

const SUITS = { c: "♣", d: "♦", h: "♥", s: "♠" };
const ENDINGS = { won: "You won!", lost: "The game is lost." };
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

function piece({ x, y, angle }, bounds) {
  const element = document.createElement("div");
  element.style.cssText = `left: ${100 * x / bounds.width}%; top: ${100 * y / bounds.height}%; rotate: ${angle}deg`;
  return element;
}

function cardPiece(card, scene) {
  const element = piece(card, scene.bounds);
  const [rank, suit] = card.face ?? "";
  const looks = { card: true, back: !rank, free: card.free, red: "dhr".includes(suit) };
  looks.selected = scene.selected.includes(card.index);
  element.className = Object.keys(looks).filter((look) => looks[look]).join(" ");
  element.title = card.name ?? "";
  if (rank) element.textContent = rank === "X" ? "★" : rank.replace("T", "10") + SUITS[suit];
  return element;
}

function draw(table, json) {
  const scene = JSON.parse(json);
  const { width, height } = scene.bounds;
  $("h1").textContent = `${scene.name}: ${scene.score} points`;
  $("#note").textContent = ENDINGS[scene.status] ?? scene.note;
  $("#table").style.cssText = `aspect-ratio: ${5 * width} / ${7 * height}; --width: ${100 / width}cqw`;
  $("#table").replaceChildren(
    ...scene.places.filter((place) => place.zone !== "tableau").map((place) => piece(place, scene.bounds)),
    ...scene.cards.sort((a, b) => a.z - b.z).map((card) => cardPiece(card, scene)),
  );
  $("#table").onclick = ({ clientX, clientY }) => {
    const box = $("#table").getBoundingClientRect();
    draw(table, table.click((clientX - box.x) / box.width * width, (clientY - box.y) / box.height * height));
  };
  $("#choices").replaceChildren(...scene.choices.map((move) => Object.assign(document.createElement("button"), {
    textContent: move,
    onclick: () => draw(table, table.play(move)),
  })));
  $("#undo").disabled = !scene.can_undo;
  $("#solve").disabled = scene.status !== "playing";
}

try {
  const asked = new URLSearchParams(location.search);
  const table = (await startPython()).globals.get("Table")(asked.get("game") ?? "pyramid", asked.get("seed") ?? "");
  $("#undo").onclick = () => draw(table, table.undo());
  $("#solve").onclick = () => draw(table, table.solve());
  draw(table, table.scene());
} catch (error) {
  $("#note").textContent = `The game could not start: ${error.message.trim().split("\n").at(-1)}`;
  throw error;
}
