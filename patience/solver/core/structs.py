"""The structs of `src/core.h`, which says what each field means."""

from ctypes import POINTER, Structure, c_int32, c_int64, c_uint8, c_uint64, sizeof
from typing import Any

CARDS = NO_CARD = 255
PILES, KINDS, GOALS, SHIFTS, PASSES, GROUP, LINE, NO_LIMIT = 128, 64, 8, 32, 32, 14, 1 << 15, 1 << 30
GAP_STEPS = ("slide", "slide-up", "stock", "waste")
IN_PLACE, ONTO_DISCARD, OVER_PILES = range(3)
ANY_WIN, SHORTEST, BEST_SCORE = range(3)
RUNNING, FINISHED, OUT_OF_MEMORY = range(3)


def _fields(*rows: tuple[Any, str]) -> list[tuple[str, Any]]:
    return [(name, kind) for kind, names in rows for name in names.split()]


class Mask(Structure):
    _fields_ = _fields((c_uint64, "low high"))

    @staticmethod
    def of(members: int) -> "Mask":
        return Mask(members & (1 << 64) - 1, members >> 64)


class Groups(Structure):
    _fields_ = _fields(
        (POINTER(c_int32), "trie"),
        (c_int32, "largest any_alone"),
        (c_uint64 * KINDS, "partners"),
        (c_uint8 * KINDS, "alone"),
        (c_uint8 * KINDS * KINDS, "pairs"),
    )


class ShiftTable(Structure):
    _fields_ = _fields(
        (Mask, "sources targets"), (c_uint64, "kinds"), (c_uint64 * KINDS, "onto"), (c_int32, "onto_empty gathers")
    )


class PileTables(Structure):
    _fields_ = _fields(
        (Mask * PILES, "covers touching same_row same_column below near"),
        (Mask, "matches free_when_any pair_with_cover waste_reaches tableau refilled dealt_to to_clear"),
        (Mask, "eager top_only counted gathering last_cards"),
        (Mask * PILES, "rows"),
        (c_uint64 * PILES, "at_home"),
        (c_uint64 * KINDS, "gathers_with"),
        (c_int32 * PILES, "alike"),
    )


class CardTables(Structure):
    _fields_ = _fields(
        (Mask * PILES, "covers touching same_row same_column rows"),
        (Mask, "free_when_any pair_with_cover waste_reaches stock_reaches to_clear"),
        (c_int32 * PILES, "top_down"),
        (c_int32, "size stock_pairs stock_must_leave clear_stock clear_waste waste_with_stock waste_with_waste"),
    )


class PointTables(Structure):
    _fields_ = _fields(
        (c_int64 * KINDS, "card"),
        (c_int64 * PILES, "rows"),
        (c_int64, "removal streak draw redeal shift win left_in_stock goal"),
        (c_int32, "row_count has_goal bounded"),
    )


class Tables(Structure):
    _fields_ = _fields(
        (Groups, "together onto lower"),
        (ShiftTable * SHIFTS, "shifts"),
        (PileTables, "layout"),
        (CardTables, "fixed"),
        (PointTables, "points"),
        (c_uint64 * GOALS, "goal_kinds"),
        (c_uint64, "lone onto_empty"),
        (c_uint64 * KINDS, "beats partners"),
        (c_uint64, "needs_partner"),
        (c_int32, "cards kinds stock wastes shift_count goal_count leave most_a_move"),
        (c_int32 * PASSES, "draws"),
        (c_int32, "draw_count open shuffle onto_discard beneath bottom_free"),
        (c_int32 * GOALS, "gap_steps"),
        (c_int32, "gap_count gaps_on_stock keeps_columns fills_up buries_rows can_repeat"),
        (c_int32, "has_homes gathering_pauses spare_pile"),
        (c_int32 * KINDS, "sides"),
        (c_uint8 * KINDS, "kind"),
    )


class Question(Structure):
    _fields_ = _fields(
        (c_int64, "score to_beat"),
        (Mask, "needed stuck lost_rows"),
        (c_int32, "winless turn foresees method aim within passes_made redeals_left streak spares_left discard_top"),
        (c_int32 * GOALS, "goal_needs"),
        (c_uint8 * (CARDS + 1), "faces down"),
        (c_uint8 * PILES, "heights"),
        (c_uint8 * (CARDS + 1), "cards"),
        (c_uint8 * (CARDS + 1) * PASSES, "orders"),
    )


class Answer(Structure):
    _fields_ = _fields((c_int64, "nodes score"), (c_int32, "found lap size moves"), (c_uint8 * LINE, "items"))


ABI = sizeof(Tables) << 40 | sizeof(Question) << 20 | sizeof(Answer)
