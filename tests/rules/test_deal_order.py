"""Boards as people type them: what lines and labels make certain is read, and the rest is refused."""

import json

import pytest

import patience
from patience.session import saves
from tests.helpers import SHIPPED, problems, run, shipped, texts


def cards(name):
    return [str(card) for card in shipped(name).deal(3).deal]


def cut(cards, size):
    return [" ".join(cards[at : at + size]) for at in range(0, len(cards), size)]


def across(cards, size):
    return [" ".join(cards[at::size]) for at in range(size)]


def numbered(word, lines, first=1):
    return [f"{word} {number}: {line}" for number, line in enumerate(lines, first)]


GOLF, CARLO, HOLE, GIZA, PYRAMID = map(cards, ("golf", "monte-carlo", "black-hole", "giza", "pyramid"))
PILES, SCREEN, STOCK = cut(GOLF[:35], 5), across(GOLF[:35], 5), " ".join(GOLF[35:])
TALON, START = " ".join(GOLF[36:]), GOLF[35]
GRID, COLUMNS, REST = cut(CARLO[:25], 5), across(CARLO[:25], 5), " ".join(CARLO[25:])
ROWS = [" ".join(PYRAMID[row * (row + 1) // 2 :][: row + 1]) for row in range(7)]
UNDEALT = " ".join(PYRAMID[28:])

CERTAIN = [
    ("golf", [f"Talon: {TALON}", f"Foundations: {START}", *PILES]),
    ("golf", ["Foundation", START, *PILES, TALON]),
    ("golf", [*PILES, f"Stock: {TALON}", f"Waste: {START}"]),
    ("golf", [*SCREEN, STOCK]),
    ("golf", [*numbered("Row", SCREEN), STOCK]),
    ("golf", [f"Stock: {STOCK}", *SCREEN]),
    ("golf", [STOCK, *numbered("Column", PILES)[::-1]]),
    ("golf", [*numbered("Pile", PILES, 0), f"Stock: {STOCK}"]),
    ("golf", [" | ".join([*SCREEN, STOCK])]),
    ("golf", cut(GOLF, 13)),
    ("black-hole", [f"Foundations: {HOLE[51]}", *cut(HOLE[:51], 3)]),
    ("black-hole", [*across(HOLE[:27], 3), *across(HOLE[27:51], 3), f"Discard: {HOLE[51]}"]),
    ("all-in-a-row", ["Foundations: -", *cut(cards("all-in-a-row"), 4)]),
    ("all-in-a-row", numbered("Row", across(cards("all-in-a-row"), 4))),
    ("monte-carlo", [*numbered("Row", GRID)[::-1], REST]),
    ("monte-carlo", [*numbered("Column", COLUMNS), f"Stock: {REST}"]),
    ("monte-carlo", ["Tableau (by columns):", *COLUMNS, REST]),
    ("monte-carlo", ["Columns", *COLUMNS, "Stock", REST]),
    ("monte-carlo", cut(CARLO, 5)),
    ("pyramid", [" ".join([*numbered("Row", ROWS)[::-1], f"Stock: {UNDEALT}"])]),
    ("pyramid", [*ROWS, "Waste:", f"Stock: {UNDEALT}"]),
    ("giza", ["Reserve:", *across(GIZA[28:], 3), "Pyramid:", " ".join(GIZA[:28])]),
    ("giza", [" ".join(GIZA[:28]), *across(GIZA[28:], 3)]),
]
IN_DOUBT = [
    ("golf", [f"Talon: {TALON}", f"Banana: {START}", *PILES], "after `Banana`"),
    ("golf", [f"Banana: {START}", *PILES, TALON], "after `Banana`"),
    ("golf", [*PILES, "Banana:", STOCK], "after `Banana`"),
    ("golf", [f"Talon: {TALON}", START, *PILES], "alone at the end"),
    ("golf", [*PILES, TALON, START], "alone at the end"),
    ("golf", [STOCK, *PILES], "stock seems to come first"),
    ("golf", [STOCK, *SCREEN], "stock seems to come first"),
    ("golf", [START, *PILES, TALON], "cannot tell"),
    ("golf", cut(GOLF, 7), "cannot tell"),
    ("golf", [*numbered("Column", SCREEN), STOCK], "columns hold 5, 5"),
    ("golf", ["Piles (top card first):", *PILES, STOCK], "says `top card first`"),
    ("golf", [*PILES, f"Foundations: {' '.join(GOLF[35:37])}", f"Talon: {' '.join(GOLF[37:])}"], "in progress"),
    ("golf", [*PILES, f"Removed: {START}", f"Talon: {TALON}"], "in progress"),
    ("all-in-a-row", across(cards("all-in-a-row"), 4), "cannot tell"),
    ("monte-carlo", [REST, *GRID], "stock seems to come first"),
    ("monte-carlo", [REST, " ".join(GRID)], "stock seems to come first"),
    ("monte-carlo", [*cut(CARLO[25:], 5), *GRID], "stock seems to come first"),
    ("monte-carlo", [*numbered("", GRID)[::-1], REST], "do not run upwards"),
    ("monte-carlo", [*numbered("Row", GRID, 2), REST], "number each line"),
    ("monte-carlo", [*(f"Row 1: {row}" for row in GRID), REST], "number each line"),
    ("monte-carlo", [*numbered("Row", GRID)[:4], f"Column 5: {GRID[4]}", REST], "mix rows"),
    ("monte-carlo", [*(f"Column {x}: {line}" for x, line in zip("EDCBZ", GRID, strict=True)), REST], "after `Column"),
    ("pyramid", [" ".join([*numbered("Row", ROWS[::-1]), f"Stock: {UNDEALT}"])], "base row seems"),
    ("pyramid", [*numbered("Column", ROWS), UNDEALT], "columns hold none"),
    ("pyramid", [*ROWS[:3], ROWS[4], ROWS[3], *ROWS[5:], UNDEALT], "cannot tell"),
    ("pyramid", [*ROWS, f"{UNDEALT} <- top"], "backwards"),
    ("giza", [*cut(GIZA[28:], 3), " ".join(GIZA[:28])], "cannot tell"),
]


def shown(name, lines, folder):
    (folder / "deal.txt").write_text("\n".join(lines))
    return run("show", name, "--deal", folder / "deal.txt", "--deal-text")


@pytest.mark.parametrize(("name", "lines"), CERTAIN)
def test_a_certain_board_is_read_alike_everywhere(name, lines, tmp_path):
    text, due = "\n".join(lines), " ".join(cards(name))
    assert texts(shipped(name).deal(cards=text).deal) == due
    assert shown(name, lines, tmp_path).out.split() == cards(name)
    level = patience.loads(json.dumps({"extends": name, "deal": text}))
    assert texts(level.deal(1).deal) == level.variant.deal == due


@pytest.mark.parametrize(("name", "lines", "words"), IN_DOUBT)
def test_a_board_in_doubt_is_refused_everywhere(name, lines, words, tmp_path):
    with pytest.raises(patience.DealError, match=words) as refusal:
        shipped(name).deal(cards="\n".join(lines))
    assert str(refusal.value) in shown(name, lines, tmp_path).err
    assert str(refusal.value) in problems(json.dumps({"extends": name, "deal": lines}))[0].message


def test_a_key_of_the_deal_takes_its_own_zone_in_any_view():
    game = patience.loads(json.dumps({"extends": "golf", "deal": {"tableau": SCREEN, "stock": cut(GOLF[35:], 4)}}))
    assert texts(game.deal(1).deal).split() == GOLF


def test_every_game_takes_one_card_a_line():
    for name in SHIPPED:
        assert texts(shipped(name).deal(cards="\n".join(cards(name))).deal).split() == cards(name)


@pytest.mark.parametrize(
    ("name", "deal"), [("pyramid", " ".join(f"tableau: {row}" for row in ROWS[::-1])), ("par-pyramid", "K 5")]
)
def test_a_save_opens_whatever_its_deal_key_held(name, deal):
    state = shipped(name).deal(3)
    data = patience.Session(state).to_dict()
    del data["checksum"]
    data["variant"]["deal"] = deal
    assert patience.Session.from_dict(data | {"checksum": saves._checksum(data)}).state.deal == state.deal


@pytest.mark.parametrize("name", ["golf", "black-hole"])
def test_the_boards_of_another_solver(name, data):
    board = (data / "cases" / f"{name}-foundations.txt").read_text()
    assert patience.solve(shipped(name).deal(cards=board)).verdict == "win"
