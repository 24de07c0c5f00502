"""The ways in which lines of cards may picture a layout: as it is dealt, as it lies on the screen, or by columns."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, chain, groupby

from patience.errors import DealError
from patience.rules.layout import Layout

View = list[list[int]]  # for each line, the indexes of its cards in the deal
_READINGS = {None: ("dealt", "card", "row", "abreast"), "row": ("row", "abreast"), "col": ("col",), "pile": ("pile",)}
_INSIST = "To insist on the order as typed, write the cards on one line with only spaces between them"


def figures(numbers: Iterable[int]) -> str:
    return ", ".join(map(str, numbers))


def dealt_lines(layout: Layout, piles: Iterable[int]) -> View:
    """A line for each row, or for each pile of several cards."""

    def line(number: int) -> object:
        pile = layout.piles[number]
        return number if pile.dealt > 1 else (pile.figure, pile.row)

    groups = groupby((pile for pile in piles if layout.dealt[pile]), line)
    return [[index for pile in group for index in layout.dealt[pile]] for _, group in groups]


def _views(layout: Layout, piles: Sequence[int]) -> dict[str, View]:
    """Those of one shape. On the screen, a row of piles takes a line for each depth."""
    spots = sorted((layout.piles[pile].row, layout.piles[pile].column, pile) for pile in piles)
    cards = [(row, x, depth, index) for row, x, pile in spots for depth, index in enumerate(layout.dealt[pile])]

    def by(key: Callable[[tuple[int, float, int, int]], tuple[float, ...]]) -> View:
        return [[card[-1] for card in line] for _, line in groupby(sorted(cards, key=key), key)]

    each_pile = [list(layout.dealt[pile]) for pile in piles]
    views = {"dealt": dealt_lines(layout, piles), "pile": each_pile, "card": [[index] for index in chain(*each_pile)]}
    views |= {"row": by(lambda card: (card[0], card[2])), "abreast": by(lambda card: (card[2],))}
    if len(cards) > len(piles):
        views["col"] = each_pile
    elif layout.piles[piles[0]].figure >= 0 and layout.figures[layout.piles[piles[0]].figure].name == "grid":
        views["col"] = by(lambda card: (card[1],))
    return views


def in_view(sizes: list[int], axis: str | None, numbered: bool, layout: Layout, piles: Sequence[int]) -> list[int]:
    """The index in the deal of each card, for lines of these sizes. Raises `DealError` unless they make it certain."""
    in_order = [index for pile in piles for index in layout.dealt[pile]]
    shapes = [
        _views(layout, list(group))
        for figure, group in groupby(piles, lambda pile: layout.piles[pile].figure if layout.dealt[pile] else -1)
        if figure >= 0
    ]
    if not shapes or len(piles) == 1 or (len(sizes) == 1 and not axis):
        return in_order
    order = _fitted(sizes, axis, numbered, layout, shapes)
    rows, lines = _sizes(shapes[0]["dealt"]), f"the lines hold {figures(sizes[:30])} cards"
    start = min(len(sizes), len(rows) - 1)
    if not order and start > 1 and sizes[:start] == rows[::-1][:start] != rows[:start]:
        raise DealError(
            f"the {'base row' if rows[-1] > rows[0] else 'apex'} seems to come first: {lines}, and this game's rows "
            f"hold {figures(rows)} from the top. Write the top row first and each row from the left (not diagonals). "
            f"{_INSIST}"
        )
    for last in (rows, _sizes(shapes[0]["row"]), [sum(rows)]) if layout.stock in piles and len({*sizes}) > 1 else ():
        before = sizes[: -len(last)]
        if sizes == before + last and sum(before) == len(layout.dealt[layout.stock]) > 0 and before != rows:
            raise DealError(f"the stock seems to come first: {lines}. Write it last, or after `Stock:`. {_INSIST}")
    width = max(sizes[:-1], default=0)
    wrapped = not axis and min(sizes[:-1], default=0) >= width - width // 16 and sizes[-1] <= width
    if order and (order == in_order[: len(order)] or not wrapped or sum(sizes) < layout.card_count):
        return order + in_order[len(order) :]
    # Evenly wrapped lines say nothing of the layout, unless they are as long as its lines in another order.
    others = [view for views in shapes for view in views.values() if [*chain(*view)] != sorted(chain(*view))]
    if wrapped and (width == 1 or all(len(view[0]) != width for view in others)):
        return in_order
    due = [size for views in shapes for size in _sizes(views.get(axis or "dealt", []))]
    kind = {None: "lines", "row": "rows", "col": "columns", "pile": "piles"}[axis]
    raise DealError(
        f"cannot tell where the cards go: {lines}, and this game's {kind} hold {figures(due[:30]) or 'none'}. "
        f"Follow those, or say what each line is, as in `Row 1:` or `Column 1:`. {_INSIST}"
    )


def _sizes(view: View) -> list[int]:
    return [len(line) for line in view]


def _fitted(
    sizes: list[int], axis: str | None, numbered: bool, layout: Layout, shapes: list[dict[str, View]]
) -> list[int]:
    """The indexes for the shapes' cards, if the lines end where those of some view of each shape do. Else none."""
    cuts, count = {0, *accumulate(sizes)}, sum(sizes)
    zone_of = {cards[0]: pile.zone for cards, pile in zip(layout.dealt, layout.piles, strict=True) if cards}
    order: list[int] = []
    for views in shapes:
        start, dealt = len(order), [*chain(*views["dealt"])]
        end = start + len(dealt)
        own = {cut for cut in cuts if start <= cut <= end}
        ends = {name: {*accumulate(_sizes(view), initial=start)} for name, view in views.items()}
        readings = [name for name in _READINGS[axis] if name in views]
        fitting = [name for name in readings if own == {cut for cut in ends[name] if cut <= count or not axis}]
        if axis and zone_of[dealt[0]] == zone_of[shapes[0]["dealt"][0][0]]:
            fitting += readings if not numbered and own <= {start, end} else []
        elif own - {count} <= ends["dealt"]:  # several rows or piles may share a line
            fitting.append("dealt")
        if not fitting or (end < count and end not in cuts and zone_of.get(dealt[-1] + 1) != zone_of[dealt[0]]):
            return []
        order += chain(*views[fitting[0]])
    return order
