"""The example page, built as the docs say and played in Chromium from static files."""

import shutil
import sys
import zipfile

import pytest
from playwright.sync_api import expect

import patience
from tests.helpers import ROOT
from tests.test_install import call

pytestmark = pytest.mark.sweep


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    call("npm", "install", "--no-audit", "--prefix", folder, "pyodide@314", cwd=folder)
    call(sys.executable, ROOT / "examples/browser/build.py", "node_modules/pyodide", "site", cwd=folder)
    return folder / "site"


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 900, "height": 1000}) as context:
        yield context.new_page()


def test_our_wheel_is_pure(site):
    (wheel,) = site.glob("wheels/pairing_patience-*-py3-none-any.whl")
    assert not [name for name in zipfile.ZipFile(wheel).namelist() if "libcore" in name]


def test_a_game_is_solved_and_clicked_to_a_win_offline(site, page, publish, tmp_path):
    origin, faults = publish(site), []
    page.on("pageerror", lambda error: faults.append(error))
    page.route(lambda url: not url.startswith(f"{origin}/"), lambda route: (faults.append(route), route.abort()))
    state = patience.load("pyramid-microsoft").deal(0)
    page.goto(f"{origin}/?game=pyramid-microsoft&seed=0")
    note = page.locator("#message")
    expect(page.locator(".card")).to_have_count(52)
    assert (note.inner_text(), faults) == ("", [])
    page.context.set_offline(True)
    session = patience.Session(state)

    def play(move):
        if not move.cards:
            page.get_by_role("button", name="Draw", exact=True).click()
        for card in move.cards:
            page.locator(f'[data-card="{card.index}"]').click()

    line = patience.solve(state).moves
    play(line[0])
    page.get_by_role("button", name="Undo").click()
    for move in line:
        if len(session.history) == len(line) - 12:
            page.get_by_role("button", name="Can it be won?").click()
            assert note.inner_text().startswith("Yes, starting with")
            page.screenshot(path=tmp_path / "table.png")
        play(move)
        session.play(move)
        expect(page.locator("#turn")).to_have_text(str(len(session.history)))
    assert (page.locator("#outcome-title").inner_text(), faults) == ("You won", [])


def test_pyodide_and_the_wheels_may_lie_at_another_address(site, page, publish, tmp_path):
    for name in ("page.js", "table.js", "table.py"):
        shutil.copy(site / name, tmp_path)
    text, elsewhere = (site / "index.html").read_text(), publish(site)
    for name in ("pyodide", "wheels"):
        text = text.replace(f'content="{name}/"', f'content="{elsewhere}/{name}/"')
    (tmp_path / "index.html").write_text(text)
    page.goto(f"{publish(tmp_path)}/?game=golf")
    expect(page.locator(".card")).to_have_count(52)
