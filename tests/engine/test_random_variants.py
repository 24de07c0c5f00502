"""Options combine: any variant is refused with a reason, or plays by the rules."""

import json
from collections import Counter
from xml.etree import ElementTree

import jsonschema
from hypothesis import event, given, settings
from hypothesis import strategies as st

import patience
from patience.spec.schema import json_schema
from patience.spec.writer import commented_yaml, to_yaml, variant_data
from patience.testing import check_game
from tests import naive
from tests.helpers import wander
from tests.strategies import faces_of, games, loaded, variants

SCHEMA = jsonschema.Draft202012Validator(json_schema())


@settings(max_examples=50)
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


@settings(max_examples=25)
@given(games(plugins=True))
def test_a_variant_is_worded_drawn_and_written_back(game):
    assert all(sentence[0].isupper() and sentence.endswith(".") for sentence in patience.describe(game))
    state = game.deal(seed=1)
    table = patience.to_text(state)
    assert max(map(len, table.splitlines())) <= 80
    assert all(f"[{card}{'' if state.tokens(card) else ']'}" in table for card in state.free_cards)
    assert ElementTree.fromstring(patience.to_svg(state)).tag.endswith("svg")
    SCHEMA.validate(variant_data(game.variant))
    assert patience.loads(to_yaml(variant_data(game.variant, defaults=False))) == game
    assert patience.loads(commented_yaml(game.variant)) == game


@settings(max_examples=100)
@given(variants(own_faces=False), st.integers(0, 1000))
def test_the_moves_are_those_that_a_naive_reading_of_the_clauses_and_shifts_gives(data, seed):
    plain = {"tableau": {"shape": "grid", "rows": 2, "columns": 2 + (len(faces_of(data["deck"])) > 6)}}
    plain |= {"stock": {"deal_to": "discard", "opening_draw": seed % 2 == 0}}
    plain |= {key: data[key] for key in ("deck", "match", "shifts") if key in data}
    for state in wander(loaded(plain).deal(seed), 5, seed):
        if state.status != "won":
            moves = [(frozenset(move.cards), move.to) for move in state.moves() if move.cards]
            assert Counter(moves) == Counter(naive.moves(plain, state))


@settings(max_examples=50)
@given(variants(own_faces=False), st.integers(0, 1000))
def test_the_score_and_the_win_are_those_that_a_naive_count_gives(data, seed):
    data = {key: value for key, value in data.items() if key != "tokens"}  # which the count knows nothing of
    session, rng = patience.Session(loaded(data).deal(seed)), patience.Rng(seed)
    count = naive.Count(data)
    while session.state.moves() and count.moves < 40:
        before, move = session.state, rng.choice(session.state.moves())
        session.play(move)
        state = session.state
        count.add(before, move, state)
        assert (state.status == "won") == count.is_won(state)
        assert state.score == session.score == count.score(state)
        assert list(state.removed) == count.removed
        within = data["win"].get("within")
        assert state.moves_left == (within and within - count.moves)
        assert state.moves_left != 0 or not state.moves()
