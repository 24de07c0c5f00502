"""From a seed to a pack, and from a pack to the opening position."""

from patience.cards.rng import Rng
from patience.common.bits import bits, members
from patience.engine.gaps import close_gaps
from patience.engine.pack import Pack, Referee
from patience.engine.position import Draft, Position
from patience.engine.stock import use_stock
from patience.rules.ruleset import Ruleset


def shuffled(rules: Ruleset, referee: Referee, seed: int) -> list[int]:
    faces, rng = list(rules.deck.cards), Rng(seed)
    rng.shuffle(faces)
    if any(figure.distinct_ranks for figure in rules.layout.figures):
        _part_ranks(rules, faces, rng)
    return referee.fix_deal(faces, rng)


def _dealt_piles(rules: Ruleset) -> list[range]:
    """The positions in the pack that go to each pile."""
    piles: list[range] = []
    for pile in rules.layout.piles:
        start = piles[-1].stop if piles else 0
        piles.append(range(start, start + pile.dealt))
    return piles


def _part_ranks(rules: Ruleset, faces: list[int], rng: Rng) -> None:
    """Swap each repeated rank out of its pile, for a card that makes no new repeat in either place."""
    piles = [cards for cards, pile in zip(_dealt_piles(rules), rules.layout.piles, strict=True) if pile.distinct_ranks]
    rank_of = [face.rank for face in rules.deck.faces]
    pile_of = {position: pile for pile in piles for position in pile}

    def ranks(pile: range, but: int) -> set[int]:
        return {rank_of[faces[position]] for position in pile if position != but}

    for pile in piles:
        for position in pile:
            rank, held = rank_of[faces[position]], ranks(pile, position)
            if rank not in held:
                continue
            others = [
                other
                for other, face in enumerate(faces)
                if rank_of[face] not in held
                and other not in pile
                and (other > position or rank not in ranks(pile_of.get(other, range(0)), other))
            ]
            if others:
                other = rng.choice(others)
                faces[position], faces[other] = faces[other], faces[position]


def opening(rules: Ruleset) -> Position:
    """The same for every deal, as cards are known by their index."""
    layout, piles = rules.layout, [tuple(cards) for cards in _dealt_piles(rules)]
    piles[layout.stock] = piles[layout.stock][::-1]
    filled = bits(number for number, cards in enumerate(piles) if cards)
    down = bits(card for cards, pile in zip(piles, layout.piles, strict=True) if pile.face_down for card in cards)
    unseen = down | bits(piles[layout.stock])
    draft = Draft(rules, Position(tuple(piles), filled, layout.free_piles(filled), down, unseen, 0, ()))
    if rules.stock.opening_draw and rules.stock.dealt_to:
        draft = Draft(rules, draft.position())
        use_stock(draft)
    if rules.gaps.at_once:
        close_gaps(draft)
    return draft.position()


def rearranged(pack: Pack, unseen: int, rng: Rng | None) -> Pack:
    """With the `unseen` cards sorted, then shuffled if there is an `rng`. Their true order leaves no trace."""
    faces, hidden = list(pack.faces), list(members(unseen))
    pool = sorted([faces[card] for card in hidden])
    if rng:
        rng.shuffle(pool)
    for card, face in zip(hidden, pool, strict=True):
        faces[card] = face
    return Pack(pack.rules, pack.referee, faces)
