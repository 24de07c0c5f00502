"""The rules in words, for each key that no shipped game's pinned sentences show."""

import pytest

import patience


def said(text, *plugins):
    return patience.describe(patience.loads(f"extends: pyramid\n{text}", plugins=plugins))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("deck: {count: 2, cards: [black 2-9, red K]}", "with only the black twos to nines and red kings (36 cards)."),
        ("deck: {jokers: 1}", "The game uses one deck and one joker (53 cards)."),
        ("deck: {wild: red 2}", "The red twos are wild"),
        ("deck: {labels: {K: Emperor, J: Ox, A: 1}}", "A free Emperor leaves alone. An Ox counts 11 and a queen 12."),
        ("deck: {labels: {hearts: Cups}}\nmatch: {alone: Qh}", "A free queen of Cups leaves alone."),
        ("deck: {labels: {Q: Lady}}\nwin: {remove: {Q: 2}}", "the tableau is empty and you have removed two Ladies."),
        ("match: {sum: 13, cards: red}", "two free cards (red cards) totalling 13."),
        ("match: {group: [red Q, spades]}", "a free red queen with a spade."),
        ("match: {sum: 13, onto: discard}", "onto the discard if it totals 13 with the top card. Any free card may"),
        ("match: {run: 3, onto: discard}", "if they and the top card make three cards of consecutive ranks"),
        ("shifts: {from: waste, to: t0, cards: K}", "a free king from the waste to t0, if that place is empty."),
        ("shifts: {to: tableau, onto: any}", "to the tableau, onto an empty place or any free card."),
        ("shifts: {to: tableau, onto: {same: suit}}", "in the tableau, if it has the suit of that card."),
        ("stock: {cards: 10}", "Another 10 cards make the stock, face down. The 14 cards left over stay out of play."),
        ("stock: {open: 3}", "whose top three cards are face up and free."),
        ("stock: {draw: [3, 2, 1], redeals: 2}", "the waste on pass 1, two on pass 2 and one on pass 3."),
        ("stock: {draw: [3, 1], redeals: unlimited}", "on pass 1 and one on every later pass."),
        ("stock: {shuffle: true, redeals: 1}", "Each redeal is shuffled."),
        ("tableau: {shape: picture, picture: [.x, o.o]}", "One covered card lies face down until free."),
        ("reserve: {shape: grid, rows: 1, columns: 2, at: [2, 1], layer: 1}", "The reserve lies on the tableau"),
        ("win: {clear: [t0, t1]}", "You win when t0 and t1 are empty."),
        ("win: {clear: [], score: 20}", "You win when you have at least 20 points. Each card removed scores 1 point."),
        ("scoring: {card: 1, cards: {Qs: -13}}", "Each queen of spades removed costs an extra 13 points."),
        ("scoring: {draw: -5, rows: [10, 20]}", "Each draw costs 5 points. From the base on, the tableau's rows score"),
    ],
)
def test_a_key_is_worded(text, words):
    assert words in " ".join(said(text))


def test_a_fixed_deal_gives_no_card_away():
    assert said("deal: {stock: As 7h}") == said("deal: {stock: 3d Kc}") != said("")


class Bonus(patience.Plugin):
    name = "bonus"

    @patience.hookimpl
    def patience_rules(self):
        return {"match": [{"alone": "Qs"}], "scoring": {"win": 50}}


class WordedBonus(Bonus):
    @patience.hookimpl
    def patience_describe(self):
        return "She is called the black lady."


def added(text, plugin):
    return [sentence for sentence in said(f"plugins: [bonus]\n{text}", plugin) if sentence not in said("")]


def test_a_plugins_keys_are_worded_as_the_files_own():
    assert added("", Bonus) == ["A free queen of spades leaves alone.", "Winning scores 50 points."]
    assert added("scoring: {win: 7}", Bonus) == ["A free queen of spades leaves alone.", "Winning scores 7 points."]


def test_a_plugins_own_words_are_added():
    assert {*added("", WordedBonus)} == {*added("", Bonus), "She is called the black lady."}
