"""Removals that come first."""

from collections.abc import Sequence

from patience.common.records import record
from patience.rules.deck import DeckRules, faces_in
from patience.spec.moves import Forced


@record
class ForcedRule:
    alone: frozenset[int] | None  # the faces whose lone removal comes first; None for any removal
    before: tuple[str, ...]  # the kinds of move that wait


def compile_forced(rules: Sequence[Forced], deck: DeckRules) -> tuple[ForcedRule, ...]:
    every = ("remove", "shift", "stock", "custom")
    return tuple(
        ForcedRule(None if rule.alone is None else faces_in(deck, rule.alone), rule.before or every) for rule in rules
    )
