"""The core's players, for the games that it takes."""

from collections.abc import Iterable
from typing import Any

from patience.cards.rng import SEEDS
from patience.core.crossing import check, core_game, core_position, python_move
from patience.core.library import constants, ffi, library
from patience.engine.move import Move
from patience.engine.pack import Pack
from patience.engine.position import Position
from patience.rules.ruleset import Ruleset
from patience.solver.budget import Cancel, cancelled
from patience.survey.model import Played, plans

_AT_ONCE = 64  # plays between looks at `cancel`, of a player who does not plan


def plays(pack: Pack, at: Position, player: int, seed: int, count: int, cancel: Cancel) -> list[Played]:
    game, position, played = core_game(pack.rules), core_position(pack, at), list[Played]()
    step = 1 if plans(player) else _AT_ONCE
    while len(played) < count and not cancelled(cancel):
        outcomes = ffi().new("pt_outcome[]", min(step, count - len(played)))
        first = (seed + len(played)) % SEEDS
        check(library().pt_play_out(game.pointer, position, player, first, len(outcomes), outcomes))
        played += [Played(bool(its.won), its.moves, its.score, its.closeness) for its in outcomes]
    return played


def wins(rules: Ruleset, player: int, seeds: Iterable[int], cancel: Cancel) -> list[bool]:
    """One play of each seed's deal, in a game whose deals no plugin rearranges."""
    core, game, won = library(), core_game(rules), []
    position, outcome = ffi().new("pt_position *"), ffi().new("pt_outcome *")
    for seed in seeds:
        if cancelled(cancel):
            break
        check(
            core.pt_deal(game.pointer, seed, position)
            or core.pt_play_out(game.pointer, position, player, seed, 1, outcome)
        )
        won.append(bool(outcome.won))
    return won


def fair_move(pack: Pack, at: Position, luck: int, cancel: Cancel) -> Move:
    core, c, game = library(), constants(), core_game(pack.rules)
    memory: Any = ffi().new_allocator(should_clear_after_alloc=False)("char[]", c.PT_HINT_MEMORY)
    move = ffi().new("pt_move *")
    check(core.pt_hint(game.pointer, core_position(pack, at), luck, memory, len(memory)))
    while core.pt_hint_on(memory, move) == c.PT_BUSY and not cancelled(cancel):
        pass
    return python_move(pack, move)
