import patience
from patience import Card

_NAMES = {card.rank: card.name.split()[0] for card in patience.Cards("spades")}


class Options(patience.PluginOptions):
    except_ranks: tuple[patience.Rank, ...] = ()


class OneColour(patience.Plugin[Options]):
    """Cards that leave together must be of one colour."""

    name = "one-colour"

    @patience.hookimpl
    def patience_match(self, cards: tuple[Card, ...]) -> bool:
        excepted = any(card.rank in self.options.except_ranks for card in cards)
        return excepted or len({card.colour for card in cards}) == 1

    @patience.hookimpl
    def patience_describe(self) -> str:
        ranks = " or ".join(_NAMES.get(rank, rank) for rank in self.options.except_ranks)
        unless = f", unless one of them is {'an' if ranks[0] in 'ae' else 'a'} {ranks}" if ranks else ""
        return f"Cards that leave together must be of one colour{unless}."
