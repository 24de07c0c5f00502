"""Which moves to try from a position, and which positions are worth going on from."""

from collections.abc import Hashable, Iterator

from patience.engine.legal import legal_moves
from patience.engine.move import DRAW, Move
from patience.engine.pack import Pack
from patience.engine.position import Position
from patience.engine.tally import future
from patience.rules.ruleset import Ruleset
from patience.solver.pinned.bounds import Bounds, cards_left
from patience.solver.pinned.columns import cut_off, keeps_columns
from patience.solver.pinned.fixed import fixed_layout, kinds_of, lone_faces
from patience.solver.pinned.promise import by_promise
from patience.solver.pinned.scope import has_shortcuts


class Walk:
    def __init__(self, pack: Pack, start: Position, shortest: bool = False, shortcuts: bool = True) -> None:
        rules = pack.rules
        shortcuts = shortcuts and has_shortcuts(rules)
        self.pack, self.played = pack, 0
        self.seen: dict[Hashable, int] = {}
        self.bounds = Bounds.of(pack, start) if shortcuts else None
        self.in_columns = shortcuts and keeps_columns(rules)
        self.lone = _lone_cards(pack, shortest) if shortcuts else set()
        kinds = kinds_of(rules)
        self.names = _PileNames([kinds[face] for face in pack.faces])
        self.alike = _interchangeable(rules)
        self.apart = [pile for pile in range(rules.layout.discard) if not any(pile in group for group in self.alike)]
        # Which cards lie face down matters only to a card that would pair with its cover.
        self.by_kind = shortcuts and not (rules.layout.pair_with_cover and start.down)

    @property
    def nodes(self) -> int:
        return self.played + (self.bounds.nodes if self.bounds else 0)

    def admits(self, at: Position, after: Move | None) -> bool:
        """Whether the position is new, and not plainly lost."""
        if not self._is_new(at):
            return False
        if self.bounds:
            return after is DRAW or not self.bounds.hopeless(cards_left(self.pack, at))
        return not (self.in_columns and cut_off(self.pack, at))

    def moves(self, at: Position) -> Iterator[Move]:
        moves = legal_moves(self.pack, at)
        lone = [move for move in moves[:8] if move.cards and move.cards[0].index in self.lone]
        yield from lone[:1] or by_promise(self.pack.rules, at, moves)

    def _is_new(self, at: Position) -> bool:
        """Shortcut: cards of one kind, and interchangeable piles, are not told apart; spare redeals do no harm."""
        rules, name, redeals = self.pack.rules, self.names.__getitem__, 0
        if self.by_kind:
            key = [name(at.piles[pile]) for pile in self.apart]
            for group in self.alike:
                key += sorted([name(at.piles[pile]) for pile in group])
            redeals = 0 if rules.stock.redeals is None else at.redeals
        position = tuple(key) if self.by_kind else future(self.pack, at)
        if self.seen.get(position, redeals + 1) <= redeals:
            return False
        self.seen[position] = redeals
        return True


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


def _lone_cards(pack: Pack, shortest: bool) -> set[int]:
    """Shortcut: a card with no use but to leave alone goes at once, where cards stay in place.

    In the stock, that needs single draws onto one waste: otherwise its going changes which cards show. A shortest
    line spends the move only on a card that must leave.
    """
    fixed, rules = fixed_layout(pack.rules), pack.rules
    if fixed is None or (shortest and rules.goal.leave):
        return set()
    one_by_one = rules.stock.draws == (1,) and len(rules.layout.wastes) < 2
    cards = fixed.to_clear if shortest else fixed.layout | fixed.stock * one_by_one
    lone = lone_faces(rules)
    return {card for card, face in enumerate(pack.faces) if face in lone and cards >> card & 1}


def _interchangeable(rules: Ruleset) -> list[list[int]]:
    """Groups of piles that could swap their cards without changing the game."""
    if rules.matching.by_place:
        return []
    covering = {cover for pile in rules.layout.piles for cover in pile.covers}
    groups: dict[Hashable, list[int]] = {}
    for number, pile in enumerate(rules.layout.piles[: rules.layout.stock]):
        if not pile.covers and number not in covering and number not in rules.stock.dealt_to:
            groups.setdefault((pile.zone, pile.pair_with_cover, pile.matches, pile.refills), []).append(number)
    # Gaps fill in order, which is of no account only if all the piles that fill are alike.
    return [
        g
        for g in groups.values()
        if not (rules.gaps.steps and g[0] in rules.gaps.refilled) or tuple(g) == rules.gaps.refilled
    ]
