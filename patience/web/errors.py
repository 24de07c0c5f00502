"""Every failure as JSON of one shape, to which a refused move adds its code and cards."""

import dataclasses
import json
from http import HTTPMethod
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.routing import Match

from patience.common.words import listed, quoted
from patience.errors import IllegalMove, PatienceError, VariantError

# By pydantic's name for the fault, or by that name's first word.
_WANTED = {
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "string": "text",
    "string_too_long": "at most {max_length} characters long",
    "list": "a list",
    "dict": "an object",
    "model": "an object",
    "literal": "{expected}",
    "greater_than_equal": "{ge} or more",
    "less_than_equal": "{le} or less",
}


class HttpError(PatienceError):
    """An error with an HTTP status of its own."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def failure(error: PatienceError) -> Response:
    status = error.status if isinstance(error, HttpError) else 409 if isinstance(error, IllegalMove) else 422
    problems = error.problems if isinstance(error, VariantError) else ()
    body: dict[str, Any] = {"error": str(error), "problems": [dataclasses.asdict(problem) for problem in problems]}
    if isinstance(error, IllegalMove):
        body |= {"code": error.code, "cards": [card.index for card in error.cards]}
    return Response(json.dumps(body), status, {"Retry-After": "1"} if status == 429 else {}, "application/json")


def answer_errors(app: FastAPI) -> None:
    @app.exception_handler(PatienceError)
    async def ours(request: Request, error: PatienceError) -> Response:
        return failure(error)

    @app.exception_handler(RequestValidationError)
    async def bad_body(request: Request, error: RequestValidationError) -> Response:
        return failure(PatienceError("; ".join(map(_in_words, error.errors()[:10]))))

    @app.exception_handler(HTTPException)
    async def bad_request(request: Request, error: HTTPException) -> Response:
        asked = quoted(f"{request.method} {request.url.path}")
        if error.status_code == 405:
            allowed = _methods(request, error)
            answer = failure(HttpError(405, f"there is no route {asked}: that path takes {listed(allowed, 'or')}"))
            answer.headers["Allow"] = ", ".join(allowed)
            return answer
        no_route = error.status_code == 404
        message = f"there is no route {asked}: /openapi.json lists them" if no_route else error.detail.lower()
        return failure(HttpError(error.status_code, message))

    @app.exception_handler(Exception)
    async def fault(request: Request, error: Exception) -> Response:
        return failure(HttpError(500, "the server has a fault: see its terminal"))


def _methods(request: Request, error: HTTPException) -> list[str]:
    """The router names those of only the first route with this path, and Starlette's static files may name none."""
    named = (error.headers or {}).get("Allow", "GET, HEAD").split(", ")
    return [
        method
        for method in HTTPMethod
        if method in named
        or any(route.matches({**request.scope, "method": method})[0] is Match.FULL for route in request.app.routes)
    ]


def _in_words(detail: dict[str, Any]) -> str:
    kind, field = detail["type"], ".".join(map(str, detail["loc"][1:]))
    if kind == "json_invalid":
        return f"the body is not JSON: {detail['ctx']['error'].lower()} (at character {field})"
    if kind == "value_error":
        return str(detail["ctx"]["error"])
    if not field:
        return "the body must be a JSON object"
    if kind in ("missing", "extra_forbidden"):
        return f"{'the body needs the' if kind == 'missing' else 'unknown'} field {quoted(field)}"
    wanted = _WANTED.get(kind) or _WANTED.get(kind.partition("_")[0])
    advice = f": it must be {wanted.format_map(detail.get('ctx', {}))}" if wanted else ""
    return f"{quoted(field)} cannot be {quoted(detail['input'])}{advice}"
