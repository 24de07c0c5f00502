"""How a game stands, in a few phrases for the edge of the table."""

from patience.engine.game import State, inside, rules_of
from patience.engine.legal import called_lost
from patience.plugins.showing import counters_of
from patience.session.progress import goal_of


def goal_phrases(state: State) -> list[str]:
    phrases = [f"{part['text']} {part['done']}/{part['needed']}" for part in goal_of(*inside(state))]
    phrases = [f"{'and' if number else 'Goal:'} {phrase}" for number, phrase in enumerate(phrases)]
    return phrases if state.moves_left is None else [*phrases, f"Moves left {state.moves_left}"]


def counter_phrases(state: State) -> list[str]:
    labels = {token.name: token.label for token in rules_of(state.game).tokens}
    counters = [(labels[name], count) for name, count in state.tokens().items()]
    return [f"{name} {value}" for name, value in (*counters, *counters_of(state).items())]


def standing(state: State) -> list[str]:
    """No score for a game that is just to be cleared, since the table itself shows how that stands."""
    rules = rules_of(state.game)
    goal, phrases = rules.goal, counter_phrases(state)
    if rules.scoring.given or goal.remove or goal.places or goal.score is not None or goal.within is not None:
        phrases = [f"Score {state.score}", *goal_phrases(state), *phrases]
    if (reason := called_lost(*inside(state))) and state.status == "lost":
        phrases.append(f"Lost: {reason}")
    return phrases
