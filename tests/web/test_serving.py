import asyncio
import json
import os
import signal
import socket
import subprocess
import sys
import time

import pytest
from fastapi import Request

import patience
from patience.survey import pool
from patience.web import guard, solving, store
from patience.web.errors import HttpError
from patience.web.library import Library
from tests.helpers import table


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["triangel"], 1, "did you mean `triangle`"),
        (["missing.yaml"], 1, "cannot read the file"),
        (["triangle", "--set", "stock.redeels=2"], 1, "unknown key `redeels`"),
        (["--set", "stock.redeals=2"], 2, "needs a VARIANT"),
        (["--state", "a-file"], 1, "cannot keep games here"),
        ([], 1, "it is in use"),
    ],
)
def test_a_bad_start_says_why(tmp_path, arguments, code, words):
    (tmp_path / "a-file").touch()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = ["serve", "--no-browser", "--state", ".", "--port", str(taken.getsockname()[1]), *arguments]
        run = subprocess.run([sys.executable, "-m", "patience", *command], capture_output=True, text=True, cwd=tmp_path)
    assert (run.returncode, run.stdout) == (code, "")
    assert words in run.stderr
    assert "Traceback" not in run.stderr


def test_it_opens_the_browser_and_honours_set(serve, tmp_path, monkeypatch):
    os.mkfifo(opened := tmp_path / "opened")
    monkeypatch.setenv("BROWSER", f"sh -c 'echo %s > {opened}'")
    running = serve("triangle", "--set", "stock.redeals=2", browser=True)
    assert opened.read_text().strip() == f"{running.url}/"
    assert running.deal(variant="triangle")["view"]["redeals_left"] == 2
    assert running.deal(variant="pyramid")["view"]["redeals_left"] == 0
    assert running.stop(signal.SIGINT) == 130


def test_a_draft_may_extend_only_its_neighbours_and_what_its_file_does(tmp_path):
    for name in ("base", "other"):
        (tmp_path / f"{name}.yaml").write_text(f"extends: triangle\nname: {name}\n")
    (tmp_path / "mine.yaml").write_text("extends: base.yaml\n")
    library = Library(str(tmp_path / "mine.yaml"))
    assert library.draft("extends: base.yaml\nstock: {redeals: 1}", "mine").variant.stock.redeals == 1
    assert library.parent("extends: base.yaml", "mine").name == "base"
    assert library.parent("extends: other.yaml", "mine").name == "other"
    (tmp_path / "link.yaml").symlink_to(tmp_path.parent / "far.yaml")
    for name in ("../far.yaml", "./notes.txt", "link.yaml"):
        with pytest.raises(patience.VariantError, match="in this file's folder"):
            library.draft(f"extends: {name}", "mine")
    with pytest.raises(patience.VariantError, match="only a file can extend"):
        library.draft("extends: other.yaml", "triangle")
    for name in ("base", "other"):
        stamp = library.stamp("mine")
        (tmp_path / f"{name}.yaml").write_text("extends: pyramid\n")
        assert library.stamp("mine") != stamp


def test_the_table_and_the_rates_follow_a_plugin_file_together(serve, tmp_path):
    source = (
        "import patience\nclass Mine(patience.Plugin):\n    name = 'mine'\n"
        "    @patience.hookimpl\n    def patience_match(self): return {}\n"
    )
    (file := tmp_path / "mine.py").write_text(source.format(True))
    running, text = serve("--plugin", file), "{extends: triangle, tableau: {rows: 2}, plugins: mine}"

    def seen():
        with running.http.stream("POST", "/page/draft/rates", json={"origin": "triangle", "yaml": text}) as answer:
            own = next(own for line in answer.iter_lines() if "solver" in (own := json.loads(line)["own"]))
        rate = running.post("/api/win-rate", yaml=text, deals=own["solver"]["deals"])
        assert rate == own["solver"]
        return rate["wins"]

    assert seen()
    file.write_text(source.format(False))
    assert not seen()
    file.write_text("oops(")
    assert not seen()
    assert "SyntaxError" in running.http.get("/page/files/triangle").json()["plugin_fault"]


@pytest.mark.parametrize(
    ("platform", "state_home", "folder"),
    [("linux", "", ".local/state"), ("linux", "kept", "kept"), ("darwin", "kept", "Library/Application Support")],
)
def test_games_are_kept_where_the_manual_says(platform, state_home, folder, tmp_path, monkeypatch):
    if platform == "linux" != sys.platform:
        pytest.skip("platformdirs goes by the real system")
    monkeypatch.setattr(sys, "platform", platform)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_STATE_HOME", state_home and str(tmp_path / state_home))
    assert store.default_folder() == tmp_path / folder / "pairing-patience"


@pytest.fixture
def session():
    return patience.Session(patience.load("triangle").deal(1))


def test_old_deals_make_room_and_a_game_in_progress_stays(tmp_path, session, monkeypatch):
    monkeypatch.setattr(store, "KEPT_GAMES", 2)
    games, folder = store.Store(tmp_path), tmp_path / "games"
    (folder / "mine.json").touch()
    played, undone = games.add(session, 1), games.add(session, 1)
    for id in (played, undone):
        with games.playing(id) as game:
            game.play("draw")
    with games.playing(undone) as game:
        game.undo()
    over, idle = (
        games.add(patience.Session(table("match: [{sum: 13}]\nstock: {cards: 0}", "6d 8d"))),
        games.add(session, 2),
    )
    for age, id in enumerate((played, undone, over, idle)):
        os.utime(folder / f"{id}.json", (age, age))
    new = {store.Store(tmp_path).add(session, 3) for _ in range(2)}
    assert {file.stem for file in folder.iterdir()} == {"mine", played, undone, *new}
    with pytest.raises(HttpError, match="old ones make room"):
        games.get(idle)

    monkeypatch.setattr(store, "KEPT_BYTES", len(session.dumps()) + 100)
    games.add(session)
    assert [(folder / f"{id}.json").exists() for id in (played, undone)] == [False, True]


def test_two_servers_can_share_a_folder(tmp_path, session):
    first, second = store.Store(tmp_path), store.Store(tmp_path)
    id = first.add(session)
    for games in (second, first, second):
        with games.playing(id) as game:
            game.play("draw")
    assert len(first.get(id).history) == 3


def test_a_move_that_cannot_be_kept_is_not_played(tmp_path, session, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    games = store.Store(tmp_path)
    id = games.add(session)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(HttpError, match="no space left"), games.playing(id) as game:
        game.play("draw")
    assert games.get(id).history == ()


def test_requests_past_the_limit_are_turned_away():
    async def statuses():
        go, sent = asyncio.Event(), []

        async def slow(scope, receive, send):
            await go.wait()
            await send({"type": "http.response.start", "status": 200, "headers": []})

        async def receive():
            return {"type": "http.request"}

        async def send(message):
            sent.append(message.get("status"))
            go.set()

        guarded = guard.Guard(slow)
        scope = {"type": "http", "path": "/", "headers": [(b"host", b"localhost")]}
        await asyncio.gather(*(guarded(dict(scope), receive, send) for _ in range(guard.REQUESTS_AT_ONCE + 1)))
        await guarded(scope, receive, send)
        return list(filter(None, sent))

    assert asyncio.run(statuses()) == [429] + [200] * (guard.REQUESTS_AT_ONCE + 1)


def test_work_is_dropped_when_the_client_hangs_up():
    async def hang_up():
        return {"type": "http.disconnect"}

    async def main():
        work = asyncio.Future()
        with pytest.raises(HttpError, match="hung up"):
            await solving.while_wanted(Request({"type": "http"}, hang_up), work)
        return work.cancelled()

    assert asyncio.run(main())


def until_cancelled(cancel):
    print("a plugin may print")
    while not cancel():
        time.sleep(0.005)
    return True


def process_id(cancel):
    return os.getpid()


def crash(cancel):
    os._exit(1)


def priority(cancel):
    return os.nice(0)


def fail(cancel):
    raise KeyError("a fault of ours")


def never_return(cancel):
    signal.pause()


def test_the_solver_process_is_limited_cancelled_and_replaced(monkeypatch):
    async def use(solver):
        first = await solver.run(process_id, 3600)
        assert first != os.getpid()
        assert await solver.run(priority) == min(19, os.nice(0) + 5)
        assert await solver.run(until_cancelled, seconds=0.01) is True

        jobs = [asyncio.create_task(solver.run(until_cancelled, 3600)) for _ in range(solving.JOBS_AT_ONCE)]
        await asyncio.sleep(0.05)
        with pytest.raises(HttpError, match="limit of 8 jobs"):
            await solver.run(process_id)
        for job in jobs:
            job.cancel()
        await asyncio.wait(jobs)
        assert await solver.run(process_id, 3600) == first

        with pytest.raises(HttpError, match="has stopped"):
            await solver.run(crash, 3600)
        second = await solver.run(process_id, 3600)
        assert second != first

        monkeypatch.setattr(pool, "_SECONDS_TO_STOP", 0.01)
        with pytest.raises(HttpError, match="past its time limit"):
            await solver.run(never_return, seconds=0.01)
        with pytest.raises(ProcessLookupError):
            os.kill(second, 0)

        monkeypatch.undo()
        with pytest.raises(HttpError, match="has stopped"):
            await solver.run(fail)

        jobs = [asyncio.create_task(solver.run(never_return, 3600)) for _ in range(2)]
        await asyncio.sleep(0.05)
        solver.close()
        for job in (*jobs, solver.run(process_id)):
            with pytest.raises(HttpError, match="server is stopping"):
                await job

    async def main():
        solver = solving.JobQueue()
        try:
            await asyncio.wait_for(use(solver), 300)
        finally:
            solver.close()

    asyncio.run(main())
