import patience


class Options(patience.PluginOptions):
    removal: int = 5
    rows: tuple[int, ...] = (25, 50, 75, 100, 150, 250, 500)


class MicrosoftScoring(patience.Plugin[Options]):
    """Points for each removal, and a bonus for each row cleared."""

    name = "microsoft-scoring"

    @patience.hookimpl
    def patience_rules(self) -> dict[str, object]:
        return {"scoring": {"removal": self.options.removal, "rows": self.options.rows}}
