import patience


class LastCards(patience.Plugin):
    """The stock's last few cards are dealt to the empty reserve places."""

    name = "last-cards"

    @patience.hookimpl
    def patience_rules(self) -> dict[str, object]:
        return {"stock": {"last_cards": "reserve"}}
