import patience


class Options(patience.PluginOptions):
    total: int = 14


class BuildOn(patience.Plugin[Options]):
    """The waste's top card is laid on a tableau card with which it makes a total."""

    name = "build-on"

    @patience.hookimpl
    def patience_rules(self) -> dict[str, object]:
        total = min(max(self.options.total, 1), 10_000)  # no two cards make a total past what `sum` takes
        return {"shifts": [{"from": "waste", "to": "tableau", "onto": {"sum": total}}]}
