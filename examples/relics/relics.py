"""Three relics that know nothing of one another, and combine. Try `patience play run.yaml --plugin relics.py`."""

import patience
from patience import Edit, Move, State


class Ruby(patience.Plugin):
    """Each heart scores 10 more. Keys can say that, so it needs no code in play."""

    name = "ruby"

    @patience.hookimpl
    def patience_rules(self) -> dict[str, object]:
        return {"scoring": {"cards": {"hearts": 10}}}


class Candle(patience.Plugin):
    """A removal scores 5 more for each charge, and a draw burns one. The host may give it more."""

    name = "candle"

    @patience.hookimpl
    def patience_start(self, edit: Edit) -> None:
        edit.remember(self, 2)

    @patience.hookimpl
    def patience_after_move(self, edit: Edit, move: Move) -> None:
        if move.kind == "stock":
            edit.remember(self, max(0, edit.state.memory(self) - 1))

    @patience.hookimpl
    def patience_score(self, before: State, move: Move) -> int | None:
        return 5 * before.memory(self) if move.kind == "remove" else None

    @patience.hookimpl
    def patience_counters(self, state: State) -> dict[str, int]:
        return {"Candle": state.memory(self)}

    @patience.hookimpl
    def patience_describe(self) -> str:
        return "A removal scores 5 more for each charge of the candle. It starts with 2, and each draw burns one."


class Anvil(patience.Plugin):
    """A king doubles its move. It comes last, so it doubles what the others give too."""

    name = "anvil"

    @patience.hookimpl(trylast=True)
    def patience_score(self, move: Move, points: int) -> int | None:
        return points if any(card.rank == "K" for card in move.cards) else None

    @patience.hookimpl
    def patience_describe(self) -> str:
        return "A move that removes a king scores double."
