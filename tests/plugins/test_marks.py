"""Plugins that can be seen: marks, counters and losses."""

import itertools
from xml.etree import ElementTree

import pytest

import patience
from patience.testing import check_game

HOSTILE = "<b>&\x1b[31m\nice"
SHOWN = "<b>&\\x1b[31m ice"


def plugin(name="own", **answers):
    def method(answer):
        return patience.hookimpl(lambda self, state: answer(state))

    hooks = {f"patience_{hook}": method(answer) for hook, answer in answers.items()}
    return type("Own", (patience.Plugin,), {"name": name, **hooks})


def game_with(*plugins, base="pyramid", **keys):
    return patience.load(base, overrides={"plugins": [own.name for own in plugins], **keys}, plugins=plugins)


def view(*plugins, **keys):
    return patience.Session(game_with(*plugins, **keys).deal(1)).view()


def overflow(state):
    return len(state.cards_at("w0")) > 2 and "the waste has overflowed"


def test_views_carry_every_plugins_marks_and_counters():
    one = plugin("a", marks=lambda s: {s.deal[3]: "frozen", "t0": ["exit", "gold"]}, counters=lambda _: {"Heat": 3})
    two = plugin("b", marks=lambda s: {s.deal[3]: {"wet", "frozen"}, "t1": []}, counters=lambda _: {"Heat": "low"})
    shown = view(two, one)
    assert {card["index"]: card["marks"] for card in shown["cards"] if card["marks"]} == {3: ["frozen", "wet"]}
    assert {place["id"]: place["marks"] for place in shown["places"] if place["marks"]} == {"t0": ["exit", "gold"]}
    assert (shown["counters"], shown["why_lost"]) == ({"Heat": 3, "Heat (b)": "low"}, None)


def test_marks_and_counters_leave_the_solver_and_the_rules_alone():
    game, plain = game_with(plugin(marks=lambda _: 1 / 0, counters=lambda _: 1 / 0)), patience.load("pyramid")
    found = patience.solve(game.deal(1))
    assert (found.solver, found.verdict) == ("kernel", patience.solve(plain.deal(1)).verdict)
    assert patience.describe(game) == patience.describe(plain)


def test_text_stars_what_is_marked_and_says_why():
    own = plugin(
        marks=lambda s: {s.deal[0]: "ice", s.deal[27]: "ice", "w0": "hot", s.deal[40]: "ice", s.deal[41]: "ice"},
        counters=lambda _: {"Heat": 3},
    )
    state = game_with(own).deal(1)
    text, top, free = patience.to_text(state), state.deal[0], state.deal[27]
    for part in (f" {top}*", f"[{free}*", "Waste  ..*", f"* ice: {top}, {free}, ##@stock x2", "* hot: w0", "Heat 3"):
        assert part in text


def test_a_plugins_words_stay_text():
    own = plugin(marks=lambda s: {s.deal[27]: HOSTILE}, counters=lambda _: {HOSTILE: HOSTILE}, lost=lambda _: HOSTILE)
    state = game_with(own).deal(1)
    picture = " ".join(ElementTree.fromstring(patience.to_svg(state)).itertext())
    for drawn in (patience.to_text(state), picture):
        assert (drawn.count(SHOWN), "\x1b" in drawn) == (4, False)


def test_cards_hidden_in_a_shuffled_stock_show_no_marks():
    own = plugin(marks=lambda s: dict.fromkeys(s.cards_at("stock")[-1:], "next"))
    session = patience.Session(game_with(own, stock={"redeals": 1, "shuffle": True}).deal(1))
    assert "next" in patience.to_text(session.state)
    while not session.state.redeals_made:
        session.play("draw")
    assert not any(card["marks"] for card in session.view()["cards"])
    assert "*" not in patience.to_text(session.state)


def test_a_loss_ends_the_game_and_its_reason_reaches_the_player():
    session = patience.Session(game_with(plugin(lost=overflow)).deal(1))
    events = [session.play("draw") for _ in range(3)][-1]
    assert (events[-1].target, session.state.moves(), patience.hint(session.state)) == ("lost", (), None)
    assert session.view()["why_lost"] == patience.solve(session.state).cause == "the waste has overflowed"
    with pytest.raises(patience.IllegalMove, match="the game is lost: the waste has overflowed") as refused:
        session.play("draw")
    assert refused.value.code == "lost"
    session.undo()
    assert session.view()["why_lost"] is None


def test_a_plain_true_names_the_plugin_and_a_win_comes_first():
    assert view(plugin(lost=lambda _: True))["why_lost"] == "the rule `own` has ended the game"
    assert view(plugin(lost=lambda _: True, won=lambda _: True))["status"] == "won"


def test_searches_and_players_honour_a_loss():
    game = game_with(plugin(lost=lambda s: len(s.removed) > 3), base="relaxed-pyramid")
    assert any(patience.solve(patience.load("relaxed-pyramid").deal(seed)).verdict == "win" for seed in range(4))
    assert {patience.solve(game.deal(seed)).verdict for seed in range(4)} == {"loss"}
    assert patience.best_score(game.deal(1)).score in (4, 5)
    assert patience.win_rate(game, 20, player="greedy").wins == 0


@pytest.mark.parametrize(
    ("hook", "answer", "words"),
    [
        ("marks", ["t0"], "must return a mapping from cards or place ids"),
        ("marks", {"t99": "x"}, "neither a card from the state nor the id of a place"),
        ("marks", {3: "x"}, "neither a card from the state"),
        ("marks", {"t0": 3}, "not a word or a list of words"),
        ("counters", {3: 3}, "must return a mapping from names"),
        ("counters", {"n": float("nan")}, "not a finite number or text"),
        ("counters", {"n": [1]}, "not a finite number or text"),
        ("lost", 1, "must return True, a reason"),
    ],
)
def test_a_bad_answer_names_the_hook(hook, answer, words):
    with pytest.raises(patience.PluginError, match=f"patience_{hook}.*{words}"):
        view(plugin(**{hook: lambda _: answer}))


def ticking(answer):
    ticks = itertools.count()
    return lambda _: answer(str(next(ticks)))


@pytest.mark.parametrize(
    ("hook", "answer", "words"),
    [
        ("marks", lambda s: {c: "king" for c in s.cards_at("stock") if c.rank == "K"}, "a mark gives an unseen"),
        ("marks", lambda s: {"stock": [c.colour for c in s.cards_at("stock")[-1:]]}, "a mark gives an unseen"),
        ("counters", lambda s: {"Next": str(s.cards_at("stock")[-1:])}, "a counter gives an unseen"),
        ("lost", lambda s: f"{s.cards_at('stock')[-1]} was next", "the reason for the loss gives an unseen"),
        ("lost", lambda s: any(c.colour == "red" for c in s.cards_at("stock")[-1:]), "the status give an unseen"),
        ("marks", ticking(lambda tick: {"t0": tick}), "impure"),
        ("counters", ticking(lambda tick: {"n": tick}), "impure"),
        ("lost", ticking(str), "impure"),
    ],
)
def test_the_conformance_suite_finds_leaks_and_impurity(hook, answer, words):
    with pytest.raises(AssertionError, match=words):
        check_game(game_with(plugin(**{hook: answer})))


def test_a_face_down_card_may_be_marked_by_where_it_lies():
    own = plugin(marks=lambda s: dict.fromkeys(s.cards_at("t0"), "ice"))
    assert view(own, base="tri-peaks")["cards"][0]["marks"] == ["ice"]
    check_game(game_with(own, base="tri-peaks"), seeds=[1], steps=10)


def test_a_fuse_is_lit_by_a_draw_burns_down_and_pays_when_put_out():
    session = patience.Session(patience.load("powder-keg").deal(1))
    seen, gains = [session.view()["counters"]["Fuse"]], []
    while session.state.status == "playing":
        session.play("draw")
        state, shown = session.state, session.view()
        seen.append(shown["counters"]["Fuse"])
        (lit,) = [state.deal[card["index"]] for card in shown["cards"] if card["marks"] == [f"fuse {seen[-1]}"]]
        gains += [(state.play(move).score - state.score, 100 + 100 * seen[-1]) for move in state.moves(lit)]
    assert (seen, shown["why_lost"]) == (["out", *range(10, -1, -1)], "the fuse has burnt down")
    assert gains
    assert all(got == due for got, due in gains)
