from pydantic import Field

import patience
from patience import Cell


class Options(patience.PluginOptions):
    draws: int = Field(2, ge=1)


class SpareDraws(patience.Plugin[Options]):
    """A spare place, onto which a card may be drawn a few times in a game."""

    name = "spare-draws"

    @patience.hookimpl
    def patience_places(self) -> list[Cell]:
        return [Cell(matches=True)]

    @patience.hookimpl
    def patience_rules(self) -> dict[str, object]:
        return {"stock": {"spare": {"at": self.places[0], "draws": min(self.options.draws, 1_000_000)}}}
