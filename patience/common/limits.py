"""Sizes past which input is refused, before anything is allocated for it."""

VARIANT_BYTES = 256 * 1024
NESTING = 32
NODES = 20_000
EXTENDS = 16
DECKS = 8
JOKERS = 32
CARDS = 52 * DECKS + JOKERS
FACES = 253  # with the two jokers, as many as the core takes
NAME_BYTES = 63
LABEL_CHARACTERS = 60
PLACES = 500
TOKEN_NAMES = 32
TOKENS = 1024  # on the table at once
TOKEN_COUNT = 9999
LEGAL_MOVES = 100_000
RANK_GROUPS = 20_000
SAVE_BYTES = 16 * 1024 * 1024
SAVE_MOVES = 100_000
DEAL_CHARACTERS = 256 * 1024
MOVE_CHARACTERS = 2_000
