"""Listening on loopback."""

import asyncio
import errno
import gc
import os
import socket
import threading
from collections.abc import Sequence

import uvicorn

from patience.errors import PatienceError
from patience.web.app import create_app
from patience.web.site import Site

HOST = "127.0.0.1"
# Browsers keep drafts by port, so it is the same from one run to the next if it can be.
USUAL_PORTS = range(8713, 8733)


def listen(port: int | None) -> socket.socket:
    """A socket that already accepts connections: on `port` (0 for any), or else the first usual one that is free."""
    for candidate in USUAL_PORTS if port is None else [port]:
        try:
            listener = socket.create_server((HOST, candidate))
        except OSError as error:
            cause = "it is in use" if error.errno == errno.EADDRINUSE else os.strerror(error.errno or 0).lower()
            continue
        # Accepted sockets inherit this. Without it, each answer's body waits 40 ms behind its headers.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener
    raise PatienceError(f"cannot listen on port {candidate}: {cause}; choose another with --port")


class _Server(uvicorn.Server):
    def __init__(self, site: Site, origins: Sequence[str]) -> None:
        app = create_app(site, origins)
        super().__init__(uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=3))
        self._site = site

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Requests that wait for a solver would otherwise hold Ctrl-C up.
        self._site.close()
        await super().shutdown(sockets)


def run(site: Site, listener: socket.socket, origins: Sequence[str] = ()) -> None:
    """Serve until interrupted."""
    os.environ["PYTHONSAFEPATH"] = "1"  # or a starting worker would import from the current folder
    threading.Thread(target=site.library.listing, daemon=True).start()
    server = _Server(site, origins)
    gc.freeze()  # or now and then a keystroke would wait while all that has been imported is searched for garbage
    asyncio.run(server.serve([listener]))
