"""What a table needs beyond the view. It is the same for a whole game."""

from typing_extensions import TypedDict

from patience.engine.game import Game, rules_of
from patience.rules.drawing import Room
from patience.rules.ruleset import Ruleset
from patience.rules.shapes import depths
from patience.session.pictures import Picture, pictures
from patience.session.token_art import TokenArt, token_art
from patience.session.view import Bounds


class Scenery(TypedDict):
    blocks: list[list[str]]
    rooms: dict[str, Bounds]
    cells: list[str]
    goal_places: list[str]
    has_redeals: bool
    discard_in_play: bool
    pictures: dict[str, Picture]
    heights: dict[str, int]
    tokens: dict[str, TokenArt]


def scenery(game: Game) -> Scenery:
    """What `<patience-table>` is told of a game beyond its views, as plain data."""
    rules = rules_of(game)
    return {
        "blocks": _blocks(rules),
        "rooms": {room.place.id: _size(room) for room in rules.rooms},
        "cells": [pile.id for pile in rules.layout.piles if pile.zone == "reserve" and not pile.dealt],
        "goal_places": list(rules.goal.places),
        "has_redeals": rules.stock.redeals != 0,
        "discard_in_play": rules.discard_in_play,
        "pictures": pictures(rules.deck),
        "heights": heights(rules),
        "tokens": token_art(rules),
    }


def heights(rules: Ruleset) -> dict[str, int]:
    """For tiles, how many lie under each place. Cards are drawn flat, and have none."""
    if rules.deck.look != "tiles":
        return {}
    under: list[list[int]] = [[] for _ in rules.layout.piles]
    for number, pile in enumerate(rules.layout.piles):
        for cover in pile.covers:
            under[cover].append(number)
    return {rules.layout.ids[number]: height for number, height in sorted(depths(under).items())}


def _size(room: Room) -> Bounds:
    """From the place's corner, as far as its cards may come to reach."""
    right, bottom = room.extent()
    return {"width": round(right - room.place.x, 3), "height": round(bottom - room.place.y, 3)}


def _blocks(rules: Ruleset) -> list[list[str]]:
    """Places that a narrow screen must keep together: each shape, but for a line of piles whose order means nothing."""
    return [
        [pile.id for pile in rules.layout.of_figure(number)]
        for number, figure in enumerate(rules.layout.figures)
        if rules.by_place or figure.name != "piles"
    ]
