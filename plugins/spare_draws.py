from pydantic import Field

import patience
from patience import Cell, Edit, Move, State


class Options(patience.PluginOptions):
    draws: int = Field(2, ge=1)


class SpareDraws(patience.Plugin[Options]):
    """A spare place, onto which a card may be drawn a few times in a game."""

    name = "spare-draws"

    @patience.hookimpl
    def patience_places(self) -> list[Cell]:
        return [Cell(matches=True)]

    @patience.hookimpl
    def patience_moves(self, state: State) -> list[Move]:
        return [Move.stock()] if state.cards_at("stock") else []

    @patience.hookimpl
    def patience_allow_move(self, state: State, move: Move) -> str | None:
        if move.kind != "stock":
            return None
        if not state.cards_at("stock"):
            return "the stock is empty"
        if (state.memory(self) or 0) >= self.options.draws:
            return "you have no draw left"
        return "the spare place must be empty first" if state.cards_at(self.places[0]) else None

    @patience.hookimpl
    def patience_apply(self, edit: Edit, move: Move) -> bool:
        if move.kind != "stock":
            return False
        edit.move(edit.state.cards_at("stock")[-1], self.places[0])
        edit.remember(self, (edit.state.memory(self) or 0) + 1)
        return True

    @patience.hookimpl
    def patience_tables(self) -> dict[str, object]:
        return {"draws": {"to": self.places, "times": min(self.options.draws, 1000)}}

    @patience.hookimpl
    def patience_describe(self) -> str:
        often = {1: "Once", 2: "Twice"}.get(self.options.draws, f"Up to {self.options.draws} times")
        return (
            f"{often} in a game, you may draw a card onto the empty spare place ({self.places[0]}). It is free there."
        )
