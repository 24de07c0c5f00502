import json
from pathlib import Path

import jsonschema
import pytest

import patience
from patience.levels import groups
from patience.survey import workers
from tests.helpers import SHIPPED, plugin, run, run_python, shipped, table, wander
from tests.levels import reader
from tests.levels.reader import Illegal, Reader

KINDS = ["pyramid-microsoft", "giza", "tri-peaks", "butterfly", "ace-hunt", "monte-carlo", "double-fourteen"]
ODD_RULES = [
    "tableau: {shape: piles, count: 6, cards: 8, pair_with_cover: true}\nmatch: [{same: suit, places: touching}]",
    "extends: pyramid\nstock: {redeals: 3, shuffle: true, draw: [3, 2], open: 2}\nwaste: {bottom_free: true}",
    "extends: pyramid\ndeck: {count: 2, jokers: 3, wild: [joker, 2c]}\nstock: {cards: 20, draw: 3, redeals: 2}",
    "extends: thirteens\ndeck: {jokers: 2}\nmatch: [{sum: 9, size: any}]",
    "extends: thirteens\ndeck: {jokers: 2, wild: [joker, K]}\nmatch: [{sum: 11, size: 3, suits: same}]",
    "extends: thirteens\ndeck: {jokers: 1}\nmatch: [{same: suit, size: 3}, {run: 3, suits: different}]",
    "extends: golf\ndeck: {jokers: 2}\nmatch: [{sum: 15, size: 3, onto: discard}, {alone: hearts}]",
    "extends: fourteen\nshifts: [{to: tableau, onto: {apart: 1}, cards: red}, {from: t0, to: t1, onto: any}]",
    "extends: pyramid\nscoring: {card: 2, cards: {hearts: 5}, rows: [7, 9], draw: -1}\nwin: {clear: [], score: 30}",
]


def exported(state, **options):
    return json.loads(json.dumps(patience.export(state, **options), allow_nan=False))


def follow(state, steps, seed=0):
    """The reader must offer just the engine's moves, and reach its position and score, all through a random game."""
    other, rng = Reader(exported(state, node_limit=1)), patience.Rng(seed)
    for _ in range(steps):
        moves = state.moves()
        legal = {(frozenset(card.index for card in m.cards), m.to or ("discard" if m.cards else None)) for m in moves}
        assert other.moves() == legal
        assert other.piles == {id: [card.index for card in state.cards_at(id)] for id in other.piles}
        assert (other.score(), other.won()) == (state.score, state.status == "won")
        if not moves:
            return
        state = state.play(move := rng.choice(moves))
        other.play(str(move))


@pytest.fixture(scope="module")
def schema():
    return jsonschema.Draft202012Validator(json.loads(run("export", "--schema").out))


@pytest.mark.parametrize("id", KINDS)
def test_a_reader_plays_the_winning_line(id, schema):
    level = json.loads(run("export", id, "--seed", 1, "--winnable").out)
    schema.validate(level)
    other = Reader(level)
    for move in level["line"]:
        assert not other.won()
        other.play(move)
    assert (other.won(), other.score(), level["verdict"], level["not_exported"]) == (True, level["score"], "win", [])


def test_the_reader_needs_nothing_of_ours():
    script = "import json, sys, reader\nlevel = json.load(sys.stdin)\ngame = reader.Reader(level)\n"
    script += "for move in level['line']: game.play(move)\nprint(game.won(), 'patience' in sys.modules)"
    level = run("export", "butterfly", "--seed", 1, "--winnable").out
    assert run_python("-ES", "-c", script, input=level, cwd=Path(reader.__file__).parent).stdout == "True False\n"


@pytest.mark.parametrize("line", ["6c+7c", "Ah+2h", "Ah", "Kh Kh", "Kh>t0", "draw draw draw"])
def test_the_reader_refuses_an_illegal_line(line):
    rules = "extends: pyramid\ntableau: {shape: pyramid, rows: 3}\ndeal: 6c 3c 4c Kh Ah 7c 2h\n"
    other = Reader(exported(patience.loads(rules + "stock: {cards: 2, redeals: 0}\nwin: {clear: [t3, t0]}").deal(0)))
    *legal, last = line.split()
    for move in legal:
        other.play(move)
    with pytest.raises(Illegal):
        other.play(last)


def test_the_reader_holds_a_line_to_the_move_limit():
    level = json.loads(run("export", "ace-hunt", "--seed", 1, "--winnable").out)
    level["rules"]["goal"]["within"] = len(level["line"]) - 1
    other = Reader(level)
    for move in level["line"][:-1]:
        other.play(move)
    with pytest.raises(Illegal):
        other.play(level["line"][-1])


@pytest.mark.parametrize("id", SHIPPED)
def test_a_shipped_game_is_whole_in_its_export_or_says_what_is_not(id):
    state = shipped(id).deal(3)
    if lacking := patience.export(state, node_limit=1)["not_exported"]:
        names = [*state.game.variant.plugins, "gather", "stock.spare", "stock.last_cards", "win.homes"]
        names += ["forced", "keep", "top", "open_side"]
        assert all(any(f"`{name}`" in sentence for name in names) for sentence in lacking)
    else:
        follow(state, 40)


@pytest.mark.parametrize("text", ODD_RULES)
def test_rarer_rules_are_whole_too(text):
    follow(patience.loads(text).deal(3), 80)


def test_cards_are_drawn_where_the_view_has_them():
    state = shipped("butterfly").deal(1)
    level, keys = exported(state), ("index", "place", "x", "y", "z", "angle", "face_up")
    assert [[card[key] for key in keys] for card in level["cards"]] == [
        [card[key] for key in keys] for card in patience.Session(state).view()["cards"]
    ]
    assert [card["face"] for card in level["cards"]] == [str(card) for card in state.deal]
    assert [place["layer"] for place in level["places"][:10]] == [0, 0, 0, 0, 1, 1, 1, 2, 2, 3]


def test_groups_are_by_rank_where_that_is_enough():
    [match] = exported(shipped("pyramid").deal(1), node_limit=1)["rules"]["match"]
    assert ["".join(group) for group in match["groups"]] == ["K", "2J", "3T", "49", "58", "67", "AQ"]


def test_a_plugins_answers_are_data_and_its_play_hooks_are_named():
    colours = plugin("colours", match=lambda self, cards: len({card.colour for card in cards}) == 1)
    paid = plugin("paid", score=lambda self, move: 1, allow_move=lambda self, move: True)
    follow(state := patience.loads("extends: pyramid\nplugins: [colours]", plugins=[colours]).deal(1), 60)
    assert exported(state, node_limit=1)["not_exported"] == []
    state = patience.loads("extends: pyramid\nplugins: [colours, paid]", plugins=[colours, paid]).deal(1)
    [sentence] = exported(state, node_limit=1)["not_exported"]
    assert "`paid` runs code in play (patience_allow_move and patience_score)" in sentence


def test_too_many_groups_are_named(monkeypatch):
    monkeypatch.setattr(groups, "MOST_GROUPS", 150)
    level = exported(shipped("fifteens").deal(1), node_limit=1)
    assert (level["rules"]["match"], "groups to go through" in level["not_exported"][-1]) == ([], True)


def test_meta_is_kept():
    state = table("match: [{sum: 13}]\nmeta: {stars: [1, 2.5], é: {a: null}}\nwin: {clear: [tableau]}", "6d 7h")
    assert exported(state)["meta"] == {"stars": [1, 2.5], "é": {"a": None}}


@pytest.mark.parametrize(
    ("more", "verdict", "words"), [((), "loss", "cannot be won"), (("--time-limit", 0), "unknown", "cannot tell")]
)
def test_a_deal_without_a_win_says_so(more, verdict, words, schema):
    game = "triangle" if verdict == "loss" else "double-pyramid"
    done = run("export", game, "--seed", 1, *more, *("--node-limit", 1) * bool(more))
    schema.validate(level := json.loads(done.out))
    assert (level["verdict"], level["line"], level["score"], words in done.err) == (verdict, None, None, True)


def test_only_a_fresh_deal_is_exported():
    with pytest.raises(patience.PatienceError, match="before its first move"):
        patience.export(list(wander(shipped("pyramid").deal(1), 1))[-1])
    with pytest.raises(patience.PatienceError, match="takes a state"):
        patience.export(shipped("pyramid"))


@pytest.mark.sweep
def test_a_folder_of_levels_goes_to_files_and_none_is_replaced_unasked(tmp_path, monkeypatch):
    for seed in (1, 2, 3):
        cards = " ".join(map(str, shipped("pyramid-microsoft").deal(seed).deal))
        (tmp_path / f"level-{seed}.yaml").write_text(f"extends: pyramid-microsoft\ndeal: {cards}")
    (tmp_path / "old.yaml").mkdir()
    printed, out = run("export", tmp_path, "--jobs", 1).out.splitlines(), tmp_path / "json"
    out.mkdir()
    (out / "level-3.json").write_text("mine")
    assert "level-3.json already exists" in run("export", tmp_path, "--out", out).err
    assert [(path.name, path.read_text()) for path in out.iterdir()] == [("level-3.json", "mine")]
    assert "3 levels would be written" in run("export", tmp_path, "--out", tmp_path / "all.json").err
    monkeypatch.setattr(workers, "_ALONE_SECONDS", -1)
    assert run("export", tmp_path, "--out", out, "--overwrite", "--json", "--jobs", 2).status == 0
    assert [path.read_text().strip() for path in sorted(out.iterdir())] == printed


@pytest.mark.parametrize(("more", "words"), [((), "cannot be won"), (("--node-limit", 1), "cannot tell")])
def test_a_fixed_deal_without_a_win_is_not_exported_as_winnable(more, words, tmp_path):
    game = "double-pyramid" if more else "triangle"
    deal = "deal=" + " ".join(map(str, shipped(game).deal(1).deal))
    ran = run("export", game, "--set", deal, "--winnable", "--out", tmp_path / "level.json", *more)
    assert (ran.status, words in ran.err, list(tmp_path.iterdir())) == (1, True, [])


def test_a_line_says_whether_it_is_proved_the_shortest():
    state = shipped("pyramid-microsoft").deal(3)
    assert [exported(state, shortest=asked)["shortest_proved"] for asked in (True, False)] == [True, False]
    ran = run("export", "crispy", "--seed", 4, "--shortest", "--node-limit", 100_000)
    level = json.loads(ran.out)
    assert (level["verdict"], level["shortest_proved"], "may not be the shortest" in ran.err) == ("win", False, True)
