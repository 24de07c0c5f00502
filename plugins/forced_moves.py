from typing import Any

import patience


class Options(patience.PluginOptions):
    kings_first: bool = True
    draw_last: bool = True


class ForcedMoves(patience.Plugin[Options]):
    """A free king must go first, and the stock waits until nothing can be removed."""

    name = "forced-moves"

    @patience.hookimpl
    def patience_rules(self) -> dict[str, Any]:
        rules = []
        if self.options.kings_first:
            rules.append({"alone": "K"})
        if self.options.draw_last:
            rules.append({"before": "stock"})
        return {"forced": rules} if rules else {}
