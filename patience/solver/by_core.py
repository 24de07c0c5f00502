"""A verdict, the shortest win and the best score, each as one question to the core or a few."""

from patience.common.bits import bits, members
from patience.core.library import constants
from patience.core.masks import words
from patience.core.scope import method_of
from patience.engine.effects import carry_out
from patience.engine.legal import is_won, score_at
from patience.engine.move import Move
from patience.engine.pack import Pack
from patience.engine.position import Position
from patience.engine.tally import points
from patience.rules.ruleset import Ruleset
from patience.solver.asking import ask
from patience.solver.budget import Budget, Outcome

_PROBE = 200_000  # positions for each question that only narrows a later one


def search(pack: Pack, at: Position, shortest: bool, budget: Budget) -> Outcome:
    return ask(pack, at, budget, aim=constants().PT_SHORTEST_WIN) if shortest else ask(pack, at, budget)


def best_line(pack: Pack, at: Position, budget: Budget) -> Outcome:
    """The line that scores most. It is proved to, unless the outcome has a `limit`."""
    if is_won(pack, at):
        return Outcome("win", 1)
    if method_of(pack.rules) == "PT_IN_PLACE" and _scores_by_cards_left(pack.rules) and not at.tally.strayed:
        return _best_in_place(pack, at, budget)
    return ask(pack, at, budget, aim=constants().PT_BEST_SCORE, to_beat=points(pack, at))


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
        found = ask(pack, at, rest._replace(nodes=min(rest.nodes, _PROBE)), needed=words(needed, 2))
        nodes += found.nodes
        if found.verdict == "win":
            lines.append(found.line())
        return found.verdict == "loss"

    winless, stuck = is_lost(0), 0
    rows = [
        (bits(card for pile in members(row) for card in at.piles[pile]), bonus) for row, bonus in rules.scoring.rows
    ]
    layout = [card for pile in at.piles[: rules.layout.stock] for card in pile]
    for card in reversed(layout):
        if not budget.spent(nodes) and is_lost(1 << card):
            stuck |= 1 << card
    lost = bits(
        n
        for n, (cards, _) in enumerate(rows)
        if cards & stuck or (cards and not budget.spent(nodes) and is_lost(cards))
    )
    score, line, _ = max((scored(pack, at, line) for line in lines), key=lambda found: found[0])
    scoring = rules.scoring
    left = [pack.faces[card] for pile in at.piles[:-1] for card in pile if not stuck >> card & 1]
    removals = (len(left) + sum(rules.matching.alone[face] for face in left)) // 2
    ceiling = sum(scoring.card + scoring.by_face[face] for face in left) + scoring.removal * removals
    ceiling += sum(bonus for n, (cards, bonus) in enumerate(rows) if cards and not lost >> n & 1)
    if not winless:
        ceiling += scoring.win
    needed = sum(cards for n, (cards, bonus) in enumerate(rows) if not lost >> n & 1 and ceiling - bonus <= score)
    c = constants()
    known = {"needed": words(needed, 2), "stuck": words(stuck, 2), "lost_rows": words(lost, 2), "winless": winless}
    to_beat = points(pack, at) + score
    found = ask(pack, at, budget.after(nodes), aim=c.PT_BEST_SCORE, method=c.PT_IN_PLACE, to_beat=to_beat, **known)
    return found._replace(nodes=nodes + found.nodes, line=lambda: found.line() or line)


def scored(pack: Pack, start: Position, line: tuple[Move, ...]) -> tuple[int, tuple[Move, ...], bool]:
    """What a line earns, its moves up to the win if it passes one, and whether it does."""
    at, made = start, 0
    while made < len(line) and not is_won(pack, at):
        at = carry_out(pack, at, line[made])
        made += 1
    return score_at(pack, at) - score_at(pack, start), line[:made], is_won(pack, at)
