import patience
from patience import Move, State


class MicrosoftScoring(patience.Plugin):
    """Points for each removal, and a bonus for each row cleared."""

    name = "microsoft-scoring"

    class Options(patience.PluginOptions):
        removal: int = 5
        rows: tuple[int, ...] = (25, 50, 75, 100, 150, 250, 500)

    @patience.hookimpl
    def patience_score(self, before: State, move: Move, after: State) -> int:
        tableau = [place for place in before.game.places if place.zone == "tableau"]
        held_before, held_after = ({p.row for p in tableau if state.cards_at(p.id)} for state in (before, after))
        # The base is the row that is free at the start, whichever way up the layout is.
        base_on_top = tableau[-1].covered_by and not tableau[0].covered_by
        rows = sorted({place.row for place in tableau}, reverse=not base_on_top)
        bonuses = [
            bonus for row, bonus in zip(rows, self.options.rows, strict=False) if row in held_before - held_after
        ]
        return sum([*bonuses, self.options.removal if move.kind == "remove" else 0])

    @patience.hookimpl
    def patience_describe(self) -> str:
        bonuses = ", ".join(map(str, self.options.rows))
        return f"Each removal scores {self.options.removal}. From the base on, the rows score {bonuses} when cleared."
