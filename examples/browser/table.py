"""The page's Python side: a session for `<patience-table>`. Each answer is JSON."""

import dataclasses
import json

import patience


def as_json(answer: object) -> str:
    return json.dumps(answer, default=dataclasses.asdict)


class Table:
    def __init__(self, game: str, seed: str) -> None:
        self.session = patience.Session(patience.load(game).deal(int(seed) if seed else None))
        self.selection = patience.Selection(self.session.state)

    def scenery(self) -> str:
        return as_json(patience.scenery(self.session.state.game))

    def history(self) -> str:
        return as_json([str(move) for move in self.session.history])

    def view(self) -> str:
        return as_json(self.session.view())

    def click(self, target: int | str | None = None) -> str:
        clicked = self.selection = self.selection.click(target)
        answer = {
            "cards": clicked.cards,
            "partners": sorted(clicked.partners),
            "targets": sorted(clicked.targets),
            "choices": [str(move) for move in clicked.choices],
            "move": str(clicked.move) if clicked.move else None,
            "reason": clicked.reason,
            "code": clicked.code,
            "concerned": clicked.concerned,
            "events": self._changed(self.session.play(clicked.move)) if clicked.move else [],
        }
        return as_json(answer)

    def play(self, move: str) -> str:
        return as_json(self._changed(self.session.play(move)))

    def undo(self) -> str:
        return as_json(self._changed(self.session.undo()))

    def redo(self) -> str:
        return as_json(self._changed(self.session.redo()))

    def hint(self) -> str:
        move = patience.hint(self.session.state)
        return as_json(str(move) if move else None)

    def solve(self) -> str:
        found = patience.solve(self.session.state, time_limit=3)  # the page waits meanwhile
        return as_json({"verdict": found.verdict, "moves": [str(move) for move in found.moves]})

    def _changed(self, events: list[patience.Event]) -> list[patience.Event]:
        self.selection = patience.Selection(self.session.state)
        return events
