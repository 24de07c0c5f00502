"""Putting one question to the core, and reading its answer back as moves."""

import contextlib
import mmap
import sys
from functools import partial
from typing import Any

from patience.core.crossing import check, core_game, core_position, python_move, write_faces
from patience.core.library import constants, ffi, library
from patience.engine.effects import carry_out
from patience.engine.legal import legal_moves
from patience.engine.move import Move
from patience.engine.pack import Pack
from patience.engine.position import Position
from patience.errors import PatienceError
from patience.rules.ruleset import Ruleset
from patience.solver.budget import Budget, Limit, Outcome

_WORTH_KEEPING = 1 << 20  # a search that met more positions gives its memory back
# Windows charges for all of a mapping at once. So there a search begins in less, and if it lasts it begins again. No
# table fills up within these positions, so the answer is the same.
SMALL_FIRST = sys.platform == "win32"
_SMALL_MEMORY, _SMALL_NODES = 48_000_000, 100_000


class _Workspace:
    def __init__(self, size: int) -> None:
        try:
            # The system supplies a page only when it is first touched, and a private one is not shared with a fork.
            mapping = mmap.mmap(-1, size, access=mmap.ACCESS_WRITE if SMALL_FIRST else mmap.ACCESS_COPY)
        except (OSError, OverflowError):
            raise PatienceError(f"this machine cannot spare {size // 10**6:,} MB: lower the memory limit") from None
        if hasattr(mmap, "MADV_HUGEPAGE"):
            with contextlib.suppress(OSError):  # hash tables are far faster on large pages, where there are any
                mapping.madvise(mmap.MADV_HUGEPAGE)
        self.size, self.memory, self.answer = size, ffi().from_buffer(mapping), ffi().new("pt_answer *")
        self.move_size: int = ffi().sizeof("pt_move")
        self.position: Any = None
        self.asked: tuple[Ruleset, Position] | None = None


_spare: list[_Workspace] = []  # to use again; they hold nothing that a later search reads


def ask(pack: Pack, at: Position, budget: Budget, **question: object) -> Outcome:
    """The `question` is fields of a `pt_question`. A line may come with a `limit`, and then a better one may exist."""
    asked = ffi().new("pt_question *", question)
    asked.most_nodes = budget.nodes
    if SMALL_FIRST and budget.memory > _SMALL_MEMORY:
        found = _search(pack, at, asked, budget._replace(memory=_SMALL_MEMORY, nodes=min(budget.nodes, _SMALL_NODES)))
        if found.limit not in ("nodes", "memory"):
            return found
    return _search(pack, at, asked, budget)


def _search(pack: Pack, at: Position, question: Any, budget: Budget) -> Outcome:
    core, c, game = library(), constants(), core_game(pack.rules)
    try:
        space = _spare.pop()
    except IndexError:
        space = _Workspace(budget.memory)
    if space.size != budget.memory:
        space = _Workspace(budget.memory)
    # Deal after deal from the opening differs in its faces alone.
    if space.asked == (pack.rules, at) and not at.tally.turned:
        write_faces(space.position, pack)
    else:
        space.position, space.asked = core_position(pack, at), (pack.rules, at)
    answer = space.answer
    code = core.pt_search(game.pointer, space.position, question, answer, space.memory, space.size)
    if code == c.PT_NO_ROOM:
        return Outcome("unknown", 0, limit="memory")
    check(code)
    limit: Limit | None = None
    while core.pt_search_on(space.memory) and not (limit := budget.spent(answer.nodes)):
        pass
    if answer.stopped:
        limit = "nodes" if answer.stopped == c.PT_BY_NODES else "memory"
    line = ffi().buffer(answer.line, answer.move_count * space.move_size)[:]
    moves = partial(_moves, pack, at, line)
    found = Outcome("unknown" if limit else "win" if answer.found else "loss", answer.nodes, moves, limit, answer.lap)
    if answer.nodes <= _WORTH_KEEPING and (space.size <= _SMALL_MEMORY or not SMALL_FIRST):
        _spare.append(space)
    return found


def _moves(pack: Pack, at: Position, line: bytes) -> tuple[Move, ...]:
    moves = [python_move(pack, move) for move in ffi().from_buffer("pt_move[]", line)]
    # Playing a line out takes longer than finding it, so that is done only where the notation depends on it.
    if pack.rules.deck.twins or pack.rules.layout.pair_with_cover:
        for number, move in enumerate(moves):
            if at.tally.turned != pack.turned:
                move = Move(move.kind, pack.showing(at).at(card.index for card in move.cards), to=move.to)
            # A first win may run past `win.within`, where no move is legal.
            moves[number] = next((legal for legal in legal_moves(pack, at) if legal == move), move)
            at = carry_out(pack, at, moves[number])
    return tuple(moves)
