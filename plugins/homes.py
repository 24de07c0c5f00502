from pydantic import Field

import patience
from patience import Move, State


class Options(patience.PluginOptions):
    ranks: dict[patience.Rank, list[patience.PlaceId]] = Field(min_length=1)


class Homes(patience.Plugin[Options]):
    """Some ranks have home places to move to. The game is won when they alone are left, all at home."""

    name = "homes"

    @patience.hookimpl
    def patience_moves(self, state: State) -> list[Move]:
        homes = self.options.ranks
        return [
            Move.shift(card, home)
            for card in state.free_cards
            for home in homes.get(card.rank, ())
            if not state.cards_at(home)
        ]

    @patience.hookimpl
    def patience_won(self, state: State) -> bool:
        homes = self.options.ranks
        places = [place.id for place in state.game.places if place.zone != "discard"]
        return all(place in homes.get(card.rank, ()) for place in places for card in state.cards_at(place))

    @patience.hookimpl
    def patience_tables(self) -> dict[str, object] | None:
        homes = self.options.ranks
        if not all(place[0] in "tr" for places in homes.values() for place in places):
            return None
        shifts = [{"cards": rank, "to": places} for rank, places in homes.items() if places]
        return {"shifts": shifts, "homes": homes}

    @patience.hookimpl
    def patience_describe(self) -> list[str]:
        homes = "; ".join(f"{rank}: {', '.join(places)}" for rank, places in self.options.ranks.items())
        return [
            f"A card may be moved to any empty home of its rank ({homes}).",
            "You win when the stock is empty and every card left lies on one of its homes.",
        ]
