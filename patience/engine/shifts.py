"""The moves of `shifts`."""

from patience.engine.gathering import may_join
from patience.engine.move import SHIFT, Move
from patience.engine.pack import Pack
from patience.engine.position import Position, free_cards


def shifts(pack: Pack, at: Position) -> list[Move]:
    """Rule by rule, card by card."""
    rules, faces, found = pack.rules, pack.faces, []
    ids, (piles, free) = rules.layout.ids, free_cards(rules, at)
    tops = dict(zip(reversed(piles), reversed(free), strict=True))
    for rule in rules.shifts:
        targets = [pile for pile in rule.targets if pile in tops or (rule.onto_empty and not at.piles[pile])]
        fitting = may_join(pack, at) if rule.gathers else -1
        for pile, card in zip(piles, free, strict=True):
            if pile in rule.sources and faces[card] in rule.faces and fitting >> faces[card] & 1:
                onto = rule.onto[faces[card]]
                label = (pack.label(at, pile, card),) if rules.deck.twins else ()
                for target in targets:
                    if target != pile and (target not in tops or onto >> faces[tops[target]] & 1):
                        found.append(Move(SHIFT, (pack.cards[card],), label, ids[target]))
    return found
