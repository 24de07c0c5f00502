"""A served folder of levels."""

import pytest
from playwright.sync_api import expect

import patience
from tests.web.conftest import Server, Tab
from tests.web.test_layout_in_browser import click, layout
from tests.web.test_levels_api import SMALL
from tests.web.test_saving import saving


@pytest.fixture(scope="module")
def saga(tmp_path_factory):
    top = tmp_path_factory.mktemp("saga")
    (top / "levels").mkdir()
    running = Server(top / "state", top / "levels")
    yield running
    running.stop()


@pytest.fixture
def folder(saga):
    for file in (folder := saga.state.parent / "levels").rglob("*.*ml"):
        file.unlink()
    return folder


def change(saga, action, number, status=200):
    listing = saga.http.get("/page/saga").json()
    key = listing["removed" if action == "restore" else "levels"][number]["key"]
    return saga.post("/page/saga", status, action=action, key=key)


def names(folder):
    return {file.name: patience.load(file).name for file in sorted(folder.glob("*.yaml"))}


def test_levels_keep_their_words_their_parents_and_their_history_as_they_move(saga, folder):
    (folder / "01 intro.yaml").write_bytes(intro := b"# mine\r\nextends: triangle\r\nname: Intro\r\n")
    (folder / "ice.yaml").write_text("extends: 01 intro.yaml\nname: Ice\n")
    (folder / "notes.txt").write_text("mine")
    stale = saving(saga, "extends: giza", "ice")
    change(saga, "later", 0)
    assert names(folder) == {"level-01-ice.yaml": "Ice", "level-02-intro.yaml": "Intro"}
    assert (folder / "level-02-intro.yaml").read_bytes() == intro
    assert stale["base"] in [old["yaml"] for old in saga.http.get("/page/files/level-01-ice/versions").json()]
    saga.post("/page/files/level-02-intro", 409, **stale)
    assert "extends" in change(saga, "remove", 1, 409)["error"]
    change(saga, "copy", 0)
    saga.post("/page/saga", action="add", key="golf")
    assert list(names(folder).values()) == ["Ice", "Ice copy", "Intro", "Level 4"]
    change(saga, "remove", 1)
    assert list(names(folder).values()) == ["Ice", "Intro", "Level 4"]
    assert change(saga, "restore", 0)["removed"] == []
    assert list(names(folder).values()) == ["Ice", "Ice copy", "Intro", "Level 4"]
    assert (folder / "notes.txt").read_text() == "mine"


def parents(folder):
    """By each level's name, its redeals, which tell what it extends."""
    return {game.name: game.variant.stock.redeals for game in map(patience.load, sorted(folder.glob("*.yaml")))}


@pytest.fixture
def family(folder):
    for number in (1, 2):
        (folder / f"level-0{number}.yaml").write_text(f"extends: golf\nname: P{number}\nstock: {{redeals: {number}}}")
    (folder / "level-03.yaml").write_text("extends: ../levels/level-01.yaml  # mine\nname: Child\n")
    return folder


def test_a_removed_level_follows_the_level_that_it_extends(saga, family):
    change(saga, "remove", 2)
    change(saga, "later", 0)
    change(saga, "restore", 0)
    assert parents(family) == {"P2": 2, "P1": 1, "Child": 1}
    assert "# mine" in (family / "level-03.yaml").read_text()


def test_a_removed_level_comes_back_after_the_removed_level_that_it_extends(saga, family):
    change(saga, "remove", 2)
    change(saga, "remove", 0)
    change(saga, "copy", 0)
    removed = [level["file"] for level in saga.http.get("/page/saga").json()["removed"]]
    assert "restore that first" in change(saga, "restore", removed.index("level-03.yaml"), 409)["error"]
    change(saga, "restore", removed.index("level-01.yaml"))
    change(saga, "later", 0)
    assert change(saga, "restore", 0)["removed"] == []
    assert parents(family) == {"P2": 2, "P2 copy": 2, "P1": 1, "Child": 1}


def test_a_level_that_cannot_be_removed_is_not_listed_as_removed(saga, family):
    (family / "level-02.yaml").chmod(0o444)
    assert "read-only" in change(saga, "remove", 1, 403)["error"]
    assert saga.http.get("/page/saga").json()["removed"] == []


def test_an_edit_that_renumbers_cards_names_the_levels_that_extend_it(saga, family):
    (family / "level-01.yaml").write_text(text := layout("[0, 0]", "[2, 0]", "[4, 0]"))
    (family / "level-04.yaml").write_text("extends: level-03.yaml\n")

    def named(**gesture):
        notes = saga.post("/page/draft/layout/edit", origin="level-01", yaml=text, **gesture)["notes"]
        return [note.split()[0] for note in notes if "extends this level" in note]

    assert named(removed=[0]) == ["level-03.yaml", "level-04.yaml"]
    assert named(changed=[{"number": 0, "at": [0, 1]}]) == []


def test_nothing_outside_the_folder_is_written(saga, folder, server):
    (outside := folder.parent / "outside.yaml").write_text(SMALL)
    (folder / "link.yaml").symlink_to(outside)
    saga.post("/page/files/link", 403, **saving(saga, "extends: giza", "link"))
    saga.post("/page/saga", 422, action="add", key="../outside.yaml")
    server.post("/page/saga", 404, action="add", key="golf")
    assert outside.read_text() == SMALL


def test_levels_are_added_graded_edited_and_reordered_in_the_page(bench, saga, folder):
    (folder / "level-01.yaml").write_text("# mine\n" + SMALL)
    editor = bench("level-01", saga)
    tab = editor.another("")
    tab.press("Add a level")
    tab.press("Grade all")  # before the new level shows
    expect(tab["#saga-levels h3"]).to_have_text(["1. Small", "2. Level 2"])
    expect(tab["#curve div:not(.stale) > .point"]).to_have_count(2)
    level = patience.load(folder / "level-01.yaml")
    assert level.meta["ease"] == round(patience.grade(level.deal()).ease, 3)
    assert patience.solve(level.deal()).verdict == "win"
    editor.expect_text(graded := (folder / "level-01.yaml").read_text())
    assert graded.startswith("# mine\n")

    editor.write(edited := graded + "scoring: {card: 0, win: 77}\n")
    tab.press("Later: Small")
    expect(editor["#file-name"]).to_have_text("level-02.yaml")
    editor.expect_text(edited)
    editor.press("Save")
    expect(editor["#editor"]).to_contain_text("[77, 77, 77]")
    expect(editor["#file-note"]).to_contain_text("Saved.")
    assert list(patience.load(folder / "level-02.yaml").meta["stars"]) == [77, 77, 77]
    tab.press("Remove: Small")
    tab.press("Restore")
    expect(tab["#saga-levels h3"]).to_have_text(["1. Level 2", "2. Small"])


def shared(tab, file):
    """The page that Share gives, opened from its file with the network off."""
    with tab.page.expect_download() as download:
        tab.press("Share")
    download.value.save_as(file)
    tab.page.context.set_offline(True)
    page = Tab(tab.page.context.new_page(), None)
    page.page.goto(file.as_uri())
    return page


def win(tab, game):
    expect(tab[".card"].first).to_be_visible()
    for move in patience.solve(game.deal(cards=tab.page.evaluate("table.session.save().cards"))).moves:
        tab.click_move(move)
    expect(tab["#outcome"]).to_contain_text("You won")


def test_a_draft_is_shared_as_one_page_unless_it_needs_python(bench, tmp_path):
    tab = bench("~new")
    tab.write(SMALL + "plugins: sweep\n")
    tab.press("Share")
    expect(tab["#alert"]).to_contain_text("needs Python in play")
    tab.write(SMALL)
    win(shared(tab, tmp_path / "small.html"), patience.loads(SMALL))


@pytest.mark.sweep
def test_a_saga_with_a_lock_and_a_bomb_is_built_by_mouse_shared_and_won(visit, saga, folder, tmp_path):
    tab = visit("", saga)
    tab.page.context.route("**/draft/rates", lambda route: route.fulfill(body=""))
    for count in range(1, 4):
        tab.press("Add a level")
        expect(tab["#saga-levels li"]).to_have_count(count)
    for level, paint in (("Level 2", "Lock"), ("Level 3", "Token")):
        tab.page.get_by_role("link", name=f"Edit: {level}").click()
        tab.press("Edit layout")
        expect(tab[".spot"]).to_have_count(6)
        click(tab, 0, 1.2)
        tab["#paint-kind"].select_option("bomb")
        tab.press(paint)
        if paint == "Lock":
            click(tab, 2, 1.2)
        tab.press("Save")
        expect(tab["#file-note"]).to_contain_text("Saved.")
        tab["#to-saga"].click()
    tab.press("Grade all")
    expect(tab["#curve div:not(.stale) > .point"]).to_have_count(3)
    levels = [patience.load(file) for file in sorted(folder.glob("*.yaml"))]
    states = [level.deal() for level in levels]
    assert [dict(state.tokens(state.deal[3])) for state in states] == [{}, {"lock": 1}, {"bomb": 10}]
    page = shared(tab, tmp_path / "saga.html")
    for level in levels:
        win(page, level)
        if level is not levels[-1]:
            page.press("Next level")
