"""The legal moves of a position. Everything that needs to know asks here."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from patience.cards.card import Card
from patience.engine.matching import ANYWHERE
from patience.engine.move import CUSTOM, DRAW, REMOVE, SHIFT, STOCK, Move
from patience.engine.plugins import Hook
from patience.engine.position import Pack, Position
from patience.engine.rules import Rules
from patience.engine.stock import can_use_stock

if TYPE_CHECKING:
    from patience.engine.state import State

_LISTING_ORDER = {REMOVE: 0, SHIFT: 1, CUSTOM: 1, STOCK: 2}
_BITS = tuple(1 << face for face in range(52))


def legal_moves(state: State) -> tuple[Move, ...]:
    if not state._rules.hooks.allow_move:
        return tuple(proposed_moves(state))
    return tuple([move for move, veto in judged(state, proposed_moves(state)) if veto is None])


def proposed_moves(state: State) -> list[Move]:
    """The moves before any veto: lone cards, pairs, larger groups, plugins' moves, the stock."""
    rules, at = state._rules, state._at
    moves = _removals(rules, at, state._pack)
    if can_use_stock(rules, at) and (not rules.gaps_on_stock or gaps_allowed(state)):
        moves.append(DRAW)
    return _with_plugin_moves(state, moves) if rules.hooks.moves else moves


def _with_plugin_moves(state: State, moves: list[Move]) -> list[Move]:
    for hook in state._rules.hooks.moves:
        moves += [_adopted(hook, move, state) for move in hook.items(Move, state=state) or ()]
    return sorted(dict.fromkeys(moves), key=lambda m: (_LISTING_ORDER[m._kind], len(m._cards) * (m._kind is REMOVE)))


def judged(state: State, moves: list[Move]) -> Iterator[tuple[Move, str | None]]:
    """Each move with the reason for its veto, if it has one."""
    allowed: tuple[Move, ...] = ()
    for move in moves:
        reason = None
        for hook in state._rules.hooks.allow_move:
            answer = hook.call(state=state, move=move, allowed=allowed)
            if not isinstance(answer, bool | str | None):
                raise hook.wrong(answer, "False, a reason as a string, True or None")
            if reason is None and answer is not None and answer is not True:
                reason = answer or f"the rule `{hook.plugin.name}` forbids {move} here"
        if reason is None:
            allowed += (move,)
        yield move, reason


def gaps_allowed(state: State) -> bool:
    return False not in [hook.verdict(state=state) for hook in state._rules.hooks.allow_gaps]


def _removals(rules: Rules, at: Position, pack: Pack) -> list[Move]:
    """This is where play spends its time, hence the plain loops."""
    matching, face_of = rules.matching, pack.faces
    piles, free = rules.free_cards(at)
    alone, partners, pairs, reach = matching.alone, matching.partners, matching.pairs, matching.reach
    groups: list[tuple[int, ...]] = []  # as positions in `free`
    paired: list[tuple[int, ...]] = []
    faces: list[int] = []
    earlier = 0  # a bit for each face met so far
    for card in free:
        face = face_of[card]
        if alone[face]:
            groups.append((len(faces),))
        if earlier & partners[face]:
            other, places = len(faces), pairs[face]
            for one in range(other):
                if places[faces[one]] and places[faces[one]] & reach[piles[one]][piles[other]]:
                    paired.append((one, other))
        earlier |= _BITS[face]
        faces.append(face)
    if paired:
        paired.sort()
        groups += paired
    large = matching.large_groups(piles, faces) if matching.families else ()
    if rules.beneath or rules.pair_with_cover:
        for top, pile, card in _under_free_cards(rules, at, piles, free):
            if pairs[faces[top]][face_of[card]] & (reach[pile][piles[top]] | ANYWHERE):
                if card not in free:
                    piles.append(pile)
                    free.append(card)
                under = free.index(card)
                pair = (under, top) if pile < piles[top] else (top, under)
                if pair not in groups:
                    groups.append(pair)
    groups += large
    return _as_moves(rules, at, pack, piles, free, groups) if groups else []


def _as_moves(
    rules: Rules, at: Position, pack: Pack, piles: list[int], cards: list[int], groups: list[tuple[int, ...]]
) -> list[Move]:
    deal, moves = pack.cards, []
    labels = _labels(rules, at, pack, zip(piles, cards, strict=True)) if rules.twins else ()
    for group in groups:
        held = []
        for position in group:
            held.append(deal[cards[position]])
        moves.append(Move(REMOVE, tuple(held), labels and tuple(map(labels.__getitem__, group))))
    return moves


def _labels(rules: Rules, at: Position, pack: Pack, spots: Iterable[tuple[int, int]]) -> tuple[str, ...]:
    return tuple([label(rules, at, pack, pile, card) for pile, card in spots])


def _under_free_cards(rules: Rules, at: Position, piles: list[int], free: list[int]) -> list[tuple[int, int, int]]:
    """Cards that may pair only with the free card on them: that card's position in `free`, then pile and card."""
    found = []
    for top, pile in enumerate(piles):
        cards = at.piles[pile]
        if pile > rules.stock:
            if rules.beneath and len(cards) > 1 and cards[-1] == free[top]:
                found.append((top, pile, cards[-2]))
        elif len(cards) > 1:
            if rules.piles[pile].pair_with_cover:
                found.append((top, pile, cards[-2]))
        else:
            for under in rules.pairs_under[pile]:
                if at.piles[under] and at.filled & rules.cover_masks[under] == 1 << pile:
                    found.append((top, under, at.piles[under][-1]))
    return [spot for spot in found if not at.down >> spot[2] & 1] if at.down else found


def label(rules: Rules, at: Position, pack: Pack, pile: int, card: int) -> str:
    """What follows a card's `@`: its place, and its depth too if a twin lies above it there."""
    cards = at.piles[pile]
    if cards[-1] != card:
        depth = cards.index(card)
        if any(pack.faces[above] == pack.faces[card] for above in cards[depth + 1 :]):
            return f"{rules.ids[pile]}.{depth}"
    return rules.ids[pile]


def _adopted(hook: Hook, move: Move, state: State) -> Move:
    """A plugin's move, checked and put in the engine's own form."""
    rules, at = state._rules, state._at
    if move._kind is STOCK:
        return DRAW
    spots = []
    for card in move._cards:
        pile = state._pile_of(card) if isinstance(card, Card) else None
        if pile is None or pile == rules.discard:
            raise hook.fault(f"it offered a move with {card!r}, which is not a card on the table")
        if not rules.face_up(at, pile, card.index):
            raise hook.fault(f"it offered a move with a face-down card at {rules.ids[pile]}, which would give it away")
        spots.append((pile, card))
    if len(set(spots)) < len(spots) or not (spots or move._name):
        raise hook.fault(f"the move `{move}` needs cards, each of them once")
    goes_somewhere = move._to is not None or move._kind is SHIFT
    if goes_somewhere and (not isinstance(move._to, str) or state._game._shown(move._to) is None):
        raise hook.fault(f"it offered a move to {move._to!r}, which is not the id of a place")
    if move._kind is REMOVE:
        spots.sort(key=lambda spot: (spot[0], -at.piles[spot[0]].index(spot[1].index)))
    labels = _labels(rules, at, state._pack, [(pile, card.index) for pile, card in spots]) if rules.twins else ()
    return Move(move._kind, tuple([card for _, card in spots]), labels, move._to, move._name)
