"""Keeping cards that no seed gives on the workbench's table, while the rules change."""

from collections import Counter

import patience
from patience.engine.game import rules_of
from patience.rules.layout import Layout


def carried_over(old: patience.State, game: patience.Game) -> patience.State:
    """Each card stays where it lay, as far as the new layout, deck and `deal` allow. The rest fill the gaps."""
    was, now = rules_of(old.game), rules_of(game)
    faces = [now.deck.alphabet.numbers.get(str(card), -1) for card in old.deal]
    same_size = [len(pile) for pile in was.layout.dealt] == [len(pile) for pile in now.layout.dealt]
    lay = dict(zip(_seats(now.layout if same_size else was.layout), faces, strict=True))
    dealt = {index: face for index, face in now.named.items() if index < now.layout.card_count}
    spare = Counter(now.deck.contents) - Counter(dealt.values())
    for index, seat in enumerate(_seats(now.layout)[: now.layout.card_count]):
        if index not in dealt and seat in lay and spare[lay[seat]]:
            dealt[index] = lay[seat]
            spare[lay[seat]] -= 1
    order = {face: number for number, face in enumerate(faces)}
    rest = iter(sorted(spare.elements(), key=lambda face: order.get(face, len(faces))))
    cards = [dealt[index] if index in dealt else next(rest) for index in range(now.layout.card_count)]
    return game.deal(cards=[now.deck.alphabet.names[face] for face in cards])


def _seats(layout: Layout) -> list[object]:
    """For each card of the deal, where it lies, in terms that outlast the coming and going of other places."""
    seats: list[object] = []
    taken: Counter[object] = Counter()
    spots = [(spot.x, spot.y) for figure in layout.figures for spot in figure.spots]
    for number, (pile, cards) in enumerate(zip(layout.piles, layout.dealt, strict=True)):
        where = (pile.figure, spots[number]) if pile.figure >= 0 else pile.id
        for _ in cards:
            seats.append((where, taken[where]))
            taken[where] += 1
    return seats
