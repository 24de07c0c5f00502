"""Putting one question to the core, and reading its answer back as moves."""

import contextlib
import ctypes
import mmap
from functools import lru_cache, partial
from itertools import chain
from typing import NamedTuple

from patience.common.bits import members
from patience.engine.dealing import opening
from patience.engine.effects import carry_out
from patience.engine.legal import is_won, legal_moves
from patience.engine.move import DRAW, REMOVE, Move
from patience.engine.pack import Pack
from patience.engine.position import Position
from patience.engine.stock import spare_draws_made
from patience.engine.tally import points, progress
from patience.errors import PatienceError
from patience.rules.ruleset import Ruleset
from patience.solver.budget import Budget, Outcome
from patience.solver.core.library import library
from patience.solver.core.scope import has_foresight
from patience.solver.core.structs import (
    ANY_WIN,
    BEST_SCORE,
    FINISHED,
    NO_CARD,
    NO_LIMIT,
    RUNNING,
    Answer,
    Mask,
    Question,
)
from patience.solver.core.tables import tables_of

TURN = 4_000  # positions that each search of the portfolio gets at a time
_SLICE = 10_000  # positions between looks at the clock
_WORTH_KEEPING = 1 << 20  # a search that met more gives its memory back


class Aim(NamedTuple):
    """The fields of a `Question` that say what is sought."""

    method: int
    aim: int = ANY_WIN
    within: int = NO_LIMIT
    to_beat: int = 0
    needed: int = 0
    stuck: int = 0
    lost_rows: int = 0
    winless: bool = False


class _Workspace:
    def __init__(self, size: int) -> None:
        try:
            # The system supplies a page only when it is first touched.
            self.memory = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
        except (OSError, OverflowError):
            raise PatienceError(f"this machine cannot spare {size // 10**6:,} MB: lower the memory limit") from None
        if hasattr(mmap, "MADV_HUGEPAGE"):
            with contextlib.suppress(OSError):  # hash tables are far faster on large pages, where there are any
                self.memory.madvise(mmap.MADV_HUGEPAGE)
        self.size, self.question, self.answer = size, Question(), Answer()
        self.faces, self.items = memoryview(self.question.faces).cast("B"), memoryview(self.answer.items).cast("B")
        self.address = ctypes.addressof(ctypes.c_char.from_buffer(self.memory))
        self.addresses = ctypes.addressof(self.question), ctypes.addressof(self.answer), self.address, size
        self.asked: tuple[Ruleset, Position, Aim] | None = None


_spare: list[_Workspace] = []  # to use again; they hold nothing that a later search reads


def ask(pack: Pack, at: Position, aim: Aim, budget: Budget) -> Outcome:
    """`win` or `loss` says whether a line was found; with a `limit`, a better one may yet exist."""
    core, rules = library(), pack.rules
    assert isinstance(core, ctypes.CDLL)
    try:
        space = _spare.pop()
    except IndexError:
        space = _Workspace(budget.memory)
    if space.size != budget.memory:
        space = _Workspace(budget.memory)
    space.faces[: len(pack.faces)] = bytes(pack.faces)
    # Deal after deal from the opening differs in its faces alone, unless those decide a shuffle.
    if space.asked != (rules, at, aim) or rules.stock.shuffle or at.piles[-1]:
        _write(space.question, pack, at, aim)
        space.asked = rules, at, aim
    space.question.turn = TURN
    tables, answer, limit = tables_of(rules), space.answer, None
    status = core.core_start(ctypes.addressof(tables), *space.addresses, min(_SLICE, budget.nodes))
    while status == RUNNING and not (limit := budget.spent(answer.nodes)):
        status = core.core_resume(space.address, min(answer.nodes + _SLICE, budget.nodes))
    limit = None if status == FINISHED else limit or "memory"
    if answer.found:
        line = partial(_moves, pack, at, bytes(space.items[: answer.size]))
        outcome = Outcome("win", answer.nodes, line, limit, answer.lap)
    else:
        outcome = Outcome("unknown" if limit else "loss", answer.nodes, tuple, limit)
    if answer.nodes <= _WORTH_KEEPING:
        _spare.append(space)
    return outcome


def _write(question: Question, pack: Pack, at: Position, aim: Aim) -> None:
    rules, stock = pack.rules, pack.rules.stock
    question.method, question.aim, question.within, question.to_beat = aim[:4]
    question.needed, question.stuck, question.lost_rows = map(Mask.of, aim[4:7])
    question.winless, question.score, question.streak = aim.winless, points(pack, at), at.tally.streak
    question.foresees = aim.aim != BEST_SCORE and has_foresight(rules) and _is_layout_as_dealt(rules, at)
    question.passes_made = min(at.redeals, len(stock.draws))
    question.redeals_left = NO_LIMIT if stock.redeals is None else stock.redeals - at.redeals
    question.spares_left = min(NO_CARD, stock.spare_draws - spare_draws_made(at))
    question.discard_top = at.piles[-1][-1] if at.piles[-1] else NO_CARD
    for goal, done in enumerate(progress(pack, at) if rules.goal.remove else ()):
        question.goal_needs[goal] = rules.goal.remove[goal][1] - done
    cards = bytes(chain(*at.piles[:-1]))
    memoryview(question.heights).cast("B")[: len(at.piles) - 1] = bytes(map(len, at.piles[:-1]))
    memoryview(question.cards).cast("B")[: len(cards)] = cards
    ctypes.memset(question.down, 0, ctypes.sizeof(question.down))
    for card in members(at.down):
        question.down[card] = True
    for redeal in range(question.redeals_left * stock.shuffle):
        question.orders[redeal][: len(pack.faces)] = pack.order(at.redeals + redeal + 1)


_opening = lru_cache(32)(opening)


def lies_as_dealt(rules: Ruleset, at: Position) -> bool:
    """Whether every card is where the searches over sets take it to be, as it is unless a host has moved one."""
    if at.piles == _opening(rules).piles:
        return True
    layout = rules.layout
    undealt = [*chain(*at.piles[layout.stock + 1 : -1]), *reversed(at.piles[layout.stock])]
    in_order = layout.dealt[layout.stock][-len(undealt) :] if rules.discard_in_play and undealt else sorted(undealt)
    return undealt == list(in_order) and _is_layout_as_dealt(rules, at)


def _is_layout_as_dealt(rules: Ruleset, at: Position) -> bool:
    stock, dealt = rules.layout.stock, rules.layout.dealt
    return all(list(at.piles[pile]) == sorted({*at.piles[pile]} & {*dealt[pile]}) for pile in range(stock)) and all(
        card in dealt[stock] for pile in at.piles[stock:-1] for card in pile
    )


def _moves(pack: Pack, at: Position, line: bytes) -> tuple[Move, ...]:
    rules, moves, item = pack.rules, [], 0
    while item < len(line):
        size, target = line[item], line[item + 1]
        cards = pack.at(line[item + 2 : item + 2 + size])
        moves.append(
            Move.shift(cards[0], rules.layout.ids[target])
            if target != NO_CARD
            else Move(REMOVE, cards)
            if size
            else DRAW
        )
        item += 2 + size
    # Playing a line out takes longer than finding it, so that is done only where the notation depends on it.
    if rules.deck.twins or rules.layout.pair_with_cover:
        for number, move in enumerate(moves):
            if is_won(pack, at):
                return tuple(moves[:number])
            # A first win may run past `win.within`, where no move is legal.
            moves[number] = next((legal for legal in legal_moves(pack, at) if legal == move), move)
            at = carry_out(pack, at, moves[number])
    return tuple(moves)
