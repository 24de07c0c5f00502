"""No part of `game.variant` can be changed, yet it reads as plain data."""

import copy
import json
import operator
import pickle

import pytest
import yaml
from pydantic import BaseModel

import patience
from patience.common.frozen import frozen
from tests.helpers import SHIPPED, shipped

DATA = {"rows": [2, {"wide": [1]}]}
TEXT = """{deck: {ranks: A, values: {A: 2}}, match: {same: rank},
  tableau: {shape: row, rows: [2, {wide: [1]}]}, plugins: {row: {rows: [2, {wide: [1]}]}}}"""


class Row(patience.Plugin):
    name = "row"

    class Options(patience.PluginOptions):
        rows: list[int | dict[str, list[int]]]

    @patience.hookimpl
    def patience_shape(self, options):
        options["rows"].pop()  # a plugin's options are its own to edit
        return [patience.Spot(0, 0), patience.Spot(2, 0)]


def containers(thing):
    if isinstance(thing, BaseModel):
        yield from containers((*vars(thing).values(), thing.model_extra))
    elif isinstance(thing, dict | list | tuple):
        yield from [] if isinstance(thing, tuple) else [thing]
        for item in thing.values() if isinstance(thing, dict) else thing:
            yield from containers(item)


def test_no_part_of_any_variant_can_be_changed():
    for game in (patience.loads(TEXT, plugins=[Row]), *map(shipped, SHIPPED)):
        for variant in (game.variant, pickle.loads(pickle.dumps(game.variant))):
            found = list(containers(variant))
            assert len(found) >= 2
            for container in found:
                with pytest.raises(TypeError, match="never change"):
                    container.clear()


@pytest.mark.parametrize("plain", [{"a": 1}, [2, 1]])
def test_every_way_to_change_one_is_refused(plain):
    reading = {"copy", "count", "fromkeys", "get", "index", "items", "keys", "values"}
    methods = {name for name in dir(plain) if not name.startswith("_")} - reading
    for name in methods | {"__setitem__", "__delitem__", "__ior__", "__iadd__", "__imul__"} & set(dir(plain)):
        with pytest.raises(TypeError, match="never change"):
            operator.methodcaller(name, 0)(frozen(plain))


def test_it_compares_dumps_and_copies_as_plain_data():
    variant = patience.loads(TEXT, plugins=[Row]).variant
    for data in (variant.plugins["row"], variant.tableau[0].model_extra):
        assert data == DATA
        for dump in (repr, json.dumps, yaml.dump, yaml.safe_dump):
            assert dump(data) == dump(DATA)
        copy.copy(data).clear()
        copy.deepcopy(data)["rows"][1]["wide"].clear()
        assert data == DATA
    assert copy.deepcopy(variant) == variant.model_copy() == variant
    assert {type(part) for part in containers(variant.model_dump())} == {dict, list}
    assert patience.load("pyramid", overrides={"deck.values": variant.deck.values}).variant.deck.values == {"A": 2}
