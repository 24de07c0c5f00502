"""patience.js as a host meets it: saves, errors, seeds and slices."""

import json

import pytest

import patience
from tests.helpers import obstacles, run, shipped

LEVEL = "tableau: {shape: piles, count: 2, cards: 2}\nstock: {cards: 0}\nmatch: {sum: 13}\ndeal: Qc 6d Ac 7h\n"
# As the first release with a runtime wrote it. Every later one must resume it.
FORMAT_1 = {
    "type": "patience-runtime-save",
    "format": 1,
    "game": "level",
    "cards": ["Qc", "6d", "Ac", "7h"],
    "fixed": True,
    "moves": ["6d+7h", {"name": "bonus", "changes": [["add_score", 5]]}],
    "redo": ["Qc+Ac"],
    "undos": 2,
    "position": "a797f91f",
}


def level(text=LEVEL):
    return patience.export(patience.loads(text).deal(0))


@pytest.fixture(scope="module")
def pyramid():
    return patience.export(shipped("pyramid").deal(1), node_limit=1)


def errors(node, given, *calls):
    """The code and the message that each call throws."""
    script = f"""for (const call of [{", ".join(f"async () => {call}" for call in calls)}]) {{
        const error = await call().then(() => null, (error) => error);
        assert(error instanceof PatienceError, `${{call}} gave ${{error?.stack}}`);
        console.log(`${{error.code}}: ${{error.message}}`);
    }}"""
    return node(script, given).splitlines()


def test_a_save_of_format_1_resumes(node):
    script = """const session = (await load(given[0])).resume(given[1]);
        assert.deepEqual([session.history, session.score, session.undos_left], [["6d+7h", "bonus"], 7, 2]);
        assert.deepEqual({ ...session.save(), game: "level" }, given[1]);
        session.redo();
        console.log(session.view().status);"""
    assert node(script, [level(), FORMAT_1]) == "won"


@pytest.mark.parametrize(
    ("edit", "why"),
    [
        (("Qc 6d Ac 7h", "Ac 6d Qc 7h"), "the level now has other cards"),
        (("sum: 13", "same: suit"), "6d and 7h are not of the right suits"),
        (("match", "scoring: {card: 3}\nmatch"), "its moves now lead to another position"),
    ],
)
def test_a_save_that_an_edited_level_no_longer_fits_is_refused(node, edit, why):
    edited = level(LEVEL.replace(*edit))
    [error] = errors(node, [edited, FORMAT_1], "(await load(given[0])).resume(given[1])")
    assert error.startswith("save-does-not-fit: ")
    assert why in error


def test_a_damaged_save_is_refused(node):
    changes = [{key: wrong} for key in ("format", "cards", "moves", "redo", "undos") for wrong in ("x", [7], -1, {})]
    changes += [{"position": "0"}, {"format": 2}, {"cards": ["Qc"], "fixed": False}, {"redo": ["draw"]}]
    changes += [{"moves": [{"name": "x", "changes": [change]}]} for change in ([], ["move", 9, "t0"], ["shuffle", 1])]
    saves = [None, "text", json.dumps(FORMAT_1), *(FORMAT_1 | change for change in changes)]
    calls = (f"(await load(given[0])).resume(given[{number + 1}])" for number in range(len(saves)))
    found = errors(node, [level(), *saves], *calls)
    assert {error.split(":")[0] for error in found} == {"bad-save", "save-does-not-fit"}
    assert sum("later release" in error for error in found) == 1


def test_a_level_that_cannot_be_played_says_why_and_what_to_do(node):
    good = level()
    rules = good["runtime"]["rules"]
    wrongs = [{"rules": rules[:-40]}, {"rules": "?"}, {"rules": None}, {"deal": "Qc"}, {"rooms": []}, {"faces": []}]
    damaged = [good | {"runtime": good["runtime"] | wrong} for wrong in wrongs] + [good | {"places": None}]
    other = good | {"runtime": good["runtime"] | {"rules": rules[:6] + "AAAA" + rules[10:]}}
    earlier = {key: value for key, value in good.items() if key != "runtime"}
    levels = [None, json.dumps(good), patience.export(shipped("par-pyramid").deal(1), node_limit=1), other, earlier]
    found = errors(node, levels + damaged, *(f"load(given[{n}])" for n in range(len(levels + damaged))))
    codes = ["not-a-level"] * 2 + ["needs-python"] + ["other-version"] * 2 + ["damaged"] * len(damaged)
    assert [error.split(":")[0] for error in found] == codes
    assert "`par-scoring`" in found[2]
    assert "Pyodide" in found[2]
    assert all("export it again" in error for error in found[3:])


def test_a_level_that_lacks_any_part_of_its_runtime_is_refused_at_once(node):
    script = """const parts = (runtime) => [runtime, runtime.clicks, runtime.scenery, runtime.tokens[0],
            runtime.rooms.at(-1), runtime.faces.at(-1)];
        let tried = 0;
        for (const [at, part] of parts(given.runtime).entries()) {
            for (const key of Object.keys(part)) {
                const level = structuredClone(given);
                delete parts(level.runtime)[at][key];
                await assert.rejects(load(level), { code: "damaged" }, key);
                tried++;
            }
        }
        console.log(tried);"""
    assert int(node(script, patience.export(obstacles().deal(0), node_limit=1))) > 30


def test_a_listener_that_throws_hides_the_change_from_nobody(node, pyramid):
    script = """process.on("uncaughtException", (error) => console.log(error.message));
        const session = (await load(given)).start();
        session.subscribe(() => { throw new Error("storage is full"); });
        session.subscribe((events) => console.log("heard", events[0].kind));
        console.log("played", session.play("draw")[0].kind, ...session.history);"""
    assert node(script, pyramid).splitlines() == ["heard move", "played move draw", "storage is full"]


def test_a_game_past_the_cores_limits_says_so():
    found = level("{deck: {count: 5}, tableau: {shape: piles, count: 2, cards: 2}, match: [sum: 13]}")
    assert (found["runtime"], found["not_exported"]) == (None, ["`runtime` is null, as it has more than 255 cards."])


def test_bad_arguments_are_refused_and_change_nothing(node, pyramid):
    calls = [f"game.start({{ seed: {seed} }})" for seed in ("-1", "1.5", "2 ** 53", "2n ** 64n", "''", "null", "[1]")]
    calls += ["game.start(7)", "game.start({ sed: 7 })", "game.start({ undos: -1 })", "game.start({ cards: ['6d'] })"]
    calls += ["session.play(null)", "session.play('x'.repeat(1e6))", "session.play('draw\\0x')", "session.click(52)"]
    calls += ["session.click('t99')", "session.solve({ node_limit: 0 })", "session.intervene('x')", "session.undo()"]
    edits = "remove(21, 21)", "remove('6d')", "move(21, 'nowhere')", "add_score(2 ** 32)", "add_moves(0.5)"
    calls += [f"session.intervene('x', (edit) => edit.{edit})" for edit in edits]
    calls += ["session.intervene('x', async (edit) => edit.remove(21))"]
    checked = (
        f"{{ const game = await load(given), session = game.start(), before = session.view(); "
        f"try {{ await {call}; }} finally {{ assert.deepEqual(session.view(), before); }} }}"
        for call in calls
    )
    assert len(errors(node, pyramid, *checked)) == len(calls)


def test_a_seed_is_a_number_a_bigint_or_text(node, pyramid):
    script = """const game = await load(given);
        for (const seed of [7, 7n, "7", 2n ** 64n - 1n]) console.log(game.start({ seed }).save().cards.join(" "));"""
    deals = [" ".join(map(str, shipped("pyramid").deal(seed).deal)) for seed in (7, 7, 7, 2**64 - 1)]
    assert node(script, pyramid).splitlines() == deals


def test_a_seed_is_refused_where_a_plugin_rearranges_deals(node):
    exit = patience.export(shipped("exit").deal(1), node_limit=1)
    found = errors(node, exit, "(await load(given)).start({ seed: 1 })", "(await load(given)).start_winnable()")
    assert [error.split(":")[0] for error in found] == ["needs-python"] * 2


def test_a_search_lets_play_and_other_games_go_on_and_can_be_stopped(node):
    hard = patience.export(shipped("double-pyramid").deal(1), node_limit=1)
    script = """const [hard, small] = await Promise.all(given.map(load));
        const session = hard.start(), stop = new AbortController();
        const search = session.solve({ shortest: true, signal: stop.signal });
        session.play("draw");
        assert.deepEqual((await small.start().solve()).moves, ["6d+7h", "Qc+Ac"]);
        setTimeout(() => stop.abort(), 30);
        await assert.rejects(search, { name: "AbortError" });
        console.log((await session.solve({ shortest: true, time_limit: 0.01 })).limit);"""
    assert node(script, [hard, level()]) == "time"


def test_listeners_hear_every_change_until_they_leave(node):
    script = """const session = (await load(given)).start({ undos: 1 }), heard = [];
        const leave = session.subscribe((events) => heard.push(events));
        const made = [session.play("6d+7h"), session.undo(), session.redo()];
        assert.throws(() => session.undo(), { code: "no-undos-left" });
        leave();
        session.intervene("hammer", (edit) => edit.remove(0, 2));
        assert.deepEqual(heard, made);
        console.log(session.view().status, await session.hint());"""
    assert node(script, level()) == "won null"


def test_the_command_replaces_its_own_files_and_no_others(tmp_path):
    assert [run("runtime", tmp_path / "a" / "b").status for _ in range(2)] == [0, 0]
    (tmp_path / "package.json").write_text("{}")
    refused = run("runtime", tmp_path)
    assert (refused.status, "package.json already exists" in refused.err) == (1, True)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "package.json"]
