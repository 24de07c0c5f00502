"""Save, merging with what is saved elsewhere, and the history of both."""

import pytest
from playwright.sync_api import expect

import patience
from tests.web.conftest import PLUGINS, Server
from tests.web.test_editing_in_browser import restore
from tests.web.test_workbench_in_browser import control

TEXT = "extends: triangle\nname: Mine\ndescription: Old words.\n"
TWICE = "stock:\n  redeals: 2\n"


@pytest.fixture(scope="module")
def saver(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    (folder / "mine.yaml").write_text(TEXT)
    running = Server(folder / "state", folder / "mine.yaml", "--allow-origin", "http://localhost:5173")
    yield running
    running.stop()


@pytest.fixture
def file(saver):
    (file := saver.state.parent / "mine.yaml").unlink(missing_ok=True)
    file.write_text(TEXT)
    return file


def saving(server, yaml, id="mine"):
    opened = server.http.get(f"/page/files/{id}").json()
    return {"yaml": yaml, "base": opened["yaml"], "key": opened["key"]}


def save(tab):
    tab.page.keyboard.press("ControlOrMeta+s")
    expect(tab["#file-note"]).to_have_text("Saved.", use_inner_text=True)


def test_a_save_replaces_only_the_text_that_the_page_has_seen(saver, file):
    late = saving(saver, TEXT + TWICE)
    file.write_bytes(outside := b"extends: giza\r\nname: Outside\r\n")
    assert saver.post("/page/files/mine", **late)["saved"] is False
    assert file.read_bytes() == outside
    assert saver.post("/page/files/mine", **saving(saver, "deck: {faces: [1/2],\n  extra: 1/2}\n"))["saved"]
    file.chmod(0o640)
    before = file.stat()
    assert saver.post("/page/files/mine", **saving(saver, "extends: giza\nname: Né\n"))["saved"]
    assert file.read_bytes() == "extends: giza\r\nname: Né\r\n".encode()
    assert (file.stat().st_mode, file.stat().st_ino != before.st_ino) == (before.st_mode, True)
    kept = {version["yaml"] for version in saver.http.get("/page/files/mine/versions").json()}
    assert kept >= {TEXT, "extends: giza\nname: Outside\n", "extends: giza\nname: Né\n"}


def test_the_server_writes_nothing_else_and_for_no_other_page(saver, file):
    saver.post("/page/files/triangle", 403, **saving(saver, TEXT, "triangle"))
    saver.post("/page/files/other.yaml", 403, **saving(saver, TEXT))
    saver.post("/page/files/mine", 409, **saving(saver, TWICE) | {"key": "another"})
    saver.post("/page/files/mine", 413, **saving(saver, TEXT + "#" * 300_000))
    for text in ("extends: ../secret.yaml\n", "name: [\nextends: ../secret.yaml\n"):
        saver.post("/page/files/mine", 422, **saving(saver, text))
    allowed = {"Origin": "http://localhost:5173"}
    assert saver.http.post("/page/files/mine", json=saving(saver, TWICE), headers=allowed).status_code == 403
    file.chmod(0o444)
    assert "read-only" in saver.post("/page/files/mine", 403, **saving(saver, TWICE))["error"]
    assert file.read_text() == TEXT
    assert sorted(path.name for path in file.parent.iterdir()) == ["mine.yaml", "state"]


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "merged"),
    [
        ("a: 1\nb: 1\n", "a: 2\nb: 1\n", "a: 1\nb: 3\n", "a: 2\nb: 3\n"),
        ("s: {a: 1, b: 1}\n", "s: {a: 2, b: 1}\n", "s: {a: 1, b: 3}\n", "s: {a: 2, b: 3}\n"),
        ("a: 1", "a: 1\nb: 2", "a: 1\nc: 3\n", "a: 1\nb: 2\nc: 3\n"),
        ("s:\n  a: 1\n", "s:\n  a: 1\nb: 2\n", "s:\n  a: 1\n  c: 3\n", "s:\n  a: 1\n  c: 3\nb: 2\n"),
        ("a: 1\n", "a: 2\nb: 1\n", "a: 2\n", "a: 2\nb: 1\n"),
        ("- [0]\n- [1]\n", "- [2]\n- [1]\n", "- [0]\n- [3]\n", "- [2]\n- [3]\n"),
        ("a: 1\n", "a: 2\nb: 1\n", "a: 3\n", None),
        ("a: 1\n", "a: 2\n", "a: 3\n", None),
        ("a: 1\n", "a: 1\nb: 2\n", "a: 1\nb: 3\n", None),
        ("a: 1\nb: 1\n", "a: 1\n", "a: 1\nb: 3\n", None),
        ("- 1\n", "- 1\n- 2\n", "- 1\n- 3\n", None),
    ],
)
def test_only_a_true_conflict_is_one(merge, base, mine, theirs, merged):
    assert merge(mine, base, theirs) == merged


@pytest.fixture(scope="module")
def merge(browser, saver):
    page = browser.new_page()
    page.goto(f"{saver.url}/static/icon.svg")
    script = """async (texts) => {
        const parts = (await import("/static/bench/merge.js")).merge(...texts);
        return parts.every((part) => typeof part === "string") ? parts.join("") : null;
    }"""
    yield lambda *texts: page.evaluate(script, list(texts))
    page.close()


def test_an_outside_save_is_merged_and_no_version_is_lost(bench, saver, file):
    tab = bench("mine", saver)
    control(tab, "Redeals", "2")
    tab.expect_text(TEXT + TWICE)
    file.write_text(outside := TEXT.replace("Old", "New"))
    tab.expect_text(outside + TWICE)
    tab.press("Revert")
    file.write_text(outside := outside.replace("Mine", "Ours"))
    tab.expect_text(outside)
    tab.press("Bring my edits back")
    tab.expect_text(outside + TWICE)
    save(tab)
    assert file.read_text() == outside + TWICE
    restore(tab, "Old words", "on disk")
    tab.expect_text(TEXT)
    tab.write("stok: 1")
    tab.press("Save")
    tab.press("Save anyway")
    expect(tab["#file-note"]).to_contain_text("Saved.")
    assert file.read_text() == "stok: 1"


def test_a_conflict_shows_both_sides_through_a_reload_and_loses_neither(bench, saver, file):
    tab = bench("mine", saver)
    tab.write(TEXT.replace("Mine", "Typed").replace("Old", "My") + TWICE)
    file.write_text(outside := TEXT.replace("Mine", "Outside"))
    for _ in range(2):
        expect(tab["#conflicts pre"]).to_have_text(["name: Typed", "name: Outside"])
        tab.press("Save")
        expect(tab["#file-note"]).to_contain_text("Not saved: choose")
        assert file.read_text() == outside
        tab.page.reload()
    tab.press("Take the file's")
    save(tab)
    assert file.read_text() == outside.replace("Old", "My") + TWICE
    restore(tab, "name: Typed")


def test_two_tabs_an_editor_and_a_restart_all_reach_the_file(bench, serve, tmp_path):
    (file := tmp_path / "mine.yaml").write_text(TEXT)
    one = bench("mine", server := serve(file))
    two = one.another()
    one.write(TEXT + TWICE)
    two.write(TEXT.replace("Mine", "Two"))
    server.stop()
    one.press("Save")
    expect(one["#alert"]).to_contain_text("does not answer")
    file.write_text(TEXT.replace("Old", "New"))
    server.start()
    two.page.reload()
    expect(two["#title"]).to_have_text("Two")
    save(one)
    save(two)
    one.expect_text(whole := TEXT.replace("Old", "New").replace("Mine", "Two") + TWICE)
    assert file.read_text() == whole


def test_an_idle_tab_does_not_take_the_place_of_the_latest_draft(bench, saver, file):
    idle = bench("mine", saver)
    (busy := idle.another()).write(TEXT + TWICE)
    expect(busy["#redeals"]).to_have_text("2")
    busy.page.close()
    file.write_text(outside := TEXT.replace("Old", "New"))
    idle.expect_text(outside)
    idle.page.reload()
    idle.expect_text(outside)
    idle.another().expect_text(outside + TWICE)


def test_a_neighbour_typed_as_the_parent_is_followed(bench, saver, file):
    (other := file.parent / "state" / "other.yaml").write_text("extends: triangle\ntableau: {rows: 3}\n")
    tab = bench("mine", saver)
    tab.write("extends: state/other.yaml\n")
    expect(tab[".card.free"]).to_have_count(3)
    other.write_text("extends: triangle\ntableau: {rows: 4}\n")
    expect(tab[".card.free"]).to_have_count(4)


def test_the_play_page_follows_the_file_and_its_plugin(visit, serve, tmp_path):
    (plugin := tmp_path / "sweep.py").write_text(PLUGINS)
    (file := tmp_path / "mine.yaml").write_text(TEXT + "plugins: sweep\n")
    tab = visit("#/play/mine", serve(file, "--plugin", plugin))
    tab.click_move(patience.Move.stock())
    file.write_text(TEXT + TWICE + "plugins: sweep\n")
    expect(tab["#redeals"]).to_have_text("2")
    file.write_text(TEXT + TWICE.replace("2", "3") + "plugins: sweep\n")  # Back passes over a game not begun
    expect(tab["#redeals"]).to_have_text("3")
    plugin.write_text(PLUGINS.replace("sweep-up", "tidy-up"))
    expect(tab["#game"]).to_contain_text("tidy up")
    plugin.write_text("oops(")
    expect(tab["#message"]).to_contain_text("SyntaxError")
    tab.page.go_back()
    expect(tab["#turn"]).to_have_text("1")
