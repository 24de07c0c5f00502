import dataclasses
import json
import os
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import patience

MANUAL = (Path(__file__).parents[2] / "docs" / "http-api.md").read_text()


def test_the_manuals_curl_example_runs_and_prints_what_it_says(server):
    script, printed = re.search(r"```sh\n(api=.*?)```.*?```text\n(.*?)```", MANUAL, re.DOTALL).groups()
    script = script.replace("http://127.0.0.1:8713", server.url)
    run = subprocess.run(
        ["sh", "-ec", script], capture_output=True, text=True, env=os.environ | {"no_proxy": "*"}, cwd=server.state
    )
    assert (run.stdout, run.stderr) == (printed, "")


def test_the_manual_and_openapi_list_the_same_routes(server):
    paths = server.http.get("/openapi.json").json()["paths"]
    described = {f"{method.upper()} {path}" for path, methods in paths.items() for method in methods}
    assert described == set(re.findall(r"(?m)^\| `((?:GET|POST) \S+)`", MANUAL))


def test_openapi_describes_every_body_that_it_refers_to(server):
    answer = server.http.get("/openapi.json")
    schemas = answer.json()["components"]["schemas"]
    assert set(re.findall(r"#/components/schemas/(\w+)", answer.text)) <= schemas.keys()


def test_variants_are_those_of_the_catalogue(server):
    assert [game["id"] for game in server.http.get("/api/variants").json()] == [g.id for g in patience.list_games()]


@pytest.mark.parametrize("variant", ["triangle", "monte-carlo", "baroness", "two-pyramids"])
def test_play_matches_the_python_api(server, variant):
    session = patience.Session(patience.load(variant).deal(7))
    dealt = server.deal(variant=variant, seed=7)
    assert dealt == {"id": dealt["id"], "view": session.view(), "events": []}
    for step in ("moves", "moves", "undo", "redo"):
        body = {"move": str(session.state.moves()[0])} if step == "moves" else {}
        events = session.play(body["move"]) if body else getattr(session, step)()
        answer = server.post(f"/api/games/{dealt['id']}/{step}", **body)
        assert (answer["view"], answer["events"]) == (session.view(), [dataclasses.asdict(e) for e in events])
    assert server.http.get(f"/api/games/{dealt['id']}/save").text == session.dumps()


def test_a_save_goes_on_where_it_stopped(server):
    session = patience.Session(patience.load("triangle").deal(3))
    session.play("draw")
    answer = server.http.post("/api/saves", content=session.dumps().encode("utf-16"))
    assert (answer.status_code, answer.json()["view"]) == (201, session.view())
    cut = server.http.post("/api/saves", content=session.dumps()[:200])
    assert (cut.status_code, "truncated" in cut.json()["error"]) == (422, True)


def test_a_refused_move_says_why_and_changes_nothing(server):
    dealt = server.deal(variant="triangle", seed=7)
    state = patience.load("triangle").deal(7)
    move = str(state.deal[27])
    with pytest.raises(patience.IllegalMove) as refusal:
        state.play(move)
    body = server.post(f"/api/games/{dealt['id']}/moves", 409, move=move)
    assert (body["error"], body["code"]) == (str(refusal.value), refusal.value.code)
    assert body["cards"] == [card.index for card in refusal.value.cards] != []
    assert server.post(f"/api/games/{dealt['id']}/undo", 409)["error"] == "there is no move to undo"
    assert server.http.get(f"/api/games/{dealt['id']}").json() == dealt


def test_moves_sent_at_once_are_all_played(server):
    id = server.deal(variant="triangle", seed=7)["id"]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda _: server.post(f"/api/games/{id}/moves", move="draw"), range(12)))
    assert len(server.session(id).history) == 12


def test_check_gives_the_commands_messages(server):
    text = "extends: triangle\nstock:\n  redeels: 2\nwin: {leave: many}\n"
    with pytest.raises(patience.VariantError) as error:
        patience.loads(text)
    problems = [dataclasses.asdict(problem) for problem in error.value.problems]
    assert server.post("/api/check", 422, yaml=text) == {"error": str(error.value), "problems": problems}
    assert server.post("/api/check", variant="Inverted Pyramid")["rules"] == patience.describe(
        patience.load("triangle")
    )


@pytest.mark.parametrize(
    ("path", "body", "status", "words"),
    [
        ("games", "{", 422, "not JSON"),
        ("games", "[]", 422, "must be a JSON object"),
        ("games", "", 422, "must be a JSON object"),
        pytest.param("games", "[" * 100_000, 400, "parsing the body", id="nested"),
        ("games", {}, 422, "either `variant`"),
        ("games", {"variant": "triangel"}, 404, "did you mean `triangle`"),
        ("games", {"variant": "triangle", "sead": 1}, 422, "unknown field `sead`"),
        ("games", {"variant": "triangle", "seed": True}, 422, "`seed` cannot be `true`: it must be a whole number"),
        ("games", {"variant": "triangle", "seed": -1, "winnable": True}, 422, "a seed is a whole number"),
        ("games", {"variant": "triangle", "cards": "6d 6d"}, 422, "doubled: 6d"),
        ("games", {"variant": "triangle", "cards": "6d", "seed": 1}, 422, "cannot go with"),
        ("games", {"yaml": "extends: triangle\nname: \ud83c"}, 422, "U+D83C"),
        ("games", {"yaml": "#" * 300_000}, 422, "limit of 256 KiB"),
        ("games", {"yaml": "#" * 1_100_000}, 413, "limit of 1 MiB"),
        ("games/1234/moves", {"move": "draw"}, 404, "no game `1234`"),
        (f"games/{'0' * 24}/hint", {}, 404, "no game"),
        ("win-rate", {"variant": "triangle", "deals": 10**9}, 422, "10000"),
        ("nowhere", {}, 404, "no route `POST /api/nowhere`"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_is_named(server, path, body, status, words):
    answer = server.http.post(f"/api/{path}", content=body if isinstance(body, str) else json.dumps(body))
    assert answer.status_code == status
    assert words in answer.json()["error"]


def test_a_body_of_unstated_length_is_capped_too(server):
    assert server.http.post("/api/check", content=iter([b" " * 100_000] * 11)).status_code == 413


def test_no_file_that_a_request_names_is_read(server, tmp_path):
    (variant := tmp_path / "mine.yaml").write_text("extends: triangle\n")
    (plugin := tmp_path / "mine.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\n")
    assert "is a path" in server.post("/api/games", 422, variant=str(variant))["error"]
    assert "only a file can extend" in server.post("/api/games", 422, yaml=f"extends: {variant}")["error"]
    (problem,) = server.post("/page/draft", origin="triangle", yaml=f"extends: {variant}")["problems"]
    assert "only a file can extend" in problem["message"]
    server.post("/api/games", 422, yaml=f"extends: triangle\nplugins: [{plugin}]")
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1"}, 200),
        ({"Host": "localhost:1", "Origin": "http://localhost:1"}, 200),
        ({"Host": "[::1]:1"}, 200),
        ({"Host": "LocalHost"}, 200),
        ({"Host": "localhost.example"}, 403),
        ({"Host": "localhost:1.example"}, 403),
        ({"Host": "localhost:1@cards.example"}, 403),
        ({"Host": ""}, 403),
        ({"Origin": "http://cards.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_only_this_computers_own_pages_are_answered(server, headers, status):
    assert server.http.post("/api/check", json={"variant": "triangle"}, headers=headers).status_code == status


def test_the_solver_routes_match_the_python_api(server):
    state = patience.deal_winnable(patience.load("triangle"), seed=7)
    dealt = server.deal(variant="triangle", seed=7, winnable=True)
    assert dealt["view"] == patience.Session(state).view()
    assert server.post(f"/api/games/{dealt['id']}/hint")["move"]["text"] == str(patience.hint(state))
    solution = server.post(f"/api/games/{dealt['id']}/solve")
    for move in solution["moves"]:
        state = state.play(move)
    assert (solution["verdict"], state.status) == ("win", "won")
    rate = patience.win_rate(state.game, 40, seed=5, player="greedy")
    answer = server.post("/api/win-rate", variant="triangle", deals=40, seed=5, player="greedy")
    assert answer == {key: getattr(rate, key) for key in ("deals", "wins", "losses", "unknown", "rate", "low", "high")}


def test_a_plugin_from_the_command_line_reaches_the_solver(server):
    id = server.deal(yaml="tableau: {shape: pyramid, rows: 2}\nwin: {clear: tableau}\nplugins: [sweep]", seed=1)["id"]
    assert "sweep-up" in server.post(f"/api/games/{id}/solve")["moves"]


def test_nothing_sent_to_the_page_names_an_unseen_card_or_the_seed(server):
    id = server.deal(variant="pyramid-thirteen", seed=918273645)["id"]
    state = server.session(id).state
    unseen = [card for card in state.deal if not state.is_face_up(card)]
    click = {"action": "click", "stamp": server.http.get(f"/page/games/{id}").json()["stamp"]}
    answers = [
        server.http.get(f"/page/games/{id}").json(),
        server.post(f"/page/games/{id}", **click, target=unseen[0].index, selected=[state.free_cards[0].index]),
        server.post(f"/page/games/{id}", 409, **click, target=state.free_cards[0].index, selected=[unseen[0].index]),
        server.post(f"/page/games/{id}/verdict")["verdict"],
        server.post(f"/api/games/{id}/hint"),
    ]
    sent = json.dumps(answers).replace(id, "")
    assert [card for card in unseen if re.search(rf"\b{card}\b", sent) or card.name in sent] == []
    assert "918273645" not in sent


def test_the_api_and_the_page_refuse_a_deal_whose_base_row_seems_to_come_first(server):
    cards = iter(map(str, patience.load("pyramid").deal(1).deal))
    text = "\n".join(" ".join(next(cards) for _ in range(size)) for size in (7, 6, 5, 4, 3, 2, 1, 24))
    assert "base row seems to come first" in server.post("/api/games", 422, variant="pyramid", cards=text)["error"]
    dealt = server.post("/api/games", 201, variant="pyramid", cards=f"# as given\n{text}")
    path = f"/page/games/{dealt['id']}/deal"
    assert "base row seems to come first" in server.post(path, 422, cards=text)["error"]
    server.post(path, cards=f"# as given\n{text}")
