import json

import pytest

import patience
from tests.helpers import played, run, shipped, table

PAIRS = "match: [{apart: 1, onto: discard}]\nstock: {cards: 0}\nwin: {clear: [tableau]}"


def graded(*arguments):
    ran = run("grade", *arguments, "--json", "--jobs", 1)
    assert ran.status == 0, ran.err
    return json.loads(ran.out)


def test_a_deal_that_can_be_worked_out_by_hand():
    """Of 2, 3 and 4, either end wins and the 3 loses. Every later move is forced."""
    grade = patience.grade(table(PAIRS, "2c 3c 4c"), player="random", plays=3000)
    assert (grade.verdict, grade.shortest, grade.best_score, grade.move_limit) == ("win", 3, 3, 3)
    assert (grade.shortest_proved, grade.best_score_proved, grade.stars) == (True, True, (3, 3, 3))
    assert grade.forgiveness == pytest.approx(2 / 3)
    assert 0.63 < grade.low < 2 / 3 < grade.high < 0.71
    assert grade.closeness == 0.666  # the 3, and one of the others


def test_a_lost_deal_is_not_played():
    grade = patience.grade(table(PAIRS, "2c 3c 9c"))
    assert (grade.verdict, grade.ease, grade.high, grade.plays, grade.line) == ("loss", 0, 0, 0, ())
    assert (grade.shortest, grade.forgiveness, grade.stars, grade.best_score) == (None, None, None, 2)


def test_the_solver_suggests_limits_where_the_player_never_wins():
    def middle_first(state, rng):
        return next((move for move in state.moves() if str(move) == "3c"), state.moves()[0])

    grade = patience.grade(table(PAIRS, "2c 3c 4c"), player=middle_first, plays=5)
    assert (grade.verdict, grade.ease, grade.move_limit, grade.stars) == ("win", 0, 4, (3, 3, 3))


def test_a_player_who_wins_settles_what_the_solver_could_not():
    state = shipped("pyramid-microsoft").deal(3)
    assert patience.solve(state, node_limit=1).verdict == "unknown"
    grade = patience.grade(state, plays=5, node_limit=1)
    assert (grade.verdict, grade.shortest, grade.best_score_proved) == ("win", None, False)
    assert grade.best_score >= grade.stars[2]


def test_stars_count_a_plugins_points():
    def mine(self, before, after):
        return 10

    hook = type("Tens", (patience.Plugin,), {"name": "tens", "patience_score": patience.hookimpl(mine)})
    grade = patience.grade(table(PAIRS + "\nplugins: [tens]", "2c 3c 4c", plugins=[hook]), plays=10)
    assert (grade.stars, grade.best_score) == ((30, 30, 30), 30)


def test_a_game_with_endless_points_has_no_best_score():
    game = patience.load("pyramid", overrides={"stock.redeals": "unlimited", "scoring.draw": 1})
    assert patience.grade(game.deal(1), plays=2).best_score is None


def test_the_seed_decides_the_plays():
    state = table(PAIRS, "2c 3c 4c")
    one, same, other = (patience.grade(state, player="random", seed=seed) for seed in (1, 1, 2))
    assert one == same
    assert one.ease != other.ease


def test_cancel_keeps_only_finished_plays():
    grade = patience.grade(shipped("pyramid-microsoft").deal(3), cancel=lambda: True)
    assert (grade.verdict, grade.plays, grade.low, grade.high) == ("unknown", 0, 0, 1)


def test_the_command_agrees_with_the_function(tmp_path):
    state = shipped("pyramid-microsoft").deal(3)
    (tmp_path / "deal.txt").write_text(" ".join(map(str, state.deal)))
    by_seed = graded("pyramid-microsoft", "--seed", 3, "--plays", 20)
    assert by_seed == graded("pyramid-microsoft", "--deal", tmp_path / "deal.txt", "--plays", 20) | {"seed": 3}
    assert by_seed["ease"] == patience.grade(state, plays=20).ease
    assert by_seed["shortest"] == len(by_seed["line"]) == len(patience.solve(state, shortest=True).moves)
    assert played(state, " ".join(by_seed["line"])).status == "won"


@pytest.mark.parametrize(
    ("asked", "message"),
    [({"plays": 0}, "`plays` must be"), ({"player": "solver"}, "sees every card"), ({"seed": -1}, "a seed is")],
)
def test_bad_arguments(asked, message):
    with pytest.raises(patience.PatienceError, match=message):
        patience.grade(shipped("pyramid").deal(1), **asked)


def test_the_solvers_stars_can_be_earned_by_a_win_within_the_rules():
    """Only the kings count for the goal, and there are just the moves for them. The pairs earn more, and lose."""
    rules = "match: [{sum: 13}, {alone: K}]\nstock: {cards: 0}\nwin: {clear: [t0, t1], within: 2}"

    def pairs_first(state, rng):
        return max(state.moves(), key=lambda move: len(move.cards))

    grade = patience.grade(table(rules, "Kc Kd 6c 7c 5c 8c"), player=pairs_first, plays=3)
    assert (grade.ease, grade.best_score, grade.stars, grade.move_limit) == (0, 4, (2, 2, 2), 2)
