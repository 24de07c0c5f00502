"""The workbench's editor, its drafts, and the files that it follows."""

import json
import re

import pytest
from playwright.sync_api import expect

import patience
from tests.web.conftest import PLUGINS, Server
from tests.web.test_workbench_in_browser import TRIANGLE, control

CHILD = "extends: base.yaml\nstock: {redeals: 1}\n"
UNDERLINED = ".cm-lintRange-error"


@pytest.fixture(scope="module")
def follower(tmp_path_factory):
    folder = tmp_path_factory.mktemp("followed")
    (folder / "mine.yaml").write_text(CHILD)
    running = Server(folder, folder / "mine.yaml")
    yield running
    running.stop()


@pytest.fixture
def files(follower):
    """The followed file and its parent, as new."""
    (child := follower.state / "mine.yaml").write_text(CHILD)
    (base := follower.state / "base.yaml").write_text("extends: triangle\nname: Base\n")
    return child, base


def restore(tab, line, kind=""):
    tab.press("History")
    versions = tab["#history-dialog li"].filter(has_text=line).filter(has_text=kind)
    versions.last.get_by_role("button", name="Restore").click()


def test_keys_and_values_are_completed_and_explained(bench):
    tab = bench("triangle")
    offered = tab[".cm-tooltip-autocomplete li"]
    for text, labels in [
        ("stock:\n  redeals: unl", ["unlimited"]),
        ("tableau: {shape: pyramid, rows: 2, o", ["orientation"]),
        ("tableau:\n  - shape: free\n    spots:\n      - {at: [0, 0], ang", ["angle"]),
        ("waste: {pairs_with: [tableau, ben", ["beneath"]),
        ("extends: eiffel-t", ["eiffel-tower"]),
        ("plugins: [burn, swee", ["sweep"]),
        ("plugins:\n  - swee", ["sweep"]),
        ("match:\n  - sum: 13\n  - alon", ["alone"]),
    ]:
        tab.write(text)
        tab.page.keyboard.press("Control+Space")
        expect(offered).to_have_text(labels)
    offered.click()
    tab.expect_text("match:\n  - sum: 13\n  - alone: ")
    tab["#yaml"].get_by_text("sum").hover()
    expect(tab[".cm-tooltip-hover .help"]).to_contain_text("total this")


def test_each_problem_is_underlined_where_it_lies(bench):
    tab, blocked = bench("triangle"), []
    tab.page.on("console", lambda message: "img-src" in message.text and blocked.append(message.text))
    tab.write("extends: triangle\ntableau:\n  shape: picture\n  picture: |\n    ..0.o\n    .o.q.o\n")
    expect(tab[UNDERLINED]).to_have_text(["0", "q"])
    for text, word in [
        ("tableau:\n  shape picture\n  picture: |\n    o", "shape"),
        ("stock:\n  redeals:2\n  draw: 1", "redeals"),
        ("match:\n  -sum: 13\n  - alone: K", "-sum"),
        ("stock: {'🂡': 1, drow: 1}", "drow"),
    ]:
        tab.write(f"extends: triangle\n{text}")
        expect(tab[UNDERLINED].last).to_have_text(word)
    expect(tab["#problems"]).not_to_contain_text("`")
    assert blocked == []


def test_every_change_to_a_parent_is_followed(visit, follower, files):
    _, base = files
    tab = visit("", follower)
    parent = tab['[data-player="greedy"] .parent .who']
    expect(parent).to_have_text("Base")
    base.write_text("extends: triangle\nname: Renamed\n")
    expect(parent).to_have_text("Renamed")

    # The saved child hides the parent's `redeals`, and the draft does not.
    tab.write("extends: base.yaml\nname: Bare\n")
    expect(tab["#title"]).to_have_text("Bare")
    base.write_text(twice := "extends: triangle\nstock: {redeals: 2}\n")
    expect(tab["#redeals"]).to_have_text("2")
    base.write_text(twice + "stock: {redeals: 2}\n")
    expect(tab["#problems"]).to_contain_text("duplicate key")
    base.write_text(twice)
    expect(tab["#problems"]).to_have_text("No problems.")


def test_a_broken_child_is_mended_in_the_page(bench, follower, files):
    child, base = files
    child.write_text("name: [\nextends base.yaml\n")
    tab = bench("mine", follower)
    expect(tab["#message"]).to_contain_text("no layout yet")
    tab.write(CHILD)
    expect(tab["#redeals"]).to_have_text("1")
    expect(tab["#message"]).to_be_empty()
    base.write_text("extends: triangle\ntableau: {rows: 3}\n")
    expect(tab[".card.free"]).to_have_count(3)


def test_tab_and_enter_indent_and_plugins_are_completed(bench):
    tab = bench("triangle")
    keys = tab.page.keyboard
    tab.write("extends: triangle\nstock:")
    keys.press("Enter")
    keys.insert_text("redeals: 1")
    keys.press("Enter")
    keys.press("Shift+Tab")
    keys.insert_text("plugins:\n")
    keys.press("Tab")
    keys.type("sw")
    expect(tab[".cm-tooltip-autocomplete li"].first).to_have_text("sweep")
    tab[".cm-tooltip-autocomplete li"].first.click()
    tab.expect_text("extends: triangle\nstock:\n  redeals: 1\nplugins:\n  sweep: ")
    keys.press("Escape")
    keys.press("Tab")
    expect(tab["#yaml"]).not_to_be_focused()
    tab["#yaml"].press("ControlOrMeta+f")
    expect(tab[".cm-search .cm-button"].first).to_have_css("background-image", "none")


def test_two_tabs_keep_their_own_text_and_table(bench):
    one = bench("triangle")
    one.write(first := "extends: triangle\nname: One\n")
    expect(one["#title"]).to_have_text("One")
    one.click_move(patience.Move.stock())
    two = one.another()
    two.expect_text(first)
    expect(two["#turn"]).to_have_text("1")
    two.click_move(patience.Move.stock())
    two.write(second := "extends: triangle\nname: Two\n")
    expect(two["#title"]).to_have_text("Two")

    one.page.reload()
    expect(one["#title"]).to_have_text("One")
    expect(one["#turn"]).to_have_text("1")
    two.page.close()
    restore(one, "name: Two")
    one.expect_text(second)
    restore(one, "name: One")
    one.expect_text(first)


def test_a_quick_control_is_undone_and_a_draft_is_played_and_downloaded(bench):
    tab = bench("triangle")
    control(tab, "Redeals", "1")
    expect(tab["#redeals"]).to_have_text("1")
    control(tab, "Redeals", "2")
    tab.page.keyboard.press("Control+z")
    tab.settle()
    assert tab.editor("text()") == (draft := TRIANGLE.replace("redeals: 0", "redeals: 1"))
    tab.click_move(patience.Move.stock())
    tab.page.keyboard.press("Control+z")
    expect(tab["#turn"]).to_have_text("0")

    tab["#to-play"].click()
    expect(tab["#message"]).to_contain_text("your draft")
    before = tab.page.url
    tab.press("New deal")
    expect(tab.page).not_to_have_url(before)
    assert tab.session().state.game == patience.loads(draft)

    tab["#to-workbench"].click()
    expect(tab["#yaml"]).to_be_visible()
    tab.write("extends: triangle\nstok: {}")
    tab.press("Download")
    expect(tab["#errors-dialog"]).to_contain_text("Line 2: unknown key stok")
    with tab.page.expect_download() as download:
        tab.press("Download anyway")
    assert download.value.path().read_text() == "extends: triangle\nstok: {}"


def test_a_new_game_starts_afresh_and_the_last_one_is_kept(bench):
    tab = bench("triangle")
    tab.press("New game")
    expect(tab["#title"]).to_have_text("My Game")
    expect(tab["#problems"]).to_have_text("No problems.")
    tab.write("extends: giza\nname: Sphinx\n")
    tab["#to-games"].click()
    tab.press("Make your own")
    expect(tab["#title"]).to_have_text("My Game")
    restore(tab, "Sphinx")
    expect(tab["#title"]).to_have_text("Sphinx")


def test_the_first_releases_drafts_are_taken_up_and_full_storage_is_told(bench):
    tab = bench("giza")
    old = {"yaml": "extends: triangle\nname: Kept", "base": TRIANGLE, "lost": "extends: triangle\nname: Lost"}
    tab.page.evaluate("(old) => localStorage.setItem('patience:draft:triangle', old)", json.dumps(old))
    tab.page.evaluate("location.hash = '#/workbench/triangle'")
    expect(tab["#title"]).to_have_text("Kept")
    tab.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    tab.write("extends: triangle\nname: Unkept")
    expect(tab["#file-note"]).to_contain_text("cannot keep your edits")
    for name in ("Lost", "Unkept"):
        restore(tab, f"name: {name}")
        expect(tab["#title"]).to_have_text(name)


@pytest.mark.sweep
def test_a_restart_brings_its_plugins_and_another_file_of_the_name_has_its_own_drafts(bench, serve, tmp_path):
    (plugin := tmp_path / "sweep.py").write_text(PLUGINS)
    (tmp_path / "other").mkdir()
    for folder in (tmp_path, tmp_path / "other"):
        (folder / "mine.yaml").write_text("extends: triangle\n")
    server = serve(tmp_path / "mine.yaml")
    tab = bench("mine", server)

    def restart(*arguments):
        server.arguments = (*arguments, "--no-browser")
        server.start()

    tab.write("extends: triangle\nplugins: sweep\n")
    expect(tab["#problems"]).to_contain_text("unknown plugin")
    server.stop()
    tab.write(draft := "extends: triangle\nplugins: [sweep]\n")
    for banner in ("#file-note", "#alert"):
        expect(tab[banner]).to_have_text(re.compile("does not answer: start patience serve"))
    restart(tmp_path / "mine.yaml", "--plugin", plugin)
    expect(tab["#problems"]).to_have_text("No problems.")
    expect(tab["#alert"]).to_be_hidden()
    expect(tab["#file-note"]).not_to_contain_text("does not answer")

    for folder, text in ((tmp_path / "other", "extends: triangle\n"), (tmp_path, draft)):
        server.stop()
        with tab.page.expect_event("load"):
            restart(folder / "mine.yaml")
        tab.expect_text(text)
