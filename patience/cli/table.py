"""The conversation with a player at the terminal."""

import contextlib
import io
import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import cast

import patience
from patience.cli.browsing import show_rules
from patience.cli.options import command
from patience.cli.terminal import complain, if_slow, say, say_wrapped, show_table
from patience.common.files import decode
from patience.common.words import counted, did_you_mean, listed
from patience.render.standing import counter_phrases, goal_phrases
from patience.session.session import save_unlocked

_HELP = """\
Free cards are in [brackets]. T is a ten.
  6d 7h   remove cards; `6 7` or `k` will do when only one reading is legal
  6d      play one card, in games where it goes on the discard or leaves alone
  draw    use the stock (or just `d`)
  5c t3   move a card to a place, in games that allow it
  undo    take a move back (`u`); `redo` plays it again
  moves   list the legal moves (`m`)
  hint    suggest a move, without looking at hidden cards
  solve   can I still win? This looks at every card
  review  find the move that threw the win away, and a better one
  rules   show the rules
  table   draw the table again
  help    show this (`?`)
  quit    leave (`exit`, or the end of input)"""
_SHORT = {"u": "undo", "m": "moves", "?": "help", "h": "help", "exit": "quit"}


class TerminalGame:
    def __init__(self, session: patience.Session, save: Path | None, plugins: list[Path] | None) -> None:
        self.session, self.save, self.plugins = session, save, plugins
        self.saved = False
        self.commands: dict[str, Callable[[], None]] = {
            "undo": lambda: self.change(session.undo),
            "redo": lambda: self.change(session.redo),
            "moves": self.list_moves,
            "hint": lambda: self.search(self.hint),
            "solve": lambda: self.search(self.solve),
            "review": lambda: self.search(lambda: say_wrapped(str(patience.review(session)))),
            "rules": lambda: show_rules(session.state.game),
            "table": self.draw,
            "help": self.help,
        }

    def run(self, title: str, strict: bool = False) -> None:
        self.keep()
        say(f"{title}. Type `help` for how to play.")
        self.draw()
        try:
            self.converse(strict)
        except KeyboardInterrupt:
            say()
            self.take_leave()
            raise
        self.take_leave()

    def converse(self, strict: bool) -> None:
        for number, line in enumerate(_lines(), 1):
            text = line.partition("#")[0].strip()
            word = _SHORT.get(text.lower(), text.lower())
            # A plugin's move keeps its name, even if a command has it too, and so does a card.
            if text.lower() in self.own_moves() or self.leaves_alone(text):
                word = ""
            # `q` is also a queen, which may be free to leave alone.
            if word == "quit" or (word == "q" and not strict and not self.queen_can_leave()):
                break
            try:
                self.take(word, text)
            except (patience.IllegalMove, patience.PluginError) as error:
                why = str(error)
                if isinstance(error, patience.UnreadableMove):
                    why += f" ({did_you_mean(word, [*self.commands, 'draw', 'quit']) or 'or type `help`'})"
                if strict:
                    self.take_leave()
                    raise patience.PatienceError(f"line {number}: {why}") from None
                complain(why)

    def keep(self) -> None:
        if self.save and not self.saved:
            save_unlocked(self.session, self.save)
        self.saved = True

    def take_leave(self) -> None:
        self.keep()
        if self.save:
            say(f"Saved. Go on with: {command('play', '--resume', self.save, plugins=self.plugins)}")

    def own_moves(self) -> dict[str, patience.Move]:
        """By name, one of each custom move that is legal now."""
        return {move.name: move for move in reversed(self.session.state.moves()) if move.name}

    def take(self, word: str, text: str) -> None:
        if word in self.commands:
            self.commands[word]()
        elif text:
            self.change(lambda: self.session.play(text))

    def leaves_alone(self, name: str) -> bool:
        return any([*map(str, move.cards)] == [name] for move in self.session.state.moves())

    def queen_can_leave(self) -> bool:
        return any([card.rank for card in move.cards] == ["Q"] and not move.to for move in self.session.state.moves())

    def change(self, step: Callable[[], object]) -> None:
        step()
        self.saved = False
        try:
            self.keep()
        except patience.SaveError as error:
            complain(f"warning: this move is not saved, but the game goes on: {error}")
        self.draw()

    def draw(self) -> None:
        session, state = self.session, self.session.state
        say()
        tally = [f"Score {session.score}", f"Moves {len(session.history)}"]
        show_table(state, [*tally, *goal_phrases(state), *counter_phrases(state)])
        if state.status == "won":
            say(f"\nYou won, in {counted(len(session.history), 'move')}, with a score of {session.score}!")
        elif state.status == "lost":
            say(f"\nYou lost: {str(session.view()['why_lost']).rstrip('.')}. You can still `undo`, or `quit`.")

    def help(self) -> None:
        say(_HELP)
        if own := self.own_moves():
            say_wrapped(f"This game has moves of its own, such as {listed(f'`{move}`' for move in own.values())}.")

    def search(self, answer: Callable[[], None]) -> None:
        """At a terminal, Ctrl-C ends the search and not the game."""
        if not sys.stdin.isatty():
            answer()
            return
        try:
            with if_slow(1, "Searching. Ctrl-C stops the search."):
                answer()
        except KeyboardInterrupt:
            say("\nThe search is stopped, and the game goes on.")

    def hint(self) -> None:
        move = patience.hint(self.session.state)
        say(f"Hint: {move}" if move else "The game is over, so there is no move to suggest.")

    def solve(self) -> None:
        found = patience.solve(self.session.state)
        if found.verdict == "win":
            answer = f"yes, with: {' '.join(map(str, found.moves))}" if found.moves else "you already have."
        elif found.verdict == "loss":
            answer = f"no: {found.cause or 'every line of play fails'}."
        else:
            answer = f"unknown: the search stopped after {counted(found.nodes, 'position')}."
        say_wrapped(f"Can you still win? Seeing every card, {answer}")

    def list_moves(self) -> None:
        say_wrapped(listed(self.session.state.moves(), "or") or "There is no legal move.")


def _lines() -> Iterator[str]:
    if sys.stdin is None:
        return
    if not sys.stdin.isatty():
        yield from _piped_lines(cast(io.BufferedReader, sys.stdin.buffer))
        return
    with contextlib.suppress(ImportError):
        import readline  # noqa: F401 (it gives `input` its history and editing keys)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    while True:
        try:
            yield input("> ")
        except EOFError:
            say()
            return


def _piped_lines(stream: io.BufferedReader) -> Iterator[str]:
    """Line by line, so that a program can answer what it sees. The first bytes tell which UTF it is.

    One move is too little text for the guess that files get, while JSON's rule needs only an ASCII first letter.
    """
    return map(decode, io.TextIOWrapper(stream, json.detect_encoding(stream.peek()), errors="replace"))
