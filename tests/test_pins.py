"""Every shipped game plays, and is described, as `tests/samples/` has it. `tests/pins.py` records them."""

import pytest

from tests import pins
from tests.helpers import SHIPPED, shipped

SENTENCES = pins.recorded_sentences()


def test_every_shipped_game_is_pinned():
    pinned = {path.stem for path in pins.PLAYTHROUGHS.glob("*.txt")}
    assert pinned == set(SENTENCES) == set(SHIPPED), "for a new game, run `python -m tests.pins`"


@pytest.mark.parametrize("name", SHIPPED)
def test_a_game_plays_as_it_always_has(name):
    seed, moves, lines = pins.recorded(name)
    assert moves
    assert pins.playthrough(shipped(name), seed, moves) == lines


@pytest.mark.parametrize("name", SHIPPED)
def test_its_rules_and_refusals_read_the_same(name):
    assert pins.sentences(shipped(name)) == SENTENCES[name], "if meant, run `python -m tests.pins --sentences`"
