"""The pinned shuffle."""

import pytest

import patience
from tests.helpers import shipped

CARDS = [rank + suit for rank in "A23456789TJQK" for suit in "cdhs"]


def test_the_generator_gives_the_published_splitmix64_numbers():
    rng = patience.Rng(1234567)
    assert [rng.below(2**64) for _ in range(3)] == [6457827717110365317, 3203168211198807973, 9817491932198370423]


@pytest.mark.parametrize("seed", [-1, 2**64, 1.5, "7", True])
def test_a_bad_seed(seed):
    with pytest.raises(patience.DealError, match="a seed is a whole number"):
        shipped("triangle").deal(seed=seed)


def test_every_card_is_as_likely_to_come_first():
    firsts = [str(shipped("triangle").deal(seed).deal[0]) for seed in range(2600)]
    assert sum((firsts.count(card) - 50) ** 2 / 50 for card in CARDS) < 88  # chi-squared, 51 degrees, p = 0.001
