import contextlib
import functools
import http.server
import os
import shutil
import signal
import subprocess
import sys
import threading
import time

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

import patience

# Generous, since the machine may be busy.
WAIT = int(os.environ.get("PATIENCE_TEST_WAIT", 180))
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PLUGINS = """
import patience

class Sweep(patience.Plugin):
    name = "sweep"

    @patience.hookimpl
    def patience_moves(self, state):
        return [patience.Move.custom("sweep-up")]

    @patience.hookimpl
    def patience_apply(self, edit, move):
        if move.name != "sweep-up":
            return False
        edit.remove(*edit.state.free_cards)
        return True

class Burn(patience.Plugin):
    name = "burn"

    @patience.hookimpl
    def patience_moves(self, state):
        return [patience.Move.custom("burn", card) for card in state.free_cards]

    @patience.hookimpl
    def patience_apply(self, edit, move):
        if move.name == "burn":
            edit.remove(*move.cards)
        return move.name == "burn"
"""


class Server:
    """A real `patience serve`, with a client for it."""

    def __init__(self, state, *arguments, browser=False):
        self.state, self.port = state, 0
        self.arguments = arguments if browser else (*arguments, "--no-browser")
        self.start()

    def start(self):
        command = [sys.executable, "-m", "patience", "serve", "--port", self.port, *self.arguments]
        self.process = subprocess.Popen(
            list(map(str, command)),
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"PATIENCE_STATE": str(self.state)},
        )
        self.url = self.process.stdout.readline().split()[-1].rstrip("/")
        self.port = self.url.rpartition(":")[2]
        # A connection kept open could be closed by the server just as it is used again.
        self.http = httpx.Client(base_url=self.url, timeout=WAIT, trust_env=False, headers={"Connection": "close"})

    def stop(self, how=signal.SIGINT):
        self.http.close()
        self.process.send_signal(how)
        self.process.communicate(timeout=WAIT)
        return self.process.returncode

    def post(self, path, status=200, **body):
        response = self.http.post(path, json=body)
        assert response.status_code == status, response.text
        return response.json()

    def deal(self, **body):
        return self.post("/api/games", 201, **body)

    def session(self, id):
        return patience.Session.load(self.state / "games" / f"{id}.json")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    (folder / "sweep.py").write_text(PLUGINS)
    running = Server(folder, "--plugin", folder / "sweep.py")
    yield running
    running.stop()


@pytest.fixture
def serve(tmp_path):
    """Starts a server of the test's own."""
    started = []

    def start(*arguments, **options):
        started.append(Server(tmp_path / "state", *arguments, **options))
        return started[-1]

    yield start
    for running in started:
        if running.process.poll() is None:
            running.stop()


# Not for the session: while Playwright runs, no other test in this thread could start an event loop.
@pytest.fixture(scope="module")
def browser():
    names = [os.environ.get("PATIENCE_CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        pytest.skip("needs Chromium: run `sudo apt install chromium`, or set PATIENCE_CHROMIUM to the program's path")
    expect.set_options(timeout=WAIT * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)


class Tab:
    """A page, used as a player would use it."""

    def __init__(self, page, server):
        self.page, self.server = page, server

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def another(self, address=None):
        """A new tab of the same browser, by default at the same address."""
        tab = Tab(self.page.context.new_page(), self.server)
        tab.page.goto(self.page.url if address is None else f"{self.server.url}/{address}")
        tab["main:visible"].wait_for()
        return tab

    def press(self, label):
        self.page.get_by_role("button", name=label, exact=True).locator("visible=true").click()

    def editor(self, call):
        return self.page.evaluate(f"async () => (await import('/static/editor.js')).{call}")

    def write(self, text):
        """Types over all that is in the editor."""
        self["#yaml"].press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)

    def expect_text(self, text):
        """The editor draws only the lines in sight, so it is asked."""
        deadline = time.monotonic() + WAIT
        while self.editor("text()") != text and time.monotonic() < deadline:
            self.page.wait_for_timeout(20)
        assert self.editor("text()") == text

    def card(self, card):
        return self[f'.card[data-card="{card.index}"]']

    def session(self):
        """The game on the table, from the server's files, since the page does not know its unseen cards."""
        return self.server.session(
            self.page.evaluate("async () => (await import('/static/table.js')).currentScene().id")
        )

    def settle(self):
        """Waits until the table has had an answer to all that it was asked."""
        self["#game"].evaluate("(table) => table.settled")
        self.page.evaluate("async () => (await import('/static/session.js')).inTurn(() => {})")

    def click_move(self, move):
        turn = int(self["#turn"].inner_text())
        for target in map(self.card, move.cards) if move.cards else [self['.place[data-place="stock"]']]:
            target.click(force=True)  # still a mouse click, without the frames spent waiting for stillness
        expect(self["#turn"]).to_have_text(str(turn + 1))


@pytest.fixture
def visit(browser, request):
    """Opens an address. Afterwards, no script may have failed and nothing may have come from another site."""
    contexts, faults = [], []

    def open_tab(address, server=None, **options):
        server = server or request.getfixturevalue("server")
        defaults = {"viewport": {"width": 1360, "height": 820}, "reduced_motion": "reduce"}
        contexts.append(browser.new_context(**defaults | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(WAIT * 1000)
        page.on("pageerror", faults.append)
        page.on("request", lambda asked: server.url in asked.url or faults.append(asked.url))
        page.goto(f"{server.url}/{address}")
        page.locator("main:visible").wait_for()
        return Tab(page, server)

    yield open_tab
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def bench(visit):
    """Opens a workbench whose win rates are not worked out, which spares the processor."""

    def open_bench(variant, server=None):
        tab = visit("#/games", server)
        tab.page.context.route("**/draft/rates", lambda route: route.fulfill(body=""))
        tab.page.evaluate("(variant) => { location.hash = '#/workbench/' + variant }", variant)
        expect(tab["#yaml"]).to_be_visible()
        return tab

    return open_bench


@pytest.fixture
def publish():
    """Serves a folder's files on a port of their own, and gives the origin."""

    class Files(http.server.SimpleHTTPRequestHandler):
        def end_headers(self):
            self.send_header("Access-Control-Allow-Origin", "*")
            super().end_headers()

    def start(folder):
        files = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Files, directory=folder))
        started.enter_context(files)
        threading.Thread(target=files.serve_forever, args=(0.02,)).start()
        started.callback(files.shutdown)
        return f"http://127.0.0.1:{files.server_port}"

    with contextlib.ExitStack() as started:
        yield start
