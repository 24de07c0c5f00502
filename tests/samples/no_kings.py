import patience


class NoKings(patience.Plugin):
    """Kings stay."""

    name = "no-kings"

    @patience.hookimpl
    def patience_match(self, cards):
        return all(card.rank != "K" for card in cards)
