"""Seeded fix-ups, and deals from given cards."""

import json

import pytest

import patience
from tests.helpers import SAMPLES, SHIPPED, laid, shipped, texts

CARDS = [rank + suit for rank in "A23456789TJQK" for suit in "cdhs"]
LINE = " ".join(CARDS)


def test_a_seed_keeps_its_cards():
    assert texts(shipped("triangle").deal(seed=1).deal[:8]) == "5s 3c 5c 9d 6c Js 6s 5h"


def test_seeds_keep_their_deals_for_every_deck_and_fix_up():
    pinned = (SAMPLES / "deals.txt").read_text().splitlines()
    asked = [line.partition(":")[0].split() for line in pinned]
    assert len(pinned) == 7 * 41
    assert [f"{name} {seed}: {texts(shipped(name).deal(int(seed)).deal)}" for name, seed in asked] == pinned


def test_a_seed_and_cards_do_not_go_together():
    with pytest.raises(patience.DealError, match="not both"):
        shipped("triangle").deal(seed=1, cards=LINE)


def piles(state):
    return [state.cards_at(place.id) for place in state.game.places if place.zone == "tableau"]


@pytest.mark.parametrize("name", ["nestor", "double-nestor"])
def test_distinct_ranks_parts_the_ranks_of_seeded_deals(name):
    dealt = [pile for seed in range(40) for pile in piles(shipped(name).deal(seed))]
    assert sum(len({card.rank for card in pile}) < len(pile) for pile in dealt) <= len(dealt) // 100


def test_an_explicit_deal_is_never_fixed_up():
    assert texts(shipped("nestor").deal(cards=LINE).deal) == LINE
    assert texts(laid("exit", "Jc Jd Jh").cards_at("t0")[:3]) == "Jc Jd Jh"


def test_exit_swaps_the_middle_of_three_jacks_with_the_reserve():
    plain, fixed = patience.load("exit", overrides={"plugins": None}), 0
    for seed in range(400):
        before, after = (texts(game.deal(seed).deal).split() for game in (plain, shipped("exit")))
        jacks = [[n for n in range(start, start + 5) if before[n][0] == "J"] for start in range(0, 50, 5)]
        if three := [found for found in jacks if len(found) == 3]:
            middle, spare = three[0][1], 50 if before[51][0] == "J" else 51
            before[middle], before[spare] = before[spare], before[middle]
            fixed += 1
        assert after == before
    assert fixed >= 3


@pytest.mark.parametrize(
    "cards",
    [
        CARDS,
        iter(CARDS),
        LINE.upper(),
        LINE.lower().replace("t", "10"),
        LINE.replace(" ", ", "),
        LINE.replace(" ", ""),
        LINE.replace(" ", "\t;"),
        LINE.replace(" ", "  # a card, like 5h\r\n"),
        LINE.translate(str.maketrans({"c": "♣", "d": "♦\ufe0f", "h": "♥", "s": "♠"})),
        json.dumps(CARDS),
        "\ufeff" + LINE,
        LINE.encode("utf-16"),
    ],
    ids=lambda cards: ascii(cards)[:12],
)
def test_deal_text_as_people_type_it(cards):
    assert texts(shipped("pyramid").deal(cards=cards).deal) == LINE


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        ("", "the deal is empty"),
        (LINE.replace("Kh", "Ks"), r"missing Kh; doubled: Ks \(2 times\)"),
        (LINE.replace("Kh", "Kx"), "cannot read `Kx`.*missing Kh"),
        (LINE + " stock", r"cannot read `stock` \(.*\)$"),
        (LINE[:-6], "missing Kh and Ks; found 50 cards"),
    ],
    ids=["empty", "doubled", "unreadable", "stray word", "short"],
)
def test_a_bad_deal_names_the_cards(cards, words):
    with pytest.raises(patience.DealError, match=words):
        shipped("pyramid").deal(cards=cards)


def test_a_card_from_outside_the_deck():
    with pytest.raises(patience.DealError, match="not in this game's deck: 2c"):
        shipped("the-wish").deal(cards=LINE)


def test_the_cards_of_a_state_deal_it_again():
    states = [shipped(name).deal(seed=3) for name in SHIPPED]
    assert [state.game.deal(cards=state.deal) for state in states] == states
