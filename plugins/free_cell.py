from pydantic import Field

import patience
from patience import Cell, Move, State


class FreeCell(patience.Plugin):
    """Spare cells that each hold any free card, which pairs from there."""

    name = "free-cell"

    class Options(patience.PluginOptions):
        cells: int = Field(1, ge=1, le=12)

    @patience.hookimpl
    def patience_places(self) -> list[Cell]:
        return [Cell(matches=True) for _ in range(self.options.cells)]

    @patience.hookimpl
    def patience_moves(self, state: State) -> list[Move]:
        empty = [cell for cell in self.places if not state.cards_at(cell)]
        cards = [card for card in state.free_cards if state.place_of(card) not in self.places] if empty else []
        return [Move.shift(card, cell) for card in cards for cell in empty]

    @patience.hookimpl
    def patience_describe(self) -> str:
        return f"Any free card may be moved to an empty spare cell ({', '.join(self.places)}). It stays free there."
