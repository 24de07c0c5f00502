"""Saves round-trip, say what is wrong with them, and keep opening."""

import json
import signal
from types import MappingProxyType

import pytest

import patience
from patience import Session
from patience.session import saves
from tests.helpers import SAMPLES, laid, plugin, run_python, texts, triangle_with

KEPT = SAMPLES / "format-1"


@pytest.fixture
def session():
    session = Session(laid("triangle", "Kc 6d 7h Kd"))
    for move in ("Kc", "draw", "6d 7h", "Kd"):
        session.play(move)
    session.undo()
    session.undo()
    return session


def test_a_save_keeps_the_moves_and_those_to_redo(session):
    loaded = Session.loads(session.dumps())
    assert (loaded.state, loaded.view()) == (session.state, session.view())
    loaded.redo()
    loaded.redo()
    assert texts(loaded.history) == "Kc draw 6d+7h Kd"


def test_a_session_started_midway_saves_too(session):
    later = Session(session.state)
    later.play("Kd")
    loaded = Session.loads(later.dumps())
    assert (loaded.state, texts(loaded.history), loaded.score) == (later.state, "Kd", 1)


def frozen(value):
    if isinstance(value, dict):
        return MappingProxyType({key: frozen(item) for key, item in value.items()})
    return tuple(map(frozen, value)) if isinstance(value, list) else value


@pytest.mark.parametrize(
    "stored",
    [
        lambda data: json.loads(json.dumps({"gold": 3, "cards": data}, indent=4, sort_keys=True))["cards"],
        lambda data: json.loads(json.dumps(data), parse_int=float),
        lambda data: data | {"slot": 2},
        frozen,
    ],
    ids=["inside another", "numbers as floats", "a key added", "read-only"],
)
def test_a_dict_survives_the_hosts_own_storage(session, stored):
    assert Session.from_dict(stored(session.to_dict())).dumps() == session.dumps()


def test_a_dict_shares_nothing_with_the_game():
    session = Session(laid("crispy", ""))
    before = session.dumps()
    data = session.to_dict()
    loaded = Session.from_dict(data)
    data["variant"]["plugins"]["homes"]["ranks"]["J"].clear()
    assert session.dumps() == loaded.dumps() == before


def test_a_save_opens_after_its_variant_file_has_gone(tmp_path):
    (tmp_path / "mine.yaml").write_text("extends: pyramid\nstock: {redeals: 4}")
    Session(patience.load(tmp_path / "mine.yaml").deal(seed=1)).save(tmp_path / "save.json")
    (tmp_path / "mine.yaml").unlink()
    view = Session.load(tmp_path / "save.json").view()
    assert (view["game"], view["redeals_left"]) == ("mine", 4)


def test_a_save_cut_anywhere_is_called_truncated(session):
    text = session.dumps().rstrip()
    for length in range(len(text)):
        with pytest.raises(patience.SaveError, match="truncated"):
            Session.loads(text[:length])


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"redeals": 0', '"redeals": 9', "altered"),
        ('"moves": ["Kc", ', '"moves": [', "altered"),
        ('"moves":', '"moves"', "altered"),
        ('"cards"', '"deal"', "altered"),
        ('"format": 3,\n', '"format": 4,\n', "newer format 4"),
        ('"moves": ["Kc", ', '"moves": [13, ', "`moves` is missing or of the wrong type"),
        ('"format": 3,\n', '"format": "3",\n', "`format` is missing or of the wrong type"),
        ('"variant": {', '"rules": {', "`variant` is missing or of the wrong type"),
        ("patience-save", "other", "not a save"),
    ],
)
def test_a_changed_save_says_how(session, old, new, words):
    with pytest.raises(patience.SaveError, match=words):
        Session.loads(session.dumps().replace(old, new))


def test_a_missing_or_changed_plugin_is_named():
    mine = plugin(allow_move=lambda self: True)
    session = Session(triangle_with(mine))
    session.play("Kc")
    assert Session.loads(session.dumps(), plugins=[mine]).state == session.state
    with pytest.raises(patience.SaveError, match="needs the plugin `mine`"):
        Session.loads(session.dumps())
    with pytest.raises(patience.SaveError, match=r"`Kc` cannot be played.*plugins changed"):
        Session.loads(session.dumps(), plugins=[plugin(allow_move=lambda self: False)])


def test_files_that_cannot_be_used(session, tmp_path):
    with pytest.raises(patience.SaveError, match="cannot read"):
        Session.load(tmp_path / "none.json")
    with pytest.raises(patience.SaveError, match="cannot write"):
        session.save(tmp_path / "none" / "save.json")


def test_saving_keeps_a_link_and_the_files_mode(session, tmp_path):
    (tmp_path / "real").touch(0o600)
    (tmp_path / "link").symlink_to("real")
    session.save(tmp_path / "link")
    assert (tmp_path / "real").read_text() == session.dumps()
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o600
    assert sorted(path.name for path in tmp_path.iterdir()) == ["link", "real"]


# The system kills the process as the file passes 500 bytes, which is midway through the write.
KILLED = """
import resource, signal, sys, patience
session = patience.Session.load(sys.argv[1])
session.redo()
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))
session.save(sys.argv[1])
"""


def test_a_kill_during_a_write_leaves_the_old_save_whole(session, tmp_path):
    session.save(tmp_path / "save.json")
    assert run_python("-c", KILLED, tmp_path / "save.json").returncode == -signal.SIGXFSZ
    assert [path.stat().st_size for path in tmp_path.glob("*.tmp")] == [500]
    assert Session.load(tmp_path / "save.json").dumps() == session.dumps()


EXPECTED = json.loads((KEPT / "expected.json").read_text())


@pytest.mark.parametrize("name", EXPECTED)
def test_files_of_format_1_keep_opening(name):
    """These samples are never rewritten: users hold files like them."""
    session = Session.load(KEPT / f"{name}.json")
    state = session.state
    assert {"score": session.score, "free": texts(state.free_cards), "moves": texts(state.moves())} == EXPECTED[name]
    assert patience.load(KEPT / f"{name}.yaml") == state.game
    assert session.redo()


@pytest.mark.parametrize("name", ["actions", "plugins"])
def test_files_of_format_2_keep_opening(name):
    """Nor are these. Each holds a digest of its position, which shows that every shuffle replays as it was."""
    path = SAMPLES / "format-2" / f"{name}.json"
    session, expected = Session.load(path), json.loads((path.parent / "expected.json").read_text())[name]
    state = session.state
    assert [session.score, session.undos_left, texts(session.history), texts(state.cards_at("stock"))] == expected
    assert session.to_dict()["position"] == json.loads(path.read_text())["position"]
    assert session.redo()


def burner(cards, version=1):
    def after_move(self, edit):
        edit.remove(*edit.state.cards_at("stock")[:cards])

    burn = plugin("burn", after_move=after_move)
    burn.version = version
    return burn


@pytest.mark.parametrize(
    ("changed", "words"),
    [(burner(2), "Try `burn`, then `another`"), (burner(2, "2.0"), "`burn` was version `1` and is now `2.0`")],
)
def test_a_save_that_replays_to_another_position_names_the_likely_plugin(changed, words):
    another = plugin("another", allow_move=lambda self: True)
    session = Session(triangle_with(burner(1), another))
    session.play("draw")
    assert Session.loads(session.dumps(), plugins=[burner(1, "1.1"), another]).state == session.state
    with pytest.raises(patience.SaveError, match=f"no longer lead to the position.*{words}"):
        Session.loads(session.dumps(), plugins=[changed, another])


def test_what_a_plugin_remembers_is_part_of_the_position():
    def remembering(value):
        return plugin(after_move=lambda self, edit: edit.remember(self, value))

    session = Session(triangle_with(remembering(frozenset([0, 8]))))
    session.play("draw")
    assert Session.loads(session.dumps(), plugins=[remembering(frozenset([8, 0]))]).state == session.state
    with pytest.raises(patience.SaveError, match="`mine`"):
        Session.loads(session.dumps(), plugins=[remembering(frozenset([0]))])


@pytest.mark.parametrize(
    "change",
    [[], ["move", 99, "t0"], ["move", 0, "moon"], ["remember", 1], ["add_score", 10**30], ["flip", 0, "up"], [[1]]],
    ids=str,
)
def test_an_action_that_no_edit_could_make_is_a_save_error(session, change):
    data = session.to_dict() | {"moves": [{"action": "odd", "changes": [change]}], "redo": []}
    del data["checksum"]
    with pytest.raises(patience.SaveError, match=r"`odd` cannot be played|wrong type"):
        Session.from_dict(data | {"checksum": saves._checksum(data)})
