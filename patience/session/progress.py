"""The goal as a list of conditions, each with how far the player has come."""

from typing_extensions import TypedDict

from patience.common.words import counted, listed
from patience.engine.pack import Pack
from patience.engine.position import Position
from patience.engine.tally import points, progress
from patience.rules.names import Names


class GoalView(TypedDict):
    """One condition for a win, such as `remove aces`. It is met once `done` reaches `needed`, in cards or points."""

    text: str
    done: int
    needed: int


def goal_of(pack: Pack, at: Position) -> list[GoalView]:
    goal = pack.rules.goal
    found = [_clearing(pack, at)] if goal.to_clear else []
    for (faces, needed), done in zip(goal.remove, progress(pack, at), strict=True):
        found.append(GoalView(text=f"remove {Names(pack.rules.deck).card_set(faces)}", done=done, needed=needed))
    if goal.score is not None:
        found.append(GoalView(text="score points", done=min(points(pack, at), goal.score), needed=goal.score))
    return found


def _clearing(pack: Pack, at: Position) -> GoalView:
    goal, layout = pack.rules.goal, pack.rules.layout
    left = max(0, sum(len(at.piles[pile]) for pile in goal.to_clear) - goal.leave)
    if layout.stock in goal.to_clear:  # the cards that may be left cannot be left there
        left = max(left, len(at.piles[layout.stock]))
    needed = max(left, sum(layout.piles[pile].dealt for pile in goal.to_clear) - goal.leave)
    if len(goal.to_clear) >= (layout.supply or layout.discard) - (not pack.rules.stock.size) and not goal.places:
        what = "the table"
    else:
        zones = [f"the {zone}" for zone in goal.zones if any(layout.piles[n].zone == zone for n in goal.to_clear)]
        what = listed([*zones, *goal.places], most=4)
    text = f"clear {what}" + (f" but for {counted(goal.leave, 'card')}" if goal.leave else "")
    return GoalView(text=text, done=needed - left, needed=needed)
