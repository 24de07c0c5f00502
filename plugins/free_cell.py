from pydantic import Field

import patience
from patience import Cell


class Options(patience.PluginOptions):
    cells: int = Field(1, ge=1, le=12)


class FreeCell(patience.Plugin[Options]):
    """Spare cells that each hold any free card, which pairs from there."""

    name = "free-cell"

    @patience.hookimpl
    def patience_places(self) -> list[Cell]:
        return [Cell(matches=True) for _ in range(self.options.cells)]

    @patience.hookimpl
    def patience_rules(self, places: tuple[str, ...]) -> dict[str, object]:
        reserve = [place for place in places if place.startswith("r") and place not in self.places]
        return {"shifts": [{"from": ["tableau", "stock", "waste", *reserve], "to": self.places}]}

    @patience.hookimpl
    def patience_describe(self) -> str:
        return f"A card in a spare cell ({', '.join(self.places)}) stays free."
