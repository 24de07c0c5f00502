"""`--allow-origin`. The named sites are only ever words in a header."""

import pytest

from patience.web.guard import BODY_BYTES, origin_of
from tests.helpers import run

GAME, OTHER = "https://game.example", "http://localhost:5173"
PREFLIGHT = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type"}
PLAY = """async (server) => {
    const post = (path, body) => fetch(server + path, {
        method: "POST", headers: {"Content-Type": "application/json"}, body: JSON.stringify(body),
    });
    const status = (asked) => asked.then((answer) => answer.status, () => "blocked");
    const dealt = await post("/api/games", {variant: "triangle", seed: 3}).then((answer) => answer.json(), () => ({}));
    return [
        await status(post(`/api/games/${dealt.id}/moves`, {move: "draw"})),
        await status(post(`/api/games/${dealt.id}/redo`, {})),
        await status(fetch(`${server}/page/start`)),
    ];
}"""


@pytest.mark.parametrize(
    ("address", "origin"),
    [
        ("HTTPS://Game.Example:443/", GAME),
        ("http://game.example:443", "http://game.example:443"),
        ("http://[::1]:5173", "http://[::1]:5173"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
    ],
)
def test_an_address_is_written_as_a_browser_would(address, origin):
    assert origin_of(address) == origin


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("*", "wildcard"),
        ("https://*.example", "wildcard"),
        ("null", "any site"),
        ("file:///game.html", "any site"),
        ("", "not an http"),
        ("localhost:5173", "not an http"),
        ("http://localhost:99999", "not an http"),
        ("http://a.example,b.example", "not an http"),
        (f"{GAME}/play", f"give {GAME}"),
        (f"{GAME}?level=1", f"give {GAME}"),
        ("https://me@game.example", f"give {GAME}"),
    ],
)
def test_a_bad_address_says_why(address, words):
    with pytest.raises(ValueError, match=words):
        origin_of(address)


def test_a_bad_address_stops_the_command():
    refused = run("serve", "--no-browser", "--port", "0", "--allow-origin", "*")
    assert refused.status == 2
    assert "wildcard" in refused.err


def test_only_the_named_origins_reach_only_the_api(serve):
    server = serve("--allow-origin", f"{GAME}/", "--allow-origin", OTHER)

    def ask(method, path, origin, content=None, **headers):
        headers |= {"Origin": origin} | (PREFLIGHT if method == "OPTIONS" else {})
        answer = server.http.request(method, path, headers=headers, content=content)
        return answer.status_code, answer.headers.get("access-control-allow-origin")

    for origin in (GAME, OTHER):
        assert ask("OPTIONS", "/api/check", origin) == (200, origin)
        assert ask("POST", "/api/check", origin, '{"variant": "triangle"}') == (200, origin)
    assert ask("POST", "/api/check", GAME, "{") == (422, GAME)
    assert ask("POST", "/api/check", GAME, " " * (BODY_BYTES + 1)) == (413, GAME)
    for method in ("OPTIONS", "GET", "POST"):
        for origin in ("null", "*", "http://game.example", f"{GAME}:8443", f"{GAME}.example"):
            assert ask(method, "/api/variants", origin) == (403, None)
        for path in ("/", "/page/start", "/page/files/triangle", "/static/main.js"):
            assert ask(method, path, GAME) == (403, None)
        assert ask(method, "/api/variants", GAME, Host="game.example") == (403, None)
    assert ask("GET", "/page/start", server.url) == (200, None)


def test_a_named_page_plays_and_another_cannot(serve, browser, publish, tmp_path):
    (tmp_path / "index.html").write_text("<title>A game</title>")
    named, stranger = publish(tmp_path), publish(tmp_path)
    server = serve("--allow-origin", named)
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(named)
        assert page.evaluate(PLAY, server.url) == [200, 409, "blocked"]
        page.goto(stranger)
        assert page.evaluate(PLAY, server.url) == ["blocked"] * 3
    assert len(list(server.state.glob("games/*.json"))) == 1
