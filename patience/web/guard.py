"""What a request must pass before any route sees it."""

import re
from collections.abc import Sequence

from pydantic import AnyHttpUrl, ValidationError
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from patience.common import limits
from patience.common.files import size_in_words
from patience.common.words import quoted
from patience.web.errors import HttpError, failure

BODY_BYTES = 1024 * 1024
REQUESTS_AT_ONCE = 32

_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]+)?")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Guard:
    """Keeps out other sites, which could otherwise reach this port through the player's browser, and large loads."""

    def __init__(self, app: ASGIApp, origins: Sequence[str] = ()) -> None:
        """Pages at `origins`, as `origin_of` gives them, may call the documented API."""
        self._app = app
        self._origins = origins
        self._running = 0
        # Inside the check of the sender, which a preflight must pass too, and outside the limits, so that a page can
        # read why it was refused.
        self._shared = CORSMiddleware(
            self._within_limits,
            allow_origins=origins,
            allow_methods=["GET", "POST"],
            allow_headers=["Content-Type"],
            allow_private_network=True,
            expose_headers=["Retry-After"],
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        try:
            answer = self._answerer(scope)
        except HttpError as refusal:
            answer = failure(refusal)
        await answer(scope, receive, send_with_headers)

    def _answerer(self, scope: Scope) -> ASGIApp:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not _LOOPBACK.fullmatch(host):
            raise HttpError(403, f"the Host {quoted(host)} is refused: use 127.0.0.1 or localhost")
        if origin is None or origin.lower() == f"http://{host}":
            return self._within_limits
        if origin not in self._origins:
            why = "only this server's own pages, and those named with --allow-origin, may call it"
        elif not scope["path"].startswith("/api/"):
            why = "--allow-origin opens only the routes under /api/"
        else:
            return self._shared
        raise HttpError(403, f"the Origin {quoted(origin)} is refused: {why}")

    async def _within_limits(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._running += 1
        try:
            if self._running > REQUESTS_AT_ONCE:
                raise HttpError(429, f"the server is at its limit of {REQUESTS_AT_ONCE} requests at once: try again")
            unread = [await _body(receive, limits.SAVE_BYTES if scope["path"] == "/api/saves" else BODY_BYTES)]
        except HttpError as refusal:
            await failure(refusal)(scope, receive, send)
        else:

            async def receive_again() -> Message:
                return unread.pop() if unread else await receive()

            # Every body is JSON, whatever it is labelled: `curl -d` calls it a form.
            MutableHeaders(scope=scope)["content-type"] = "application/json"
            await self._app(scope, receive_again, send)
        finally:
            self._running -= 1


def origin_of(address: str) -> str:
    """As a browser writes it in `Origin`. Raises ValueError if the address is more or less than one site."""
    example = "such as http://localhost:5173"
    if "*" in address:
        raise ValueError(f"{quoted(address)} has a wildcard: name each origin, {example}")
    if address == "null" or address.startswith("file:"):
        raise ValueError(f"{quoted(address)} would let in any site: serve the page from an address {example}")
    try:
        url = AnyHttpUrl(address)
    except ValidationError:
        url = None
    if not url or not re.fullmatch(r"[\w.:\[\]-]+", url.host or ""):
        raise ValueError(f"{quoted(address)} is not an http or https address, {example}")
    usual = 443 if url.scheme == "https" else 80
    origin = f"{url.scheme}://{url.host}"
    if url.port != usual:
        origin += f":{url.port}"
    if str(url) != f"{origin}/":
        raise ValueError(f"{quoted(address)} is more than an origin: to let in every page there, give {origin}")
    return origin


async def _body(receive: Receive, limit: int) -> Message:
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > limit:
            raise HttpError(413, f"the request is larger than the limit of {size_in_words(limit)}")
        if not message.get("more_body"):
            return {"type": "http.request", "body": bytes(body)}
    raise HttpError(400, "the request ended before its body did")
