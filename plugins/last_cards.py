import patience
from patience import Edit, Move


class LastCards(patience.Plugin):
    """The stock's last few cards are dealt to the empty reserve places."""

    name = "last-cards"

    @patience.hookimpl
    def patience_after_move(self, edit: Edit, move: Move) -> None:
        if move.kind != "stock":
            return
        state = edit.state
        empty = [place.id for place in state.game.places if place.zone == "reserve" and not state.cards_at(place.id)]
        stock = state.cards_at("stock")
        if len(stock) <= len(empty):
            for card, place in zip(reversed(stock), empty, strict=False):
                edit.move(card, place)

    @patience.hookimpl
    def patience_tables(self) -> dict[str, object]:
        return {"last_cards": "reserve"}

    @patience.hookimpl
    def patience_describe(self) -> str:
        return "When a draw leaves no more cards in the stock than there are empty reserve places, they go there."
