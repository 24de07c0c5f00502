"""Times the workbench in Chromium: from a keystroke to the redrawn table, and to the first win rate."""

import os
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile

from playwright.sync_api import Page, sync_playwright

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]

# Both clocks start at the key's own event, and stop after the frame that shows the result.
STOPWATCH = """() => {
    const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const until = (test) => new Promise((done) => {
        const watcher = new MutationObserver(() => test() && (watcher.disconnect(), done()));
        watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
    });
    const rules = () => document.getElementById("rules").textContent;
    const before = rules();
    const pressed = new Promise((done) => addEventListener("keydown", (key) => done(key.timeStamp), { once: true }));
    const time = (shown) => shown.then(painted).then(async () => performance.now() - await pressed);
    const changed = until(() => rules() !== before);
    const redrawn = changed.then(() => document.getElementById("game").settled);
    const estimated = () => document.querySelectorAll("#rates:not(.stale) .own[data-deals]").length === 2;
    window.times = Promise.all([time(redrawn), time(changed.then(() => until(estimated)))]);
}"""

# Every edit makes a variant not met before, so no estimate comes from memory.
TRIANGLE = [("redeals", 1), ("redeals", 2), ("redeals", 3)]
for rows, redeals in ((6, (2, 1, 0)), (8, (1, 2, 3)), (5, (2, 1, 0)), (9, (1, 2, 3))):
    TRIANGLE += [("rows", rows), *(("redeals", number) for number in redeals)]
MAHJONG = [(key, points) for key in ("card", "removal") for points in range(2, 10)]
GAMES = {"triangle": ("", TRIANGLE), "mahjong": ("scoring: {card: 1, removal: 1}\n", MAHJONG)}


def retype(page: Page, key: str, digit: int) -> list[float]:
    """Types over the digit after `key:`, and gives both times in milliseconds."""
    editor = page.evaluate_handle("import('/static/editor.js')")
    text = editor.evaluate("(editor) => editor.text()")
    lines = text[: text.index(f"{key}: ") + len(key) + 2].split("\n")
    editor.evaluate("(editor, place) => editor.goTo(place)", {"line": len(lines), "column": len(lines[-1]) + 1})
    page.keyboard.press("Shift+ArrowRight")
    page.evaluate(STOPWATCH)
    page.keyboard.press(str(digit))
    return page.evaluate("window.times")


def measure(page: Page, url: str, game: str) -> list[list[float]]:
    more, edits = GAMES[game]
    page.goto(f"{url}#/workbench/{game}")
    page.locator(".card").first.wait_for()
    page.evaluate("(more) => import('/static/editor.js').then((it) => it.replaceText(more + it.text()))", more)
    page.locator('#rates:not(.stale) [data-player="solver"] .own[data-deals]').wait_for()
    page.click("#hint")  # it comes once the other solver process has started too
    page.locator(".hinted").first.wait_for()
    return [retype(page, key, digit) for key, digit in edits]


def report(game: str, times: list[list[float]]) -> None:
    for name, column in zip(("the redrawn table", "a first win rate"), zip(*times, strict=True), strict=True):
        median, worst = statistics.median(column), max(column)
        print(f"{game}, from a keystroke to {name}: median {median:.0f} ms, worst {worst:.0f} ms, of {len(column)}")


def main() -> None:
    chromium = shutil.which(os.environ.get("PATIENCE_CHROMIUM", "chromium"))
    if not chromium:
        sys.exit("This needs Chromium: install it, or set PATIENCE_CHROMIUM to the program's path.")
    with tempfile.TemporaryDirectory() as state, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        command = [sys.executable, "-m", "patience", "serve", "--no-browser", "--port", "0", "--state", state]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                url = server.stdout.readline().split()[-1]
                for game in sys.argv[1:] or GAMES:
                    with browser.new_page() as page:
                        page.set_default_timeout(120_000)
                        report(game, measure(page, url, game))
            finally:
                server.send_signal(signal.SIGINT)


if __name__ == "__main__":
    main()
