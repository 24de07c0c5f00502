"""A bot for any game: it makes the move that takes most cards. Usage: python bot.py [VARIANT]"""

import sys

import patience

session = patience.Session(patience.load(sys.argv[1] if sys.argv[1:] else "triangle").deal(seed=7))
while session.state.status == "playing" and len(session.history) < 1000:
    session.play(max(session.state.moves(), key=lambda move: len(move.cards) if move.kind == "remove" else 0))
print(f"{session.state.status} after {len(session.history)} moves, with a score of {session.score}")
