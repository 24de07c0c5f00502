"""The reference search: plain Python on the engine's own moves, for every game and plugin.

`patience.deal_winnable` keeps the first deal that this search wins within `FIRST_TRY` positions. A change to its order
or its shortcuts up to there changes which deal a seed gives, and the tests pin those.
"""

from collections import deque
from collections.abc import Hashable, Iterator
from functools import partial

from patience.engine.move import DRAW, Move
from patience.engine.rules import Rules
from patience.engine.state import State
from patience.solver.bounds import Bounds, cards_left
from patience.solver.budget import Budget, Limit, Outcome
from patience.solver.columns import cut_off, keeps_columns
from patience.solver.fixed import fixed_layout, kinds_of, lone_faces
from patience.solver.promise import by_promise

FIRST_TRY = 2_000
_TURN = 100  # positions in each later try, and 1% more of those met so far, so that few lines are left half done


def search(state: State, shortest: bool, budget: Budget, shortcuts: bool = True) -> Outcome:
    """No shortcut is taken where a plugin takes part in play, since its hooks could make any of them unsound."""
    walk = _Walk(state, shortest, shortcuts and not state._rules.hooks.in_play)
    start = state._with(state._at)
    # Each position waits with its moves still to be tried: depth first on a stack, or breadth first in a queue.
    first: deque[tuple[State, Iterator[Move]]] = deque()
    waiting, others = first, first.copy()
    end, next_turn = 0 if shortest else -1, FIRST_TRY
    if start._won():
        return Outcome("win", 1)
    if walk.is_new(start) and not walk.hopeless(start, None):
        waiting.append((start, walk.moves(start)))
    while first or others:
        if limit := budget.spent(walk.nodes) or walk.out_of_memory(len(first) + len(others), budget.memory):
            return Outcome("unknown", walk.nodes, limit=limit)
        if not waiting or (walk.nodes >= next_turn and not shortest):
            # An early mistake can take for ever to disprove, so every other turn goes to the line that waited longest.
            waiting = first if first and waiting is others else others
            if waiting is others:
                others.append((first or others).popleft())
            next_turn = walk.nodes + _TURN + walk.nodes // 100
        before, moves = waiting[end]
        move = next(moves, None)
        if move is None:
            del waiting[end]
            continue
        after = before._after(move)
        walk.played += 1
        if after._won():
            return Outcome("win", walk.nodes, partial(tuple, after._played()))
        if walk.is_new(after) and not walk.hopeless(after, move):
            waiting.append((after, walk.moves(after)))
    return Outcome("loss", walk.nodes)


class _Walk:
    def __init__(self, state: State, shortest: bool, shortcuts: bool) -> None:
        rules, faces = state._rules, state._pack.faces
        self.rules, self.shortcuts, self.played = rules, shortcuts, 0
        self.seen: dict[Hashable, int] = {}
        self.bounds = Bounds.of(state) if shortcuts else None
        self.in_columns = shortcuts and keeps_columns(rules)
        self.lone = _lone_cards(state, shortest) if shortcuts else set()
        kinds = kinds_of(state._game)
        self.names = _PileNames([kinds[face] for face in faces])
        self.alike = _interchangeable(rules)
        self.apart = [pile for pile in range(rules.discard) if not any(pile in group for group in self.alike)]
        # Which cards lie face down matters only to a card that would pair with its cover.
        self.by_kind = shortcuts and not (rules.pair_with_cover and state._at.down)

    @property
    def nodes(self) -> int:
        return self.played + (self.bounds.nodes if self.bounds else 0)

    def out_of_memory(self, waiting: int, memory: int) -> Limit | None:
        """By a generous estimate, so that the same search stops at the same point on every machine."""
        position = 300 + 8 * (len(self.rules.piles) + len(self.rules.deck))
        used = (len(self.seen) + self.nodes - self.played) * position + waiting * (2 * position + 1000)
        return "memory" if used > memory else None

    def is_new(self, state: State) -> bool:
        """Shortcut: cards of one kind, and interchangeable piles, are not told apart; spare redeals do no harm."""
        at, name = state._at, self.names.__getitem__
        redeals = 0
        if self.by_kind:
            key = [name(at.piles[pile]) for pile in self.apart]
            for group in self.alike:
                key += sorted([name(at.piles[pile]) for pile in group])
            redeals = 0 if self.rules.redeals is None else at.redeals
        position = tuple(key) if self.by_kind else state._future()
        if self.seen.get(position, redeals + 1) <= redeals:
            return False
        self.seen[position] = redeals
        return True

    def hopeless(self, state: State, after: Move | None) -> bool:
        if self.bounds:
            return after is not DRAW and self.bounds.hopeless(cards_left(state))
        return self.in_columns and cut_off(state)

    def moves(self, state: State) -> Iterator[Move]:
        lone = [move for move in state.moves()[:8] if move._cards and move._cards[0].index in self.lone]
        yield from lone[:1] or by_promise(state)


class _PileNames(dict[tuple[int, ...], int]):
    """A number for each pile of cards, shared by piles of the same kinds in the same order."""

    def __init__(self, kinds: list[int]) -> None:
        self.kinds = kinds
        self.numbers: dict[bytes, int] = {}

    def __missing__(self, pile: tuple[int, ...]) -> int:
        if len(self) > 50_000:
            self.clear()
        kinds = bytes([self.kinds[card] for card in pile])
        number = self[pile] = self.numbers.setdefault(kinds, len(self.numbers))
        return number


def _lone_cards(state: State, shortest: bool) -> set[int]:
    """Shortcut: a card with no use but to leave alone goes at once, where cards stay in place.

    In the stock, that needs single draws onto one waste: otherwise its going changes which cards show. A shortest
    line spends the move only on a card that must leave.
    """
    fixed, rules = fixed_layout(state._game), state._rules
    if fixed is None or (shortest and rules.leave):
        return set()
    one_by_one = rules.draw == 1 and len(rules.wastes) < 2
    cards = fixed.to_clear if shortest else fixed.layout | fixed.stock * one_by_one
    lone = lone_faces(rules)
    return {card for card, face in enumerate(state._pack.faces) if face in lone and cards >> card & 1}


def _interchangeable(rules: Rules) -> list[list[int]]:
    """Groups of piles that could swap their cards without changing the game."""
    if any(clause.places != "anywhere" for clause, _ in rules.matching.clauses):
        return []
    covering = {cover for pile in rules.piles for cover in pile.covers}
    groups: dict[Hashable, list[int]] = {}
    for number, pile in enumerate(rules.piles[: rules.stock]):
        if not pile.covers and number not in covering and number not in rules.dealt_to:
            groups.setdefault((pile.place.zone, pile.pair_with_cover, pile.matches, pile.refills), []).append(number)
    # Gaps fill in order, which is of no account only if all the piles that fill are alike.
    return [
        g for g in groups.values() if not (rules.gap_steps and g[0] in rules.refilled) or tuple(g) == rules.refilled
    ]
