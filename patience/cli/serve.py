"""`serve`: the table and the workbench in a browser."""

import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from patience.cli import options
from patience.cli.terminal import complain, say


def serve(
    variant: Annotated[
        str | None, typer.Argument(metavar="[VARIANT]", help="A game to play, a file to edit, or a folder of levels.")
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=65535, help="By default 8713, or the next free one; 0 for any."),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
    state: Annotated[
        Path | None, typer.Option(metavar="FOLDER", envvar="PATIENCE_STATE", help="Where to keep games in progress.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(
            metavar="URL",
            help="Let pages from this origin call the HTTP API; Chrome may ask the player too. May be repeated.",
        ),
    ] = None,
    settings: options.Settings = None,
    plugin: options.PluginFiles = None,
) -> None:
    """Play and edit games in a browser, and serve the HTTP API, on this computer only."""
    if settings and not variant:
        raise typer.BadParameter("--set needs a VARIANT to change")
    options.need_extra("web", "`patience serve`", "fastapi", "uvicorn", "platformdirs")
    from patience.web import server
    from patience.web.guard import origin_of
    from patience.web.library import Library
    from patience.web.site import Site
    from patience.web.store import default_folder

    try:
        origins = [origin_of(address) for address in allow_origin or ()]
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--allow-origin") from None
    site = Site(Library(variant, settings or (), plugin or ()), state or default_folder())
    with server.listen(port) as listener:
        address = f"http://{server.HOST}:{listener.getsockname()[1]}/"
        say(f"Serving at {address}")
        following = f"Save writes to {variant}. " if site.library.follows or site.library.folder else ""
        complain(f"{following}Ctrl-C stops the server; games in progress are kept.")
        if not no_browser:
            # A browser that runs in the terminal would not return until it had been served.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.run(site, listener, origins)
