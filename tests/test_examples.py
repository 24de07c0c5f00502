"""The examples, unchanged: the mini-game offscreen with synthetic clicks, and the bot."""

import re
import runpy
import sys

import pygame
import pytest

import patience
from tests.helpers import ROOT, laid, point_of, shipped

EXAMPLE = runpy.run_path(ROOT / "examples" / "tavern.py")


@pytest.fixture
def screen(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pygame.init()
    yield pygame.display.set_mode(EXAMPLE["WINDOW"])
    pygame.quit()


def click(tavern, point):
    pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=tuple(map(round, point))))
    tavern.frame(0)


def click_move(tavern, move):
    made = len(tavern.session.history)
    for target in [*(card.index for card in move.cards), *[move.to or "stock"] * 2]:
        if len(tavern.session.history) == made:
            offered = [rect for label, (rect, _) in tavern.buttons.items() if label == str(move)]
            click(tavern, offered[0].center if offered else tavern.pixels(*point_of(tavern.view, target)))
    assert tavern.session.history[made:] == (move,)


def easy_win(game):
    """The first deal that is won by always making the first legal move, and those moves."""
    for seed in range(2000):
        state, moves = game.deal(seed), []
        while state.status == "playing":
            moves.append(state.moves()[0])
            state = state.play(moves[-1])
        if state.status == "won":
            return game.deal(seed), moves
    raise AssertionError(f"no easy win in {game.name}")


@pytest.mark.parametrize("name", ["triangle", "monte-carlo", "elevens", "peacock"])
def test_the_mini_game_is_clicked_through_to_a_win(screen, name):
    state, moves = easy_win(shipped(name))
    tavern = EXAMPLE["Tavern"](screen, state)
    for move in moves:
        click_move(tavern, move)
    assert (tavern.view["status"], tavern.gold) == ("won", 100 + 2 * len(tavern.session.state.removed))


def test_cards_fly_and_undo_takes_the_gold_back(screen):
    tavern = EXAMPLE["Tavern"](screen, laid("triangle", "Kc"))
    start = tavern.position(tavern.view["cards"][0])
    click_move(tavern, tavern.session.state.move("Kc"))
    path = [tavern.frame(seconds) and tuple(tavern.position(tavern.view["cards"][0])) for seconds in (0, 0.1, 1)]
    assert (path[0], len(set(path)), tavern.flights, tavern.gold) == (tuple(start), 3, {}, 2)
    click(tavern, tavern.buttons["Undo"][0].center)
    assert (tavern.session.history, tavern.gold, list(tavern.flights)) == ((), 0, [0])


def test_the_power_ups_rescue_a_lost_level_and_are_sold_once(screen):
    tavern = EXAMPLE["Tavern"](screen, patience.loads(EXAMPLE["LEVEL"]).deal(1))
    while tavern.view["status"] == "playing":
        click_move(tavern, tavern.session.state.move("draw"))
    assert tavern.view["why_lost"] == "the fuse has burnt down"
    (lit,) = [card["index"] for card in tavern.view["cards"] if card["marks"]]
    left = tavern.view["moves_left"]
    click(tavern, tavern.buttons["Hammer (30)"][0].center)
    click(tavern, tavern.pixels(*point_of(tavern.view, lit)))
    click(tavern, tavern.buttons["+5 moves (20)"][0].center)
    assert (tavern.view["status"], tavern.view["moves_left"], list(tavern.buttons)) == ("playing", left + 5, ["Undo"])
    click(tavern, tavern.buttons["Undo"][0].center)
    assert list(tavern.buttons) == ["Undo", "+5 moves (20)"]


@pytest.mark.usefixtures("screen")
def test_the_mini_game_starts_by_name_and_pays_on_leaving(capsys):
    pygame.event.post(pygame.Event(pygame.QUIT))
    EXAMPLE["main"]("Tut's Tomb", "3")
    assert capsys.readouterr().out == "You leave with 0 gold.\n"


@pytest.mark.parametrize("name", ["triangle", "monte-carlo", "eight-cards"])
def test_the_bot_plays_to_the_end(name, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["bot.py", name])
    runpy.run_path(ROOT / "examples" / "bot.py")
    assert re.fullmatch(r"(won|lost) after \d+ moves, with a score of \d+\n", capsys.readouterr().out)
