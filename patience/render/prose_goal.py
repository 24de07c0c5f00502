"""The sentences on winning and on points."""

from collections.abc import Iterator, Sequence

from patience.cards.sets import read_faces
from patience.common.words import counted, listed
from patience.render.prose_moves import places
from patience.rules.bounds import never_leave
from patience.rules.names import Names, one, some, spelt
from patience.rules.ruleset import Ruleset

_Sets = Sequence[tuple[frozenset[int], int]]


def win(rules: Ruleset) -> Iterator[str]:
    goal, names = rules.goal, Names(rules.deck)
    conditions = [] if _plugin_words_clearing(rules) else _cleared(rules)
    for faces, need in _own_sets(rules, goal.remove, "win", "remove"):
        if need == 1:
            conditions.append(f"you have removed {one(names.cards(faces, 'or', plural=False))}")
        else:
            every = "all " * (2 < need == sum(face in faces for face in rules.deck.cards))
            conditions.append(f"you have removed {every}{spelt(need)} {names.cards(faces, 'and' if every else 'or')}")
    if goal.score is not None and not rules.plugin_words("win", "score"):
        conditions.append(f"you have at least {counted(goal.score, 'point')}")
    if conditions:
        yield f"you win when {listed(conditions)}"
    if goal.within is not None and not rules.plugin_words("win", "within"):
        draws = ", and each draw counts as one" if rules.stock.dealt_to or rules.gaps.on_stock else ""
        opening = " (but not the one made at the deal)" if draws and rules.stock.opening_draw else ""
        yield f"you must win within {counted(goal.within, 'move')}{draws}{opening}"


def _plugin_words_clearing(rules: Ruleset) -> bool:
    """Only if it brought the whole list: one that it added to is still the file's."""
    return any(key in (("win", "clear"), ("win", "leave")) for sentence in rules.sentences for key in sentence.keys)


def _cleared(rules: Ruleset) -> list[str]:
    goal, hooks = rules.goal, rules.hooks
    present = {pile.zone for pile in rules.layout.piles} - {"discard", "" if rules.stock.cards else "stock"}
    zones = [zone for zone in goal.zones if zone in present]
    everywhere = len(zones) == len(present)
    if everywhere and hooks.won and not (hooks.apply or hooks.after_move) and len(never_leave(rules)) > goal.leave:
        return []  # only the plugin's win can be reached, and the plugin words that
    named = [pile for pile in goal.to_clear if rules.layout.piles[pile].zone not in goal.zones]

    def where(zones: Sequence[str]) -> str:
        return "the " * bool(zones) + listed([*zones, *places(rules, named)])

    if goal.leave and (named or {*zones} - {"stock"}):
        remain = f"{some(goal.leave, 'card')} {'remains' if goal.leave == 1 else 'remain'}"
        inside = "" if everywhere else f" in {where([zone for zone in zones if zone != 'stock'])}"
        return [*["the stock is empty"] * ("stock" in zones), f"at most {remain}{inside}"]
    if everywhere and rules.layout.discard not in rules.stock.dealt_to:
        return [f"all {rules.layout.cards} cards have been removed"]
    count = len(zones) + len(places(rules, named))
    return [f"{where(zones)} {'is' if count == 1 else 'are'} empty"] if count else []


def _own_sets(rules: Ruleset, sets: _Sets, *path: str) -> _Sets:
    said = {read_faces(key[-1]) for sentence in rules.sentences for key in sentence.keys if key[:-1] == path}
    return [(faces, number) for faces, number in sets if faces not in said]


def scoring(rules: Ruleset) -> Iterator[str]:
    points, names = rules.scoring, Names(rules.deck)
    if not points.given and rules.goal.score is None:
        return

    def own(key: str) -> int:
        return 0 if rules.plugin_words("scoring", key) else getattr(points, key)

    if own("card"):
        yield f"each card removed {_scores(points.card)}"
    for faces, more in _own_sets(rules, points.cards, "scoring", "cards"):
        if more:
            yield f"each {names.cards(faces, 'or', plural=False)} removed {_scores(more, on_top=bool(points.card))}"
    if own("removal"):
        yield f"each move that removes cards {_scores(points.removal)}"
    if own("streak"):
        since = " since the last draw" if rules.stock.dealt_to or rules.gaps.on_stock else ""
        yield f"a removal {_scores(points.streak, on_top=True)} for each earlier one{since}"
    for key, move in (("draw", "draw"), ("redeal", "redeal"), ("shift", "move of a card to another place")):
        if own(key):
            yield f"each {move} {_scores(own(key))}"
    if points.rows and not rules.plugin_words("scoring", "rows"):
        bonuses = listed(f"{bonus:,}" for _, bonus in points.rows)
        if len(points.rows) == 1:
            yield f"clearing the tableau's base row {_scores(points.rows[0][1])}"
        else:
            yield f"from the base on, the tableau's rows score {bonuses} when cleared"
    if own("win"):
        yield f"winning {_scores(points.win)}"
    if own("left_in_stock"):
        yield f"on a win, each card still in the stock {_scores(points.left_in_stock)}"


def _scores(points: int, on_top: bool = False) -> str:
    return f"{'costs' if points < 0 else 'scores'} {'an extra ' * on_top}{counted(abs(points), 'point')}"
