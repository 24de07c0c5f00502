import json
import re
from pathlib import Path

from playwright.sync_api import expect

import patience

TRIANGLE = (Path(__file__).parents[2] / "variants" / "triangle.yaml").read_text()


def control(tab, name, option):
    tab.page.get_by_role("group", name=name).get_by_role("button", name=option, exact=True).click()


def free_cards(tab):
    return tab[".card.free"].evaluate_all("cards => cards.map(card => Number(card.dataset.card))")


def perfect_play(tab, whose):
    """The rate and the interval, once there are enough deals to tell variants apart."""
    row = tab[f'#rates:not(.stale) [data-player="solver"] .{whose}']
    expect(row).to_have_attribute("data-deals", re.compile(r"[3-9]\d\d|\d{4}"))
    return row.evaluate("row => ['low', 'rate', 'high'].map(name => Number(row.style.getPropertyValue('--' + name)))")


def test_triangle_is_changed_measured_mistyped_and_won(visit):
    tab = visit("#/workbench/triangle")
    assert free_cards(tab) == list(range(7))
    expect(tab["#rules"]).to_contain_text("There is no redeal.")
    low, _, high = perfect_play(tab, "own")

    control(tab, "Exposure", "bottom-up")
    expect(tab["#rules"]).to_contain_text("play starts at the bottom")
    assert free_cards(tab) == [27]
    control(tab, "Redeals", "2")
    expect(tab["#rules"]).to_contain_text("twice")
    text = TRIANGLE.replace("exposure: top-down ", "exposure: bottom-up").replace("redeals: 0", "redeals: 2")
    tab.expect_text(text)
    new_low, _, new_high = perfect_play(tab, "own")
    assert new_high < low or new_low > high
    expect(tab['[data-player="solver"] .parent']).to_contain_text("Triangle")

    line = text[: text.index("redeals: 2")].count("\n") + 1
    tab.editor(f"goTo({{line: {line}, column: 5}})")
    tab.page.keyboard.type("e")
    expect(tab["#problems"]).to_contain_text("unknown key reedeals: did you mean redeals?")
    expect(tab[".cm-lintRange-error"]).to_have_text("reedeals")
    assert free_cards(tab) == [27]
    tab.page.keyboard.press("Backspace")
    expect(tab["#problems"]).to_have_text("No problems.")

    tab.press("Winnable deal")
    expect(tab["#message"]).to_have_text("This deal can be won.")
    state = tab.session().state
    assert state.game == patience.loads(text)
    for move in patience.solve(state).moves:
        tab.click_move(move)
    expect(tab["#outcome-title"]).to_have_text("You won")


def test_the_interval_narrows_to_the_librarys_figure(server):
    text = "extends: nines\ndeck: {suits: [c, d]}"
    with server.http.stream("POST", "/page/draft/rates", json={"origin": "triangle", "yaml": text}) as answer:
        found = {}
        for line in map(json.loads, answer.iter_lines()):
            if plain := line["own"].get("greedy"):
                found[plain["deals"]] = plain
            if len(found) == 4:
                break
    first, *_, last = found.values()
    assert last["high"] - last["low"] < first["high"] - first["low"]
    assert last["wins"] == patience.win_rate(patience.loads(text), last["deals"], player="greedy").wins
    assert line["parent_name"] == "Nines"


def test_the_caption_counts_the_deals_of_every_figure(visit):
    tab = visit("#/play/triangle")
    estimate = {"rate": 0.5, "low": 0.4, "high": 0.6, "wins": 1, "unknown": 0}
    own = {"solver": estimate | {"deals": 2000, "unknown": 3}, "greedy": estimate | {"deals": 80}}
    line = json.dumps({"own": own, "parent": {}, "parent_name": None, "done": True})
    tab.page.route("**/page/draft/rates", lambda route: route.fulfill(body=line + "\n"))
    tab.page.evaluate("location.hash = '#/workbench/triangle'")
    caption = "80 to 2,000 deals a figure, with 95% intervals. The solver gave up on 3 of 2,000."
    expect(tab["#rate-note"]).to_have_text(caption)


def test_the_win_rate_does_not_hold_up_play_and_an_edit_cancels_it(visit):
    tab, held = visit("#/workbench/triangle"), []
    tab.page.route("**/draft/rates", lambda route: held.append(route))
    with tab.page.expect_request(lambda request: request.url.endswith("rates") and "Slow" in request.post_data):
        tab.write("extends: triangle\nname: Slow")
    tab.click_move(patience.Move.stock())
    with tab.page.expect_event("requestfailed", lambda request: "Slow" in (request.post_data or "")):
        tab.write("extends: nowhere")
    expect(tab["#rates"]).to_have_class(re.compile("stale"))


def test_hovering_shows_who_covers_whom(visit):
    tab = visit("#/workbench/triangle")
    tab['.card[data-card="8"]'].hover(position={"x": 30, "y": 80})
    expect(tab["#covering"]).to_contain_text(re.compile("[♣♦♥♠] at t8 lies under"))
    indexes = "cards => cards.map(c => c.dataset.card)"
    marked = [tab[f".card[part~={kind}]"].evaluate_all(indexes) for kind in ("over", "under")]
    assert marked == [["1", "2"], ["13", "14"]]


def test_edits_and_moves_outlast_undo_reload_and_revert(visit):
    tab = visit("#/workbench/triangle")
    tab.click_move(patience.Move.stock())
    deal = tab.session().state.deal
    tab.write(renamed := TRIANGLE.replace("name: Triangle", "name: My Wedge"))
    expect(tab["#title"]).to_have_text("My Wedge")
    expect(tab["#turn"]).to_have_text("1")

    control(tab, "Orientation", "upright")
    expect(tab["#turn"]).to_have_text("0")
    assert tab.session().state.deal == deal
    tab["#yaml"].press("Control+z")
    tab.expect_text(renamed)
    expect(tab["#turn"]).to_have_text("1")
    with tab.page.expect_download() as download:
        tab.press("Download")
    assert (download.value.suggested_filename, download.value.path().read_text()) == ("my-wedge.yaml", renamed)

    tab.write(renamed + "oops")
    tab.page.reload()
    expect(tab[".cm-lintRange-error"]).to_have_text("oops")
    expect(tab["#turn"]).to_have_text("1")
    tab.press("Revert")
    expect(tab["#title"]).to_have_text("Triangle")
    tab.press("Bring my edits back")
    tab.expect_text(renamed + "oops")


def test_a_file_is_followed_as_it_is_saved_and_its_text_stays_text(visit, serve, tmp_path):
    markup = '<img src=x onerror="throw 1"></title><b>&amp;'
    (file := tmp_path / "my game.yaml").write_text("extends: base.yaml\nstock: [\n")
    (base := tmp_path / "base.yaml").write_text("extends: triangle\n")
    tab = visit("", serve(file))
    expect(tab["#message"]).to_contain_text("no layout yet")
    tab["#to-games"].click()
    expect(tab[".tile"].first).to_contain_text("No table to show yet")
    tab.page.go_back()

    file.write_text(saved := f"extends: base.yaml\nname: '{markup}'\ndescription: '{markup}'\n")
    expect(tab["#title"]).to_have_text(markup)
    expect(tab["#description"]).to_have_text(markup)
    base.write_text("extends: triangle\ntableau: {rows: 3}\n")
    expect(tab[".card.free"]).to_have_count(3)

    tab.write(typed := saved + f"stock: {{redeals: '{markup}'}}\n")
    expect(tab["#problems"]).to_contain_text(markup)
    assert file.read_text() == saved
    file.unlink()
    expect(tab["#file-note"]).to_contain_text("Waiting for the file")
    file.write_text(saved + "stock: {redeals: 1}\n")
    expect(tab["#conflicts"]).to_contain_text(markup)
    tab.expect_text(typed)
    tab.press("Take the file's")
    expect(tab["#redeals"]).to_have_text("1")

    tab["#to-games"].click()
    expect(tab[".tile h3"].first).to_have_text(markup)
    assert tab[".tile img"].first.evaluate("async (img) => { await img.decode(); return img.naturalWidth }") > 0
    expect(tab['img[src="x"]']).to_have_count(0)


def test_a_level_shows_its_goal_its_labels_and_its_turned_cards(visit):
    tab = visit("#/workbench/pyramid")
    expect(tab["#goal"]).to_have_text("clear the tableau 0/28")
    tab.write(
        "extends: pyramid\ndeck: {jokers: 1, labels: {hearts: <b>Cups}}\ndeal: Ah Xr\n"
        "tableau: {shape: free, spots: [{at: [0, 0], angle: 30}, {at: [2, 0]}]}\n"
        "win: {clear: [], remove: {A: 2}, within: 1}"
    )
    expect(tab["#goal"]).to_have_text("remove aces 0/2")
    ace = tab['.card[data-card="0"]']
    expect(ace).to_have_css("rotate", "30deg")
    expect(ace).to_contain_text("<b>Cups")
    tab.click_move(tab.session().state.move("Ah Xr"))
    expect(tab["#goal"]).to_have_text("remove aces 1/2")
    expect(tab["#moves-left"]).to_have_text("0")
    expect(tab["#outcome-text"]).to_have_text("You have used all your moves.")


def test_a_shuffled_redeal_tells_the_page_nothing_of_the_new_order(server):
    scene = server.deal(yaml="extends: pyramid\nstock: {shuffle: true, redeals: 1, cards: 8}", seed=1)
    scene = server.http.get(f"/page/games/{scene['id']}").json()
    for _ in range(9):
        scene = server.post(
            f"/page/games/{scene['id']}", action="click", target="stock", selected=[], stamp=scene["stamp"]
        )
    stock = next(place["cards"] for place in scene["view"]["places"] if place["id"] == "stock")
    hidden = [card.index for card in server.session(scene["id"]).state.cards_at("stock")]
    assert stock == sorted(hidden) != hidden
    assert sorted(stock, key=lambda index: scene["view"]["cards"][index]["z"]) == stock
