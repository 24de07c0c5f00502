"""Keeping from the player what they have not seen: faces, and the order of cards that were shuffled in play."""

import copy
from collections import Counter

from patience.cards.rng import Rng
from patience.common.bits import bits, members
from patience.engine.pack import Pack
from patience.engine.position import Position
from patience.rules.ruleset import Ruleset


def face_down(rules: Ruleset, at: Position) -> int:
    stock = at.piles[rules.layout.stock]
    return at.down | bits(stock[: max(0, len(stock) - rules.stock.open)])


def veiled_piles(rules: Ruleset, at: Position) -> list[int]:
    """Those in which the order of the face-down cards is a secret."""
    veiled = at.tally.veiled and at.tally.veiled & face_down(rules, at)
    return [number for number, pile in enumerate(at.piles) if veiled & bits(pile)] if veiled else []


def listed_piles(rules: Ruleset, at: Position) -> tuple[tuple[int, ...], ...]:
    """The piles, with the face-down cards of a veiled one in order of index."""
    veiled = veiled_piles(rules, at)
    return _rearranged(at, veiled, face_down(rules, at), None) if veiled else at.piles


def _rearranged(at: Position, numbers: list[int], cards: int, rng: Rng | None) -> tuple[tuple[int, ...], ...]:
    """With these cards sorted within each of these piles, then shuffled if there is an `rng`."""
    piles = list(at.piles)
    for number in numbers:
        hidden = sorted(card for card in piles[number] if cards >> card & 1)
        if rng:
            rng.shuffle(hidden)
        order = iter(hidden)
        piles[number] = tuple([next(order) if cards >> card & 1 else card for card in piles[number]])
    return tuple(piles)


def remixed(rules: Ruleset, at: Position, rng: Rng | None) -> Position:
    """With another order for the cards that the player has lost track of."""
    return at._replace(piles=_rearranged(at, veiled_piles(rules, at), at.unseen, rng))


def refaced(pack: Pack, cards: int, rng: Rng | None, secret: bytes) -> Pack:
    """With other faces for these cards: those left in the deck, sorted, then shuffled if there is an `rng`."""
    rules, size = pack.rules, pack.rules.layout.card_count
    faces, hidden, deck = list(pack.dealt), list(members(cards & (1 << size) - 1)), rules.deck.contents
    pool = [faces[card] for card in hidden]
    if size < len(deck):
        pool += (Counter(deck) - Counter(faces[:size])).elements()
    pool.sort()
    if rng:
        rng.shuffle(pool)
    for card, face in zip(hidden, pool, strict=False):
        faces[card] = face
    for entry in rules.supply:
        for card in members(cards & bits(entry.cards)):
            faces[card] = rng.choice(entry.faces) if rng else entry.faces[0]
    return Pack(rules, pack.referee, faces, secret)


def never_seen(at: Position) -> int:
    return at.unseen & ~at.tally.known


def without_unseen_turns(at: Position) -> Position:
    """Without the faces that tokens have given to cards that have never been seen."""
    if not at.tally.turned:
        return at
    turned = tuple((card, face) for card, face in at.tally.turned if not never_seen(at) >> card & 1)
    return at._replace(tally=at.tally._replace(turned=turned))


def blind(pack: Pack, at: Position, rng: Rng | None) -> tuple[Pack, Position]:
    """One that the player cannot tell from this. Which depends on `rng`, and not on what is hidden or yet to be."""
    # Only a shuffled redeal draws on `rng` for this, as it would change a seeded player's moves in every other game.
    secret = (rng if pack.rules.stock.shuffle else copy.copy(rng)).below(1 << 64).to_bytes(8) if rng else b"\0"
    at = without_unseen_turns(at)
    return refaced(pack, never_seen(at), rng, secret).showing(at), remixed(pack.rules, at, rng)
