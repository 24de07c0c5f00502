"""What plugins show the player. Play never asks for it."""

import math
from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from patience.cards.card import Card
from patience.common.bits import bits, members
from patience.common.numbers import plain
from patience.common.words import one_line
from patience.engine.game import State, inside
from patience.engine.sight import face_down, veiled_piles
from patience.plugins.calling import BadAnswer, items, wrong
from patience.plugins.refereeing import plugins_of

Count = int | float | str


class Marks(NamedTuple):
    on_cards: dict[int, list[str]]  # by index
    on_places: dict[str, list[str]]


def marks_of(state: State) -> Marks:
    found: dict[int | str, list[str]] = {}
    for _, own in plugins_of(state.game).caller.ask("patience_marks", partial(_marks, state), state=state):
        for target, words in own:
            found[target] = list(dict.fromkeys([*found.get(target, ()), *words]))
    pack, at = inside(state)
    # A mark would tell where in a shuffled pile its card has gone.
    for pile in veiled_piles(pack.rules, at) if found else ():
        for card in members(bits(at.piles[pile]) & face_down(pack.rules, at)):
            found.pop(card, None)
    return Marks(
        {key: words for key, words in found.items() if words and isinstance(key, int)},
        {key: words for key, words in found.items() if words and isinstance(key, str)},
    )


def counters_of(state: State) -> dict[str, Count]:
    counters: dict[str, Count] = {}
    for method, own in plugins_of(state.game).caller.ask("patience_counters", _counters, state=state):
        counters |= {f"{name} ({method.plugin.name})" if name in counters else name: n for name, n in own.items()}
    return counters


def _marks(state: State, answer: object) -> list[tuple[int | str, list[str]]]:
    if not isinstance(answer, Mapping):
        raise wrong(answer, "a mapping from cards or place ids to words, or None")
    return [(_target(state, target), _words(target, words)) for target, words in answer.items()]


def _target(state: State, target: object) -> int | str:
    pack, at = inside(state)
    if isinstance(target, Card) and pack.pile_of(at, target) is not None:
        return target.index
    if isinstance(target, str) and pack.rules.layout.shown(target) is not None:
        return target
    raise BadAnswer(f"it marked {target!r}, which is neither a card from the state nor the id of a place")


def _words(target: object, words: object) -> list[str]:
    try:
        return [word for word in map(one_line, items([words] if isinstance(words, str) else words, str, "")) if word]
    except BadAnswer:
        raise BadAnswer(f"it marked {target} with {words!r}, which is not a word or a list of words") from None


def _counters(answer: object) -> dict[str, Count]:
    if not isinstance(answer, Mapping) or not all(isinstance(name, str) for name in answer):
        raise wrong(answer, "a mapping from names to numbers or text, or None")
    return {one_line(name): _count(name, value) for name, value in answer.items()}


def _count(name: str, value: object) -> Count:
    if isinstance(value, str):
        return one_line(value)
    if isinstance(number := plain(value), int | float) and not isinstance(number, bool) and abs(number) < math.inf:
        return number
    raise BadAnswer(f"its counter `{name}` is {value!r}, which is not a finite number or text")
