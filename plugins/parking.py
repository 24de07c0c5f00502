from itertools import combinations

import patience
from patience import Card, Cell, Edit, Move, State

PICTURES = ("J", "Q", "K")


class Options(patience.PluginOptions):
    same_suit: bool = False
    pauses_stock: bool = False


class Parking(patience.Plugin[Options]):
    """Three cells where a jack, a queen and a king wait for one another."""

    name = "parking"

    def _parked(self, state: State) -> list[Card]:
        return [card for cell in self.places for card in state.cards_at(cell)]

    @patience.hookimpl
    def patience_places(self) -> list[Cell]:
        return [Cell() for _ in PICTURES]

    @patience.hookimpl
    def patience_moves(self, state: State) -> list[Move]:
        parked = self._parked(state)
        wanted = set(PICTURES) - {card.rank for card in parked}
        cards = [card for card in state.free_cards if card.rank in wanted]
        if self.options.same_suit and parked:
            cards = [card for card in cards if card.suit == parked[0].suit]
        return [Move.shift(card, cell) for card in cards for cell in self.places if not state.cards_at(cell)]

    @patience.hookimpl
    def patience_after_move(self, edit: Edit, move: Move) -> None:
        if move.to in self.places and len(parked := self._parked(edit.state)) == len(PICTURES):
            edit.remove(*parked)

    @patience.hookimpl
    def patience_allow_move(self, state: State, move: Move) -> str | None:
        if self.options.pauses_stock and move.kind == "stock" and self._parked(state):
            return "you cannot draw while a picture is parked"
        return None

    @patience.hookimpl
    def patience_advise(self, state: State, move: Move) -> str | None:
        parked = self._parked(state)
        pictures = [card for card in move.cards if card.rank in PICTURES]
        if any(card in parked for card in move.cards):
            return "it is parked until a jack, a queen and a king are all there"
        if move.to is None:
            return "jacks, queens and kings are parked in the cells, one of each" if pictures else None
        if move.to not in self.places:
            return None
        if not pictures:
            return "only a jack, a queen or a king can be parked"
        for card in parked:
            if card.rank == pictures[0].rank:
                return f"{card} is parked already, and only one of each rank can be"
            if self.options.same_suit and card.suit != pictures[0].suit:
                return f"{card} is parked, and the others must be of its suit"
        return None

    @patience.hookimpl
    def patience_allow_gaps(self, state: State) -> bool:
        return not (self.options.pauses_stock and self._parked(state))

    @patience.hookimpl
    def patience_tables(self) -> dict[str, object]:
        suits = "same" if self.options.same_suit else "any"
        each_two = [{"group": ranks, "suits": suits} for ranks in combinations(PICTURES, 2)]
        return {
            "gather": {"at": self.places, "cards": PICTURES, "each_two": each_two, "pauses": self.options.pauses_stock}
        }

    @patience.hookimpl
    def patience_describe(self) -> list[str]:
        suit = " and it has the suit of those already there" if self.options.same_suit else ""
        sentences = [
            f"A free jack, queen or king may be parked in an empty cell ({', '.join(self.places)}), if no cell holds "
            f"its rank{suit}. It never comes back; when the third arrives, all three leave."
        ]
        if self.options.pauses_stock:
            sentences.append("While a picture is parked, there is no drawing and no gap is filled.")
        return sentences
