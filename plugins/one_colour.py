import patience
from patience import Card


class OneColour(patience.Plugin):
    """Cards that leave together must be of one colour."""

    name = "one-colour"

    class Options(patience.PluginOptions):
        except_ranks: tuple[patience.Rank, ...] = ()

    @patience.hookimpl
    def patience_match(self, cards: tuple[Card, ...]) -> bool:
        excepted = any(card.rank in self.options.except_ranks for card in cards)
        return excepted or len({card.colour for card in cards}) == 1

    @patience.hookimpl
    def patience_describe(self) -> str:
        ranks = " or ".join(self.options.except_ranks).replace("T", "10")
        return f"Cards that leave together must be of one colour{ranks and ', unless one of them is ' + ranks}."
