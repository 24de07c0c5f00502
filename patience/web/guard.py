"""What a request must pass before any route sees it."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from patience.common import limits
from patience.common.files import size_in_words
from patience.common.words import quoted
from patience.web.errors import HttpError, failure

BODY_BYTES = 1024 * 1024
REQUESTS_AT_ONCE = 32

_LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Guard:
    """Keeps out other sites, which could otherwise reach this port through the player's browser, and large loads."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._running = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        self._running += 1
        try:
            await _check_sender(scope, receive)
            if self._running > REQUESTS_AT_ONCE:
                raise HttpError(429, f"the server is at its limit of {REQUESTS_AT_ONCE} requests at once: try again")
            unread = [await _body(receive, limits.SAVE_BYTES if scope["path"] == "/api/saves" else BODY_BYTES)]
        except HttpError as refusal:
            await failure(refusal)(scope, receive, send_with_headers)
        else:

            async def receive_again() -> Message:
                return unread.pop() if unread else await receive()

            # Every body is JSON, whatever it is labelled: `curl -d` calls it a form.
            MutableHeaders(scope=scope)["content-type"] = "application/json"
            await self._app(scope, receive_again, send_with_headers)
        finally:
            self._running -= 1


async def _check_sender(scope: Scope, receive: Receive) -> None:
    headers = Headers(scope=scope)
    host, origin = headers.get("host", "").lower(), headers.get("origin")

    async def let_in(*request: object) -> None:
        pass

    async def refuse(answer: Message) -> None:
        """In place of Starlette's own answer, a 400 in plain text."""
        raise HttpError(403, f"the Host {quoted(host)} is refused: use 127.0.0.1 or localhost")

    await TrustedHostMiddleware(let_in, _LOOPBACK)(scope, receive, refuse)
    if origin is not None and origin.lower() != f"http://{host}":
        raise HttpError(403, f"the Origin {quoted(origin)} is refused: only this server's own pages may call it")


async def _body(receive: Receive, limit: int) -> Message:
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > limit:
            raise HttpError(413, f"the request is larger than the limit of {size_in_words(limit)}")
        if not message.get("more_body"):
            return {"type": "http.request", "body": bytes(body)}
    raise HttpError(400, "the request ended before its body did")
