"""A plugin's fault is a `PluginError` that names it and its hook, and leaves the game as it was."""

import sys
from pathlib import Path

import pytest

import patience
from patience import Move, Spot
from tests.helpers import plugin, problems, triangle_with


def remove_twice(self, edit, move):
    edit.remove(*move.cards)


def keep_the_edit(self, edit):
    if hasattr(self, "kept"):
        self.kept.remember(self, 1)
    self.kept = edit


AT_LOAD = [
    ("mach", lambda self: None, "did you mean `patience_match`"),
    ("match", lambda self, card: None, "no argument `card`"),
    ("match", lambda cards: None, "must be `self`"),
    ("match", lambda self: "no", "must return True, False or None"),
    ("match", lambda self: 1 / 0, r"ZeroDivisionError.*test_faults.py, line \d+"),
    ("groups", lambda self: [("Q", "Z")], "groups of ranks"),
    ("groups", lambda self: 5, "must return a list"),
    ("places", lambda self: ["r0"], "a list of Cell"),
    ("describe", lambda self: 3, "a sentence"),
    ("fix_deal", lambda self, cards: cards[1:], "none lost"),
    ("fix_deal", lambda self, cards: [str(card) for card in cards], "a list of Card"),
    ("fix_deal", lambda self, game: game.deal(1), "never returns"),
]
IN_PLAY = [
    ("moves", lambda self, state: ["draw"] if state.removed else [], "a list of Move"),
    ("moves", lambda self, state: [Move.remove(*state.removed)] if state.removed else [], "not a card on the table"),
    ("moves", lambda self, state: [Move.shift(state.deal[1], "r9") for _ in state.removed], "not the id of a place"),
    ("moves", lambda self, state: [Move.remove(state.deal[-1]) for _ in state.removed], "face-down"),
    ("moves", lambda self, state: state.moves() if state.removed else [], "never returns"),
    ("apply", lambda self: "done", "must return True, False or None"),
    ("apply", lambda self, edit, move: edit.remove(*move.cards), "did not return True"),
    ("allow_move", lambda self, state: len(state.removed) or None, "must return False"),
    ("after_move", remove_twice, "already been removed"),
    ("after_move", lambda self, edit: edit.move(edit.state.free_cards[0], "nowhere"), "not the id of a place"),
    ("after_move", lambda self, edit: edit.remove(patience.Card("A", "s")), "not a card of this deal"),
    ("after_move", lambda self, edit: edit.remember(self, []), "not hashable"),
    ("after_move", lambda self, edit: edit.remember("other", 1), "for itself alone"),
    ("after_move", lambda self, edit: edit.state, "must return None"),
    ("after_move", lambda self: exit(3), "SystemExit"),
    ("won", lambda self, state: state.removed or None, "must return True, False or None"),
    ("score", lambda self: 1.5, "a whole number"),
    ("score", lambda self: {}["x"], "KeyError"),
]


def named(cases):
    return pytest.mark.parametrize(("hook", "function", "words"), cases, ids=[case[0] for case in cases])


@named(AT_LOAD)
def test_a_fault_before_play(hook, function, words):
    with pytest.raises(patience.PluginError, match=words) as caught:
        triangle_with(plugin(**{hook: function})).game.deal(seed=1)
    assert (caught.value.plugin, caught.value.hook) == ("mine", f"patience_{hook}")


@named(IN_PLAY)
def test_a_fault_in_play_leaves_the_session_as_it_was(hook, function, words):
    session = patience.Session(triangle_with(plugin(**{hook: function}), plugin("innocent", won=lambda self: None)))
    before = session.view(), session.dumps()
    with pytest.raises(patience.PluginError, match=words) as caught:
        session.play("Kc")
    assert (caught.value.plugin, caught.value.hook) == ("mine", f"patience_{hook}")
    assert (session.view(), session.dumps()) == before


def test_an_edit_is_good_for_one_call():
    with pytest.raises(patience.PluginError, match="kept an `edit`"):
        triangle_with(plugin(after_move=keep_the_edit)).play("Kc").play("Kd")


def test_a_custom_move_that_nobody_applies():
    with pytest.raises(patience.PluginError, match="patience_apply: it offers the move `swap`"):
        triangle_with(plugin(moves=lambda self: [Move.custom("swap")])).play("swap")


def test_a_hook_without_its_decorator():
    bare = plugin(won=lambda self: None)
    bare.patience_match = lambda self, cards: False
    with pytest.raises(patience.PluginError, match="patience_match: the method lacks its decorator"):
        triangle_with(bare)


@pytest.mark.parametrize(
    ("spots", "words"),
    [
        ([], "at least one spot"),
        ([Spot(0, 0, (1,)), Spot(1, 0, (0,))], "in a circle"),
        ([Spot(0, 0, (5,))], "covered_by"),
        ([Spot(float("nan"), 0)], "needs numbers"),
    ],
)
def test_a_shape_that_makes_no_sense(spots, words):
    with pytest.raises(patience.PluginError, match=f"patience_shape: .*{words}"):
        patience.loads(
            "extends: pyramid\ntableau: {shape: odd}\nplugins: mine", plugins=[plugin(shape=lambda _: spots)]
        )


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ([plugin()], "implements no hook"),
        ([plugin()(None)], "subclass of `patience.Plugin` itself"),
        ([plugin("My Rule")], "lower case with hyphens"),
        ([plugin(), plugin()], "two different plugins"),
        (["missing.py"], "cannot read the file"),
    ],
)
def test_something_else_passed_as_a_plugin(given, words):
    with pytest.raises(patience.PluginError, match=words):
        patience.loads("extends: pyramid\nplugins: [mine]", plugins=given)


@pytest.mark.parametrize(("source", "words"), [("def f(:", "SyntaxError"), ("x = 1", "no subclass")])
def test_a_faulty_plugin_file(tmp_path, source, words):
    (tmp_path / "rule.py").write_text(source)
    with pytest.raises(patience.PluginError, match=words):
        patience.load("pyramid", plugins=[tmp_path / "rule.py"])


def test_a_variant_cannot_name_code_by_path(tmp_path):
    (tmp_path / "rule.py").write_text("raise SystemError")
    assert "unknown plugin" in problems(f"extends: pyramid\nplugins: ['{tmp_path / 'rule.py'}']")[0].message


@pytest.mark.parametrize("module", ["patience_boom", "other_boom", "my_plugins"])
def test_a_fault_names_its_line_in_a_module_installed_beside_the_package(module):
    names = {}
    file = Path(patience.__file__).parents[1] / f"{module}.py"
    exec(compile("def boom(self):\n    return 1 / 0", file, "exec"), names)
    with pytest.raises(patience.PluginError, match=rf"ZeroDivisionError.*\({module}.py, line 2\)"):
        triangle_with(plugin(match=names["boom"]))


def test_of_several_plugins_the_faulty_one_is_blamed():
    plugins = [plugin(name, won=lambda self: 3 if self.name == "b" else None) for name in "abc"]
    with pytest.raises(patience.PluginError, match="plugin `b`, hook patience_won: it returned 3"):
        triangle_with(*plugins).moves()


@pytest.mark.parametrize("hook", ["fix_deal", "shape"])
def test_a_set_is_refused_where_the_order_is_the_answer(hook):
    answers = {"fix_deal": lambda self, cards: set(cards), "shape": lambda self: {Spot(0, 0)}}
    text = "extends: pyramid\nplugins: mine" + "\ntableau: {shape: odd}" * (hook == "shape")
    with pytest.raises(patience.PluginError, match="must return a list of"):
        patience.loads(text, plugins=[plugin(**{hook: answers[hook]})]).deal(1)


def test_a_hook_may_be_annotated_with_names_for_type_checkers_only(tmp_path):
    file = tmp_path / "typed.py"
    file.write_text(f"""{"from __future__ import annotations" * (sys.version_info < (3, 14))}
import patience

class Typed(patience.Plugin):
    name = "typed"
    last: OnlyForTypeCheckers

    @patience.hookimpl
    def patience_allow_move(self, state: OnlyForTypeCheckers) -> OnlyForTypeCheckers:
        return False
""")
    assert not patience.load("pyramid", overrides={"plugins": "typed"}, plugins=[file]).deal(seed=1).moves()
