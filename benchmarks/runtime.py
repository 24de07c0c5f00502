"""The JavaScript runtime's size and speed, each beside its limit. It needs Node, Chromium and the core.

    python benchmarks/runtime.py [PYODIDE_SITE]

With a site that examples/browser/build.py has made, it also times the Pyodide page.
"""

import functools
import gzip
import http.server
import json
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

import patience

GAME = "pyramid-microsoft"
DEALS = {
    "pyramid": 500,
    GAME: 3000,
    "tri-peaks": 100,
    "golf": 15,
    "monte-carlo": 500,
    "aces-up": 3,
    "double-pyramid": 3,
}
NODES = 500_000
IN_NODE = """
import { readFileSync } from "node:fs";
import { load } from "./patience.js";
const { level, deals, node_limit } = JSON.parse(readFileSync(0, "utf8"));
const game = await load(level);
async function verdicts() {
  const found = [];
  for (let seed = 0; seed < deals; seed++) found.push((await game.start({ seed }).solve({ node_limit })).verdict);
  return found;
}
await verdicts(); // so that the optimising compiler has done its work
const began = process.cpuUsage();
const found = await verdicts();
const { user, system } = process.cpuUsage(began);
console.log(JSON.stringify([found, (user + system) / 1e6]));
"""
FIRST_CARD = """new Promise((resolve) => {
  const look = () => document.querySelector("patience-table")?.shadowRoot?.querySelector(".card")
    ? resolve(performance.now()) : setTimeout(look, 2);
  look();
})"""


def command(*words):
    subprocess.run([sys.executable, "-m", "patience", *map(str, words)], check=True, capture_output=True)


def sizes(folder):
    for name, limit in ("patience.js", 120), ("table.js", None), ("index.html", 200):
        size = len(gzip.compress((folder / name).read_bytes())) / 1000
        print(f"{name:20} {size:6.1f} KB gzipped" + (f"   limit {limit}" if limit else ""))


def verdicts(folder):
    print(f"\n{'CPU ms a verdict':20} {'native':>7} {'Node':>7}  ratio   limit 2")
    for id, deals in DEALS.items():
        game = patience.load(id)
        given = json.dumps({"level": patience.export(game.deal(0), node_limit=1), "deals": deals, "node_limit": NODES})
        began = time.process_time()
        expected = [patience.solve(game.deal(seed), node_limit=NODES).verdict for seed in range(deals)]
        native = time.process_time() - began
        node = ["node", "--input-type=module", "--eval", IN_NODE]
        found, seconds = json.loads(subprocess.check_output(node, input=given, text=True, cwd=folder))
        assert found == expected, id
        print(f"{id:20} {1000 * native / deals:7.2f} {1000 * seconds / deals:7.2f}  {seconds / native:5.2f}")


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def first_card(browser, folder):
    """Milliseconds from asking for the page, over the loopback and with nothing cached: the least of seven."""
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        times = []
        for _ in range(7):
            with browser.new_page() as page:
                page.goto(f"http://127.0.0.1:{server.server_port}/?game={GAME}&seed=1", wait_until="commit")
                times.append(page.evaluate(FIRST_CARD))
        server.shutdown()
    return min(times)


def starts(folder, pyodide_site):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        own = first_card(browser, folder)
        print(f"\nfirst card, one file {own:6.0f} ms")
        if pyodide_site:
            other = first_card(browser, pyodide_site)
            print(f"first card, Pyodide  {other:6.0f} ms   {other / own:.0f} times as long   limit 20")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        command("runtime", name)
        command("export", GAME, "--seed", 1, "--html", Path(name, "index.html"))
        sizes(Path(name))
        verdicts(Path(name))
        starts(name, sys.argv[1] if sys.argv[1:] else None)
