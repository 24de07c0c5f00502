"""Points, and progress towards the goal."""

from patience.common.bits import bits
from patience.engine.move import REMOVE, SHIFT, STOCK, MoveKind
from patience.engine.pack import Pack
from patience.engine.position import Draft, Position, Tally, drawn_under_top, removed


def count(pack: Pack, draft: Draft, kind: MoveKind) -> None:
    """Add a move that has been carried out to the tally."""
    scoring, tally = pack.rules.scoring, draft.tally
    moves, score, streak = tally[:3]
    if kind is REMOVE:
        score += scoring.removal + scoring.streak * streak
        streak += 1
    elif kind is STOCK:
        score += scoring.draw if draft.redeals == draft.before.redeals else scoring.redeal
        streak = 0
    elif kind is SHIFT:
        score += scoring.shift
    if scoring.card_sets or scoring.rows:
        score += count_cards(pack, draft)
    draft.tally = tuple.__new__(Tally, (moves + 1, score, streak, *tally[3:]))


def count_cards(pack: Pack, draft: Draft) -> int:
    """The points for the sets of the cards that have just left, and for the rows that they have cleared."""
    scoring, before, score = pack.rules.scoring, draft.before, 0
    if scoring.card_sets:
        gone = draft.piles[-1][len(before.piles[-1]) :]
        if pack.rules.tokens:  # which put cards under the top one, and change faces
            pack, gone = pack.showing(draft), tuple({*removed(draft)} - {*removed(before)})
        score += sum([scoring.by_face[pack.faces[card]] for card in gone if not draft.tally.drawn >> card & 1])
    if emptied := before.filled & ~draft.filled:
        for row, points in scoring.rows:
            if emptied & row and not draft.filled & row:
                score += points
    return score


def points(pack: Pack, at: Position) -> int:
    """Without those for a win, which cannot help to reach one."""
    return at.tally.score + pack.rules.scoring.card * (len(at.piles[-1]) - at.tally.drawn.bit_count())


def win_points(pack: Pack, at: Position) -> int:
    scoring = pack.rules.scoring
    return scoring.win + scoring.left_in_stock * len(at.piles[pack.rules.layout.stock])


def progress(pack: Pack, at: Position) -> tuple[int, ...]:
    """For each set of `win.remove`, how many of the cards that it asks for have been removed."""
    gone = list(map(pack.showing(at).faces.__getitem__, removed(at)))
    return tuple([min(need, sum([face in faces for face in gone])) for faces, need in pack.rules.goal.remove])


def moves_left(pack: Pack, at: Position) -> int | None:
    within = pack.rules.goal.within
    return None if within is None else within - at.tally.moves


def redeals_left(pack: Pack, at: Position) -> int | None:
    redeals = pack.rules.stock.redeals
    return None if redeals is None else redeals + at.tally.more_redeals - at.redeals


def passes_made(pack: Pack, at: Position) -> int:
    """The redeals made, as far as the rules tell them apart."""
    stock = pack.rules.stock
    return at.redeals if stock.redeals is not None else min(at.redeals, len(stock.draws) - 1)


def meets_goal(pack: Pack, at: Position) -> bool:
    goal = pack.rules.goal
    return not (
        at.filled & goal.must_be_empty
        or (goal.leave and sum([len(at.piles[pile]) for pile in goal.to_clear]) > goal.leave)
        or (goal.score is not None and points(pack, at) < goal.score)
        or (goal.remove and progress(pack, at) != tuple([need for _, need in goal.remove]))
    )


def all_at_home(pack: Pack, at: Position) -> bool:
    homes, piles = pack.rules.goal.homes, at.piles[: pack.rules.layout.supply or -1]
    faces = pack.showing(at).faces
    return all(faces[card] in homes[number] for number, pile in enumerate(piles) for card in pile)


def future(pack: Pack, at: Position) -> tuple[object, ...]:
    """All that decides whether and how the game can be won, within one deal."""
    rules = pack.rules
    goal = rules.goal
    key: tuple[object, ...] = at.piles[:-1], at.down, passes_made(pack, at), redeals_left(pack, at), at.memory
    if rules.tokens:
        pack, spent = pack.showing(at), at.piles[-1] and at.down >> at.piles[-1][-1] & 1
        turned = [card for card in at.tally.turned if card[0] not in at.piles[-1] or at.tally.drawn >> card[0] & 1]
        key = key[0], at.down & ~bits(at.piles[-1]), *key[2:], at.tally.tokens, spent, *turned
    if rules.onto:
        key += (at.piles[-1] and pack.faces[at.piles[-1][-1]],)
    if at.tally.drawn and (redeals_left(pack, at) != 0 or any(token.redeals > 0 for token in rules.tokens)):
        key += (*drawn_under_top(at), at.tally.drawn >> at.piles[-1][-1] & 1 and (at.piles[-1][-1],))
    if goal.within is not None:
        key += (at.tally.moves,)
    if goal.score is not None:
        key += (points(pack, at), at.tally.streak * rules.scoring.streak)
    return key + progress(pack, at) if goal.remove else key
