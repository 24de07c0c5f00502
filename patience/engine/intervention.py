"""A host's action. It is kept as the changes that it made, so it can be made again without the host's code."""

import json
from collections.abc import Callable, Iterable

from patience.common.words import printable, quoted
from patience.engine.edit import Change, Edit, Pen
from patience.engine.effects import after_edits, scored
from patience.engine.game import State, inside
from patience.engine.move import CUSTOM, Move
from patience.engine.position import GAME, Draft, Position, Trail
from patience.errors import PatienceError

_LONGEST_NAME = 100


class Intervention(Move):
    __slots__ = ("changes",)

    def __init__(self, name: str, changes: Iterable[Change]) -> None:
        if not (isinstance(name, str) and 0 < len(name.strip()) <= _LONGEST_NAME and printable(name) == name):
            raise PatienceError(f"an action's name is a word or a few, such as `hammer`, not {quoted(name)}")
        super().__init__(CUSTOM, name=name)
        self.changes = tuple(changes)


def recorded(state: State, name: str, action: Callable[[Edit], object]) -> Intervention:
    if not callable(action):
        raise PatienceError(f"an action is a function, such as `lambda edit: edit.remove(card)`, not {action!r}")
    pack, at = inside(state)
    pen = _pen(name, Draft(pack.rules, at))
    try:
        action(Edit(state, pen))
    finally:
        pen.draft = None
    return Intervention(name, pen.changes)


def carry_through(state: State, action: Intervention, trail: Trail | None = None) -> Position:
    pack, at = inside(state)
    rules, draft = pack.rules, Draft(pack.rules, at, trail)
    pen = _pen(str(action), draft)
    edit, cards = Edit(state, pen), dict(enumerate(pack.cards))
    for change in action.changes:
        match change:
            case "move", int(card), str(place) if card in cards:
                edit.move(cards[card], place)
            case "flip", int(card), bool(face_up) if card in cards:
                edit.flip(cards[card], face_up)
            case "add", str(entry), str(place), int(count):
                edit.add(entry, place, count)
            case "add_token", int(card), str(token), int(number) if card in cards or card == GAME:
                edit.add_token(cards.get(card), token, number)
            case "remove_token", int(card), str(token) if card in cards or card == GAME:
                edit.remove_token(cards.get(card), token)
            case "remember", str(plugin), str(text):
                try:
                    value = json.loads(text)
                except (ValueError, RecursionError):
                    raise pen.fault(f"{quoted(text)} is not JSON") from None
                edit.remember(plugin, value)
            case "shuffle", str(place):
                edit.shuffle(place)
            case "add_score" | "add_redeals" | "add_moves" as method, int(number):
                getattr(edit, method)(number)
            case _:
                raise pen.fault(f"{quoted(str(list(change)))} is not a change that an edit makes")
    if pen.strays:
        draft.tally = draft.tally._replace(strayed=True)
    after = after_edits(pack, draft)
    return scored(pack, at, action, after) if rules.hooks.score else after


def _pen(name: str, draft: Draft) -> Pen:
    return Pen(draft, None, lambda reason: PatienceError(f"the action {quoted(name)} failed: {reason}"))
