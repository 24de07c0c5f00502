"""The hooks. A plugin's method takes any of a hook's arguments, by name, and may leave the rest out.

Every hook must be pure: the same arguments give the same answer, and it changes nothing but its `edit`. Plugins are
asked in order of name, but `@patience.hookimpl(tryfirst=True)` puts a method before the rest, and `trylast=True` after.
An answer that is a set is sorted first. Within a move the order is: apply, tokens, after-move, gaps, flips, score, win,
loss.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from patience.cards.card import Card
from patience.cards.rng import Rng
from patience.engine.edit import Edit
from patience.engine.game import Game, State
from patience.engine.move import Move
from patience.rules.shapes import Cell, Spot


def patience_shape(name: str, options: dict[str, Any]) -> Sequence[Spot] | Iterator[Spot] | None:
    """Lay out a new `shape:`.

    Runs when the game is compiled, for each shape that is not built in. `options` holds the shape's keys other than
    `shape`, `at`, `layer`, `face_down` and `pair_with_cover`. Read them with a `PluginOptions` model: its errors then
    point into the variant file.

    Return the spots in the order they are dealt, or None if the shape is not yours. Two answers are an error.

        class Line(patience.PluginOptions):
            length: int = 5

        @patience.hookimpl
        def patience_shape(self, name, options):
            if name == "line":
                return [patience.Spot(1.1 * n, 0) for n in range(self.Line(**options).length)]
    """


def patience_places() -> Iterable[Cell] | None:
    """Add empty places to the reserve.

    Runs when the game is compiled. Return the cells, or None for none. All answers are added, and take the ids that
    follow the reserve's own; yours are then in `self.places`.

        @patience.hookimpl
        def patience_places(self):
            return [patience.Cell(matches=True)]
    """


def patience_rules(places: tuple[str, ...]) -> Mapping[str, Any] | None:
    """Add keys to the variant.

    Runs when the game is compiled, after `patience_places`. `places` holds the ids of the tableau and the reserve, with
    every plugin's cells. Return keys as a variant file has them, or None. They never show in `game.variant` or a save,
    and the game is played, described and solved as if the file had them.

    `tableau`, `reserve`, `match`, `shifts`, `forced`, `gaps.steps` and `win.clear` are appended to. For any other key
    the file's own value wins. Between plugins, numbers under `scoring` add up: `cards` by set, and `rows` by position.
    In any other clash the first plugin's value holds, and a warning names both.

        @patience.hookimpl
        def patience_rules(self):
            return {"match": [{"alone": "Qs"}], "scoring": {"card": 1, "cards": {"Qs": 13}}}
    """


def patience_groups() -> Iterable[Sequence[str | int]] | None:
    """Propose more groups that may leave.

    Runs when the game is compiled. Return groups of ranks, or None for none. Each acts like a `group:` clause, and all
    answers are added to `match`.

        @patience.hookimpl
        def patience_groups(self):
            return [("Q", "K"), ("A",)]
    """


def patience_match(cards: tuple[Card, ...]) -> bool | None:
    """Forbid a group by its faces.

    Runs only for groups that a clause admits: when the game is compiled for one or two cards, and when first needed
    for more. The cards come sorted by rank, then suit. They lie nowhere, so their `index` is -1. A wild
    card comes as a face that it could stand for.

    Return False to forbid the group; True and None have no opinion. One False is enough.

        @patience.hookimpl
        def patience_match(self, cards):
            return len({card.colour for card in cards}) == 1
    """


def patience_describe() -> str | Iterable[str] | None:
    """Put your rule into words.

    Runs when the game is compiled. Return a sentence, several, or None. All are added to the generated rules,
    which already tell of the keys from `patience_rules`.

        @patience.hookimpl
        def patience_describe(self):
            return "The two cards of a pair must be of one colour."
    """


def patience_fix_deal(game: Game, cards: tuple[Card, ...], rng: Rng) -> Sequence[Card] | Iterator[Card] | None:
    """Rearrange a shuffled pack.

    Runs on every seeded deal, and never on an explicit one. `cards` is in deal order. Take any randomness from `rng`,
    so that a seed keeps its deal.

    Return the same cards in a new order, or None to leave them. Each plugin gets the previous one's answer.

        @patience.hookimpl
        def patience_fix_deal(self, cards):
            return sorted(cards, key=lambda card: card.rank == "K")  # kings are dealt last
    """


def patience_start(edit: Edit) -> None:
    """Change the dealt position.

    Runs once on every deal, seeded or given, before the player sees it. Make the changes through `edit` and return
    nothing. Each plugin sees the changes of those before it. Tokens, gaps and flips follow, as after a host's action.

        @patience.hookimpl
        def patience_start(self, edit):
            edit.remove(*[card for card in edit.state.free_cards if card.rank == "K"])
    """


def patience_moves(state: State) -> Iterable[Move] | None:
    """Offer more moves.

    Runs whenever the moves of a position that is not won are listed, so it must not ask for `state.moves()` or
    `state.status`. Return moves made with `Move.shift`, `Move.remove`, `Move.stock` or `Move.custom`, or None.

    All answers are added, and then judged by `patience_allow_move`. Shifts and removals work by themselves. A custom
    move, or a stock move where the game has none, needs `patience_apply`.

        @patience.hookimpl
        def patience_moves(self, state):
            return [patience.Move.remove(card) for card in state.free_cards if str(card) == "As"]
    """


def patience_apply(edit: Edit, move: Move) -> bool | None:
    """Carry out a move of your own, or replace a built-in move's effect.

    Runs first in every move. Make the changes through `edit` and return True; the built-in effect is then skipped.
    Return None or False, and move no card, if the move is not yours. The first True ends the call.

        @patience.hookimpl
        def patience_apply(self, edit, move):
            if move.kind == "stock" and (stock := edit.state.cards_at("stock")):
                edit.remove(stock[-1])  # a drawn card is lost
                return True
    """


def patience_allow_move(state: State, move: Move, allowed: tuple[Move, ...]) -> bool | str | None:
    """Veto a move.

    Runs for each move that would otherwise be legal, in the order they are listed: lone cards, pairs, larger groups,
    shifts and custom moves, and the stock move last. `allowed` holds the moves that have passed so far. Do not ask for
    `state.moves()` or `state.status`.

    Return False to forbid the move, or better, a string that the player gets as the reason. True and None have no
    opinion. One veto is enough.

        @patience.hookimpl
        def patience_allow_move(self, move, allowed):
            if move.kind == "stock" and allowed:
                return "draw only when nothing else can be done"
    """


def patience_advise(state: State, move: Move) -> str | None:
    """Add advice to a refusal.

    Runs when the player tries a move of face-up cards that no rule offers, and never in a search, so it keeps the
    core. Return words that say what your rule allows instead, or None. They follow the game's own reason,
    and must not depend on an unseen card.

        @patience.hookimpl
        def patience_advise(self, move):
            if any(card.rank == "A" for card in move.cards):
                return "an ace can be burnt instead"
    """


def patience_after_move(edit: Edit, move: Move) -> None:
    """Add further effects.

    Runs after every move's own effect, before `gaps`. Make the changes through `edit` and return nothing. Each plugin
    sees the changes of those before it.

        @patience.hookimpl
        def patience_after_move(self, edit, move):
            if move.kind == "remove":
                edit.remember(self, (edit.state.memory(self) or 0) + 1)
    """


def patience_allow_gaps(state: State) -> bool | None:
    """Hold back `gaps`.

    Runs whenever the steps of `gaps` are due in play, on the position as it then stands. It is not asked at the deal,
    whose gaps are always closed and filled.

    Return False to skip the steps this time; with `when: on-stock`, that makes the stock action illegal. True and None
    have no opinion. One False is enough.

        @patience.hookimpl
        def patience_allow_gaps(self, state):
            return len(state.removed) % 4 == 0
    """


def patience_won(state: State) -> bool | None:
    """Add another way to win.

    Runs on every position that `win` does not already call won. Do not ask for `state.moves()` or `state.status`.
    Return True for a win; False and None have no opinion. One True is enough.

        @patience.hookimpl
        def patience_won(self, state):
            return sum(card.rank == "K" for card in state.removed) == 4
    """


def patience_lost(state: State) -> bool | str | None:
    """Add a way to lose.

    Runs on every position that is not won, before its moves are listed. Do not ask for `state.moves()` or
    `state.status`. A position that it calls lost has no moves, though undo and `intervene` still work.

    Return True for a loss, or better, a string that the player gets as the reason. False and None have no opinion.
    The first reason is given.

        @patience.hookimpl
        def patience_lost(self, state):
            if len(state.cards_at("w0")) > 8:
                return "the waste has overflowed"
    """


def patience_marks(state: State) -> Mapping[Any, str | Iterable[str]] | None:
    """Show words on cards and places.

    Runs whenever the table is viewed or drawn, and never in a search, so it keeps the core. Return a
    mapping from cards or place ids to a short word or several, or None. All answers are added to `marks` in the view.

    A face-down card may be marked, but never by its face: `check_game` fails a mark that depends on an unseen card.
    Cards that lie hidden in a shuffled pile show no marks.

        @patience.hookimpl
        def patience_marks(self, state):
            return {card: "royal" for card in state.free_cards if card.rank in "JQK"}
    """


def patience_counters(state: State) -> Mapping[str, int | float | str] | None:
    """Show numbers or text beside the score.

    Runs when `patience_marks` does, and likewise must not depend on an unseen card. Return a mapping from names to
    values, or None. All answers are added to `counters` in the view. A name already taken gets the plugin's name
    after it.

        @patience.hookimpl
        def patience_counters(self, state):
            return {"Kings out": sum(card.rank == "K" for card in state.removed)}
    """


def patience_score(before: State, move: Move, after: State, points: int) -> int | None:
    """Give points for a move.

    Runs last in every move, and after a host's action. Return a whole number, which may be 0 or negative, or None for
    no opinion. It is added to `state.score`, and counts for `win.score`. `after` lacks this move's points from this
    hook, and its status is judged without them.

    `points` is what the move has earned so far, from the plugins before yours too, but without the bonus for a win.
    In a game with no `scoring`, an answer takes the place of the one point for each card removed, unless the method
    takes `points`: then it always adds.

        @patience.hookimpl(trylast=True)
        def patience_score(self, move, points):
            if any(card.suit == "h" for card in move.cards):
                return points  # hearts score double
    """
