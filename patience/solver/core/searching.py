"""A verdict, the shortest win and the best score, each as one question to the core or a few."""

from patience.common.bits import bits, members
from patience.engine.effects import carry_out
from patience.engine.legal import is_won, score_at
from patience.engine.move import Move
from patience.engine.pack import Pack
from patience.engine.position import Position
from patience.engine.tally import moves_left, points
from patience.rules.ruleset import Ruleset
from patience.solver.budget import Budget, Outcome
from patience.solver.core.asking import Aim, ask, lies_as_dealt
from patience.solver.core.scope import methods_for
from patience.solver.core.structs import ANY_WIN, BEST_SCORE, IN_PLACE, NO_LIMIT, ONTO_DISCARD, OVER_PILES, SHORTEST

_PROBE = 200_000  # positions for each question that only narrows a later one


def method_for(pack: Pack, at: Position) -> int | None:
    """None for a position that none of the game's methods can read."""
    methods = methods_for(pack.rules)
    assert isinstance(methods, tuple)
    if methods[0] == OVER_PILES or lies_as_dealt(pack.rules, at):
        return methods[0]
    return OVER_PILES if OVER_PILES in methods else None


def search(pack: Pack, at: Position, shortest: bool, budget: Budget) -> Outcome:
    method, left = method_for(pack, at), moves_left(pack, at)
    assert method is not None
    if is_won(pack, at):
        return Outcome("win", 1)
    within = NO_LIMIT if left is None else left
    if method == ONTO_DISCARD and shortest:
        return _as_shortest(ask(pack, at, Aim(method, SHORTEST, within), budget))
    # In place, counting moves is a far slower search, so a loss or a first win is sought without.
    if method == IN_PLACE and left is not None:
        first = ask(pack, at, Aim(method), budget._replace(nodes=min(budget.nodes // 2 + 1, _PROBE)))
        if first.verdict == "unknown":  # the move limit may be just what makes the game small
            found = ask(pack, at, Aim(method, SHORTEST if shortest else ANY_WIN, within), budget.after(first.nodes))
            return _as_shortest(found._replace(nodes=first.nodes + found.nodes))
    else:
        first = ask(pack, at, Aim(method, within=within), budget)
    if first.verdict != "win" or not (shortest or (left is not None and len(first.line()) > left)):
        return first
    moves = len(first.line())
    aim = Aim(method, SHORTEST, min(within, moves - 1)) if shortest else Aim(method, within=within)
    second = ask(pack, at, aim, budget.after(first.nodes))
    if second.verdict != "win" and moves <= within:
        second = first._replace(nodes=second.nodes, limit=second.limit)
    return _as_shortest(second._replace(nodes=first.nodes + second.nodes))


def _as_shortest(found: Outcome) -> Outcome:
    return found._replace(verdict="unknown") if found.limit else found


def best_line(pack: Pack, at: Position, budget: Budget) -> Outcome:
    """The line that scores most. It is proved to, unless the outcome has a `limit`."""
    method, left = method_for(pack, at), moves_left(pack, at)
    if is_won(pack, at):
        return Outcome("win", 1)
    if method == IN_PLACE and _scores_by_cards_left(pack.rules):
        return _best_in_place(pack, at, budget)
    aim = Aim(OVER_PILES, BEST_SCORE, NO_LIMIT if left is None else left, to_beat=points(pack, at))
    return ask(pack, at, aim, budget)


def takes_scores(pack: Pack, at: Position) -> bool:
    methods = methods_for(pack.rules)
    assert isinstance(methods, tuple)
    return OVER_PILES in methods or (method_for(pack, at) == IN_PLACE and _scores_by_cards_left(pack.rules))


def _scores_by_cards_left(rules: Ruleset) -> bool:
    """Whether the cards left tell the score, no removal costs points, and only clearing piles ends the game."""
    scoring, goal, matching, layout = rules.scoring, rules.goal, rules.matching, rules.layout
    if scoring.streak or scoring.draw or scoring.redeal or scoring.left_in_stock:
        return False
    if goal.leave or goal.remove or goal.within:
        return False
    undealt = [pile for pile in goal.to_clear if pile >= layout.stock]
    if undealt and len(goal.to_clear) < layout.discard:
        return False
    two_ways = any(matching.alone[face] and matching.partners[face] for face in rules.deck.contents)
    each = [scoring.card + more for more in scoring.by_face] + [bonus for _, bonus in scoring.rows]
    return min(*each, scoring.removal, scoring.win) >= 0 and not (scoring.removal and (matching.families or two_ways))


def _best_in_place(pack: Pack, at: Position, budget: Budget) -> Outcome:
    """Verdicts are cheap, so they first find what can never leave. That lowers the ceiling for the search."""
    rules, nodes = pack.rules, 0
    lines: list[tuple[Move, ...]] = [()]

    def is_lost(needed: int) -> bool:
        nonlocal nodes
        if any(not needed & ~bits(card.index for move in line for card in move.cards) for line in lines if needed):
            return False
        rest = budget.after(nodes)
        found = ask(pack, at, Aim(IN_PLACE, needed=needed), rest._replace(nodes=min(rest.nodes, _PROBE)))
        nodes += found.nodes
        lines.extend([found.line()] * (found.verdict == "win"))
        return found.verdict == "loss"

    winless, stuck = is_lost(0), 0
    rows = [
        (bits(card for pile in members(row) for card in at.piles[pile]), bonus) for row, bonus in rules.scoring.rows
    ]
    layout = [card for pile in at.piles[: rules.layout.stock] for card in pile]
    for card in reversed(layout):
        stuck |= (not budget.spent(nodes) and is_lost(1 << card)) << card
    lost = bits(
        n
        for n, (cards, _) in enumerate(rows)
        if cards & stuck or (cards and not budget.spent(nodes) and is_lost(cards))
    )
    score, line = max((_scored(pack, at, line) for line in lines), key=lambda found: found[0])
    scoring = rules.scoring
    left = [pack.faces[card] for pile in at.piles[:-1] for card in pile if not stuck >> card & 1]
    removals = (len(left) + sum(rules.matching.alone[face] for face in left)) // 2
    ceiling = sum(scoring.card + scoring.by_face[face] for face in left) + scoring.removal * removals
    ceiling += sum(bonus for n, (cards, bonus) in enumerate(rows) if cards and not lost >> n & 1) + scoring.win * (
        not winless
    )
    needed = sum(cards for n, (cards, bonus) in enumerate(rows) if not lost >> n & 1 and ceiling - bonus <= score)
    aim = Aim(IN_PLACE, BEST_SCORE, NO_LIMIT, points(pack, at) + score, needed, stuck, lost, winless)
    found = ask(pack, at, aim, budget.after(nodes))
    return found._replace(nodes=nodes + found.nodes, line=found.line if found.verdict == "win" else lambda: line)


def _scored(pack: Pack, start: Position, line: tuple[Move, ...]) -> tuple[int, tuple[Move, ...]]:
    """The points of a line, and its moves, up to the win if it passes one."""
    at, made = start, 0
    while made < len(line) and not is_won(pack, at):
        at = carry_out(pack, at, line[made])
        made += 1
    return score_at(pack, at) - points(pack, start), line[:made]
