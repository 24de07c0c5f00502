import patience
from patience import Move, State


class EmptyPiles(patience.Plugin):
    """A free tableau card may move to an empty tableau pile."""

    name = "empty-piles"

    @patience.hookimpl
    def patience_moves(self, state: State) -> list[Move]:
        piles = [place.id for place in state.game.places if place.zone == "tableau"]
        empty = [pile for pile in piles if not state.cards_at(pile)]
        return [Move.shift(card, pile) for card in state.free_cards if state.place_of(card) in piles for pile in empty]

    @patience.hookimpl
    def patience_describe(self) -> str:
        return "The top card of a tableau pile may be moved to any empty tableau pile."
