from pydantic import Field

import patience


class Options(patience.PluginOptions):
    ranks: dict[patience.Rank, list[patience.PlaceId]] = Field(min_length=1)


class Homes(patience.Plugin[Options]):
    """Some ranks have home places to move to. The game is won when they alone are left, all at home."""

    name = "homes"

    @patience.hookimpl
    def patience_rules(self) -> dict[str, object]:
        homes = self.options.ranks
        shifts = [{"cards": rank, "to": places} for rank, places in homes.items() if places]
        return {"shifts": shifts, "win": {"homes": homes}}
