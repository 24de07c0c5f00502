"""`export --html`, opened from a file with the network off; and the Vite example."""

import json
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

import patience
from tests.helpers import ROOT, run, shipped
from tests.web.conftest import browser  # noqa: F401

RULES = "tableau: {shape: piles, count: 2, cards: 2}\nstock: {cards: 0}\nmatch: {sum: 13}\n"
DEALS = "Qc 6d Ac 7h", "Qd 5d Ad 8h", "Qh 4d Ah 9h"
NO_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError'); } })"


@pytest.fixture
def page(browser):  # noqa: F811
    faults = []
    with browser.new_context(offline=True, reduced_motion="reduce") as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("request", lambda asked: asked.url.startswith(("file:", "data:")) or faults.append(asked.url))
        yield page
    assert faults == []


def show(page, file, *arguments):
    assert run("export", *arguments, "--html", file, "--overwrite", "--jobs", 1).status == 0
    page.goto(file.as_uri())
    page.locator(".card").first.wait_for()


def campaign(folder, deals=DEALS, more=""):
    folder.mkdir(exist_ok=True)
    for number, deal in enumerate(deals, 1):
        text = f"name: Level {number}\n{RULES}deal: {deal}\nmeta: {{stars: [1, 4, {3 + number}]}}\n{more}"
        (folder / f"level-{number}.yaml").write_text(text)
    return folder


def press(page, name):
    page.get_by_role("button", name=name, exact=True).locator("visible=true").first.click()


def pick(page, *cards):
    for card in cards:
        page.evaluate("(card) => table.pick(card)", card)


def stars(page):
    return [int(text[0]) for text in page.locator("nav .stars").evaluate_all("all => all.map((own) => own.ariaLabel)")]


def history(page):
    page.locator(".card").first.wait_for()
    return page.evaluate("table.session.history")


@pytest.mark.parametrize("width", [375, 1280])
def test_a_game_is_won_kept_and_dealt_again(page, tmp_path, width):
    page.set_viewport_size({"width": width, "height": 740})
    show(page, tmp_path / "game.html", "pyramid-microsoft", "--seed", 7)
    state = patience.deal_winnable(shipped("pyramid-microsoft"), 7)
    press(page, "Rules")
    expect(page.locator("dialog li")).to_have_text(patience.describe(state.game))
    press(page, "Close")
    press(page, "Hint")
    expect(page.locator("#message")).to_contain_text("Hint: ")
    first, *rest = map(str, patience.solve(state).moves)
    page.evaluate("(move) => table.session.play(move)", first)
    page.reload()
    assert history(page) == [first]
    page.evaluate("(moves) => moves.forEach((move) => table.session.play(move))", rest)
    expect(page.locator("#outcome")).to_contain_text("You won")
    assert page.evaluate("document.documentElement.scrollWidth") == width
    press(page, "New deal")
    expect(page.locator("#outcome")).to_be_hidden()
    cards = page.evaluate("table.session.save().cards")
    assert cards != [*map(str, state.deal)]
    assert patience.solve(state.game.deal(cards=cards)).verdict == "win"


def test_a_campaign_keeps_its_stars_when_it_is_exported_again_moved_and_renumbered(page, tmp_path):
    show(page, tmp_path / "one.html", campaign(tmp_path / "levels"))
    for _ in range(2):
        pick(page, 1, 3, 0, 2)
        press(page, "Next level")
    pick(page, 1, 3)
    assert stars(page) == [3, 2, 0]
    show(page, tmp_path / "moved.html", tmp_path / "levels")
    assert (stars(page), history(page)) == ([3, 2, 0], ["4d+9h"])
    show(page, tmp_path / "moved.html", campaign(tmp_path / "levels", ["Qs 3d As Th", *DEALS]))
    assert (stars(page), history(page)) == ([0, 3, 2, 0], ["4d+9h"])
    show(page, tmp_path / "other.html", campaign(tmp_path / "others", ["Qs 2d As Jh", "Qs 2c As Jc"]))
    assert stars(page) == [0, 0]


def test_a_copied_level_starts_afresh(page, tmp_path):
    show(page, tmp_path / "page.html", campaign(tmp_path / "levels"))
    pick(page, 1, 3, 0, 2)
    show(page, tmp_path / "page.html", campaign(tmp_path / "levels", [DEALS[0], *DEALS]))
    assert stars(page) == [3, 0, 0, 0]


@pytest.mark.parametrize("edit", [{"deals": ["Qs 3d As Th", *DEALS[1:]]}, {"more": "scoring: {card: 2}"}], ids=str)
def test_a_game_that_no_longer_fits_is_told_of_and_kept(page, tmp_path, edit):
    file, levels = tmp_path / "page.html", tmp_path / "levels"
    show(page, file, campaign(levels))
    pick(page, 1, 3, 0, 2)
    press(page, "Play again")
    pick(page, 1, 3)
    show(page, file, campaign(levels, **edit))
    expect(page.locator("#notice")).to_contain_text("does not fit")
    assert (stars(page), history(page)) == ([3, 0, 0], [])
    pick(page, 1, 3)
    show(page, file, campaign(levels))
    assert history(page) == ["6d+7h"]


def test_damaged_progress_is_told_of_and_kept(page, tmp_path):
    show(page, tmp_path / "page.html", campaign(tmp_path / "levels"))
    page.evaluate("localStorage.setItem(localStorage.key(0), '{cut')")
    page.reload()
    expect(page.locator("#notice")).to_contain_text("could not be read")
    assert "{cut" in page.evaluate("Object.values(localStorage)")


def test_it_plays_where_storage_is_refused(page, tmp_path):
    page.add_init_script(NO_STORAGE)
    show(page, tmp_path / "page.html", campaign(tmp_path / "levels"))
    pick(page, 1, 3, 0, 2)
    press(page, "Next level")
    expect(page.locator("h1")).to_have_text("Level 2")
    expect(page.locator("#notice")).to_contain_text("does not let the page keep")
    assert stars(page) == [3, 0, 0]


def test_an_authors_text_stays_text(page, tmp_path):
    name = "</script></title><!--<script><img src=x> $data ${script} @core.wasm@ é"
    text = f"extends: pyramid\nname: {json.dumps(name)}\ndeck: {{labels: {{K: '</script>'}}}}\nmeta: {{note: secret}}"
    (tmp_path / "odd.yaml").write_text(text)
    show(page, tmp_path / "odd.html", tmp_path / "odd.yaml")
    assert (page.title(), page.locator("h1").text_content(), page.locator("img").count()) == (name, name, 0)
    assert "secret" not in page.locator("#data").text_content()


def test_a_game_whose_seeds_need_python_has_deals_made_ahead(page, tmp_path, monkeypatch):
    monkeypatch.setattr("patience.levels.pages._DEALS_MADE_AHEAD", 2)
    show(page, tmp_path / "exit.html", "exit", "--seed", 99)
    press(page, "New deal")
    assert page.evaluate("table.session.save().cards") == [*map(str, patience.deal_winnable(shipped("exit"), 0).deal)]


def test_no_page_is_written_for_a_game_that_needs_python_or_over_a_file(tmp_path):
    refused = run("export", "par-pyramid", "--html", file := tmp_path / "page.html")
    assert (refused.status, "`par-scoring`" in refused.err, "Pyodide" in refused.err) == (1, True, True)
    file.write_text("mine")
    assert "--overwrite" in run("export", "pyramid", "--html", file).err
    assert file.read_text() == "mine"


def test_the_runtime_runs_in_a_worker(page, package):
    level = patience.export(state := shipped("pyramid").deal(1), node_limit=1)
    script = """async ([runtime, level]) => {
        const address = (text) => `data:text/javascript,${encodeURIComponent(text)}`;
        const work = `import { load } from "${address(runtime)}";
            postMessage(await (await load(${JSON.stringify(level)})).start().hint());`;
        const worker = new Worker(address(work), { type: "module" });
        return new Promise((resolve) => (worker.onmessage = worker.onerror = (event) => resolve(event.data)));
    }"""
    assert page.evaluate(script, [(package / "patience.js").read_text(), level]) == str(patience.hint(state))


@pytest.mark.sweep
def test_the_vite_example_builds_and_its_hammer_works(page, tmp_path):
    site = shutil.copytree(ROOT / "examples/vite", tmp_path / "site")
    assert run("runtime", site / "patience").status == 0
    assert run("export", "pyramid", "--seed", 7, "--out", site / "level.json").status == 0
    for command in ("install", "--no-audit", "--no-fund"), ("run", "build"):
        subprocess.run(["npm", *command], cwd=site, check=True)
    built = page.context.browser.new_page()
    built.route(
        "http://localhost/**", lambda route: route.fulfill(path=site / "dist" / route.request.url.split("/", 3)[3])
    )
    built.goto("http://localhost/index.html")
    expect(built.locator(".picture > div").first).to_be_visible()
    assert built.locator(".picture > div").first.evaluate("(face) => face.offsetWidth === face.parentNode.offsetWidth")
    press(built, "Hammer")
    built.locator(".card").first.click(position={"x": 20, "y": 10})
    assert built.evaluate("document.querySelector('patience-table').session.history") == ["hammer"]
