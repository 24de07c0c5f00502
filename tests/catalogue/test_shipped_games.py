"""The shipped games: their files, names and wording."""

import json

import jsonschema
import pytest
import yaml

import patience
from patience.catalogue.listing import survey_games
from tests.helpers import ROOT, SAMPLES, SHIPPED, run, shipped

SCHEMA = json.loads(run("schema").out)
VALIDATOR = jsonschema.Draft202012Validator(SCHEMA)


def test_the_schema_is_a_schema():
    VALIDATOR.check_schema(SCHEMA)


@pytest.mark.parametrize(
    "path", sorted([*ROOT.glob("variants/*"), *SAMPLES.rglob("*.yaml")]), ids=lambda path: path.stem
)
def test_a_file_fits_the_schema(path):
    VALIDATOR.validate(yaml.safe_load(path.read_text()))


@pytest.mark.parametrize(
    "text",
    ["stock: {redeal: 1}", "stock: {redeals: lots}", "tableau: {shape: pyramid, columns: 3}", "match: {alone: true}"],
)
def test_the_schema_refuses_mistakes(text):
    assert not VALIDATOR.is_valid(yaml.safe_load(f"extends: pyramid\n{text}"))


def test_no_shipped_game_has_a_warning():
    assert [warning for name in SHIPPED for warning in shipped(name).warnings] == []


def test_no_two_games_share_a_name_or_their_rules():
    games, faults = survey_games()
    assert (sorted(game.id for game in games), faults) == (sorted(SHIPPED), [])
    assert len({shipped(name) for name in SHIPPED}) == len(SHIPPED)


@pytest.mark.parametrize("name", ["tuts-tomb", "Tut's Tomb", "king tut", "TUTS_TOMB"])
def test_a_game_answers_to_its_names(name):
    assert patience.load(name).id == "tuts-tomb"


def test_search_by_name_or_alias():
    assert [game.id for game in patience.list_games("gordon")] == ["exit"]
    assert [game.id for game in patience.list_games("The Wish")] == ["the-wish", "the-wish-open"]


def test_the_rules_of_triangle():
    assert patience.describe(shipped("triangle")) == [
        "The game uses one deck (52 cards).",
        "The tableau is an inverted pyramid of 7 rows (28 cards).",
        "A card is free when the cards that overlap it from the row above are gone, so play starts at the top.",
        "You may remove two free cards totalling 13.",
        "A free king leaves alone.",
        "An ace counts 1, a jack 11 and a queen 12.",
        "The other 24 cards make the stock, face down.",
        "A draw turns one card onto the waste.",
        "There is no redeal.",
        "The waste's top card is free, and pairs with a tableau card only.",
        "You win when the tableau is empty.",
    ]


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("two-pyramids", "The tableau is two upright pyramids of 7 rows (28 cards each)."),
        ("nestor", "The deal avoids two of a rank in one pile where it can."),
        ("exit", "You may also remove a free queen with a king, if they are of different suits."),
        ("monte-carlo", "You may remove two free cards of one rank, if they touch across, down or diagonally."),
        ("the-wish", "The game uses one deck, with only the aces and sevens to kings (32 cards)."),
        ("triple-alliance", "You win when at most one card remains."),
    ],
)
def test_wording(name, sentence):
    assert sentence in patience.describe(shipped(name))


def test_only_a_win_that_can_be_reached_is_worded():
    wins = [sentence for sentence in patience.describe(shipped("crispy")) if "win" in sentence]
    assert [win.partition(" (")[0] for win in wins] == ["You win when every card left lies on one of its homes"]


def test_a_plugins_moves_are_worded_before_the_win_and_its_scoring_after():
    assert patience.describe(shipped("elevens"))[-1].startswith("You win")
    assert patience.describe(shipped("par-pyramid"))[-2].startswith("You win")


@pytest.mark.parametrize(
    ("group", "words"),
    [("Q A", "a free queen with an ace"), ("A 8", "a free ace with an eight"), ("8 8 2", "two free eights with a two")],
)
def test_a_group_is_worded_with_the_right_articles(group, words):
    assert f"You may remove {words}." in patience.describe(
        patience.load("pyramid", overrides={"match": {"group": group}})
    )
