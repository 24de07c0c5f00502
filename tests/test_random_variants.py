"""Options combine: any variant is refused with a reason, or plays by the rules."""

import json
from itertools import combinations, permutations
from xml.etree import ElementTree

import jsonschema
from hypothesis import event, given, settings
from hypothesis import strategies as st

import patience
from patience.spec.schema import json_schema
from patience.spec.writer import commented_yaml, to_yaml, variant_data
from patience.testing import check_game
from tests.strategies import RANKS, games, variants

SCHEMA = jsonschema.Draft202012Validator(json_schema())


@settings(max_examples=100)
@given(variants(plugins=True), st.integers(0, 1000))
def test_a_variant_is_refused_with_a_reason_or_conforms(data, seed):
    try:
        game = patience.loads(json.dumps(data))
    except patience.VariantError as error:
        problems = error.problems
    else:
        check_game(game, seeds=[seed], steps=25)
        return
    event(f"refused: {problems[0].message[:30]}")
    assert all(len(problem.message) > 20 and not problem.warning for problem in problems)


@settings(max_examples=40)
@given(games(plugins=True))
def test_a_variant_is_worded_drawn_and_written_back(game):
    assert all(sentence[0].isupper() and sentence.endswith(".") for sentence in patience.describe(game))
    state = game.deal(seed=1)
    table = patience.to_text(state)
    assert max(map(len, table.splitlines())) <= 80
    assert all(f"[{card}]" in table for card in state.free_cards)
    assert ElementTree.fromstring(patience.to_svg(state)).tag.endswith("svg")
    SCHEMA.validate(variant_data(game.variant))
    assert patience.loads(to_yaml(variant_data(game.variant, defaults=False))) == game
    assert patience.loads(commented_yaml(game.variant)) == game


def admits(clause, cards, deck):
    """The clause as the reference words it, with none of the engine's tables."""
    ranks = sorted(RANKS.index(card.rank) for card in cards)
    suits, colours = {card.suit for card in cards}, {card.colour for card in cards}
    suited = {
        "any": True,
        "same": len(suits) == 1,
        "different": len(suits) == len(cards),
        "same-colour": len(colours) == 1,
        "different-colour": len(colours) == 2,
    }
    if any(card.rank not in clause.ranks for card in cards) or not (suited[clause.suits] or len(cards) == 1):
        return False
    if clause.sum:
        return clause.size in ("any", len(cards)) and sum(deck.value_of(card.rank) for card in cards) == clause.sum
    if clause.same:
        sized = len(cards) > 1 if clause.size == "any" else len(cards) == clause.size
        return sized and len(set(ranks) if clause.same == "rank" else suits) == 1
    if clause.alone:
        return len(cards) == 1 and cards[0].rank in clause.alone
    if clause.group:
        return len(cards) == len(clause.group) and any(
            all(card.rank in item for card, item in zip(order, clause.group, strict=True))
            for order in permutations(cards)
        )
    steps = (0, clause.apart) if clause.apart else range(clause.run)
    return any(ranks == sorted((n + step) % 13 if clause.wrap else n + step for step in steps) for n in range(13))


def lie_as_asked(clause, places):
    if clause.places == "same-line":
        return len({place.row for place in places}) == 1 or len({place.column for place in places}) == 1
    joined = places[:1]
    for one in joined:
        near = [p for p in places if max(abs(p.row - one.row), abs(p.column - one.column)) <= 1]
        joined += [place for place in near if place not in joined]
    return clause.places == "anywhere" or len(joined) == len(places)


@settings(max_examples=120)
@given(variants(), st.integers(0, 1000))
def test_the_removals_are_those_that_a_naive_reading_of_the_clauses_gives(data, seed):
    grid = {"shape": "grid", "rows": 2, "columns": 3}
    game = patience.loads(json.dumps({"deck": data["deck"], "match": data["match"], "tableau": grid}))
    state = game.deal(seed)
    place = {card: game.places[card.index] for card in state.free_cards}
    expected = {
        frozenset(cards)
        for size in range(1, 7)
        for cards in combinations(place, size)
        for clause in game.variant.match
        if admits(clause, cards, game.variant.deck) and lie_as_asked(clause, [place[card] for card in cards])
    }
    assert {frozenset(move.cards) for move in state.moves() if move.cards} == expected
