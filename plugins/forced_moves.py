import patience
from patience import Move


class Options(patience.PluginOptions):
    kings_first: bool = True
    draw_last: bool = True


class ForcedMoves(patience.Plugin[Options]):
    """A free king must go first, and the stock waits until nothing can be removed."""

    name = "forced-moves"

    @patience.hookimpl
    def patience_allow_move(self, move: Move, allowed: tuple[Move, ...]) -> str | None:
        # Lone cards are judged first and the stock last, so `allowed` already holds what matters.
        kings = [other for other in allowed if _removes_a_king(other)]
        if self.options.kings_first and kings and not _removes_a_king(move):
            return f"a free king must go first: play {kings[0]}"
        removals = [other for other in allowed if other.kind == "remove"]
        if self.options.draw_last and move.kind == "stock" and removals:
            return f"you may draw only when nothing can be removed, and {removals[0]} can"
        return None

    @patience.hookimpl
    def patience_describe(self) -> list[str]:
        rules = {
            "A free king must be removed before any other move.": self.options.kings_first,
            "You may use the stock only when nothing can be removed.": self.options.draw_last,
        }
        return [sentence for sentence, in_force in rules.items() if in_force]


def _removes_a_king(move: Move) -> bool:
    return move.kind == "remove" and [card.rank for card in move.cards] == ["K"]
