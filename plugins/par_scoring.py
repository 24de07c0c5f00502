import patience
from patience import State


class Options(patience.PluginOptions):
    passes: tuple[int, ...] = (50, 35, 20)


class ParScoring(patience.Plugin[Options]):
    """A bonus for clearing the tableau early, less a point for each card left at the end."""

    name = "par-scoring"

    @patience.hookimpl
    def patience_score(self, before: State, after: State) -> int:
        points = 0
        if _cleared(after) and not _cleared(before) and after.redeals_made < len(self.options.passes):
            points += self.options.passes[after.redeals_made]
        if after.status != "playing" and before.status == "playing":
            points -= len(after.deal) - len(after.removed)
        return points

    @patience.hookimpl
    def patience_describe(self) -> str:
        bonuses = ", ".join(f"{bonus} on pass {number}" for number, bonus in enumerate(self.options.passes, 1))
        return f"Clearing the tableau scores {bonuses}. Each card left at the end costs a point."


def _cleared(state: State) -> bool:
    return not any(state.cards_at(place.id) for place in state.game.places if place.zone == "tableau")
