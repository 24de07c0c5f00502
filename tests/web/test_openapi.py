"""The OpenAPI description against what the server takes and gives."""

import asyncio
import errno
import mimetypes
import os
import re

import httpx
import jsonschema
import pytest

import patience
from patience.web.app import create_app
from patience.web.library import Library
from patience.web.site import Site


class InProcess(httpx.BaseTransport):
    def __init__(self, app):
        self.inner = httpx.ASGITransport(app, raise_app_exceptions=False)

    def handle_request(self, request):
        async def ask():
            answer = await self.inner.handle_async_request(request)
            return httpx.Response(answer.status_code, headers=answer.headers, content=await answer.aread())

        return asyncio.run(ask())


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    """With no solver started, and with two routes of its own."""
    app = create_app(Site(Library(None, (), ()), tmp_path_factory.mktemp("state")))
    app.get("/api/twice")(lambda: 1 / 0)
    app.delete("/api/twice")(lambda: None)
    return httpx.Client(transport=InProcess(app), base_url="http://127.0.0.1", trust_env=False)


@pytest.fixture(scope="module")
def described(client):
    return client.get("/openapi.json").json()


def fits(described, part, body):
    schema = part["content"]["application/json"]["schema"] | {"components": described["components"]}
    return jsonschema.Draft202012Validator(schema).is_valid(body)


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("games", {"variant": "triangle", "seed": 7.0}, 201),
        ("games", {"variant": "triangle", "yaml": None, "seed": 2**64 - 1, "cards": None}, 201),
        ("games", {"variant": "triangle", "seed": 7.5}, 422),
        ("games", {"variant": "triangle", "seed": -1}, 422),
        ("games", {"variant": "triangle", "seed": 2**64}, 422),
        ("games", {}, 422),
        ("games", {"variant": None}, 422),
        ("games", {"variant": "triangle", "yaml": "extends: triangle"}, 422),
        ("games", {"variant": "triangle", "cards": "6d", "seed": 1}, 422),
        ("games", {"variant": "triangle", "cards": "6d", "winnable": True}, 422),
        ("check", {"yaml": "extends: triangle"}, 200),
        ("check", {}, 422),
        ("win-rate", {"variant": "triangle", "seed": -1}, 422),
    ],
)
def test_a_body_is_taken_just_if_it_is_described(client, described, path, body, status):
    route, answer = described["paths"][f"/api/{path}"]["post"], client.post(f"/api/{path}", json=body)
    assert answer.status_code == status
    assert fits(described, route["requestBody"], body) == (status < 400)
    assert fits(described, route["responses"][str(status) if status < 400 else "4XX"], answer.json())


def test_tokens_and_the_supply_are_described(client, described):
    text = "extends: tri-peaks\nsupply: {joker: 1}\n"
    text += "tokens: {gift: {ticks: draw, then: {add: {cards: joker, to: stock}}}}"
    dealt = client.post("/api/games", json={"yaml": text, "seed": 1}).json()
    drawn = client.post(f"/api/games/{dealt['id']}/moves", json={"move": "draw"}).json()
    assert fits(described, described["paths"]["/api/games"]["post"]["responses"]["201"], dealt)
    assert fits(described, described["paths"]["/api/games/{id}/moves"]["post"]["responses"]["200"], drawn)
    assert (dealt["view"]["counters"], drawn["view"]["cards"][52]["place"]) == ({"gift": 1}, "stock")
    assert [drawn["events"][-1][key] for key in ("token", "count", "fired")] == ["gift", 0, True]


def test_a_float_too_large_to_be_exact_is_no_seed(client):
    assert client.post("/api/games", content='{"variant": "triangle", "seed": 9007199254740993.0}').status_code == 422


def test_every_route_lists_the_failures(described):
    for methods in described["paths"].values():
        for route in methods.values():
            assert {"4XX", "503", "507", "5XX"} <= route["responses"].keys()


def test_no_field_is_described_as_a_tuple(client):
    """Client generators and schemathesis cannot read one."""
    assert "prefixItems" not in client.get("/openapi.json").text


def test_a_game_is_kept_without_a_lock_and_one_that_cannot_be_written_is_a_507(tmp_path, monkeypatch):
    app = create_app(Site(Library(None, (), ()), tmp_path))
    client = httpx.Client(transport=InProcess(app), base_url="http://127.0.0.1", trust_env=False)
    id = client.post("/api/games", json={"variant": "triangle", "seed": 7}).json()["id"]
    (tmp_path / "games" / f".{id}.json.lock").mkdir()
    drawn = client.post(f"/api/games/{id}/moves", json={"move": "draw"}).json()["view"]
    assert len(patience.Session.load(tmp_path / "games" / f"{id}.json").history) == 1

    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert client.post(f"/api/games/{id}/moves", json={"move": "draw"}).status_code == 507
    assert client.get(f"/api/games/{id}").json()["view"] == drawn


def test_every_field_of_a_refusal_is_described(client, described):
    id = client.post("/api/games", json={"variant": "triangle", "seed": 7}).json()["id"]
    refusal = client.post(f"/api/games/{id}/undo").json()
    assert refusal.keys() == described["components"]["schemas"]["Failure"]["properties"].keys()


def test_a_fault_in_the_server_is_json_too(client, described):
    answer = client.get("/api/twice")
    assert answer.status_code == 500
    assert fits(described, described["paths"]["/api/twice"]["get"]["responses"]["5XX"], answer.json())


def test_a_405_names_every_method_of_its_path(client, described):
    for path, methods in [*described["paths"].items(), ("/static/main.js", ["get", "head"])]:
        answer = client.request("TRACE", re.sub(r"\{\w+\}", "1", path))
        assert answer.status_code == 405
        takes_head = client.head(re.sub(r"\{\w+\}", "1", path)).status_code != 405  # newer FastAPIs add it to GET
        assert set(answer.headers["Allow"].lower().split(", ")) == ({*methods, "head"} if takes_head else {*methods})
    assert "takes POST" in client.get("/api/check").json()["error"]


@pytest.mark.parametrize(
    ("file", "media_type"), [("base.css", "text/css"), ("main.js", "text/javascript"), ("icon.svg", "image/svg+xml")]
)
def test_media_types_are_not_the_systems(client, tmp_path, file, media_type):
    mimetypes.add_type("text/plain", file[file.index(".") :])
    create_app(Site(Library(None, (), ()), tmp_path))
    assert client.get(f"/static/{file}").headers["Content-Type"].startswith(media_type)
