from pydantic import Field

import patience
from patience import Card, Edit, Move, State


class Fuse(patience.Plugin):
    """A draw lights a fuse on a free card, chosen by chance. Remove that card in time, or the game is lost."""

    name = "fuse"

    class Options(patience.PluginOptions):
        draws: int = Field(8, ge=1)
        points: int = 100

    def burning(self, state: State) -> tuple[Card, int] | None:
        """The lit card and the draws left. It asks the table, as a host's action may have taken the card."""
        if lit := state.memory(self):
            card = state.deal[lit[0]]
            if state.place_of(card) != "discard":
                return card, lit[1]
        return None

    @patience.hookimpl
    def patience_after_move(self, edit: Edit, move: Move) -> None:
        state = edit.state
        if burning := self.burning(state):
            edit.remember(self, (burning[0].index, burning[1] - (move.kind == "stock")))
        elif put_out := self.burning(edit.before):
            edit.add_score(self.options.points * put_out[1])
            edit.remember(self, None)
        elif move.kind == "stock" and (free := [c for c in state.free_cards if state.place_of(c).startswith("t")]):
            edit.remember(self, (edit.rng.choice(free).index, self.options.draws))

    @patience.hookimpl
    def patience_lost(self, state: State) -> str | None:
        burning = self.burning(state)
        return "the fuse has burnt down" if burning and not burning[1] else None

    @patience.hookimpl
    def patience_marks(self, state: State) -> dict[Card, str]:
        burning = self.burning(state)
        return {burning[0]: f"fuse {burning[1]}"} if burning else {}

    @patience.hookimpl
    def patience_counters(self, state: State) -> dict[str, int | str]:
        burning = self.burning(state)
        return {"Fuse": burning[1] if burning else "out"}

    @patience.hookimpl
    def patience_describe(self) -> list[str]:
        draws, points = self.options.draws, self.options.points
        sentences = [
            "When no fuse is burning, a draw lights one on a free tableau card, chosen by chance.",
            f"The fuse starts at {draws}, and each draw burns 1. Remove its card before it reaches 0, or you lose.",
        ]
        if points:
            sentences.append(f"Putting a fuse out scores {points} for each draw left on it.")
        return sentences
