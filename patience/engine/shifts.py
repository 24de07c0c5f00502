"""Moves from place to place: those of `shifts`, and those to the places of `gather`."""

from collections.abc import Sequence

from patience.common.words import listed
from patience.engine.move import SHIFT, Move, Refusal
from patience.engine.pack import Pack
from patience.engine.position import Draft, Position, free_cards
from patience.rules.clauses import SUIT_CONDITIONS
from patience.rules.names import Names
from patience.rules.ruleset import Ruleset


def shifts(pack: Pack, at: Position) -> list[Move]:
    """Rule by rule, card by card."""
    rules, faces, found = pack.rules, pack.faces, []
    ids, (piles, free) = rules.layout.ids, free_cards(rules, at)
    tops = {pile: card for pile, card in zip(piles, free, strict=True) if card == at.piles[pile][-1]}
    for rule in rules.shifts:
        targets = [pile for pile in rule.targets if pile in tops or (rule.onto_empty and not at.piles[pile])]
        fitting = may_join(pack, at) if rule.gathers else -1
        for pile, card in zip(piles, free, strict=True):
            if len(at.piles[pile]) <= rule.keep:
                continue
            if pile in rule.sources and faces[card] in rule.faces and fitting >> faces[card] & 1:
                onto = rule.onto[faces[card]]
                label = (pack.label(at, pile, card),) if rules.deck.twins else ()
                for target in targets:
                    if target != pile and (target not in tops or onto >> faces[tops[target]] & 1):
                        found.append(Move(SHIFT, (pack.cards[card],), label, ids[target]))
    return found


def gathered(rules: Ruleset, piles: Sequence[tuple[int, ...]]) -> list[int]:
    return [card for pile in rules.gather.piles for card in piles[pile]]


def is_paused(rules: Ruleset, piles: Sequence[tuple[int, ...]]) -> bool:
    return rules.gather.pauses and bool(gathered(rules, piles))


def may_join(pack: Pack, at: Position) -> int:
    """A bit for each face that fits all the cards gathered so far."""
    faces = -1
    for card in gathered(pack.rules, at.piles):
        faces &= pack.rules.gather.joins[pack.faces[card]]
    return faces


def gather_refusal(pack: Pack, at: Position, card: int) -> Refusal | None:
    gather, face, held = pack.rules.gather, pack.faces[card], pack.at([card])
    if face not in gather.faces:
        return Refusal(
            "cannot-gather", f"only {Names(pack.rules.deck).card_set(gather.faces)} are gathered there", held
        )
    others = pack.at(
        other for other in gathered(pack.rules, at.piles) if not gather.joins[face] >> pack.faces[other] & 1
    )
    if not others:
        return None
    names = listed(other.label for other in others)
    message = f"{held[0].label} cannot join {names}: the cards gathered must be {conditions(pack.rules)}"
    return Refusal("cannot-gather", message, held + others)


def conditions(rules: Ruleset) -> str:
    ranks = {"same": "of one rank", "different": "of different ranks"}.get(rules.gather.ranks)
    return listed(filter(None, (ranks, SUIT_CONDITIONS.get(rules.gather.suits))))


def send_off(draft: Draft) -> None:
    """After a shift to one of the places: their cards leave, if that has made up the number."""
    rules = draft.rules
    if len(gathered(rules, draft.piles)) == len(rules.gather.piles):
        for pile in rules.gather.piles:
            for card in draft.piles[pile]:
                draft.carry(card, pile, rules.layout.discard)
