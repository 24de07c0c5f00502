"""Input past a limit is refused by name. Were any of these expanded, the test would not finish."""

import pytest

import patience
from tests.helpers import problems, shipped

LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))
MERGES = "a0: &a0 {x: 1}\n" + "".join(f"a{n}: &a{n} {{<<: [*a{n - 1}, *a{n - 1}]}}\n" for n in range(1, 60))
OPEN = "deck: {count: 8}\ntableau: {shape: grid, rows: 20, columns: 20}\nmatch: "
PAST = {
    "size": ("#" * (256 * 1024 + 1), "256 KiB"),
    "nesting": ("a: " + "[" * 50_000, "32 levels"),
    "aliases": (LAUGHS, "20,000 nodes"),
    "merges": (MERGES, "20,000 nodes"),
    "decks": ("extends: pyramid\ndeck: {count: 9}", "limit of 8"),
    "rows": ("extends: pyramid\ntableau: {rows: 1000000}", "limit of 500"),
    "digits": ("extends: pyramid\ntableau: {rows: " + "9" * 5000 + "}", "whole number"),
    "grid": ("extends: thirteens\ntableau: {rows: 999999, columns: 999999}", "limit of 500"),
    "piles": ("extends: nestor\ntableau: {count: 999999, cards: 0}", "limit of 500"),
    "wastes": ("extends: pyramid\nwaste: {piles: 490}", "limit of 500"),
    "picture": ("extends: diamond\ntableau: {picture: " + "o." * 50_000 + "}", "limit of 500"),
    "sums": (OPEN + "{sum: 400, size: any}", "100,000 legal moves"),
    "flushes": (OPEN + "{same: suit, size: any}", "100,000 legal moves"),
    "runs": (OPEN + "{run: 13}", "100,000 legal moves"),
    "groups": (OPEN + "{group: [" + "[A-K], " * 30 + "]}", "20,000 sets of ranks"),
}


@pytest.mark.parametrize("case", PAST)
def test_a_variant_past_a_limit(case):
    text, limit = PAST[case]
    assert limit in problems(text)[0].message


def test_a_file_past_the_limit(tmp_path):
    with (tmp_path / "big.yaml").open("wb") as file:
        file.truncate(1 << 30)
    with pytest.raises(patience.VariantError, match="256 KiB"):
        patience.load(tmp_path / "big.yaml")


def test_extends_may_go_sixteen_deep_and_no_more(tmp_path):
    for number in range(1, 18):
        (tmp_path / f"{number}.yaml").write_text(f"extends: {f'{number - 1}.yaml' if number > 1 else 'pyramid'}")
    assert patience.load(tmp_path / "16.yaml") == shipped("pyramid")
    with pytest.raises(patience.VariantError, match="16 levels"):
        patience.load(tmp_path / "17.yaml")


def test_the_largest_game_plays():
    state = patience.loads(OPEN + "{sum: 13}").deal(seed=1)
    assert len(state.play(str(state.moves()[-2])).removed) == 2


def test_sixteen_free_cards_are_within_the_limit_whatever_they_total():
    assert patience.load("fifteens", overrides={"deck.count": 2}).deal(seed=1).moves()


def test_overrides_that_hold_themselves():
    loop = []
    loop.append(loop)
    assert "32 levels" in problems("extends: pyramid", overrides={"match": loop})[0].message


def test_deals_moves_and_saves_past_their_limits():
    game = shipped("pyramid")
    with pytest.raises(patience.DealError, match="256 KiB"):
        game.deal(cards="6d " * 100_000)
    with pytest.raises(patience.UnreadableMove):
        game.deal(seed=1).play("6d " * 1000)
    with pytest.raises(patience.SaveError, match="16 MiB"):
        patience.Session.loads(" " * (17 << 20))
    with pytest.raises(patience.SaveError, match="100,000"):
        patience.Session.from_dict(patience.Session(game.deal(seed=1)).to_dict() | {"moves": ["draw"] * 100_001})
