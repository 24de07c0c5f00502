"""Plugins together: one score, their order, the start, a host's signals, and keys that meet."""

import itertools
import pickle

import pytest

import patience
from patience import Session
from patience.session import saves
from patience.testing import check_game
from tests.helpers import ROOT, laid, played, plugin

RELICS = ROOT / "examples" / "relics"
CALLS = itertools.count()
SMALL = "{extends: pyramid, deck: {ranks: A-6, suits: c h}, tableau: {rows: 3}, match: {sum: 7}, plugins: [mine], %s}"


def marked(name, hook, function, **flags):
    return type("Mine", (patience.Plugin,), {"name": name, f"patience_{hook}": patience.hookimpl(**flags)(function)})


def having(*plugins, keys=""):
    text = f"extends: triangle\nplugins: [{', '.join(own.name for own in plugins)}]\n{keys}"
    return laid(text, "Kc 6d 7h 7s Qc Kd 2c", plugins=plugins)


def small(keys, **hooks):
    return patience.loads(SMALL % keys, plugins=[plugin(**hooks)])


def ends(state):
    """Of every line."""
    return [end for move in state.moves() for end in ends(state.play(move))] or [state]


def doubler(name="doubler", **flags):
    return marked(name, "score", lambda self, points: points, **flags)


def tens(name="tens"):
    return plugin(name, score=lambda self, move: 10 * len(move.cards))


def test_three_relics_combine():
    game = patience.load(RELICS / "run.yaml", plugins=[RELICS / "relics.py"], overrides={"deal": {"t0": "Kh"}})
    session = Session(game.deal(1))
    session.intervene("shrine", lambda edit: edit.remember("candle", 10))
    session.play("Kh")
    assert (session.score, session.state.status, game.warnings) == (2 * (1 + 10 + 50), "won", ())
    assert game.deal(1).play("Kh").score == 2 * (1 + 10 + 10)
    check_game(game, seeds=[1], steps=12)


@pytest.mark.parametrize(
    ("plugins", "keys", "points"),
    [
        ([tens()], "", 20),
        ([tens()], "scoring: {card: 1}", 22),
        ([doubler()], "", 4),
        ([doubler(), doubler("twice")], "scoring: {removal: 3}", 12),
        ([doubler(), tens()], "scoring: {card: 1}", 24),
        ([doubler(trylast=True), tens()], "scoring: {card: 1}", 44),
        ([doubler(trylast=True), tens(), tens("more")], "", 80),
        ([doubler()], "scoring: {card: 1, win: 100}\nwin: {clear: [], score: 4}", 104),
    ],
)
def test_there_is_one_score(plugins, keys, points):
    session = Session(start := having(*plugins, keys=keys))
    session.play("6d+7h")
    assert (session.score, session.state.score, start.play("6d+7h").score) == (points, points, points)
    assert Session(session.state).score == 0


def test_after_lacks_this_moves_points_and_has_the_earlier_ones():
    seen = []

    def score(self, before, after):
        seen.append((before.score, after.score, after.status))
        return 10

    state = played(having(plugin(score=score), keys="scoring: {card: 1}\nwin: {clear: [], score: 20}"), "Kc 6d+7h")
    assert (seen, state.score, state.status) == ([(0, 1, "playing"), (11, 13, "playing")], 23, "won")
    assert not state.game.warnings


@pytest.mark.parametrize(
    "score",
    [
        lambda self, move: 3 if move.kind == "stock" else -1,
        lambda self, after, move: sum(n * (card.suit == "h") for n, card in enumerate(after.removed)) * len(move.cards),
        lambda self, before, points: points * (1 + before.score % 3),
    ],
)
def test_searches_count_a_hooks_points_for_the_goal(score):
    for seed in range(4):
        every = ends(small("stock: {cards: 4, redeals: 0}, win: {clear: [], score: 9999}", score=score).deal(seed))
        start = every[0].game.deal(seed)
        best = patience.best_score(start)
        assert best.proved
        assert best.score >= max(end.score for end in every)
        for goal, verdict in ((best.score, "win"), (best.score + 1, "loss")) if best.score else ():
            state = small(f"stock: {{cards: 4, redeals: 0}}, win: {{clear: [], score: {goal}}}", score=score).deal(seed)
            found = patience.solve(state)
            assert (found.verdict, found.solver) == (verdict, "reference")
            assert (played(state, " ".join(map(str, found.moves))).status == "won") == (verdict == "win")


def test_players_count_them_too():
    game = small("win: {clear: [], score: 500}", score=lambda self: 500)
    assert patience.win_rate(game, 3, player="greedy", jobs=1).wins == 3
    assert patience.grade(game.deal(1), plays=2).best_score == 500


def test_turning_the_stock_for_a_hooks_points_is_no_loss():
    game = small("stock: {redeals: unlimited, cards: 2}, win: {clear: [], score: 30}", score=lambda self: 1)
    state = game.deal(cards="Ac Ah 2c 2h 3c 3h 6c 6h")
    for _ in range(30):
        assert state.status == "playing"
        state = state.play("draw")
    assert state.status == "won"


def test_points_that_cannot_bring_a_win_leave_the_verdict_to_the_core():
    plain, paid = patience.load("triangle").deal(2), having(plugin(score=lambda self: 10**30)).game.deal(2)
    one, other = (patience.solve(state.play("draw")) for state in (plain, paid))
    assert (one.verdict, one.solver, one.nodes) == (other.verdict, other.solver, other.nodes)


@pytest.mark.parametrize("line", ["before", "moves", "redo"])
def test_an_old_save_that_played_past_what_is_now_a_win_opens_at_it(line):
    keys, moves = "win: {clear: [], score: 25}", ["Kc", "6d+7h", "draw"]
    data = Session(having(plugin("tens", score=lambda self: None), keys=keys)).to_dict() | {line: moves}

    def opened(format):
        body = {key: value for key, value in data.items() if key != "checksum"} | {"format": format}
        return Session.from_dict(body | {"checksum": saves._checksum(body)}, plugins=[tens()])

    session = opened(2)
    while session.can_redo:
        session.redo()
    assert (session.state.status, session.state.score) == ("won", 30)
    with pytest.raises(patience.SaveError, match="cannot be played"):
        opened(3)


def test_the_order_is_first_then_by_name_then_last():
    flags = {"a": "trylast", "b": "trylast", "c": None, "d": None, "e": "tryfirst", "f": "tryfirst"}
    plugins = [
        marked(name, "counters", lambda self: {self.name: 0}, **({flag: True} if flag else {}))
        for name, flag in flags.items()
    ]
    assert "".join(Session(having(*plugins)).view()["counters"]) == "efcdab"


def test_the_first_to_apply_a_move_ends_the_call():
    def apply(self, edit):
        edit.add_score(ord(self.name))
        return True

    assert having(plugin("a", apply=apply), plugin("b", apply=apply)).play("draw").score == ord("a")


def meddle(self, edit):
    state = edit.state
    edit.remove(edit.rng.choice(state.free_cards))
    edit.move(state.cards_at("t0")[0], "w0")
    edit.add_redeals(1)


def test_the_start_is_part_of_every_deal_and_no_move():
    def start(self, edit):
        edit.remove(edit.state.free_cards[0])
        edit.add_moves(-98)
        edit.add_score(7)

    mine = plugin(start=start)
    session = Session(state := having(mine, keys="win: {within: 100}"))
    assert (len(state.removed), state.moves_left, state.score, session.score, session.history) == (1, 2, 8, 0, ())
    session.play("draw")
    assert Session.loads(session.dumps(), plugins=[mine]).state == session.state
    level = patience.export(state)
    assert (level["runtime"], "patience_start" in level["not_exported"][0]) == (None, True)


def test_searches_and_win_rates_begin_after_the_start():
    game = small("stock: {redeals: 0}, win: {clear: [tableau]}", start=meddle)
    verdicts = [patience.solve(game.deal(seed)).verdict == "win" for seed in range(12)]
    assert verdicts == [any(end.status == "won" for end in ends(game.deal(seed))) for seed in range(12)]
    assert {*verdicts} == {True, False}
    check_game(game, seeds=[1])
    swept = small("win: {clear: [tableau]}", start=lambda self, edit: edit.remove(*edit.state.deal[:6]))
    assert patience.win_rate(swept, 20, player="random", jobs=1).wins == 20


def test_no_deal_is_built_as_winnable_without_regard_to_the_start():
    text = "{deck: {ranks: A-6, suits: c}, tableau: {shape: grid, rows: 1, columns: 6}, match: {sum: 7}, plugins: mine}"
    spoiler = plugin(start=lambda self, edit: edit.remove(edit.state.free_cards[0]))
    game = patience.loads(text, plugins=[spoiler])
    with pytest.raises(patience.DealError, match="gave up"):
        patience.deal_winnable(game, 1)


@pytest.mark.parametrize(
    ("start", "fault"),
    [
        (lambda self, edit: edit.add_score(next(CALLS)), "one deal, two openings"),
        (lambda self, edit: edit.remember(self, str(edit.state.cards_at("stock"))), "gives an unseen card away"),
    ],
)
def test_the_conformance_suite_checks_the_start(start, fault):
    with pytest.raises(AssertionError, match=f"patience_start.*{fault}"):
        check_game(having(plugin(start=start)).game, seeds=[1])


class Signal(patience.Plugin):
    name = "signal"

    @patience.hookimpl
    def patience_score(self, before, points):
        return points * (before.memory(self) or {"times": [0]})["times"][0]


@pytest.mark.parametrize("given", ["signal", Signal, Signal(None)])
def test_a_host_tells_a_plugin_and_saves_and_undo_keep_it(given):
    session = Session(having(Signal))
    session.intervene("shop", lambda edit: edit.remember(given, {"times": [4, 1.0], "note": None}))
    session.play("Kc")
    for copy in (Session.loads(session.dumps(), plugins=[Signal]), pickle.loads(pickle.dumps(session)), session):
        assert (copy.score, copy.state.memory(Signal)) == (5, {"times": (4, 1.0), "note": None})
        assert {copy.state} == {pickle.loads(pickle.dumps(copy.state))}
        copy.undo()
        copy.undo()
        assert copy.state.memory("signal") is None


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("other", 1, "the game has `signal`"),
        *[("signal", value, "a save holds only") for value in ({1, 2}, {1: 2}, float("nan"), object())],
    ],
)
def test_a_host_cannot_remember_what_a_save_could_not_keep(name, value, words):
    with pytest.raises(patience.PatienceError, match=words):
        Session(having(Signal)).intervene("shop", lambda edit: edit.remember(name, value))


def giving(name, **keys):
    return plugin(name, rules=lambda self: keys)


def test_numbers_under_scoring_add_up_unless_the_file_sets_them():
    plugins = [
        giving("a", scoring={"card": 1, "removal": 4, "cards": {"kings": 10}, "rows": [1, 2]}),
        giving("b", scoring={"card": "2", "removal": 5, "cards": {"K": 5, "Kc": 100}, "rows": "10 20 30"}),
    ]
    game = having(*plugins, keys="scoring: {removal: 0}").game
    summed = "scoring: {card: 3, cards: {K: 15, Kc: 100}, rows: [11, 22, 30]}"
    saved = Session.loads(Session(game.deal(1)).dumps(), plugins=plugins).state.game
    for copy in (game, saved):
        assert patience.describe(copy) == patience.describe(patience.loads(f"extends: triangle\n{summed}"))
        assert not copy.warnings


@pytest.mark.parametrize(
    ("one", "other", "key"),
    [
        ({"win": {"within": 50}}, {"win": {"within": 60}}, "win.within"),
        ({"deck": {"ranks": "A-K"}}, {"deck": {"cards": "A-Q"}}, "deck.ranks"),
        ({"tokens": {"ice": {"at": "t0"}}}, {"tokens": {"ice": {"at": "t1"}}}, "tokens.ice.at"),
    ],
)
def test_any_other_clash_is_a_warning_that_names_both(one, other, key):
    (warning,) = having(giving("a", **one), giving("b", **other)).game.warnings
    assert f"`a` and `b` both set `{key}`, and that of `a` holds" in warning.message
    assert not having(giving("a", **one), giving("b", **one)).game.warnings


def test_the_file_settles_a_clash_in_silence():
    state = having(giving("a", win={"within": 50}), giving("b", win={"within": 60}), keys="win: {within: 70}")
    assert (state.moves_left, state.game.warnings) == (70, ())
