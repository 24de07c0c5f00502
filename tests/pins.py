"""Records how the shipped games play, through the public API alone.

    python -m tests.pins              pins each game that has no playthrough yet, and never rewrites one
    python -m tests.pins --sentences  also rewrites the rules in words and the refusals: read the diff

A playthrough gives the deal and the places, then a line for each move:

    move | its events | score, redeals left, status | free cards | legal moves

An event is `6d:t21>discard.3` (a card moves, to that depth), `6d^` or `6dv` (it turns up or down), or `playing>won`.
"""

import argparse
from pathlib import Path

import patience

PLAYTHROUGHS = Path(__file__).parent / "samples" / "playthroughs"
SENTENCES = Path(__file__).parent / "samples" / "sentences.txt"
MOST_MOVES = 80


def words(things):
    return " ".join(map(str, things)) or "-"


def event_text(event, deal):
    if event.kind == "status":
        return f"{event.source}>{event.target}"
    if event.kind == "flip":
        return f"{event.face}^" if event.face else f"{deal[event.card]}v"
    return f"{deal[event.card]}:{event.source}>{event.target}.{event.depth}"


def position(session):
    state = session.state
    standing = f"{session.score} {state.redeals_left} {state.status}"
    return f"{standing} | {words(state.free_cards)} | {words(state.moves())}"


def table(session):
    """Each place of the view: where it is drawn, what covers it, and its cards, with `?` for one face down."""
    view = session.view()
    held = {place["id"]: [view["cards"][card]["face"] or "?" for card in place["cards"]] for place in view["places"]}
    return "; ".join(
        f"{'<'.join([f'{place.id} {place.x:g},{place.y:g}', *place.covered_by])} {words(held[place.id])}"
        for place in session.state.game.places
    )


def playthrough(game, seed, moves):
    session = patience.Session(game.deal(seed=seed))
    deal = session.state.deal
    lines = [f"seed {seed}", f"deal {' '.join(map(str, deal))}", f"table {table(session)}"]
    lines.append(f"start {position(session)}")
    for move in moves:
        events = [event_text(event, deal) for event in session.play(move)]
        lines.append(f"{move} | {words(events)} | {position(session)}")
    return lines


def recorded(name):
    """The seed, the moves and all the lines of a game's playthrough."""
    lines = (PLAYTHROUGHS / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return int(lines[0].removeprefix("seed ")), [line.partition(" | ")[0] for line in lines[4:]], lines


def line_to_pin(game):
    """A seed and its moves: a win if one is soon found, else random play that prefers removals."""
    for seed in range(1, 4):
        found = patience.solve(game.deal(seed=seed), node_limit=300)
        if found.verdict == "win" and len(found.moves) <= MOST_MOVES:
            return seed, found.moves
    state, rng, moves = game.deal(seed=1), patience.Rng(1), []
    while state.status == "playing" and len(moves) < MOST_MOVES:
        removals = [move for move in state.moves() if move.kind == "remove"]
        moves.append(rng.choice(removals if removals and rng.below(8) else state.moves()))
        state = state.play(moves[-1])
    return 1, moves


def sentences(game):
    """The rules in words, and the answers to a few moves tried at the start of deal 1."""
    state = game.deal(seed=1)
    free = state.free_cards
    stuck = [card for card in state.deal if card not in free]
    tries = [f"{free[0]}+{free[-1]}", f"{free[0]}>t1", "draw", *(f"{card}+{free[0]}" for card in stuck[:1])]
    lines = list(patience.describe(game))
    for text in tries:
        try:
            state.move(text)
        except patience.IllegalMove as refusal:
            lines.append(f"> {text}: {refusal}")
    return lines


def recorded_sentences():
    blocks = [block.splitlines() for block in SENTENCES.read_text(encoding="utf-8").split("\n\n")]
    return {block[0].strip("[]"): block[1:] for block in blocks if block}


def write(path, lines):
    path.write_text("\n".join(lines).strip() + "\n", encoding="utf-8", newline="\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sentences", action="store_true", help="rewrite every game's sentences")
    said = {} if parser.parse_args().sentences else recorded_sentences()
    for info in patience.list_games():
        if not (Path(__file__).parents[1] / "variants" / f"{info.id}.yaml").exists():
            continue  # an installed package's game
        game, path = patience.load(info.id), PLAYTHROUGHS / f"{info.id}.txt"
        if not path.exists():
            write(path, playthrough(game, *line_to_pin(game)))
            print(f"pinned {info.id}")
        said.setdefault(info.id, sentences(game))
    write(SENTENCES, [line for name in sorted(said) for line in (f"[{name}]", *said[name], "")])


if __name__ == "__main__":
    main()
