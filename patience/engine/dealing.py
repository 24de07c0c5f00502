"""From a seed to a pack, and from a pack to the opening position."""

import hashlib

from patience.cards.rng import Rng
from patience.common.bits import bits
from patience.engine.gaps import close_gaps
from patience.engine.pack import Referee
from patience.engine.position import Draft, Position
from patience.engine.stock import draw
from patience.rules.ruleset import Ruleset


def shuffled(rules: Ruleset, referee: Referee, seed: int) -> list[int]:
    faces, rng = list(rules.deck.contents), Rng(seed)
    named = {index: face for index, face in rules.named.items() if index < rules.layout.card_count}
    for face in named.values():
        faces.remove(face)
    rng.shuffle(faces)
    for index, face in sorted(named.items()):
        faces.insert(index, face)
    del faces[rules.layout.card_count :]
    if any(figure.distinct_ranks for figure in rules.layout.figures):
        _part_ranks(rules, faces, rng)
    faces = referee.fix_deal(faces, rng)
    for index, face in named.items():
        if faces[index] != face:  # a plugin moved it, so it changes places with whatever came there
            moved = next(at for at, its in enumerate(faces) if its == face != rules.named.get(at))
            faces[index], faces[moved] = face, faces[index]
    return faces


def with_supply(rules: Ruleset, faces: list[int]) -> list[int]:
    """The other cards decide the supply's faces, so a deal that is given without them is the same game."""
    rng = Rng(int.from_bytes(hashlib.sha256(bytes(faces)).digest()[:8]))
    return faces + [rules.named.get(card, rng.choice(entry.faces)) for entry in rules.supply for card in entry.cards]


def _part_ranks(rules: Ruleset, faces: list[int], rng: Rng) -> None:
    """Swap each repeated rank out of its pile, for a card that makes no new repeat in either place."""
    piles = [cards for cards, pile in zip(rules.layout.dealt, rules.layout.piles, strict=True) if pile.distinct_ranks]
    rank_of = [face.rank for face in rules.deck.faces]
    pile_of = {position: pile for pile in piles for position in pile}

    def ranks(pile: range, but: int) -> set[int]:
        return {rank_of[faces[position]] for position in pile if position != but}

    for pile in piles:
        for position in pile:
            rank, held = rank_of[faces[position]], ranks(pile, position)
            if rank not in held or position in rules.named:
                continue
            others = [
                other
                for other, face in enumerate(faces)
                if rank_of[face] not in held
                and other not in pile
                and other not in rules.named
                and (other > position or rank not in ranks(pile_of.get(other, range(0)), other))
            ]
            if others:
                other = rng.choice(others)
                faces[position], faces[other] = faces[other], faces[position]


def opening(rules: Ruleset) -> Position:
    """The same for every deal, as cards are known by their index."""
    layout, piles = rules.layout, [tuple(cards) for cards in rules.layout.dealt]
    piles[layout.stock] = piles[layout.stock][::-1]
    filled = bits(number for number, cards in enumerate(piles) if cards)
    down = bits(card for cards, pile in zip(piles, layout.piles, strict=True) if pile.face_down for card in cards)
    down |= bits(range(layout.card_count, layout.all_cards))
    unseen = down | bits(piles[layout.stock])
    draft = Draft(rules, Position(tuple(piles), filled, layout.free_piles(filled), down, unseen, 0, ()))
    if rules.stock.opening_draw and rules.stock.dealt_to:
        draft = Draft(rules, draft.position())
        draw(draft)
    if rules.gaps.at_once:
        close_gaps(draft)
    return draft.position()
