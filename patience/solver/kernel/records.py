"""The kernel's memory: one game's tables, and the working space of one search."""

from ctypes import POINTER, Structure, c_int8, c_int16, c_int32, c_int64

from patience.solver.kernel.native import CBits, fields

END = 127  # the cursor once the stock is empty
PASS = 128  # a time is PASS * redeals + cursor
RUNNING, WIN, LOSS, FULL = range(4)
MOVES = 1 << 20  # room on the stack of moves
LARGEST_CLASS = 16
LONGEST_LINE = 1 << 14

_Sets, _Numbers = CBits * 128, c_int64 * 128


class Tables(Structure):
    """By card index, unless said otherwise."""

    _fields_ = fields(
        layout=CBits,
        stock=CBits,  # every undealt card, wherever it is now
        to_clear=CBits,  # of the layout
        free_when_any=CBits,
        pair_with_cover=CBits,
        waste_reaches=CBits,
        stock_reaches=CBits,
        covers=_Sets,
        under=_Sets,
        touching=_Sets,
        same_row=_Sets,
        same_column=_Sets,
        top_down=_Numbers,
        kind=c_int8 * 52,  # by face
        alone=c_int8 * 52,  # by kind: 1 if it may leave alone, 2 if it can leave in no other way
        pairs=c_int8 * (52 * 52),  # by two kinds: the place conditions under which they match
        trie=POINTER(c_int32),  # groups of three or more: a row of next rows by kind, then the place conditions
        **dict.fromkeys(("cards", "size", "kinds", "largest_group", "leave", "draw"), c_int64),
        **dict.fromkeys(("open_stock", "beneath", "bottom_free", "waste_with_stock", "waste_with_waste"), c_int64),
        **dict.fromkeys(("clear_stock", "clear_waste", "stock_must_leave", "stock_pairs"), c_int64),
    )


class Memo(Structure):
    """A hash table from sets to numbers. It starts small, to stay in cache, and grows into fresh memory."""

    _fields_ = fields(
        keys=POINTER(CBits), values=POINTER(c_int32), **dict.fromkeys(("start", "size", "used", "largest"), c_int64)
    )


class Stack(Structure):
    """By depth. `next` and `end` point into `moves`."""

    _fields_ = fields(
        **dict.fromkeys(("left", "free"), POINTER(CBits)),
        **dict.fromkeys(("next", "end", "best"), _Numbers),
        moves=POINTER(CBits),
    )


class Work(Structure):
    _fields_ = fields(
        # The question.
        start=CBits,
        down=CBits,
        faces=c_int8 * 128,
        **dict.fromkeys(("cursor", "redeals", "unlimited", "shortest"), c_int64),
        # Worked out from the deal.
        **dict.fromkeys(("alone", "lone", "forced", "must_leave", "may_pair_up", "skipped"), CBits),
        **dict.fromkeys(("mates", "open_mates", "above", "beneath", "of_kind", "kind_mates", "class_cards"), _Sets),
        first_of_kind=CBits * 256,
        kind_start=_Numbers,
        **dict.fromkeys(("kind", "class_of", "class_start", "class_must", "class_alone", "in_class"), _Numbers),
        **dict.fromkeys(("class_mates", "class_above"), c_int64 * (128 * LARGEST_CLASS)),
        stranded=c_int8 * (8 << LARGEST_CLASS),
        **dict.fromkeys(("classes", "has_easier_game", "seals"), c_int64),
        # The search.
        **dict.fromkeys(("seen", "easier"), Memo),
        **dict.fromkeys(("stack", "easier_stack"), Stack),
        **dict.fromkeys(
            ("depth", "nodes", "overflowed"),
            c_int64,
        ),
        **dict.fromkeys(("scratch", "picked", "rows", "path"), _Numbers),
        positions=POINTER(CBits),
        **dict.fromkeys(("parents", "queued"), POINTER(c_int32)),
        **dict.fromkeys(("costs", "estimates"), POINTER(c_int16)),
        queues=c_int32 * (2 * LONGEST_LINE),
        **dict.fromkeys(("stored", "room", "queue", "last_queue"), c_int64),
        # The answer: each move as its number of cards (0 for a draw), then those cards.
        line=c_int8 * (2 * LONGEST_LINE),
        length=c_int64,
    )
