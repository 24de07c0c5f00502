"""From a seed to a pack, and from a pack to the opening position."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from patience.cards.card import Card, face_of
from patience.cards.rng import Rng
from patience.engine.position import Draft, Pack, Position
from patience.engine.rules import Rules
from patience.engine.stock import close_gaps, use_stock

if TYPE_CHECKING:
    from patience.engine.game import Game
    from patience.engine.state import State


def shuffled(game: Game, seed: int) -> list[int]:
    rules, rng = game._rules, Rng(seed)
    faces = list(rules.deck)
    rng.shuffle(faces)
    if any(pile.distinct_ranks for pile in rules.piles):
        _part_ranks(rules, faces, rng)
    for hook in rules.hooks.fix_deal:
        cards = hook.items(Card, game=game, cards=Pack(faces).cards, rng=rng)
        if cards is not None:
            if Counter(map(str, cards)) != Counter(map(str, Pack(faces).cards)):
                raise hook.fault("it must return the cards that it was given, with none lost, added or doubled")
            faces = [face_of(card) for card in cards]
    return faces


def _dealt_piles(rules: Rules) -> list[range]:
    """The positions in the pack that go to each pile."""
    piles: list[range] = []
    for pile in rules.piles:
        start = piles[-1].stop if piles else 0
        piles.append(range(start, start + pile.dealt))
    return piles


def _part_ranks(rules: Rules, faces: list[int], rng: Rng) -> None:
    """Swap each repeated rank out of its pile, for a card that makes no new repeat in either place."""
    piles = [cards for cards, pile in zip(_dealt_piles(rules), rules.piles, strict=True) if pile.distinct_ranks]
    pile_of = {position: pile for pile in piles for position in pile}

    def ranks(pile: range, but: int) -> set[int]:
        return {faces[position] >> 2 for position in pile if position != but}

    for pile in piles:
        for position in pile:
            rank, held = faces[position] >> 2, ranks(pile, position)
            if rank not in held:
                continue
            others = [
                other
                for other, face in enumerate(faces)
                if face >> 2 not in held
                and other not in pile
                and (other > position or rank not in ranks(pile_of.get(other, range(0)), other))
            ]
            if others:
                other = rng.choice(others)
                faces[position], faces[other] = faces[other], faces[position]


def opening(rules: Rules) -> Position:
    """The same for every deal, as cards are known by their index."""
    piles = [tuple(cards) for cards in _dealt_piles(rules)]
    piles[rules.stock] = piles[rules.stock][::-1]
    filled = sum(1 << number for number, cards in enumerate(piles) if cards)
    down = sum(1 << card for cards, pile in zip(piles, rules.piles, strict=True) if pile.face_down for card in cards)
    unseen = down | sum(1 << card for card in piles[rules.stock])
    draft = Draft(rules, Position(tuple(piles), filled, rules.free_piles(filled), down, unseen, 0, ()))
    if rules.variant.stock.opening_draw and rules.dealt_to:
        draft = Draft(rules, draft.position())
        use_stock(draft)
    if rules.gaps_at_once:
        close_gaps(draft)
    return draft.position()


def with_unseen_shuffled(state: State, rng: Rng, unseen: int | None = None) -> State:
    """A position that the player cannot tell from this one. Which one depends on `rng`, and not on the true cards."""
    faces = list(state._pack.faces)
    mask = state._at.unseen if unseen is None else unseen
    hidden = [card for card in range(len(faces)) if mask >> card & 1]
    pool = sorted(faces[card] for card in hidden)
    rng.shuffle(pool)
    for card, face in zip(hidden, pool, strict=True):
        faces[card] = face
    return type(state)(state._game, Pack(faces), state._at)
