import re
import signal

import pytest
from playwright.sync_api import expect

import patience
from tests.helpers import laid

TRIANGLE = patience.load("triangle")
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def pair_in(state):
    return next((move for move in state.moves() if len(move.cards) == 2), None)


# The first deal that opens with a pair.
STATE = next(state for state in map(TRIANGLE.deal, range(100)) if pair_in(state))
CARDS = " ".join(map(str, STATE.deal))


@pytest.fixture
def sit(visit, server):
    def at_table(options=None, **deal):
        id = server.deal(**deal or {"variant": "triangle", "cards": CARDS})["id"]
        return visit(f"#/play/{deal.get('variant', '')}/{id}", **options or {})

    return at_table


def test_the_gallery_is_searched_and_leads_to_a_game(visit):
    tab = visit("")
    expect(tab[".tile"]).to_have_count(len(patience.list_games()))
    tab["#search"].fill("king tut")
    expect(tab[".tile:visible h3"]).to_have_text(["Tut's Tomb"])
    assert tab[".tile:visible img"].evaluate("async (img) => { await img.decode(); return img.naturalWidth }") > 0
    tab[".tile:visible h3"].click()
    expect(tab["#title"]).to_have_text("Tut's Tomb")
    expect(tab["#rules li"]).to_have_text(patience.describe(patience.load("tuts-tomb")))


def test_clicks_are_highlighted_refused_played_and_undone(sit):
    tab, (first, second) = sit(), pair_in(STATE).cards
    tab.card(STATE.deal[27]).click(position={"x": 30, "y": 90})
    expect(tab["#message"]).to_contain_text("4♦ is covered by 9♦ and 6♣")
    expect(tab[".card.free"]).to_have_count(7)
    tab.page.get_by_role("button", name=first.name).click()
    expect(tab.card(first)).to_have_attribute("aria-pressed", "true")
    expect(tab.card(second)).to_have_class(re.compile("partner"))
    tab.card(second).click()
    expect(tab["#score"]).to_have_text("2")
    for label, turn in (("Draw", 2), ("Undo", 1), ("Redo", 2)):
        tab.press(label)
        expect(tab["#turn"]).to_have_text(str(turn))
    tab["#more summary"].click()
    tab.press("Restart this deal")
    expect(tab["#turn"]).to_have_text("0")
    assert tab.session().state == STATE


def test_play_by_keyboard(sit):
    tab, move = sit(), pair_in(STATE)
    first, second = sorted(card.index for card in move.cards)
    tab["#more summary"].focus()
    for key in ["Tab"] * (first + 1) + ["Enter"] + ["ArrowRight"] * (second - first) + ["Space"]:
        tab.page.keyboard.press(key)
    expect(tab["#score"]).to_have_text("2")
    expect(tab[".card.free:focus"]).to_have_count(1)
    for key, turn in (("d", 2), ("u", 1), ("r", 2), ("Control+z", 1)):
        tab.page.keyboard.press(key)
        expect(tab["#turn"]).to_have_text(str(turn))


def test_play_by_touch_on_a_phone(sit):
    tab = sit(PHONE | {"color_scheme": "dark"})
    for card in pair_in(STATE).cards:
        tab.card(card).tap()
    expect(tab["#score"]).to_have_text("2")
    for address in ("play/two-pyramids", "workbench/triangle", "games"):
        tab.page.goto(f"{tab.server.url}/#/{address}")
        expect(tab["nav [aria-current]"]).to_have_attribute("href", re.compile(address))
        assert tab.page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


@pytest.mark.parametrize(("motion", "animated"), [("no-preference", True), ("reduce", False)])
def test_moves_are_animated_unless_motion_is_reduced(sit, motion, animated):
    tab = sit({"reduced_motion": motion})
    tab.page.evaluate("""() => {
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (...given) { window.animated = true; return animate.apply(this, given) };
    }""")
    tab.click_move(patience.Move.stock())
    assert tab.page.evaluate("window.animated === true") is animated


def test_only_seen_cards_are_in_the_page(sit):
    tab = sit(variant="pyramid-thirteen", seed=4)
    state = tab.session().state
    html = tab.page.content() + tab["#felt"].inner_html()
    assert [card for card in state.deal if card.name in html] == list(filter(state.is_face_up, state.deal))
    assert tab["svg text"].count() == 2 * sum(map(state.is_face_up, state.deal))


def test_a_card_is_shifted_to_a_marked_place(sit):
    tab = sit(variant="pyramid-free-cell", seed=1)
    move = next(move for move in tab.session().state.moves() if move.to and move.cards[0].rank != "K")
    tab.card(move.cards[0]).click()
    expect(tab[".place.target"]).to_have_text("Cell")
    tab[".place.target"].click()
    expect(tab["#turn"]).to_have_text("1")
    assert tab.session().history == (move,)


def test_a_plugins_own_move_is_a_button(sit):
    tab = sit(yaml="extends: triangle\nplugins: [sweep]", seed=1)
    tab.press("sweep up")
    expect(tab["#score"]).to_have_text("7")


def test_a_winnable_deal_goes_by_its_seed_and_the_word(sit):
    tab = sit(variant="triangle", seed=1)
    for typed in (True, False):
        tab["#more summary"].click()
        tab["#choose-deal"].click()
        if typed:
            tab["#deal-seed"].fill("7 Winnable")
            tab.press("Deal")
            expect(tab["#deal-dialog"]).to_be_hidden()
    tab["#reveal-seed"].click()
    expect(tab["#deal-seed"]).to_have_value("7 winnable")


def test_a_deal_is_chosen_and_back_returns_to_the_last(sit):
    tab = sit(variant="triangle", seed=2**64 - 1)
    tab.click_move(patience.Move.stock())
    tab["#more summary"].click()
    tab["#choose-deal"].click()
    tab["#reveal-seed"].click()
    expect(tab["#deal-seed"]).to_have_value(str(2**64 - 1))
    tab["#deal-seed"].fill("")
    tab["#deal-cards"].fill(CARDS[3:])
    tab.press("Deal")
    expect(tab["#deal-error"]).to_contain_text(f"missing {STATE.deal[0]}")
    expect(tab["#deal-cards"]).to_have_value(CARDS[3:])
    tab["#deal-cards"].fill(CARDS)
    tab.press("Deal")
    expect(tab["#turn"]).to_have_text("0")
    assert tab.session().state == STATE
    tab.page.go_back()
    expect(tab["#turn"]).to_have_text("1")
    tab["#more summary"].click()
    tab["#choose-deal"].click()
    tab["#deal-seed"].fill("7")
    tab.press("Deal")
    expect(tab["#turn"]).to_have_text("0")
    assert tab.session().state == TRIANGLE.deal(7)


def test_saves_go_to_and_from_the_command_lines_format(sit, tmp_path):
    tab = sit()
    tab.click_move(pair_in(STATE))
    tab["#more summary"].click()
    with tab.page.expect_download() as download:
        tab.press("Download a save")
    session = patience.Session.load(download.value.path())
    session.play("draw")
    (file := tmp_path / "game.json").write_text(session.dumps()[:-40])
    tab["#save-file"].set_input_files(file)
    expect(tab["#alert"]).to_contain_text("truncated")
    session.save(file)
    tab["#save-file"].set_input_files(file)
    expect(tab["#turn"]).to_have_text("2")


def test_a_reload_or_a_killed_server_loses_nothing(visit, serve):
    running = serve("triangle")
    tab = visit("", running)
    tab.click_move(patience.Move.stock())
    tab.page.reload()
    expect(tab["#turn"]).to_have_text("1")
    running.stop(signal.SIGKILL)
    tab.press("Draw")
    expect(tab["#alert"]).to_contain_text("does not answer")
    running.start()
    expect(tab["#alert"]).to_be_hidden()
    tab.click_move(patience.Move.stock())
    tab.page.goto(running.url)
    expect(tab["#turn"]).to_have_text("2")


def test_a_move_from_a_stale_window_is_not_played(sit, server):
    tab = sit()
    game = f"/api/games/{tab.page.url.rpartition('/')[2]}"
    tab.click_move(patience.Move.stock())
    server.post(f"{game}/undo")
    server.post(f"{game}/moves", move=str(pair_in(STATE)))
    tab.press("Draw")
    expect(tab["#message"]).to_contain_text("another window")
    expect(tab["#score"]).to_have_text("2")
    assert tab.session().history == (pair_in(STATE),)


SMALL = "deck: {ranks: [A, Q], suits: [c, d]}\ntableau: {shape: piles, count: 2, cards: 2}\nmatch: {sum: 13}"


def test_a_hint_the_verdict_and_show_me(sit):
    tab = sit(yaml=SMALL, cards="Qc Ac Ad Qd")
    tab.press("Hint")
    expect(tab["#message"]).to_have_text("Hint: remove the ace of clubs and the queen of diamonds.")
    expect(tab[".card.hinted"]).to_have_count(2)
    tab.press("Can I still win?")
    expect(tab["#message"]).to_contain_text("Seeing all cards: yes")
    tab.press("Show me")
    expect(tab["#outcome-title"]).to_have_text("You won")


def test_a_deal_that_is_lost_from_the_start_says_so(sit):
    tab = sit(yaml=SMALL, cards="Qc Ac Qd Ad")
    expect(tab["#outcome-text"]).to_have_text(re.compile("over before your first move.*no move is left"))
    tab.press("Show me")
    expect(tab["#message"]).to_contain_text("Seeing all cards: no")
    tab.press("Deal one that can be won")
    expect(tab["#message"]).to_have_text("This deal can be won.")
    expect(tab["#outcome"]).to_be_hidden()


def test_marks_counters_and_a_plugins_loss_show(sit):
    tab = sit(variant="powder-keg", seed=1)
    expect(tab[".counter"]).to_have_text("Fuseout")
    for left in range(10, -1, -1):
        tab["#draw"].click()
        expect(tab[".card.marked .badge"]).to_have_text(f"fuse {left}")
    expect(tab[".counter dd"]).to_have_text("0")
    expect(tab["#outcome-text"]).to_have_text("The fuse has burnt down.")


def test_a_plugins_move_of_a_card_is_spent_only_by_its_button(sit):
    tab = sit(yaml=f"{SMALL}\nplugins: [burn]", cards="Qc Ac Qd Ad")
    ace = tab.page.get_by_role("button", name="ace of clubs")
    for picked in ("true", "false", "true"):
        ace.click()
        expect(ace).to_have_attribute("aria-pressed", picked)
    tab["#choices button"].press("Enter")
    expect(tab[".card.free:focus"]).to_have_count(1)
    expect(tab["#turn"]).to_have_text("1")
    expect(ace).to_have_class(re.compile("gone"))


def test_an_opened_save_and_the_gallerys_scroll_are_come_back_to(visit, tmp_path):
    session = patience.Session(STATE)
    session.play("draw")
    session.save(file := tmp_path / "game.json")
    tab = visit("#/games")
    tab["#save-file"].set_input_files(file)
    expect(tab["#turn"]).to_have_text("1")
    opened = tab.page.url
    tab["#to-games"].click()
    tab["#to-play"].click()
    expect(tab.page).to_have_url(opened)
    tab.press("New deal")
    expect(tab["#turn"]).to_have_text("0")
    tab["#to-games"].click()
    golf = tab['.tile a[href="#/play/golf"]']
    golf.click()
    expect(tab["#title"]).to_have_text("Golf")
    tab.page.go_back()
    expect(golf).to_be_in_viewport()
    tab["#opened-save a"].click()
    expect(tab["#title"]).to_have_text("Triangle")
    expect(tab["#turn"]).to_have_text("1")


KINGS = "deck: {ranks: [K], suits: [c, d, h]}\ntableau: {shape: piles, count: 1, cards: 3}\nmatch: {alone: K}"


def test_the_focus_is_never_dropped_and_an_extra_enter_keeps_the_win(sit):
    tab = sit(yaml=KINGS, seed=1)
    keys = tab.page.keyboard
    tab[".card.free"].press("Enter")
    expect(tab["#turn"]).to_have_text("1")
    tab["#undo"].press("Enter")
    expect(tab["#undo"]).to_be_disabled()
    expect(tab["#undo"]).to_be_focused()
    tab[".card.free"].focus()
    for _ in range(5):
        keys.press("Enter")
        tab.settle()
    expect(tab["#outcome"]).to_be_focused()
    expect(tab["#outcome-title"]).to_have_text("You won")
    tab["#more summary"].press("Enter")
    tab["#restart"].press("Enter")
    expect(tab["#turn"]).to_have_text("0")
    expect(tab["#more summary"]).to_be_focused()
    for _ in range(3):
        tab[".card.free"].press("Enter")
        tab.settle()
    keys.press("Tab")
    keys.press("Enter")
    expect(tab["#turn"]).to_have_text("0")
    expect(tab[".card.free"]).to_be_focused()


@pytest.mark.parametrize("screen", [{}, PHONE])
def test_every_quick_tap_on_the_stock_draws(sit, screen):
    tab = sit(screen | {"reduced_motion": "no-preference"}, variant="pyramid", seed=1)
    box = tab['.place[data-place="stock"]'].bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for tap in range(6):
        if screen:
            tab.page.touchscreen.tap(*spot)
        elif tap % 2:
            tab.page.mouse.dblclick(*spot)
    tab.settle()
    assert len(tab.session().history) == 6


def test_a_lost_reply_is_not_blamed_on_another_window(sit):
    tab = sit()
    tab.page.route("**/page/games/*", lambda route: (route.fetch(), route.abort()), times=1)
    tab.press("Draw")
    expect(tab["#message"]).to_have_text("The connection broke, but your last move was played.")
    expect(tab["#turn"]).to_have_text("1")
    tab.click_move(patience.Move.stock())


def test_the_first_deal_can_be_won_and_so_can_the_one_after_it(visit, serve, tmp_path):
    (file := tmp_path / "small.yaml").write_text(SMALL)
    running = serve(file)
    running.deal(yaml=SMALL, winnable=True)  # once the solver has started
    tab = visit("#/play/small", running)
    for _ in range(2):
        expect(tab["#message"]).to_have_text("This deal can be won.")
        tab.press("Show me")
        tab.press("Deal again")


def test_a_double_click_on_a_card_plays_one_move(sit):
    tab = sit(yaml=KINGS, seed=1)
    tab[".card.free"].dblclick(position={"x": 20, "y": 10}, delay=150)
    tab.settle()
    assert len(tab.session().history) == 1


def test_a_hint_puts_a_picked_card_down(sit):
    tab = sit(yaml=SMALL, cards="Qc Ac Ad Qd")
    tab[".card.free"].first.click()
    expect(tab['[aria-pressed="true"]']).to_have_count(1)
    tab.press("Hint")
    expect(tab[".card.hinted"]).to_have_count(2)
    expect(tab['[aria-pressed="true"], .partner']).to_have_count(0)


def test_a_second_window_follows_the_first(sit):
    tab = sit()
    other = tab.page.context.new_page()
    other.goto(tab.page.url)
    expect(other.locator("#turn")).to_have_text("0")
    tab.click_move(pair_in(STATE))
    expect(other.locator("#score")).to_have_text("2")
    expect(other.locator("#message")).to_contain_text("another window")


def test_a_bad_seed_is_refused_in_plain_words(sit):
    tab = sit()
    tab["#more summary"].click()
    tab["#choose-deal"].click()
    for seed in ("seven", "1.5", "-1", str(2**64)):
        tab["#deal-seed"].fill(seed)
        tab.press("Deal")
        expect(tab["#deal-error"]).to_have_text(f"A seed is a whole number from 0 to {2**64 - 1}, not {seed}.")


def test_cells_have_names_and_refusals_speak_of_gathering(sit):
    state = laid("elevens", "Jc Jd Qh 5s")
    tab = sit(variant="elevens", cards=" ".join(map(str, state.deal)))
    jack, other_jack, queen, five = map(tab.card, state.deal[:4])
    cells = tab['.place[data-place^="r"]']
    expect(cells).to_have_text(["Cell 1", "Cell 2", "Cell 3"])
    for clicks, words in (
        ([jack, queen], "J♣ and Q♥ total 23"),
        ([five, cells.first], "Only jacks, queens and kings are gathered there"),
        ([jack, cells.first, other_jack, cells.last], "J♦ cannot join J♣"),
    ):
        for target in clicks:
            target.click(force=True)
        expect(tab["#message"]).to_contain_text(words)


@pytest.mark.sweep
def test_the_search_reads_the_rules(visit):
    tab = visit("#/games")
    for words in ("two decks", "2-deck"):
        tab["#search"].fill(words)
        expect(tab["#found"]).to_contain_text("games")
        found = set(tab[".tile:visible h3"].all_inner_texts())
        assert {"Eighteens", "Double Pyramid", "Eiffel Tower"} <= found
        assert not found & {"Triangle", "Golf"}


@pytest.mark.sweep
@pytest.mark.parametrize("name", ["double-pyramid", "eighteens", "two-pyramids"])
def test_a_winnable_deal_is_found_in_the_big_games(sit, name):
    tab = sit(variant=name, seed=1)
    tab.press("Winnable deal")
    tab["#alert:visible, #message:text('This deal can be won.')"].wait_for()
    expect(tab["#alert"]).to_be_hidden(timeout=1)


def test_the_gallery_has_a_place_to_start_and_finds_names_however_they_are_spaced(visit):
    tab = visit("#/games")
    expect(tab["#gallery h2"].first).to_have_text("Start here")
    expect(tab["#shelves section"].first.locator("h3")).to_contain_text(["Pyramid", "Tri Peaks", "Golf"])
    for typed, name in (("TriPeaks", "Tri Peaks"), ("montecarlo", "Monte Carlo"), ("golf solitaire", "Golf")):
        tab["#search"].fill(typed)
        expect(tab[".tile:visible h3"].get_by_text(name, exact=True)).to_have_count(1)
        expect(tab[".tile:visible h3"].get_by_text("Giza", exact=True)).to_have_count(0)
