"""Level design in the page."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

import patience
from patience.levels.files import level_text
from tests.web.test_layout_in_browser import click, drag
from tests.web.test_levels_api import SMALL, thrown_away


def test_a_layered_level_is_built_with_the_mouse_alone_and_won_in_the_terminal(visit, tmp_path):
    tab = visit("#/games")
    tab.press("Make your own")
    tab.press("Edit layout")
    expect(tab[".spot"]).to_have_count(6)
    tab.press("Mirror")
    tab.press("Add cards")
    click(tab, 0.5, 1.5)
    click(tab, 1, 2)
    tab.press("Add cards")
    drag(tab, (-0.2, 1), (-0.45, 1))
    tab.press("Turn left")
    tab.press("Face down")
    expect(tab["#layout-status"]).to_contain_text("9 cards on 5 layers, 1 free")
    tab.press("Back to the table")
    tab.press("Winnable deal")
    expect(tab["#message"]).to_have_text("This deal can be won.")
    with tab.page.expect_download() as saved:
        tab.press("Save as level")
    saved.value.save_as(file := tmp_path / saved.value.suggested_filename)

    state = patience.load(file).deal()
    assert list(map(str, state.deal)) == list(map(str, tab.session().state.deal))
    assert [place.angle for place in state.game.places if place.angle] == [-15, 15]
    moves = "".join(f"{move}\n" for move in patience.solve(state).moves)
    command = [sys.executable, "-m", "patience", "play", file]
    assert "won" in subprocess.run(command, input=moves, capture_output=True, text=True, check=True).stdout


def test_where_did_i_go_wrong_and_deals_by_ease(server, visit):
    seed, move = thrown_away()
    id = server.deal(yaml=SMALL, seed=seed)["id"]
    server.post(f"/api/games/{id}/moves", move=move)
    tab = visit(f"#/play//{id}")
    tab["#more summary"].click()
    tab["#review"].click()
    expect(tab["#message"]).to_contain_text("move 1 (")
    tab.press("Go back to before move 1")
    expect(tab[".hinted"].first).to_be_visible()
    expect(tab["#turn"]).to_have_text("0")
    tab["#more summary"].click()
    tab.press("Easy")
    expect(tab["#message"]).to_contain_text("a casual player wins about")
    assert patience.grade(tab.session().state, plays=40).ease > 0.3


@pytest.mark.sweep
def test_the_grade_follows_the_skill_and_the_deal(visit):
    tab = visit("#/workbench/~new")
    tab.write(SMALL)
    expect(tab["#title"]).to_have_text("Small")

    def shows_the_grade(player):
        grade = patience.grade(tab.session().state, player=player)
        expect(tab["#grade"]).not_to_contain_class("stale")
        expect(tab["#grade-ease .figure"]).to_have_text(f"{grade.ease:.1%}")
        return grade.ease

    tab["#skill"].fill("0.1")
    ease = shows_the_grade("casual:0.1")
    expect(tab['[data-player="casual"] .own .figure']).to_contain_text("%")
    before = tab.session().state.deal
    tab.press("Harder" if ease > 0.5 else "Easier")
    expect(tab["#message"]).to_contain_text("a casual player wins about")
    assert tab.session().state.deal != before
    shows_the_grade("casual:0.1")


def test_a_level_is_saved_with_the_grade_on_screen_and_never_from_a_faulty_text(bench):
    tab = bench("~new")
    tab.write(SMALL + "meta: {artist: Ann}\nstok: 1")
    tab.press("Save as level")
    expect(tab["#grade-note"]).to_contain_text("has an error")
    tab.write(SMALL + "meta: {artist: Ann}\n")
    tab.press("Winnable deal")
    expect(tab["#message"]).to_have_text("This deal can be won.")
    tab["#skill"].fill("0.2")
    expect(tab["#grade-note"]).to_contain_text("200 plays")
    tab.page.route("**/grade", lambda route: route.abort())
    with tab.page.expect_download() as saved:
        tab.press("Save as level")
    level = patience.loads(saved.value.path().read_text())
    assert (level.name, level.meta["artist"], level.meta["player"]) == ("Small", "Ann", "casual:0.2")
    expect(tab["#grade-ease .figure"]).to_have_text(f"{level.meta['ease']:.1%}")


def test_easier_is_easier_and_speaks_while_the_layout_is_edited(bench):
    tab = bench("~new")
    tab.write(SMALL)
    tab["#more summary"].click()
    tab.press("Hard")
    expect(tab["#message"]).to_contain_text("a casual player wins about")
    before = tab.session().state
    tab.press("Edit layout")
    tab.press("Keep cards")
    expect(tab["#keep-cards"]).to_have_attribute("aria-pressed", "true")
    assert patience.loads(tab.editor("text()")).deal().deal == before.deal
    tab.press("Easier")
    expect(tab["#grade-note"]).to_contain_text("names every card")
    tab.press("Keep cards")
    tab.expect_text(SMALL)
    with tab.page.expect_response("**/deal-beyond"):
        tab.press("Easier")
    expect(tab["#grade-note"]).to_contain_text("200 plays")
    assert patience.grade(tab.session().state).ease > patience.grade(before).ease


def test_a_download_of_an_edited_level_has_its_new_grade(visit):
    state = patience.loads(SMALL).deal(thrown_away()[0])
    text = "# mine\n" + level_text(state, patience.grade(state, plays=10), "Level")
    tab = visit("#/games")
    tab.press("Make your own")
    expect(tab["#title"]).to_have_text("My Game")
    for more, title in (("", "Level"), ("scoring: {card: 0, win: 77}\n", "Edited")):
        tab.write(edited := text.replace("name: Level", f"name: {title}") + more)
        expect(tab["#title"]).to_have_text(title, timeout=20_000)
        with tab.page.expect_download() as saved:
            tab.press("Download")
        got = saved.value.path().read_text()
        assert (got == edited, got.startswith("# mine")) == (not more, True)
    assert list(patience.loads(got).meta["stars"]) == [77, 77, 77]
