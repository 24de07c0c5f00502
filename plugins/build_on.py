import patience
from patience import Move, State


class BuildOn(patience.Plugin):
    """The waste's top card is laid on a tableau card with which it makes a total."""

    name = "build-on"

    class Options(patience.PluginOptions):
        total: int = 14

    @patience.hookimpl
    def patience_moves(self, state: State) -> list[Move]:
        value = state.game.variant.deck.value_of
        free = [(card, state.place_of(card)) for card in state.free_cards]
        return [
            Move.shift(card, pile)
            for card, source in free
            if source.startswith("w")
            for top, pile in free
            if pile.startswith("t") and value(card.rank) + value(top.rank) == self.options.total
        ]

    @patience.hookimpl
    def patience_describe(self) -> str:
        return (
            f"The waste's top card may be laid on a tableau pile whose top card totals {self.options.total} with it, "
            "counting from ace up to king. It becomes that pile's top."
        )
