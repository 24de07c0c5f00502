"""Whatever the input, the only error is a `PatienceError` with a message fit to print."""

import copy
import json
import os

from hypothesis import example, given, settings
from hypothesis import strategies as st

import patience
from patience.session import saves
from patience.spec.schema import json_schema
from patience.spec.writer import variant_data
from tests.helpers import ROOT, SHIPPED, shipped, wander

fuzz = settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", "120")))
SCHEMA = json_schema()
KEYS = sorted({key for model in (SCHEMA, *SCHEMA["$defs"].values()) for key in model["properties"]})
WORDS = [*KEYS, "pyramid", "grid", "piles", "cross", "any", "unlimited", "K", "A-K", "slide", "o.o", "homes", "<<", ""]
scalars = st.one_of(st.sampled_from(WORDS), st.integers(-1, 14), st.none(), st.booleans(), st.floats(), st.text())
values = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(WORDS), inner, max_size=3),
    max_leaves=5,
)
MARKS = [*":-[]{},&*!|>#'\"?%@\t\n \0", "---", "\n  ", ": ", "<<: ", "&a ", "*a", "\\", "\x85", "\u2028", "\ud800"]
CARD_BITS = [*"a23456789tjqkTJQKcdhs♥+>@.:-, #\n", "10", "t0", "t21", "w0", "r0", "stock", "discard", "to", "draw", "٣"]
card_text = st.lists(st.sampled_from(CARD_BITS), max_size=9).map("".join) | st.text()


def attempt(error, function, *arguments, **options):
    """The result, or None if it was refused with that error. Only this one call is forgiven."""
    try:
        return function(*arguments, **options)
    except error as caught:
        message = str(caught)
    assert message.encode()
    assert "\x1b" not in message
    return None


@st.composite
def mangled(draw, text):
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(st.sampled_from(MARKS + WORDS)) + text[start + draw(st.integers(0, 6)) :]
    return text


@st.composite
def altered(draw, data):
    """The data with one value somewhere in it replaced, or one key added."""
    data = holder = copy.deepcopy(data)
    while True:
        key = draw(
            st.sampled_from([*holder, draw(st.sampled_from(WORDS))] if isinstance(holder, dict) else range(len(holder)))
        )
        inner = holder.get(key) if isinstance(holder, dict) else holder[key]
        if not (isinstance(inner, dict | list) and inner and draw(st.integers(0, 3))):
            holder[key] = draw(values)
            return data
        holder = inner


def try_out(load, *arguments, **options):
    """A game may be refused, but one that loads must work."""
    if (game := attempt(patience.PatienceError, load, *arguments, **options)) is None:
        return
    patience.describe(game)
    for state in wander(game.deal(seed=1), 3):
        patience.to_text(state)
    assert patience.Session.loads(patience.Session(state).dumps()).state == state


@fuzz
@given(
    st.binary()
    | st.text()
    | st.sampled_from(SHIPPED).flatmap(lambda name: mangled((ROOT / "variants" / f"{name}.yaml").read_text()))
)
@example("extends: pyramid")
def test_variant_text(text):
    try_out(patience.loads, text)


@fuzz
@given(st.sampled_from(SHIPPED).flatmap(lambda name: altered(variant_data(shipped(name).variant))))
def test_variant_data(data):
    try_out(patience.loads, json.dumps(data))


@fuzz
@given(st.sampled_from(SHIPPED), st.lists(st.sampled_from([*WORDS, "0", "1"]), min_size=1, max_size=3), values)
def test_overrides(name, path, value):
    for overrides in ({".".join(path): value}, [f"{'.'.join(path)}={value}"]):
        try_out(patience.load, name, overrides=overrides)


@fuzz
@given(card_text | st.binary() | values | mangled(" ".join(map(str, shipped("pyramid").deal(seed=1).deal))))
def test_deal_text(cards):
    if (state := attempt(patience.DealError, shipped("pyramid").deal, cards=cards)) is not None:
        assert len({str(card) for card in state.deal}) == 52


@fuzz
@given(st.sampled_from(["treize", "the-lucky-number", "fifteens", "crispy"]), st.lists(card_text | values, min_size=5))
def test_move_text(name, typed):
    *_, state = wander(shipped(name).deal(seed=2), 6)
    for text in typed:
        assert attempt(patience.IllegalMove, state.move, text) in (None, *state.moves())


SESSION = patience.Session(shipped("eight-cards").deal(seed=1))
SESSION.play("draw")


@fuzz
@given(mangled(SESSION.dumps()) | st.binary() | altered(SESSION.to_dict()).map(json.dumps))
def test_a_damaged_save_is_refused_or_unharmed(text):
    if (session := attempt(patience.SaveError, patience.Session.loads, text)) is not None:
        assert session.dumps() == SESSION.dumps()


@fuzz
@given(altered({key: value for key, value in SESSION.to_dict().items() if key != "checksum"}))
def test_a_save_altered_under_a_fresh_checksum(data):
    save = data | {"checksum": saves._checksum(data)}
    if (session := attempt(patience.SaveError, patience.Session.from_dict, save)) is not None:
        assert patience.Session.loads(session.dumps()).view() == session.view()
