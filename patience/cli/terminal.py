"""All output goes through here, so that users' text stays text."""

import contextlib
import locale
import shutil
import sys
import textwrap
import threading
from collections.abc import Callable, Iterator

import typer

from patience.common.words import printable
from patience.engine.game import State
from patience.render.text import table_lines

_STYLES = {
    "plain": "",
    "faint": "dim",
    "back": "blue",
    "red": "red",
    "black": "",
    "wild": "magenta",
    "free wild": "bold dark_magenta on grey100",
    "free red": "bold red3 on grey100",
    "free black": "bold grey0 on grey100",
}


def say(text: str = "") -> None:
    typer.echo(printable(text))


def complain(text: str) -> None:
    typer.echo(printable(text), err=True)


@contextlib.contextmanager
def if_slow(seconds: float, text: str) -> Iterator[None]:
    """Says why there is a wait, once it has lasted that long."""
    timer = threading.Timer(seconds, complain, [text])
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def width() -> int:
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else 80


def say_wrapped(text: str, first: str = "") -> None:
    room = max(20, min(width(), 100) - 1)
    say(textwrap.fill(text, room, initial_indent=first, subsequent_indent=" " * len(first), break_on_hyphens=False))


def show_table(state: State, phrases: list[str]) -> None:
    if not sys.stdout.isatty():
        for line in table_lines(state, width(), False, phrases):
            say("".join(span.text for span in line).rstrip())
        return
    from rich.console import Console
    from rich.text import Text

    # Python speaks UTF-8 even in the C locale, where the terminal may not.
    signs = "utf" in sys.stdout.encoding.lower() and (sys.platform == "win32" or "utf" in locale.getencoding().lower())
    console = Console(highlight=False, markup=False, emoji=False)
    for line in table_lines(state, width() - 1, signs, phrases):
        console.print(Text.assemble(*[(span.text, _STYLES[span.style]) for span in line]), soft_wrap=True)


def say_columns(rows: list[tuple[str, ...]]) -> None:
    """Never cut or wrapped to fit the terminal: a row stays one line, with every figure whole."""
    from rich.console import Console
    from rich.table import Column, Table

    columns = [Column(justify="right" if number else "left") for number in range(len(rows[0]))]
    table = Table(*columns, box=None, show_header=False, padding=(0, 0, 0, 2))
    for row in rows:
        table.add_row(*map(printable, row))
    console = Console(width=sys.maxsize, markup=False, emoji=False, highlight=False)
    for line in console.render_lines(table, pad=False):
        say("".join(segment.text for segment in line))


@contextlib.contextmanager
def progress(total: int) -> Iterator[Callable[[int, str], None]]:
    """A bar, if stderr is a terminal. It gives a function that takes how much is done, and the words to show."""
    from rich import console, progress

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
    )
    screen = console.Console(stderr=True)
    with progress.Progress(*columns, console=screen, transient=True, disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task("", total=total)
        yield lambda done, words: bar.update(task, completed=done, description=printable(words))
