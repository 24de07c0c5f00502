import patience
from patience import Cell

PICTURES = ("J", "Q", "K")


class Options(patience.PluginOptions):
    same_suit: bool = False
    pauses_stock: bool = False


class Parking(patience.Plugin[Options]):
    """Three cells where a jack, a queen and a king wait for one another."""

    name = "parking"

    @patience.hookimpl
    def patience_places(self) -> list[Cell]:
        return [Cell() for _ in PICTURES]

    @patience.hookimpl
    def patience_rules(self) -> dict[str, object]:
        suits, pauses = "same" if self.options.same_suit else "any", self.options.pauses_stock
        return {
            "gather": {"at": self.places, "cards": PICTURES, "ranks": "different", "suits": suits, "pauses": pauses}
        }
