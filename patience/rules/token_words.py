"""What makes a token tick, in words."""

from patience.common.words import listed
from patience.rules.names import Names, one, some, spelt, times
from patience.rules.ruleset import Ruleset
from patience.rules.tokens import Selection, TokenRule


def which_cards(rules: Ruleset, cards: Selection, plural: bool = True) -> str:
    """`cards with a key`, `red cards`, `cards dealt to t0 and t1`."""
    noun, layout = "cards" if plural else "card", rules.layout
    if cards.token:
        return f"{noun} with {one(next(token.label for token in rules.tokens if token.name == cards.token))}"
    if cards.faces is not None:
        return Names(rules.deck).card_set(cards.faces, "or", plural)
    ids = [layout.ids[pile] for pile in layout.piles_dealt(cards.cards)]
    return f"{noun} dealt to {listed(ids, 'or', most=6)}"


def runs_out(rules: Ruleset, token: TokenRule, count: int) -> str:
    """When it gets from this count to 0: `after three moves`."""
    if token.ticks == "gone":
        cards = which_cards(rules, token.gone, count > 1)
        return f"once {spelt(count)} {cards} have left" if count > 1 else f"once {one(cards)} has left"
    if token.ticks == "played":
        return f"when its card has been played {times(count)}"
    if token.ticks == "leaves":
        return "when its card leaves"
    return f"after {some(count, token.ticks)}" if token.ticks else "only from outside the rules"
