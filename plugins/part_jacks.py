import patience
from patience import Card, Game


class PartJacks(patience.Plugin):
    """A seeded deal with three jacks in one pile has the middle one swapped into the reserve."""

    name = "part-jacks"

    @patience.hookimpl
    def patience_fix_deal(self, game: Game, cards: tuple[Card, ...]) -> list[Card] | None:
        dealt = game.deal(cards=cards)
        piles = [dealt.cards_at(place.id) for place in game.places if place.zone == "tableau"]
        reserve = [card for place in game.places if place.zone == "reserve" for card in dealt.cards_at(place.id)]
        jacks = next((found for pile in piles if len(found := [c for c in pile if c.rank == "J"]) > 1), [])
        spare = next((card for card in reversed(reserve) if card.rank != "J"), None)
        if len(jacks) != 3 or spare is None:
            return None
        swapped = {jacks[1]: spare, spare: jacks[1]}
        return [swapped.get(card, card) for card in cards]

    @patience.hookimpl
    def patience_describe(self) -> str:
        return "If the deal puts just three jacks in one pile, the middle one is swapped with a reserve card."
