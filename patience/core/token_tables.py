"""Tokens in compiled rules."""

from typing import Any

from patience.common.bits import bits
from patience.core.library import constants
from patience.core.masks import mask, masks
from patience.rules.ruleset import Ruleset
from patience.rules.tokens import Selection, row_of

_EFFECTS = ("score", "moves", "redeals", "rank", "turns", "removes_row", "loses")


def fill_tokens(t: Any, rules: Ruleset) -> None:
    c, every = constants(), range(len(rules.deck.faces))

    def selection(own: Selection) -> dict[str, Any]:
        return {"cards": mask(own.cards), "faces": mask(bits(every if own.faces is None else own.faces))}

    def number(prefix: str, word: str | None) -> int:
        return getattr(c, prefix + word.upper().replace("-", "_")) if word else 0

    t.token_count = len(rules.tokens)
    t.tokens = [
        {
            "holders": selection(token.holders or Selection()),
            "gone": selection(token.gone),
            "removes": selection(token.removes._replace(faces=None) if token.removes_row else token.removes),
            "of_game": token.holders is None,
            "ticks": number("ON_", token.ticks),
            "resets": number("ON_", token.resets),
            "only_while": number("WHILE_", token.only_while),
            "add_entry": token.adds.entry if token.adds else 0,
            "add_to": token.adds.to if token.adds else 0,
            "add_count": token.adds.size if token.adds else 0,
            "name": token.name.encode(),
            **{key: getattr(token, key) for key in ("by_face", "count", "blocks", "repeats", *_EFFECTS)},
        }
        for token in rules.tokens
    ]
    if any(token.removes_row for token in rules.tokens):
        t.layout.row_of = masks(row_of(rules.layout, card) for card in range(rules.layout.all_cards))
