"""From a state to the kernel's memory, and from its answer back to moves."""

import ctypes
from functools import lru_cache, partial
from typing import Any, TypeVar

import numpy as np

from patience.common.bits import bits
from patience.engine.effects import carry_out
from patience.engine.legal import legal_moves
from patience.engine.move import DRAW, REMOVE, Move
from patience.engine.pack import Pack
from patience.engine.position import Position
from patience.rules.ruleset import Ruleset
from patience.solver.budget import Budget, Outcome
from patience.solver.kernel.entry import compile_kernel
from patience.solver.kernel.memo import SMALLEST
from patience.solver.kernel.native import CARDS, CBits
from patience.solver.kernel.records import END, FULL, LOSS, MOVES, RUNNING, WIN, Memo, Tables, Work
from patience.solver.kernel.scope import large_groups
from patience.solver.pinned.fixed import fixed_layout, kinds_of, lone_faces

_SLICE = 100_000  # positions between looks at the clock
_WORTH_KEEPING = 1 << 19  # a search that filled more than this gives its memory back
_Struct = TypeVar("_Struct", bound=ctypes.Structure)

_run = compile_kernel()
_spare: list["_Workspace"] = []  # memory to use again; it holds nothing that a later search reads


class _Memory:
    """Zeroed blocks, aligned for sets. The system supplies a page only when it is first touched."""

    def __init__(self) -> None:
        self.blocks: list[Any] = []

    def array(self, item: Any, length: int) -> Any:
        self.blocks.append(np.zeros(ctypes.sizeof(item) * length + 16, np.uint8))
        return ctypes.cast(self.blocks[-1].ctypes.data + 15 & ~15, ctypes.POINTER(item))

    def struct(self, kind: type[_Struct]) -> _Struct:
        return self.array(kind, 1).contents


class _CompiledGame(_Memory):
    def __init__(self, rules: Ruleset) -> None:
        super().__init__()
        fixed, stock = fixed_layout(rules), rules.stock
        assert fixed
        t = self.struct(Tables)
        self.address = ctypes.addressof(t)
        for name in (
            "layout",
            "stock",
            "to_clear",
            "free_when_any",
            "pair_with_cover",
            "waste_reaches",
            "stock_reaches",
        ):
            setattr(t, name, CBits.of(getattr(fixed, name)))
        piles = [rules.layout.piles[number] for number in fixed.pile]
        for card, pile in enumerate(piles):
            t.covers[card], t.under[card] = CBits.of(fixed.covers[card]), CBits.of(fixed.under[card])
            t.top_down[card] = fixed.top_down[card]
            if rules.matching.by_place:
                shape = [other for other in range(fixed.size) if piles[other].figure == pile.figure]
                t.touching[card] = CBits.of(bits(c for c in shape if fixed.pile[c] in pile.touches))
                t.same_row[card] = CBits.of(bits(c for c in shape if piles[c].row == pile.row))
                t.same_column[card] = CBits.of(bits(c for c in shape if piles[c].column == pile.column))
        kinds, lone, faces = kinds_of(rules), lone_faces(rules), set(rules.deck.cards)
        t.cards, t.size, t.kinds, t.leave = rules.layout.cards, fixed.size, max(kinds) + 1, rules.goal.leave
        for face in faces:
            t.kind[face], t.alone[kinds[face]] = kinds[face], rules.matching.alone[face] + (face in lone)
            for other in faces:
                t.pairs[52 * kinds[face] + kinds[other]] |= rules.matching.pairs[face][other]
        self._add_groups(t, large_groups(rules) or {})
        t.draw = min(stock.draws[0], CARDS) if rules.layout.wastes else 0
        t.open_stock, t.beneath, t.bottom_free = stock.open, stock.beneath, stock.bottom_free
        t.waste_with_stock, t.waste_with_waste = stock.waste_reaches("stock"), stock.waste_reaches("waste")
        t.clear_stock, t.clear_waste = "stock" in rules.goal.zones, "waste" in rules.goal.zones
        t.stock_must_leave, t.stock_pairs = fixed.stock_must_leave, fixed.stock_pairs

    def _add_groups(self, t: Tables, groups: dict[tuple[int, ...], int]) -> None:
        width = t.kinds + 1
        prefixes = dict.fromkeys([(), *(group[:size] for group in groups for size in range(1, len(group) + 1))])
        rows = {prefix: width * number for number, prefix in enumerate(prefixes)}
        t.largest_group = max(map(len, groups), default=2)
        t.trie = self.array(ctypes.c_int32, width * len(rows))
        for prefix, row in rows.items():
            if prefix:
                t.trie[rows[prefix[:-1]] + prefix[-1]] = row
                t.trie[row + t.kinds] = groups.get(prefix, 0)


_tables_of = lru_cache(32)(_CompiledGame)


def _position(rules: Ruleset, at: Position) -> tuple[CBits, CBits, int, int, bool]:
    left = (1 << rules.layout.cards) - 1 & ~bits(at.piles[-1])
    stock, redeals = (
        at.piles[rules.layout.stock],
        END if rules.stock.redeals is None else rules.stock.redeals - at.redeals,
    )
    # Between two removals, a second redeal shows nothing new.
    unlimited = redeals > CARDS
    return CBits.of(left), CBits.of(at.down), stock[-1] if stock else END, 2 if unlimited else redeals, unlimited


class _Workspace(_Memory):
    def __init__(self, memory: int) -> None:
        super().__init__()
        self.memory = memory
        self.work = w = self.struct(Work)
        self.address = ctypes.addressof(w)
        self.faces, self.line = memoryview(w.faces).cast("B"), memoryview(w.line).cast("B")
        self._add_memo(w.seen, memory * 0.65)
        self._add_memo(w.easier, memory * 0.17)
        for stack in (w.stack, w.easier_stack):
            stack.moves, stack.left, stack.free = (self.array(CBits, length) for length in (MOVES, 128, 128))
        w.room = max(2, int(memory * 0.18) // 28)
        w.positions = self.array(CBits, w.room)
        w.parents, w.queued = (self.array(ctypes.c_int32, w.room) for _ in range(2))
        w.costs, w.estimates = (self.array(ctypes.c_int16, w.room) for _ in range(2))

    def _add_memo(self, memo: Memo, memory: float) -> None:
        memo.largest = slots = SMALLEST
        while (slots + 4 * memo.largest) * 20 <= memory and memo.largest < 1 << 28:
            memo.largest *= 4
            slots += memo.largest
        memo.keys, memo.values = self.array(CBits, slots), self.array(ctypes.c_int32, slots)


def search(pack: Pack, at: Position, shortest: bool, budget: Budget) -> Outcome:
    tables = _tables_of(pack.rules)
    try:
        space = _spare.pop()
    except IndexError:
        space = _Workspace(budget.memory)
    if space.memory != budget.memory:
        space = _Workspace(budget.memory)
    w, faces = space.work, pack.faces
    space.faces[: len(faces)] = bytes(faces)
    w.start, w.down, w.cursor, w.redeals, w.unlimited = _position(pack.rules, at)
    w.shortest = shortest
    status = _run(tables.address, space.address, True, min(_SLICE, budget.nodes))
    while status == RUNNING and not (stopped := budget.spent(w.nodes)):
        status = _run(tables.address, space.address, False, min(w.nodes + _SLICE, budget.nodes))
    if status == WIN:
        outcome = Outcome("win", w.nodes, partial(_moves, pack, at, bytes(space.line[: w.length])))
    elif status == LOSS:
        outcome = Outcome("loss", w.nodes)
    else:
        outcome = Outcome("unknown", w.nodes, limit="memory" if status == FULL else stopped)
    if w.nodes <= _WORTH_KEEPING:
        _spare.append(space)
    return outcome


def _moves(pack: Pack, position: Position, line: bytes) -> tuple[Move, ...]:
    cards, moves, at = pack.cards, [], 0
    while at < len(line):
        size = line[at]
        moves.append(Move(REMOVE, tuple([cards[card] for card in line[at + 1 : at + 1 + size]])) if size else DRAW)
        at += 1 + size
    # Playing a line out takes longer than finding it, so that is done only where the notation depends on it.
    if pack.rules.deck.twins or pack.rules.layout.pair_with_cover:
        for number, move in enumerate(moves):
            moves[number] = next(legal for legal in legal_moves(pack, position) if legal == move)
            position = carry_out(pack, position, move)
    return tuple(moves)
