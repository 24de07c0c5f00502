"""The rules that go by where cards lie, and so can change when one is moved."""

from collections.abc import Callable, Collection, Iterator, Mapping

from patience.common.words import counted, listed
from patience.rules.ruleset import Ruleset
from patience.rules.shapes import Figure
from patience.web.layout.draft import Draft

_Related = Callable[[Ruleset, int], Collection[int]]  # the piles that stand in some relation to this one


def what_changes(figure: Figure) -> list[str]:
    """The rules of a shape that a free one cannot keep."""
    piles = figure.name == "piles" or any(spot.cards > 1 for spot in figure.spots)
    losses = {
        "each card of a pile becomes a place of its own, also for cards that are dealt or moved there": piles,
        "empty places go": any(not spot.cards for spot in figure.spots),
        "a card is free only when all its covers are gone": figure.free_when_any,
        "`distinct_ranks` goes": figure.distinct_ranks,
    }
    return [words for words, applies in losses.items() if applies]


def rules_changed(before: Draft, after: Draft, ids: Mapping[str, list[str]]) -> list[str]:
    """`ids` has the new places of each old one."""
    was, now = before.rules, after.rules
    same = {was.layout.numbers[id]: now.layout.numbers.get(new[0]) for id, new in ids.items() if len(new) == 1}
    piles = {old: new for old, new in same.items() if new is not None and was.layout.piles[old].figure >= 0}
    notes, kept = [], set(piles.values())
    for words, related in _relations(was):
        differ = [
            now.layout.ids[new]
            for old, new in piles.items()
            if {piles[other] for other in related(was, old) if other in piles} != kept & {*related(now, new)}
        ]
        if differ:
            notes.append(words.format(listed(differ, most=4)))
    if before.game and after.game:
        if changed := [now.layout.ids[new] for old, new in piles.items() if _points(was, old) != _points(now, new)]:
            notes.append(f"by `scoring.rows`, the row of {listed(changed, most=4)} earns other points")
        if now.stock.size != was.stock.size:
            notes.append(f"the stock now has {counted(now.stock.size, 'card')}")
    return notes


def _relations(rules: Ruleset) -> Iterator[tuple[str, _Related]]:
    """Those that this game's rules go by."""
    places = {clause.places for clause in rules.clauses}
    yield "other cards now cover {}", lambda rules, pile: rules.layout.piles[pile].covers
    yield "other cards now block the sides of {}", _sides
    if rules.scoring.rows:
        yield "for `scoring.rows`, the row of {} has changed", _row
    if "touching" in places:
        yield "other cards now touch {}", lambda rules, pile: rules.layout.piles[pile].touches
    if "same-line" in places or any(token.removes_row for token in rules.tokens):
        yield "other cards now lie in a row with {}", _row
    if "same-line" in places or "slide-up" in rules.gaps.steps:
        yield "other cards now lie in a column with {}", _column


def _sides(rules: Ruleset, pile: int) -> tuple[int, ...]:
    return rules.layout.piles[pile].left + rules.layout.piles[pile].right


def _row(rules: Ruleset, pile: int) -> list[int]:
    own = rules.layout.piles[pile]
    return [n for n, other in enumerate(rules.layout.piles) if (other.figure, other.row) == (own.figure, own.row)]


def _column(rules: Ruleset, pile: int) -> list[int]:
    own = rules.layout.piles[pile]
    return [n for n, other in enumerate(rules.layout.piles) if (other.figure, other.column) == (own.figure, own.column)]


def _points(rules: Ruleset, pile: int) -> int:
    return sum(points for mask, points in rules.scoring.rows if mask >> pile & 1)
