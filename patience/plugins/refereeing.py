"""The plugins' part in play. Hooks see a `State`, and their answers are checked on their way to the engine."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from patience.cards.card import Card
from patience.cards.rng import Rng
from patience.common.numbers import plain
from patience.common.words import one_line
from patience.engine.edit import Edit, Pen
from patience.engine.game import Game, State, referee_of, rules_of
from patience.engine.move import DRAW, REMOVE, SHIFT, STOCK, Move
from patience.engine.pack import Pack
from patience.engine.position import Draft, Position, face_up, removed
from patience.engine.tally import points
from patience.plugins.calling import BadAnswer, Caller, Method, items, verdict, wrong


class PluginReferee:
    game: Game  # which is made with its referee, and so is set after

    def __init__(self, caller: Caller) -> None:
        self.caller = caller

    def fix_deal(self, faces: list[int], rng: Rng) -> list[int]:
        for method in self.caller.methods["patience_fix_deal"]:
            alphabet = rules_of(self.game).deck.alphabet
            cards = alphabet.dealt(faces)
            if fixed := method.ask(partial(_same_cards, cards), game=self.game, cards=cards, rng=rng):
                faces = [alphabet.numbers[str(card)] for card in fixed]
        return faces

    def start(self, pack: Pack, draft: Draft) -> None:
        for method in self.caller.methods["patience_start"]:
            self._edited(method, _nothing, pack, draft)

    def offers(self, pack: Pack, at: Position) -> list[Move]:
        answers = self.caller.ask("patience_moves", partial(_moves, pack, at), state=State(self.game, pack, at))
        return [move for _, own in answers for move in own]

    def vetoes(self, pack: Pack, at: Position, moves: list[Move]) -> list[str | None]:
        state, methods = State(self.game, pack, at), self.caller.methods["patience_allow_move"]
        reasons: list[str | None] = []
        allowed: tuple[Move, ...] = ()
        for move in moves:
            reason = None
            for method in methods:
                answer = method.ask(_veto, state=state, move=move, allowed=allowed)
                if reason is None and answer is not None:
                    reason = answer or f"the rule `{method.plugin.name}` forbids {move} here"
            if reason is None:
                allowed += (move,)
            reasons.append(reason)
        return reasons

    def advice(self, pack: Pack, at: Position, move: Move) -> list[str]:
        answers = self.caller.ask("patience_advise", _advice, state=State(self.game, pack, at), move=move)
        return [words for _, words in answers if words]

    def apply(self, pack: Pack, draft: Draft, move: Move, built_in: bool) -> bool:
        for method in self.caller.methods["patience_apply"]:
            piles = list(draft.piles)
            if self._edited(method, verdict, pack, draft, move):
                return True
            if draft.piles != piles:
                raise method.fault(
                    "it moved cards but did not return True; to add to a move, use `patience_after_move`"
                )
        if built_in:
            return False
        state = State(self.game, pack, draft.before)
        offers = self.caller.ask("patience_moves", partial(_moves, pack, draft.before), state=state)
        method = next((method for method, own in offers if move in own), self.caller.methods["patience_moves"][0])
        reason = f"it offers the move `{move}`, so it must carry it out and return True"
        raise method._replace(hook="patience_apply").fault(reason)

    def after_move(self, pack: Pack, draft: Draft, move: Move) -> None:
        for method in self.caller.methods["patience_after_move"]:
            self._edited(method, _nothing, pack, draft, move)

    def holds_gaps(self, pack: Pack, at: Position) -> str | None:
        return self.caller.objector("patience_allow_gaps", state=State(self.game, pack, at))

    def calls_won(self, pack: Pack, at: Position) -> bool:
        return any(won for _, won in self.caller.ask("patience_won", verdict, state=State(self.game, pack, at)))

    def calls_lost(self, pack: Pack, at: Position) -> str | None:
        for method, reason in self.caller.ask("patience_lost", _loss, state=State(self.game, pack, at)):
            if reason is not False:
                return reason or f"the rule `{method.plugin.name}` has ended the game"
        return None

    def points(self, pack: Pack, before: Position, move: Move, after: Position) -> int:
        pack = pack.unscored()  # a hook may ask for a status, which is found by playing on
        states = {"before": State(self.game, pack, before), "after": State(self.game, pack, after)}
        earned, more = points(pack, after) - points(pack, before), 0
        usual = 0 if pack.rules.scoring.given else len(removed(after)) - len(removed(before))
        for method in self.caller.methods["patience_score"]:
            if (answer := method.ask(_points, move=move, points=earned + more, **states)) is not None:
                more += answer
                if "points" not in method.arguments:  # it scores the move, in place of the usual point for a card
                    more, usual = more - usual, 0
        return more

    def _edited(
        self, method: Method, read: Callable[[Any], Any], pack: Pack, draft: Draft, move: Move | None = None
    ) -> Any:
        pen = Pen(draft, method.plugin, method.fault, in_move=move is not None)
        try:
            answer = method.ask(read, edit=Edit(State(self.game, pack, draft.before), pen), move=move)
        finally:
            pen.draft = None
        if pen.strays and move is None:  # the core takes such a position, but not every shortcut holds there
            draft.tally = draft.tally._replace(strayed=True)
        return answer


def plugins_of(game: Game) -> PluginReferee:
    referee = referee_of(game)
    assert isinstance(referee, PluginReferee)
    return referee


def _same_cards(given: tuple[Card, ...], answer: object) -> list[Card]:
    cards = items(answer, Card, "a list of Card", in_order=True)
    if Counter(map(str, cards)) != Counter(map(str, given)):
        raise BadAnswer("it must return the cards that it was given, with none lost, added or doubled")
    return cards


def _moves(pack: Pack, at: Position, answer: object) -> list[Move]:
    return [_adopted(pack, at, move) for move in items(answer, Move, "a list of Move")]


def _adopted(pack: Pack, at: Position, move: Move) -> Move:
    """A plugin's move, checked and put in the engine's own form."""
    rules, kind, to, cards = pack.rules, move.kind, move.to, move.cards
    if kind is STOCK:
        return DRAW
    spots = []
    for card in cards:
        pile = pack.pile_of(at, card)
        if pile is None or pile == rules.layout.discard:
            raise BadAnswer(f"it offered a move with {card!r}, which is not a card on the table")
        if not face_up(rules, at, pile, card.index):
            place = rules.layout.ids[pile]
            raise BadAnswer(f"it offered a move with a face-down card at {place}, which would give it away")
        spots.append((pile, card.index))
    if len(set(spots)) < len(spots) or not (spots or move.name):
        raise BadAnswer(f"the move `{move}` needs cards, each of them once")
    if (to is not None or kind is SHIFT) and rules.layout.shown(to) is None:
        raise BadAnswer(f"it offered a move to {to!r}, which is not the id of a place")
    if kind is REMOVE:
        spots.sort(key=lambda spot: (spot[0], -at.piles[spot[0]].index(spot[1])))
        cards = pack.at(card for _, card in spots)
    labels = tuple([pack.label(at, pile, card) for pile, card in spots]) if rules.deck.twins else ()
    return Move(kind, tuple(cards), labels, to, move.name)


def _veto(answer: object) -> str | None:
    """The reason, which may be empty; None for no veto."""
    if not isinstance(answer, bool | str):
        raise wrong(answer, "False, a reason as a string, True or None")
    return None if answer is True else answer or ""


def _advice(answer: object) -> str:
    if not isinstance(answer, str):
        raise wrong(answer, "advice as a string, or None")
    return one_line(answer)


def _loss(answer: object) -> str | Literal[False]:
    """The reason, which is empty for a plain True."""
    if not isinstance(answer, bool | str):
        raise wrong(answer, "True, a reason as a string, False or None")
    return "" if answer is True else (answer and one_line(answer)) or False


def _nothing(answer: object) -> None:
    raise wrong(answer, "None")


def _points(answer: object) -> int:
    number = plain(answer)
    if isinstance(number, bool) or not isinstance(number, int):
        raise wrong(answer, "a whole number or None")
    return number
