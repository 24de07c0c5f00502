"""Where typed cards go. Labels and lines must agree with the layout: what they leave in doubt is refused."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from patience.cards.lines import TOP_LAST, Line, Run, read_label
from patience.cards.text import GONE, UNKNOWN
from patience.common.words import counted, quoted
from patience.errors import DealError
from patience.rules.deal_lines import figures, in_view
from patience.rules.layout import Layout
from patience.rules.stock import StockRules

IN_PROGRESS = (
    "this is a game in progress, and a deal needs every card where it was dealt. To solve one, deal the whole game and "
    "play its moves (`patience play VARIANT --deal FILE --save SAVE`), then run `patience solve --resume SAVE`"
)
AS_GIVEN = r"(?i)#[ \t]*as[ -]given\b"
_TITLE = r"(?i)\b(?:game|deal|cards|level|puzzle|seed|shuffle|order)\b"
_LETTERED = r"(?i)^\W*(?:row|col|column|pile) [a-z]+\W*$"  # which has no number to go by
# Words by which a label says that cards run against deal order: in a stock, in a pile, and across a shape.
_STOCK_BACKWARDS = (
    r"(?i)revers|backwards|right to left|^\W*last\b|\b(?:bottom|last)(?: card| drawn)? (?:first|to top|to first)"
    r"|\b(?:top|next|first)(?: card| drawn)? (?:is )?(?:last|at the end|on the right)"
)
_PILE_BACKWARDS = r"(?i)revers|backwards|right to left|\b(?:top|free)(?: card)? (?:is )?(?:first|to bottom)"
_SHAPE_BACKWARDS = (
    r"(?i)revers|backwards|right to left|diagonal|\b(?:bottom|base)(?: row)?[- ](?:first|up|to[- ](?:top|apex))"
)


@dataclass
class _Zone:
    """The runs of cards that were typed for one zone."""

    runs: list[Run] = field(default_factory=list)
    numbers: dict[int, int] = field(default_factory=dict)  # as in `Row 3`, by the run's position
    axes: set[str] = field(default_factory=set)
    size: int = 0

    def in_order(self) -> list[Run]:
        numbers = list(self.numbers.values())
        if not self.axes:
            if numbers != sorted(numbers):
                raise DealError("the lines' numbers do not run upwards: say what they count, as in `Row 1:`")
            return self.runs
        if len(self.axes) > 1:
            raise DealError("the labels mix rows, columns and piles: use one kind")
        first = 0 if 0 in numbers else 1
        if [*self.numbers] != [number - first for number in sorted(numbers)] or len({*numbers}) < len(numbers):
            raise DealError(f"the labels give the numbers {figures(numbers)}: number each line, from 1")
        return [self.runs[at] for at in sorted(self.numbers, key=self.numbers.__getitem__)] + self.runs[len(numbers) :]


def in_deal_order(
    lines: Sequence[Line], layout: Layout, stock: StockRules, piles: Sequence[int], as_given: bool = False
) -> list[str]:
    """The cards that the lines give to these piles, with `UNKNOWN` for any that they skip. Raises `DealError`."""
    room: Counter[str] = Counter(layout.piles[pile].zone for pile in piles for _ in layout.dealt[pile])
    main = next(iter(room), "tableau")
    indexes = [index for pile in piles for index in layout.dealt[pile]]
    zones = _zones(list(_runs(lines)), main, room, stock, as_given)
    given = sum(zone.size for zone in zones.values())
    if given > len(indexes):  # for the caller to say which are too many
        return [card for zone in zones.values() for run in zone.runs for card in run.cards]
    placed: dict[int, str] = {}
    if turned := zones.pop("turned", None):
        placed[layout.dealt[layout.stock][0]] = turned.runs[0].cards[0]
    for name, zone in sorted(zones.items(), key=lambda item: item[0] == main):
        # The cards with no label of their own fill the zones that no label names.
        own = [pile for pile in piles if layout.piles[pile].zone == name]
        own += [pile for pile in piles if name == main and layout.piles[pile].zone not in {name, *zones}]
        free = [index for pile in own for index in layout.dealt[pile] if index not in placed]
        if zone.size > len(free) or (given == len(indexes) and zone.size < len(free)):
            raise DealError(
                f"by its labels the {name} has {counted(zone.size, 'card')}, and this game's gets {len(free)}"
            )
        runs = zone.runs if as_given else zone.in_order()
        if not as_given:
            sizes, axis = [len(run.cards) for run in runs], next(iter(zone.axes), None)
            free = [i for i in in_view(sizes, axis, bool(zone.numbers), layout, own) if i not in placed]
        for run in runs:
            taken, free = free[: len(run.cards)], free[len(run.cards) :]
            placed |= zip(taken, run.cards, strict=True)
            if run.label and not as_given:
                _check_direction(run.label, taken, layout)
    last = max(placed, default=-1)
    return [placed.get(index, UNKNOWN) for index in indexes if index <= last]


def _runs(lines: Sequence[Line]) -> Iterator[Run]:
    """Prose above the cards is a title. Among them, it can only be a label."""
    started = False
    for line in lines:
        if not (line.heading and line.size):
            yield from (Run(run.label, [card for card in run.cards if card != GONE]) for run in line.runs)
            started |= line.size > 0
        elif started:
            yield Run(line.text, ())


def _zones(runs: Sequence[Run], main: str, room: Counter[str], stock: StockRules, as_given: bool) -> dict[str, _Zone]:
    """A zone's label holds until the next one, or until the zone is full. The other cards are those of `main`."""
    named = [read_label(run.label).zone for run in runs]
    # The card that the opening draw turns is the stock's first. Golf's players call their discard the waste, too.
    one_turned = stock.opening_draw and stock.draws[0] == len(stock.dealt_to) == 1 and room["stock"] > 0
    if one_turned and {"waste", stock.onto} & {*named}:
        room.update(turned=1, stock=-1)
    zones: dict[str, _Zone] = {main: _Zone()}
    name, said, number, unknown, on_tableau = main, "", None, "", False
    for run in runs:
        label, started = read_label(run.label), any(zone.size for zone in zones.values())
        if label.zone in ("waste", "discard", "removed"):
            name = "turned" if label.zone in ("waste", stock.onto) else "removed"
        elif label.zone == "deck":
            name = "stock" if started or "tableau" in named or len(run.cards) == room["stock"] else main
        elif label.zone:
            name = "stock" if label.zone == "reserve" and not room["reserve"] else label.zone
        elif (label.axis and name != "reserve") or zones.get(name, _Zone()).size >= room[name]:
            name = main
        if name == "tableau" == main and (label.zone or label.axis) and not on_tableau:
            on_tableau = True
            if zones[main].size and "stock" not in zones:  # what stands above the tableau can only be the stock
                zones = zones | {"stock": zones[main], main: _Zone()}
        if run.label:
            title = not started and (not run.cards or re.search(_TITLE, run.label) or len(run.cards) > room[main])
            known = any(part is not None for part in label) and not re.search(_LETTERED, run.label)
            unknown = "" if known or (title and not label.axis) or run.label == TOP_LAST else run.label
            said, number = f"{said} {run.label}", label.number
        zone = zones.setdefault(name, _Zone())
        zone.axes |= {label.axis} if label.axis else set()
        if not run.cards:
            continue
        if unknown and not as_given:
            advice = "write `Tableau:`, `Row 1:`, `Column 1:`, `Reserve:` or `Stock:`"
            raise DealError(f"cannot tell where the cards after {quoted(unknown)} go: {advice}")
        if number is not None:
            zone.numbers[len(zone.runs)] = number
        zone.runs.append(Run(said.strip(), run.cards))
        zone.size += len(run.cards)
        if name in ("turned", "removed") and zone.size > room[name]:
            raise DealError(IN_PROGRESS)
        said, number = "", None
    ending = [len(run.cards) for run in zones.get("stock", zones[main]).runs[-2:]]
    if one_turned and ending == [stock.size - 1, 1] != [1, 1] and "turned" not in zones and not as_given:
        raise DealError("a card stands alone at the end of the stock: if it is the one turned first, write `Waste:`")
    return {name: zone for name, zone in zones.items() if zone.size}


def _check_direction(label: str, indexes: Sequence[int], layout: Layout) -> None:
    for index in (indexes[0], indexes[-1]):
        pile = next(cards for cards in layout.dealt if index in cards)
        if index in layout.dealt[layout.stock]:
            if re.search(_STOCK_BACKWARDS, label):
                raise DealError("a label says that the stock runs backwards: write first the card that is drawn first")
        elif said := re.search(_PILE_BACKWARDS if len({*pile} & {*indexes}) > 1 else _SHAPE_BACKWARDS, label):
            advice = "Write the top row first, each row from the left, and a pile's free card last"
            raise DealError(f"a label says {quoted(said[0])}. {advice}")
