"""The sentences on tokens."""

from collections.abc import Iterator

from patience.common.words import counted, listed
from patience.render.prose_moves import places
from patience.rules.names import Names, some, spelt
from patience.rules.ruleset import Ruleset
from patience.rules.token_words import runs_out, which_cards
from patience.rules.tokens import Selection, TokenRule


def tokens(rules: Ruleset) -> Iterator[str]:
    for token in rules.tokens:
        where = f"on {_holders(rules, token.holders)}" if token.holders else "a counter"
        yield f"{token.label} ({where}): {'; '.join(_clauses(rules, token))}"


def _holders(rules: Ruleset, holders: Selection) -> str:
    layout, size = rules.layout, holders.cards.bit_count()
    if not size:
        return "no card at first"
    piles = layout.piles_dealt(holders.cards)
    where = f" dealt to {listed(places(rules, piles), most=12)}" if size < layout.card_count else ""
    if holders.faces is not None:
        return Names(rules.deck).card_set(holders.faces) + where
    return f"the {'cards' if size > 1 else 'card'}{where}"


def _clauses(rules: Ruleset, token: TokenRule) -> Iterator[str]:
    effects = listed(_effects(rules, token))
    if token.blocks:
        yield "it blocks its card"
    if not (token.ticks or effects):
        yield _what_it_marks(rules, token)
        return
    when = runs_out(rules, token, token.count)
    if token.only_while:
        when += f", counting only while its card is {token.only_while.replace('-', ' ')}"
    yield f"it goes off {when}, and then {effects}" if effects else f"it goes {when}"
    if token.ticks == "played" and token.count > 1:
        spent = ", and the discard's top card is spent" if rules.onto else ""
        yield f"played sooner, the card stays where it is{spent}"
    if token.resets:
        yield f"a {token.resets} puts its count back to {token.count}"
    if token.repeats:
        yield "it repeats"


def _what_it_marks(rules: Ruleset, token: TokenRule) -> str:
    if waiting := [f"the {other.label}" for other in rules.tokens if other.gone.token == token.name]:
        return f"when its card leaves, that counts down {listed(waiting)}"
    return "no move changes it"


def _effects(rules: Ruleset, token: TokenRule) -> Iterator[str]:
    for number, noun in (token.score, "point"), (token.moves, "move"), (token.redeals, "redeal"):
        if number:
            yield f"you {'gain' if number > 0 else 'lose'} {counted(abs(number), noun)}"
    if token.rank:
        yield f"its card goes {'up' if token.rank > 0 else 'down'} {some(abs(token.rank), 'rank')}"
    if token.removes_row:
        yield "the cards dealt to its card's row leave"
    elif token.removes.cards:
        yield f"all {which_cards(rules, token.removes)} leave"
    if token.adds:
        entry, size = rules.supply[token.adds.entry], token.adds.size
        cards = Names(rules.deck).card_set(frozenset(entry.faces), "or", size > 1)
        if {*entry.faces} == {*rules.deck.contents}:
            cards = "cards" if size > 1 else "card"
        yield f"the supply puts {spelt(size)} {cards} on {listed(places(rules, [token.adds.to]))}"
    if token.loses:
        yield "you lose, unless that move wins"
