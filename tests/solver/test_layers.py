"""The shortcuts, where shapes lie on one another and the stock is short."""

import json
from collections import Counter

import patience
from tests.solver.close_games import fixed_variant
from tests.solver.test_agreement import compare, somewhere_in
from tests.strategies import Maker


def test_the_searches_agree_under_layers():
    verdicts = Counter()
    for seed in range(40):
        maker = Maker(seed)
        data = fixed_variant(maker)
        data["tableau"] |= {"at": [0, 0]}
        data["reserve"] = maker.shape(4, overlapping=True)[0] | {"at": [0.5, 0.25], "layer": maker.pick(1, 1, -1)}
        data["stock"] |= {"cards": maker.randint(0, 5)}
        try:
            game = patience.loads(json.dumps(data))
        except patience.VariantError:
            continue
        verdicts.update(compare(somewhere_in(game, 2 * seed + deal), 1500) for deal in range(2))
    assert min(verdicts["win"], verdicts["loss"]) > 3, verdicts


def test_an_empty_pile_on_a_higher_layer_is_a_cover_that_has_gone():
    game = patience.loads("""
        tableau: {shape: pyramid, rows: 2, free_when: any, at: [0, 0]}
        reserve: {shape: piles, cards: [0, 0], at: [0.5, 0], layer: 1}
        match: [{sum: 13}]
        stock: {cards: 0}
        win: {leave: 1}
        deal: 6d 7h 2c
    """)
    assert compare(game.deal(0), 1500) == "win"
