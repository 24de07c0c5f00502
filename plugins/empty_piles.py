import patience


class EmptyPiles(patience.Plugin):
    """A free tableau card may move to an empty tableau pile."""

    name = "empty-piles"

    @patience.hookimpl
    def patience_rules(self) -> dict[str, object]:
        return {"shifts": [{"from": "tableau", "to": "tableau"}]}
