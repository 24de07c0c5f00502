"""The `patience` command."""

import errno
import io
import os
import sys

import typer

from patience import __version__
from patience.cli import authoring, browsing, export, levels, play, review, runtime, serve, solve, tune, winrate
from patience.cli.terminal import complain
from patience.errors import PatienceError

app = typer.Typer(
    help="Pairing patience: play, check and solve Pyramid, Triangle and their family.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command("list")(browsing.list_games)
app.command()(browsing.show)
app.command()(play.play)
app.command()(serve.serve)
app.command()(solve.solve)
app.command()(winrate.winrate)
app.command()(levels.grade)
app.command()(levels.levels)
app.command()(review.review)
app.command()(export.export)
app.command()(runtime.runtime)
app.command()(tune.tune)
app.command()(authoring.check)
app.command()(authoring.new)
app.command("import")(authoring.import_layout)
app.command()(authoring.schema)
app.command()(browsing.plugins)
app.command()(authoring.new_plugin)


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"pairing-patience {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: bool = typer.Option(False, "--version", callback=_show_version, is_eager=True, help="Show the version."),
) -> None:
    pass


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # What goes to a file or a pipe must lose no letter to the locale.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        app(prog_name="patience")
    except PatienceError as error:
        complain(str(error))
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
    except MemoryError:
        complain("this machine has run out of memory")
        sys.exit(1)
    except OSError as error:
        if error.filename or error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows gives the second for a pipe
            complain(f"{error.filename or 'cannot go on'}: {str(error.strerror or error).lower()}")
        if error.filename:
            sys.exit(1)
        # Python would try to flush the output again as it ends.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
