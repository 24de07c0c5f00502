"""The sentences on winning and on points."""

from collections.abc import Iterator, Sequence

from patience.common.words import counted, listed
from patience.render.prose_moves import places
from patience.rules.bounds import never_leave
from patience.rules.names import Names, one, some, spelt
from patience.rules.ruleset import Ruleset


def win(rules: Ruleset) -> Iterator[str]:
    goal, names = rules.goal, Names(rules.deck)
    conditions = _cleared(rules)
    for faces, need in goal.remove:
        if need == 1:
            conditions.append(f"you have removed {one(names.card_set(faces, 'or', plural=False))}")
        else:
            every = "all " if 2 < need == sum(face in faces for face in rules.deck.contents) else ""
            conditions.append(
                f"you have removed {every}{spelt(need)} {names.card_set(faces, 'and' if every else 'or')}"
            )
    if goal.score is not None:
        conditions.append(f"you have at least {counted(goal.score, 'point')}")
    if conditions:
        yield f"you win when {listed(conditions)}"
    if goal.homes:
        yield f"you {'also ' if conditions else ''}win when every card left lies on one of its homes ({_homes(rules)})"
    if goal.within is not None:
        draws = ", and each draw counts as one" if rules.stock.dealt_to or rules.gaps.on_stock else ""
        opening = " (but not the one made at the deal)" if draws and rules.stock.opening_draw else ""
        yield f"you must win within {counted(goal.within, 'move')}{draws}{opening}"


def _homes(rules: Ruleset) -> str:
    piles: dict[frozenset[int], list[int]] = {}
    for pile, faces in enumerate(rules.goal.homes):
        if faces:
            piles.setdefault(faces, []).append(pile)
    names = Names(rules.deck)
    return "; ".join(f"{names.card_set(faces)}: {', '.join(places(rules, own))}" for faces, own in piles.items())


def _cleared(rules: Ruleset) -> list[str]:
    goal, hooks = rules.goal, rules.hooks
    present = {pile.zone for pile in rules.layout.piles} - {"discard", "supply", "" if rules.stock.size else "stock"}
    zones = [zone for zone in goal.zones if zone in present]
    everywhere = len(zones) == len(present)
    other_win = hooks.won or goal.homes
    if everywhere and other_win and not (hooks.apply or hooks.after_move) and len(never_leave(rules)) > goal.leave:
        return []  # only the other win can be reached
    named = [pile for pile in goal.to_clear if rules.layout.piles[pile].zone not in goal.zones]

    def where(zones: Sequence[str]) -> str:
        return ("the " if zones else "") + listed([*zones, *places(rules, named)])

    if goal.leave and (named or {*zones} - {"stock"}):
        remain = f"{some(goal.leave, 'card')} {'remains' if goal.leave == 1 else 'remain'}"
        inside = "" if everywhere else f" in {where([zone for zone in zones if zone != 'stock'])}"
        few = f"at most {remain}{inside}"
        return ["the stock is empty", few] if "stock" in zones else [few]
    if everywhere and rules.layout.discard not in rules.stock.dealt_to and not rules.supply:
        return [f"all {rules.layout.card_count} cards have been removed"]
    count = len(zones) + len(places(rules, named))
    return [f"{where(zones)} {'is' if count == 1 else 'are'} empty"] if count else []


def scoring(rules: Ruleset) -> Iterator[str]:
    points, names = rules.scoring, Names(rules.deck)
    if not points.given and rules.goal.score is None:
        return
    if points.card:
        yield f"each card removed {_scores(points.card)}"
    for faces, more in points.card_sets:
        if more:
            yield f"each {names.card_set(faces, 'or', plural=False)} removed {_scores(more, on_top=bool(points.card))}"
    if points.removal:
        yield f"each move that removes cards {_scores(points.removal)}"
    if points.streak:
        since = " since the last draw" if rules.stock.dealt_to or rules.gaps.on_stock else ""
        yield f"a removal {_scores(points.streak, on_top=True)} for each earlier one{since}"
    moves = {"draw": points.draw, "redeal": points.redeal, "move of a card to another place": points.shift}
    for move, earned in moves.items():
        if earned:
            yield f"each {move} {_scores(earned)}"
    if points.rows:
        bonuses = listed(f"{bonus:,}" for _, bonus in points.rows)
        if len(points.rows) == 1:
            yield f"clearing the tableau's base row {_scores(points.rows[0][1])}"
        else:
            yield f"from the base on, the tableau's rows score {bonuses} when cleared"
    if points.win:
        yield f"winning {_scores(points.win)}"
    if points.left_in_stock:
        yield f"on a win, each card still in the stock {_scores(points.left_in_stock)}"


def _scores(points: int, on_top: bool = False) -> str:
    return f"{'costs' if points < 0 else 'scores'} {'an extra ' if on_top else ''}{counted(abs(points), 'point')}"
