"""Compiled rules come from files, so the core refuses bad ones with a code. `make fuzz` tries far more of them."""

import random
import re

import pytest

from patience.core.compiling import compiled, packed
from patience.core.crossing import CoreGame, code_name, core_game, core_position
from patience.core.library import constants, ffi, library
from patience.engine.game import inside, rules_of
from tests.helpers import CODES, shipped


def opening(rules, room=None):
    room = room or library().pt_game_size(rules, len(rules))
    memory = ffi().new("uint64_t[]", room // 8 + 1)
    return code_name(library().pt_open(ffi().cast("pt_game *", memory), room, rules, len(rules)))


def unpacked(id):
    game, rules = core_game(rules_of(shipped(id))), compiled(rules_of(shipped(id)))
    return bytearray(ffi().buffer(game.memory, library().pt_game_size(rules, len(rules))))


def test_each_way_to_be_wrong_has_its_code():
    rules = compiled(rules_of(shipped("triangle")))
    assert opening(rules) == "ok"
    assert opening(rules, room=1000) == "no-room"
    assert opening(b"") == opening(b'{"type": "patience-level"}') == "not-rules"
    assert opening(rules[:4] + b"\1\2\3\4" + rules[8:]) == "other-version"
    assert opening(rules + b"\1") == "damaged"
    assert {opening(rules[:size]) for size in range(4, len(rules), 7)} == {"damaged"}
    altered = (rules[:at] + bytes([rules[at] ^ 1]) + rules[at + 1 :] for at in range(8, len(rules), 11))
    assert {opening(bad) for bad in altered} == {"damaged"}


@pytest.mark.parametrize(
    "change",
    [
        "t.cards = 256",
        "t.wastes = -1",
        "t.kinds = 1",
        "t.deck.named[0] = 53",
        "t.layout.covers[3].words[2] = 1",
        "t.together.trie = 1 << 20",
        "t.stock.draw_count = 0",
        "t.stock.spare_pile = 99",
        "t.fixed.top_down[0] = 90",
        "t.shortcuts[1].most_a_move = 0",
        "t.points.streak = 1 << 62",
    ],
)
def test_a_field_out_of_bounds_is_refused(change):
    data = unpacked("triangle")
    assert opening(packed(bytes(data))) == "ok"
    exec(change, {"t": ffi().cast("Rules *", ffi().from_buffer(data))})
    assert opening(packed(bytes(data))) == "damaged"


@pytest.mark.parametrize("id", ["triangle", "tri-peaks", "elevens", "weddings", "fifteens"])
def test_altered_rules_that_pass_still_play_and_search(id):
    rng, whole, core, passed = random.Random(id), unpacked(id), library(), 0
    used = [found.start() for found in re.finditer(b"[^\0]", whole)]
    position, moves, count = ffi().new("pt_position *"), ffi().new("pt_move[]", 1000), ffi().new("int32_t *")
    question, answer = ffi().new("pt_question *", {"most_nodes": 500}), ffi().new("pt_answer *")
    memory, events = ffi().new("char[]", 3_000_000), ffi().new("pt_events *")
    for seed in range(20):
        data = whole.copy()
        for at in rng.sample(used, 1 + seed % 2):
            data[at] = rng.choice([0, 1, data[at] ^ 1 << rng.randrange(8)])
        if opening(rules := packed(bytes(data))) != "ok":
            continue
        game, passed = CoreGame(rules), passed + 1
        assert core.pt_deal(game.pointer, seed, position) == 0
        assert core.pt_search(game.pointer, position, question, answer, memory, len(memory)) == 0
        while core.pt_search_on(memory):
            pass
        for step in range(30):
            if not core.pt_moves(game.pointer, position, moves, len(moves), count) and count[0]:
                assert core.pt_play(game.pointer, position, moves + step % count[0], events) == 0
    assert passed >= 5


@pytest.mark.parametrize("change", ["p.heights[0] = 2", "p.cards[0] = 1", "p.faces[0] = 200", "p.moves_left = -1"])
def test_a_position_that_is_not_of_the_game_is_refused(change):
    state = shipped("triangle").deal(1)
    game, position = core_game(rules_of(state.game)), core_position(*inside(state))
    exec(change, {"p": position})
    assert code_name(library().pt_look(game.pointer, position, ffi().new("pt_view *"))) == "bad-position"


@pytest.mark.parametrize("text", ["", "+", "6d+", "6d 7h", "Draw", "6d>", "6d+7h>t1", "6d+" * 14 + "6d", "é"])
def test_only_a_moves_one_text_is_read(text):
    state = shipped("triangle").deal(6)
    game, position, move = core_game(rules_of(state.game)), core_position(*inside(state)), ffi().new("pt_move *")
    assert library().pt_read_move(game.pointer, position, b"7h+6d", move, ffi().NULL) == 0
    assert code_name(library().pt_read_move(game.pointer, position, text.encode(), move, ffi().NULL)) == "unreadable"


def test_cards_that_are_no_deal_are_refused():
    game, cards = core_game(rules_of(shipped("triangle"))), [str(card) for card in shipped("triangle").deal(1).deal]
    for wrong in (cards[1:], [*cards, "Ac"], [cards[1], *cards[1:]], ["Zz", *cards[1:]]):
        code = library().pt_deal_cards(game.pointer, " ".join(wrong).encode(), ffi().new("pt_position *"))
        assert code_name(code) == "bad-cards"


def test_the_codes_are_named_as_in_the_header_and_the_refusals_as_in_python():
    codes = ffi().typeof("pt_code").relements
    assert all(code_name(code) == name[3:].lower().replace("_", "-") for name, code in codes.items())
    assert {code_name(code) for code in range(1, constants().PT_ILLEGAL + 1)} <= set(CODES)
