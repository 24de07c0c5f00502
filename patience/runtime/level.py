"""The `runtime` key of an export: the compiled rules, and what drawing and clicks need beside them."""

import base64
from typing import Any

from patience.common import limits
from patience.core.compiling import compiled
from patience.core.scope import why_not_compiled
from patience.engine.game import State, cards_of, inside
from patience.render.prose import describe
from patience.rules.drawing import Room, is_layered
from patience.rules.names import card_name
from patience.rules.ruleset import Ruleset
from patience.rules.token_words import runs_out
from patience.rules.tokens import TokenRule
from patience.session.clicks import has_one_card_moves
from patience.session.progress import goal_of
from patience.session.scenery import scenery

# The solver does without these, but a player would miss them.
_SEEN_IN_PLAY = ("patience_start", "patience_score", "patience_marks", "patience_counters")


def why_no_runtime(rules: Ruleset) -> str | None:
    return next((rules.features[hook] for hook in _SEEN_IN_PLAY if hook in rules.features), why_not_compiled(rules))


def runtime_of(state: State) -> dict[str, Any]:
    """For a game in which `why_no_runtime` finds nothing. `Runtime` in frontend/runtime/types.d.ts is its type."""
    pack, at = inside(state)
    rules, deck = pack.rules, pack.rules.deck
    return {
        "rules": base64.b64encode(compiled(rules)).decode(),
        "deal": cards_of(state),
        "fixed": rules.holds_its_cards,
        "description": describe(state.game),
        "goals": [goal["text"] for goal in goal_of(pack, at)],
        "faces": [
            {"face": deck.alphabet.names[face], "name": card_name(deck, face), "wild": face in deck.wild}
            for face in range(len(deck.faces))
        ],
        "tokens": [_token(rules, token) for token in rules.tokens],
        "supply": [entry.name for entry in rules.supply],
        "rooms": [_room(room) for room in rules.rooms],
        "scenery": scenery(state.game),
        "clicks": {
            "onto_discard": bool(rules.onto),
            "one_card_moves": has_one_card_moves(rules),
            "layered": is_layered(rules.layout),
        },
    }


def _token(rules: Ruleset, token: TokenRule) -> dict[str, Any]:
    most = limits.TOKEN_COUNT
    until = {"one": runs_out(rules, token, 1), "many": runs_out(rules, token, most).replace(str(most), "#", 1)}
    return {"name": token.name, "label": token.label, "blocks_until": until if token.blocks else None}


def _room(room: Room) -> dict[str, Any]:
    spot = {key: getattr(room.place, key) for key in ("id", "zone", "x", "y", "z", "angle")}
    return spot | {key: getattr(room, key) for key in ("fanned", "bottom_apart", "sideways", "step")}
