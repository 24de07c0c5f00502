"""What a game needs before it can go into a page that has no Python."""

from patience.engine.game import Game, cards_of, rules_of
from patience.errors import PatienceError
from patience.runtime.level import why_no_runtime
from patience.solver.budget import Cancel
from patience.solver.winnable import deal_winnable

_DEALS_MADE_AHEAD = 200


def check_playable(game: Game) -> None:
    if why := why_no_runtime(rules_of(game)):
        ways = "Write the rule with the variant's keys, or run Python in the page with Pyodide: see docs/shipping.md"
        raise PatienceError(f"{game.id} needs Python in play, as {why}. {ways}")


def deals_ahead(game: Game, cancel: Cancel = None) -> list[str]:
    """Winnable deals, for a game whose plugin rearranges them. Any other needs none."""
    if "patience_fix_deal" not in rules_of(game).features:
        return []
    found = [deal_winnable(game, seed, cancel=cancel) for seed in range(_DEALS_MADE_AHEAD)]
    return list(dict.fromkeys(map(cards_of, found)))
