"""The conformance suite passes every shipped game, and fails plugins that break the contract."""

import itertools
import random

import pytest

import patience
from patience.engine.position import Draft
from patience.testing import check_game
from tests.helpers import SHIPPED, plugin, shipped, triangle_with


@pytest.mark.parametrize("name", SHIPPED)
def test_every_shipped_game_conforms(name):
    check_game(shipped(name), seeds=[0], steps=40)


@pytest.mark.sweep
@pytest.mark.parametrize("name", SHIPPED)
def test_every_shipped_game_conforms_at_length(name):
    check_game(name)


CALLS = itertools.count()
COIN = random.Random(1)


def counts_on_itself(self):
    self.moves_made = getattr(self, "moves_made", 0) + 1


def loses_a_card(self, edit):
    edit._pen.draft.piles[-1] = edit._pen.draft.piles[-1][1:]


def peeks(self, state):
    return all(card.colour == "red" for card in state.cards_at("stock")[-1:])


def tells(self, state, move):
    stock = state.cards_at("stock")
    return f"not with {stock[-1]} to come" if stock and len(move.cards) == 1 else None


@pytest.mark.parametrize(
    ("hooks", "words"),
    [
        ({"after_move": counts_on_itself}, "changed its plugin's attribute `moves_made`"),
        ({"after_move": lambda self, edit: edit.remember(self, next(CALLS))}, "one move, two effects"),
        ({"allow_move": lambda self: COIN.random() < 0.8}, "impure"),
        ({"score": lambda self: next(CALLS)}, "not repeatable"),
        ({"match": lambda self: COIN.random() < 0.9}, "impure"),
        ({"fix_deal": lambda self, cards: COIN.sample(cards, len(cards))}, "two different deals"),
        ({"fix_deal": lambda self, cards: [cards[1], *cards[1:]]}, "none lost"),
        ({"after_move": loses_a_card}, "lost or doubled"),
        ({"allow_move": peeks}, "unseen card"),
        ({"allow_move": tells}, "unseen card"),
        ({"score": lambda self, after: "A23456789TJQK".index(after.deal[-1].rank)}, "unseen card"),
        ({"won": lambda self, state: state.removed[5].rank == "K"}, "IndexError"),
    ],
)
def test_a_bad_plugin_is_caught(hooks, words):
    with pytest.raises(AssertionError, match=words):
        check_game(triangle_with(plugin(**hooks)).game)


def test_wrong_events_are_caught(monkeypatch):
    start = Draft.__init__
    monkeypatch.setattr(Draft, "__init__", lambda self, rules, before, trail=None: start(self, rules, before))
    with pytest.raises(AssertionError, match=r"triangle, seed 0: .* the view before.*\nafter: \w+"):
        check_game("triangle")


def test_a_game_can_be_named_with_its_plugins(tmp_path):
    (tmp_path / "mine.yaml").write_text("extends: giza\nplugins: [mine]")
    with pytest.raises(patience.VariantError, match="unknown plugin"):
        check_game(tmp_path / "mine.yaml")
    check_game(tmp_path / "mine.yaml", plugins=[plugin(score=lambda self: 2)], seeds=[1])


class Box:
    count = 0


@pytest.mark.parametrize(
    "remember",
    [
        lambda self: setattr(self, "used", True),
        lambda self: setattr(type(self), "used", True),
        lambda self: type(self).used.append(1),
        lambda self: setattr(self.box, "count", 1),
    ],
    ids=["instance", "class", "list", "object"],
)
def test_memory_kept_on_a_plugin_is_blamed_on_the_hook_that_keeps_it(remember):
    class Once(patience.Plugin):
        name = "once"
        used = []  # noqa: RUF012
        box = Box()

        @patience.hookimpl
        def patience_after_move(self):
            remember(self)

        @patience.hookimpl
        def patience_allow_move(self):
            return "once is enough" if self.used or self.box.count else None

    game = patience.loads("extends: pyramid\nplugins: [once]", plugins=[Once])
    with pytest.raises(AssertionError, match=r"`once`, hook patience_after_move: .*`(used|box)`.*edit\.remember"):
        check_game(game)
