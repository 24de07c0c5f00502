"""How a game stands, in a few phrases for the edge of the table."""

from patience.engine.game import State, inside, rules_of
from patience.session.progress import goal_of


def goal_phrases(state: State) -> list[str]:
    phrases = [f"{part['text']} {part['done']}/{part['needed']}" for part in goal_of(*inside(state))]
    phrases = [f"{'and' if number else 'Goal:'} {phrase}" for number, phrase in enumerate(phrases)]
    return phrases if state.moves_left is None else [*phrases, f"Moves left {state.moves_left}"]


def standing(state: State) -> list[str]:
    """Nothing for a game that is just to be cleared, since the table itself shows how that stands."""
    rules = rules_of(state.game)
    goal = rules.goal
    if rules.scoring.given or goal.remove or goal.places or goal.score is not None or goal.within is not None:
        return [f"Score {state.score}", *goal_phrases(state)]
    return []


def why_lost(state: State) -> str:
    if state.moves_left == 0:
        return "you have used all your moves"
    return "the stock has nothing more to offer" if state.moves() else "no move is left"
