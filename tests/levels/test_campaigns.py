import json
import signal
import statistics
import subprocess
import sys
from pathlib import Path

import pytest

import patience
from patience.engine.game import cards_of
from patience.levels.exchanging import Draft, exchanged
from patience.levels.files import level_text
from patience.levels.finding import deal_near
from patience.levels.meta import current_meta
from patience.survey import workers
from tests.helpers import SHIPPED, plugin, run, shipped

SMALL = """
name: Small
deck: {ranks: [A, 2, 3, 4, 5, 6]}
tableau: {shape: pyramid, rows: 4}
match: [{sum: 7}]
win: {clear: [tableau]}
"""
# Each card leaves alone, so every play wins.
EASY = "deck: {ranks: [A, 2]}\ntableau: {shape: grid, rows: 1, columns: 2}\nstock: {cards: 0}\nmatch: [{alone: [A, 2]}]"
VARIED = ("peacock", "pyramid-microsoft", "black-hole", "nestor", "double-pyramid", "aces-up", "elevens")
EASES = [0.8, 0.2, 0.5]


@pytest.fixture(scope="module")
def small():
    return patience.campaign(patience.loads(SMALL), EASES, plays=30)


@pytest.fixture
def levels(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("small.yaml").write_text(SMALL)
    Path("easy.yaml").write_text(EASY)
    return lambda variant, *more: run("levels", variant, "--out", "out", "--plays", 10, "--jobs", 1, *more)


def held(folder):
    return {str(path): path.is_file() and path.read_text() for path in Path(folder).rglob("*")}


def miss_again(campaign, **how):
    eases = [patience.grade(patience.loads(level.text).deal(), seed=1, **how).ease for level in campaign.levels]
    return statistics.mean(abs(ease - level.asked) for ease, level in zip(eases, campaign.levels, strict=True))


def test_levels_are_distinct_winnable_and_follow_any_curve(small):
    assert [(level.number, level.asked) for level in small.levels] == list(enumerate(EASES, 1))
    assert len({level.state.deal for level in small.levels}) == len(EASES)
    assert {patience.solve(level.state).verdict for level in small.levels} == {"win"}
    assert miss_again(small, plays=80) < 0.12


@pytest.mark.sweep
@pytest.mark.parametrize("name", ["pyramid-microsoft", "tri-peaks", "butterfly"])
def test_a_campaign_measured_again_follows_its_line(name):
    campaign = patience.campaign(shipped(name), [0.9 - 0.7 * n / 19 for n in range(20)], jobs=2)
    assert miss_again(campaign, jobs=2) < 0.05


def test_several_games_take_turns_along_one_curve(levels):
    Path("other.yaml").write_text("extends: small.yaml\nname: Other\nstock: {redeals: 1}\nmeta: {world: 2}")
    ran = levels("small.yaml", "other.yaml", "small.yaml", "-n", 5, "--from", 0.9, "--to", 0.5, "--json")
    lines = [json.loads(line) for line in ran.out.splitlines()]
    games = [patience.load(line["file"]) for line in lines]
    assert [line["asked"] for line in lines] == [0.9, 0.8, 0.7, 0.6, 0.5]
    assert [game.name for game in games] == ["Small 1", "Other 2", "Small 3", "Small 4", "Other 5"]
    assert [(game.variant.stock.redeals, game.meta.get("world")) for game in games[:2]] == [(0, None), (1, 2)]
    assert len({game.deal().deal for game in games}) == 5


@pytest.mark.parametrize(
    "rules", ["{extends: pyramid-strict, deal: {t0: Ks, t27: 2c}}", "{extends: nestor, reserve: [], deal: {t0: Ks}}"]
)
def test_cards_are_exchanged_within_what_the_deal_allows(rules):
    game = patience.loads(rules)
    start = Draft(0.8, 1, cards_of(game.deal(0)), 0, 0)
    [draft] = exchanged(game, [start], None, player="casual", plays=400, slack=0.05, taken=())
    state = game.deal(cards=draft.cards)
    assert patience.grade(game.deal(0), node_limit=100).ease < 0.2
    assert patience.grade(state, node_limit=100).ease == pytest.approx(0.8, abs=0.15)
    assert (draft.seed, str(state.deal[0])) == (None, "Ks")
    piles = [state.cards_at(place.id) for place in game.places if place.zone == "tableau"]
    assert all(len({card.rank for card in pile}) == len(pile) for pile in piles)


def test_no_exchange_undoes_a_plugins_deal():
    def fix_deal(self, cards, rng):
        return sorted(cards, key=lambda card: card.rank != "A")

    game = patience.loads(f"{SMALL}plugins: [mine]", plugins=[plugin(fix_deal=fix_deal)])
    drafts = [Draft(ease, 1, cards_of(game.deal(0)), 0, 0) for ease in (0.3, 0.6, 0.9)]
    for draft in exchanged(game, drafts, None, player="casual", plays=50, slack=0.05, taken=()):
        assert (draft.seed, [card[0] for card in draft.cards.split()[:4]]) == (None, ["A"] * 4)


@pytest.mark.sweep
def test_one_curve_across_three_games():
    games = [shipped(name) for name in ("triangle", "pyramid-microsoft", "tri-peaks")]
    assert miss_again(patience.campaign(games, [0.9 - 0.8 * n / 29 for n in range(30)]), plays=1000) < 0.04


def test_luck_in_choosing_does_not_show_as_ease():
    """Every deal is won by one play in two. Some are chosen for a lucky run, but they measure as what they are."""

    def coin(state, rng):
        return state.moves()[0 if rng.below(2) else -1]

    game = patience.loads(EASY.replace("A, 2", "A, 2, 3, 4") + "\nwin: {clear: [t0], within: 1}")
    campaign = patience.campaign(game, [0.9] * 12, player=coin, plays=4)
    assert statistics.mean(level.grade.ease for level in campaign.levels) < 0.68


@pytest.mark.sweep
def test_any_number_of_jobs_gives_the_same_levels(small, monkeypatch):
    monkeypatch.setattr(workers, "_ALONE_SECONDS", -1)
    assert patience.campaign(patience.loads(SMALL), EASES, plays=30, jobs=2) == small


@pytest.mark.parametrize("name", [pytest.param(n, marks=[] if n in VARIED else pytest.mark.sweep) for n in SHIPPED])
def test_a_level_file_holds_the_rules_and_the_cards_of_any_game(name, small):
    state = shipped(name).deal(5)
    level = patience.loads(level_text(state, small.levels[0].grade, "A: level"))
    assert level.deal(9).deal == state.deal
    assert level == patience.load(name, overrides={"deal": " ".join(map(str, state.deal))})
    assert (level.name, level.warnings) == ("A: level", ())
    assert current_meta(level.deal(), cancel=lambda: True)["ease"] == level.meta["ease"]


def test_levels_outlive_their_variant(levels):
    Path("child.yaml").write_text("extends: small.yaml\nstock: {redeals: 1}")
    ran = levels("child.yaml", "-n", 2, "--from", 0.9, "--to", 0.5, "--json", "--plot", "out/curve.svg")
    Path("child.yaml").unlink()
    Path("small.yaml").write_text("broken")
    lines = [json.loads(line) for line in ran.out.splitlines()]
    assert [(line["file"], line["asked"]) for line in lines] == [("out/level-01.yaml", 0.9), ("out/level-02.yaml", 0.5)]
    for line in lines:
        game = patience.load(line["file"])
        assert game.variant.stock.redeals == 1
        assert (game.meta["ease"], game.meta["move_limit"]) == (line["ease"], line["move_limit"])
        assert game.meta["shortest"] == len(patience.solve(game.deal(), shortest=True).moves) <= line["move_limit"]
    assert run("play", "out/level-01.yaml").out.startswith("child 1, a fixed deal")
    assert "\na fixed deal: win" in run("solve", "out/level-01.yaml").out
    assert "measured" in Path("out/curve.svg").read_text()


def test_what_is_out_of_reach_is_said_with_the_nearest(levels):
    ran = levels("easy.yaml", "-n", 3, "--from", 1, "--to", 0.2)
    assert (ran.status, len(held("out"))) == (0, 3)
    assert "Could not reach ease 0.60 to 0.20, for levels 2 to 3. The nearest found, 1.00, is used" in ran.err


def test_levels_are_replaced_only_when_asked(levels):
    levels("easy.yaml", "-n", 3, "--from", 1, "--to", 1)
    before = held("out")
    again = ("easy.yaml", "-n", 2, "--from", 1, "--to", 1, "--seed", 1)
    ran = levels(*again)
    assert (ran.status, held("out")) == (1, before)
    assert "already holds 3 level files" in ran.err
    Path("out/notes.yaml").write_text("mine")
    assert levels(*again, "--overwrite").status == 0
    assert sorted(held("out")) == ["out/level-01.yaml", "out/level-02.yaml", "out/notes.yaml"]
    assert not {*held("out").values()} & {*before.values()}


@pytest.mark.parametrize(
    ("exported", "left"),
    [(["out"], []), (["out/level-01.yaml", "out/level-02.yaml"], []), (["out/level-01.yaml"], ["level-03.json"])],
)
def test_exporting_a_campaign_again_leaves_no_old_level(exported, left, levels):
    levels("easy.yaml", "-n", 3, "--from", 1, "--to", 1)
    run("export", "out", "--out", "json")
    patience.Session(shipped("giza").deal(1)).save("json/save.json")
    Path("out/level-03.yaml").unlink()
    assert run("export", *exported, "--out", "json", "--overwrite").status == 0
    names = sorted(path.name for path in Path("json").iterdir())
    assert names == ["level-01.json", "level-02.json", *left, "save.json"]


@pytest.mark.parametrize(
    ("meta", "kept"),
    [
        ("{world: 2}", {"world": 2}),
        ("{world: 2, stars: gold, game: Mine}", {"world": 2, "own": {"stars": "gold", "game": "Mine"}}),
        ("[1, 2]", {"own": [1, 2]}),
    ],
)
def test_levels_keep_what_the_author_wrote(meta, kept, levels):
    Path("mine.yaml").write_text(f"{EASY}\ndescription: Mine\nmeta: {meta}")
    levels("mine.yaml", "-n", 1, "--from", 1)
    level = patience.load("out/level-01.yaml")
    exported = patience.export(level.deal())["meta"]
    assert (level.variant.description, exported["stars"]) == ("Mine", [2, 2, 2])
    assert {key: exported[key] for key in kept} == kept


@pytest.mark.parametrize("step", range(5))
def test_an_interrupted_write_puts_everything_back(step, small, tmp_path, monkeypatch):
    for name in ("level-01.yaml", "level-03.yaml", "notes.txt"):
        (tmp_path / name).write_text(name)
    before, rename, steps = held(tmp_path), Path.rename, iter(range(5))

    def interrupted(path, target):
        rename(path, target)
        if next(steps) == step:
            raise KeyboardInterrupt

    monkeypatch.setattr(Path, "rename", interrupted)
    with pytest.raises(KeyboardInterrupt):
        small.write(tmp_path, overwrite=True)
    assert held(tmp_path) == before


@pytest.mark.parametrize("failure", [PermissionError, KeyboardInterrupt])
def test_a_level_that_cannot_be_put_back_is_kept_aside(failure, small, tmp_path, monkeypatch):
    (tmp_path / "level-01.yaml").write_text("mine")
    rename, replace = Path.rename, Path.replace

    def fails_for_levels(method):
        def move(path, target):
            if Path(target).parent == tmp_path:
                raise failure
            return method(path, target)

        return move

    monkeypatch.setattr(Path, "rename", fails_for_levels(rename))
    monkeypatch.setattr(Path, "replace", fails_for_levels(replace))
    with pytest.raises(patience.PatienceError, match="could not be put back") as raised:
        small.write(tmp_path, overwrite=True)
    [kept] = tmp_path.rglob("*.yaml")
    assert (kept.read_text(), str(kept.parent) in str(raised.value)) == ("mine", True)


def test_ctrl_c_leaves_nothing(tmp_path):
    player = tmp_path / "loud.py"
    player.write_text("def play(state, rng):\n    print('playing', flush=True)\n    return state.moves()[0]")
    arguments = "pyramid", "--out", tmp_path / "out", "--player", f"{player}:play", "--jobs", 2
    command = [sys.executable, "-B", "-m", "patience", "levels", *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    process.stdout.readline()
    process.send_signal(signal.SIGINT)
    assert process.communicate()[1].strip() == "Stopped. No level was written."
    assert (process.returncode, list(tmp_path.iterdir())) == (130, [player])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--from", 90], "--from is a share of plays won, from 0 to 1"),
        (["--to", "nan"], "--to is a share of plays won"),
        (["--player", "solver"], "sees every card"),
        (["--plot", "curve.gif"], "must end in"),
        (["--out", "easy.yaml/in"], "cannot write levels there: not a directory"),
        (["--set", "deal=Ac 2c"], "found only 1 different winnable deal"),
        (["--set", "match=[{same: rank}]", "--set", "deal=Ac 2c"], "is never won"),
    ],
)
def test_what_cannot_be_done_is_refused(arguments, message, levels):
    ran = levels("easy.yaml", *arguments)
    assert (ran.status, ran.out, Path("out").exists()) == (1, "", False)
    assert message in ran.err


@pytest.mark.parametrize(("eases", "message"), [(20, "an ease for each level"), ([], "from 1 to"), ([1.5], "0 to 1")])
def test_bad_curves(eases, message):
    with pytest.raises(patience.PatienceError, match=message):
        patience.campaign(shipped("pyramid"), eases)


def test_one_deal_near_an_ease():
    game = patience.loads(SMALL)
    found = deal_near(game, 0.5, plays=30)
    assert patience.grade(game.deal(found.seed), plays=60).ease == pytest.approx(0.5, abs=0.2)
    with pytest.raises(patience.DealError, match="cancelled"):
        deal_near(game, 0.5, cancel=lambda: True)


def test_exchanges_leave_the_supply_alone(tmp_path):
    text = "extends: tri-peaks\nstock: {cards: 9}\nsupply: {joker: 2, K: 8}\n"
    text += "tokens: {ice: {at: t18, count: 2, ticks: played}}"
    made = patience.campaign(patience.loads(text), [0.9], plays=20)
    level = patience.load(made.write(tmp_path)[0])
    assert level.meta["seed"] is None
    assert level.deal(5).deal == made.levels[0].state.deal
    assert "".join(card.rank for card in level.deal(5).deal[37:]) == "XXKKKKKKKK"
    assert level.deal(5).tokens(level.deal(5).deal[18]) == {"ice": 2}
    assert patience.export(level.deal(5))["runtime"]["fixed"]
