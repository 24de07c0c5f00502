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
        rules = [{"alone": "K"}] * self.options.kings_first + [{"before": "stock"}] * self.options.draw_last
        return {"forced": rules} if rules else {}
