"""The page's Python side. Each action answers with all there is to draw, as JSON."""

import json

import patience


class Table:
    def __init__(self, game: str, seed: str) -> None:
        self.session = patience.Session(patience.load(game).deal(int(seed) if seed else None))
        self.selection = patience.Selection(self.session.state)

    def scene(self, note: str | None = None) -> str:
        choices = [str(move) for move in self.selection.choices]
        return json.dumps(self.session.view() | {"selected": self.selection.cards, "choices": choices, "note": note})

    def click(self, x: float, y: float) -> str:
        self.selection = self.selection.click(patience.hit(self.session.view(), x, y))
        return self.play(self.selection.move) if self.selection.move else self.scene(self.selection.reason)

    def play(self, move: patience.Move | str) -> str:
        self.session.play(move)
        self.selection = patience.Selection(self.session.state)
        return self.scene()

    def undo(self) -> str:
        self.session.undo()
        self.selection = patience.Selection(self.session.state)
        return self.scene()

    def solve(self) -> str:
        found = patience.solve(self.session.state, time_limit=3)  # the page waits meanwhile
        if found.verdict == "win":
            return self.scene(f"Yes, starting with {found.moves[0]}.")
        return self.scene("No." if found.verdict == "loss" else "The solver could not tell in time.")
