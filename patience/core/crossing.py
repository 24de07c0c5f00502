"""Games, positions and moves, on their way between Python and the core."""

from functools import lru_cache
from itertools import chain
from typing import Any

from patience.common.bits import members
from patience.core.compiling import compiled, limit
from patience.core.library import constants, ffi, library
from patience.engine.move import DRAW, REMOVE, Move
from patience.engine.pack import Pack
from patience.engine.position import GAME, Position
from patience.engine.stock import spare_draws_made
from patience.engine.tally import moves_left, points, redeals_left
from patience.errors import PatienceError
from patience.rules.ruleset import Ruleset


class CoreGame:
    """A game that the core has opened."""

    def __init__(self, rules: bytes) -> None:
        size = library().pt_game_size(rules, len(rules))
        self.memory = ffi().new("uint64_t[]", size // 8 + 1)
        self.pointer = ffi().cast("pt_game *", self.memory)
        check(library().pt_open(self.pointer, size, rules, len(rules)))


@lru_cache(32)
def core_game(rules: Ruleset) -> CoreGame:
    """For a game in which `why_not_core` finds nothing."""
    return CoreGame(compiled(rules))


def code_name(code: int) -> str:
    name: bytes = ffi().string(library().pt_code_name(code))
    return name.decode()


def check(code: int) -> None:
    if code:
        raise PatienceError(f"the core answered `{code_name(code)}`")


def write_faces(position: Any, pack: Pack) -> None:
    """All that differs between two deals at one position, while no card has left."""
    ffi().memmove(position.faces, bytes(pack.faces), len(pack.faces))
    ffi().memmove(position.secret, pack.secret, len(pack.secret))
    position.secret_size = len(pack.secret)


def core_position(pack: Pack, at: Position) -> Any:
    c, tally, position = constants(), at.tally, ffi().new("pt_position *")
    write_faces(position, pack.showing(at))
    for card, _ in tally.turned:
        position.turned_from[card] = 1 + pack.dealt[card]
    position.token_count = len(tally.tokens)
    position.tokens = [[token, c.PT_NONE if card == GAME else card, *rest] for token, card, *rest in tally.tokens]
    # The core is never asked about the score of a game in which a hook gives points, and they may not fit.
    position.points = 0 if "patience_score" in pack.rules.features else points(pack, at)
    position.strayed = tally.strayed
    position.moves_left, position.redeals_left = limit(moves_left(pack, at)), limit(redeals_left(pack, at))
    position.redeals_made, position.streak, position.spare_draws = at.redeals, tally.streak, spare_draws_made(at)
    position.heights, position.cards = list(map(len, at.piles)), list(chain(*at.piles))
    sight = [0] * len(pack.faces)
    for flag, cards in (
        (c.PT_DOWN, at.down),
        (c.PT_UNSEEN, at.unseen),
        (c.PT_KNOWN, tally.known),
        (c.PT_VEILED, tally.veiled),
        (c.PT_DRAWN, tally.drawn),
    ):
        for card in members(cards):
            sight[card] |= flag
    position.sight = sight
    return position


def python_move(pack: Pack, move: Any) -> Move:
    """It equals the legal move, but lacks the places that the text of one with twins has."""
    cards = pack.at(move.cards[0 : move.count])
    if not cards:
        return DRAW
    if move.to == constants().PT_NONE:
        return Move(REMOVE, cards)
    return Move.shift(cards[0], pack.rules.layout.ids[move.to])
