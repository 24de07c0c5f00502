"""For the reference search: which moves to try from a position, and which positions are worth going on from."""

from collections.abc import Hashable, Set

from patience.common.bits import bits
from patience.core.features import KNOWN
from patience.core.fixed import fixed_layout
from patience.core.kinds import kinds_of
from patience.core.shortcuts import alike, eager, keeps_columns, near
from patience.engine.legal import legal_moves
from patience.engine.move import DRAW, Move
from patience.engine.pack import Pack
from patience.engine.position import Position, pile_holding
from patience.engine.tally import future
from patience.solver.bounds import Bounds, cards_left
from patience.solver.history import Recalled, history
from patience.solver.promise import by_promise


class Walk:
    def __init__(self, pack: Pack, start: Position, shortest: bool, minded: Set[Recalled]) -> None:
        rules, matching = pack.rules, pack.rules.matching
        self.pack, self.minded, self.played = pack, minded, 0
        self.seen: dict[Hashable, int] = {}
        self.bounds: Bounds | None = None
        self.names: _PileNames | None = None
        self.near: dict[int, int] = {}
        self.lone: set[int] = set()
        if not KNOWN.issuperset(rules.features):
            return
        self.bounds = Bounds.of(pack, start)
        if keeps_columns(rules):
            self.near = {pile: near(rules, pile) | 1 << pile for pile in rules.layout.tableau}
        # Which cards lie face down matters only to a card that would pair with its cover.
        if not (rules.layout.pair_with_cover and start.down):
            self.names = _PileNames([kinds_of(rules).of[face] for face in pack.faces])
        self.alike = alike(rules)[:-1]
        # A card with no use but to leave alone goes at once. A shortest line spends that move only if it must.
        self.eager = eager(rules)
        if shortest:
            must_leave = fixed_layout(rules) and not rules.goal.leave
            self.eager &= rules.layout.mask & bits(rules.goal.to_clear) if must_leave else 0
        for card, face in enumerate(pack.faces):
            if matching.alone[face] and not (matching.partners[face] or face in matching.grouped):
                self.lone.add(card)

    @property
    def nodes(self) -> int:
        return self.played + (self.bounds.nodes if self.bounds else 0)

    def admits(self, at: Position, after: Move | None) -> bool:
        """Whether the position is new, and not plainly lost."""
        if not self._is_new(at):
            return False
        if self.bounds:
            return after is DRAW or not self.bounds.hopeless(cards_left(self.pack, at))
        return not (self.near and self._is_cut_off(at))

    def moves(self, at: Position) -> list[Move]:
        moves = legal_moves(self.pack, at)
        for move in moves[:8]:  # lone cards are listed first
            card = move.cards[0].index if move.cards else -1
            if card in self.lone and self.eager >> pile_holding(card, at.piles, at.free) & 1:
                return [move]
        return by_promise(self.pack.rules, at, moves)

    def _is_new(self, at: Position) -> bool:
        """Shortcut: cards of one kind, and piles that could swap, are not told apart; spare redeals do no harm."""
        key: Hashable
        if self.names is None:
            key, redeals = (future(self.pack, at), history(self.pack, at, self.minded)), 0
        else:
            names = map(self.names.__getitem__, at.piles)
            key = tuple([name for _, name in sorted(zip(self.alike, names, strict=False))])
            redeals = 0 if self.pack.rules.stock.redeals is None else at.redeals
        if self.seen.get(key, redeals + 1) <= redeals:
            return False
        self.seen[key] = redeals
        return True

    def _is_cut_off(self, at: Position) -> bool:
        """Whether a tableau card has no partner in its own column or the next, and none still to come."""
        rules, faces = self.pack.rules, self.pack.faces
        to_come = bits({faces[card] for pile in at.piles[rules.layout.stock : -1] for card in pile})
        placed = [(card, faces[card], pile) for pile in self.near for card in at.piles[pile]]
        for card, face, pile in placed:
            partners, piles = rules.matching.partners[face], self.near[pile]
            if not (rules.matching.alone[face] or partners & to_come) and not any(
                partners >> its_face & 1 and other != card and piles >> its_pile & 1
                for other, its_face, its_pile in placed
            ):
                return True
        return False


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
