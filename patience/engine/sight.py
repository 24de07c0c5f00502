"""Keeping from the player what they have not seen: faces, and the order of cards that were shuffled in play."""

from collections import Counter

from patience.cards.rng import Rng
from patience.common.bits import members
from patience.engine.pack import Pack
from patience.engine.position import Position


def listed_piles(at: Position, rng: Rng | None = None) -> tuple[tuple[int, ...], ...]:
    """The piles with the hidden cards of a shuffled one in order of index, then shuffled anew if there is an `rng`."""
    mixed = at.unseen & at.tally.known
    if not mixed:
        return at.piles
    piles = []
    for pile in at.piles:
        if any(mixed >> card & 1 for card in pile):
            hidden = sorted(card for card in pile if at.unseen >> card & 1)
            if rng:
                rng.shuffle(hidden)
            order = iter(hidden)
            pile = tuple([next(order) if at.unseen >> card & 1 else card for card in pile])
        piles.append(pile)
    return tuple(piles)


def refaced(pack: Pack, cards: int, rng: Rng | None, secret: bytes) -> Pack:
    """With other faces for these cards: those left in the deck, sorted, then shuffled if there is an `rng`."""
    faces, hidden, deck = list(pack.faces), list(members(cards)), pack.rules.deck.cards
    pool = [faces[card] for card in hidden]
    if len(faces) < len(deck):
        pool += (Counter(deck) - Counter(faces)).elements()
    pool.sort()
    if rng:
        rng.shuffle(pool)
    for card, face in zip(hidden, pool, strict=False):
        faces[card] = face
    return Pack(pack.rules, pack.referee, faces, secret)


def never_seen(at: Position) -> int:
    return at.unseen & ~at.tally.known


def blind(pack: Pack, at: Position, rng: Rng | None) -> tuple[Pack, Position]:
    """One that the player cannot tell from this. Which depends on `rng`, and not on what is hidden or yet to be."""
    secret = rng.below(1 << 64).to_bytes(8) if rng and pack.rules.stock.shuffle else b"\0"
    return refaced(pack, never_seen(at), rng, secret), at._replace(piles=listed_piles(at, rng))
