"""Random variants across every key. Most of them load; the rest must be refused with a reason."""

import json

from hypothesis import assume
from hypothesis import strategies as st

import patience

RANKS = "A23456789TJQK"
ZONES = ("tableau", "reserve", "stock", "waste")
PLAY_PLUGINS = {
    "empty-piles": {},
    "forced-moves": {},
    "free-cell": {"cells": 2},
    "last-cards": {},
    "parking": {"pauses_stock": True},
    "spare-draws": {},
    "build-on": {"total": 8},
}
OTHER_PLUGINS = {"one-colour": {}, "part-jacks": {}, "par-scoring": {}, "microsoft-scoring": {}}


def some(**keys):
    """A mapping with any of these keys."""
    return st.fixed_dictionaries({}, optional=keys)


def one_of(*values):
    return st.sampled_from(values)


def subsets(items, least=1, most=None):
    return st.lists(st.sampled_from(items), min_size=least, max_size=most, unique=True)


@st.composite
def decks(draw, small):
    ranks = draw(st.one_of(st.integers(3, 6).map(lambda n: list(RANKS[:n])), subsets(RANKS, 3, 6)))
    deck = {"ranks": ranks, "suits": draw(one_of("cdhs", "hs", "dh", "cdh").map(list))}
    if not small and draw(st.booleans()):
        deck = {"ranks": list(RANKS), "suits": list("cdhs")}
    most = 2 if not small or len(deck["ranks"]) * len(deck["suits"]) <= 12 else 1
    values = st.dictionaries(st.sampled_from(deck["ranks"]), st.integers(1, 10), max_size=2)
    return deck | draw(some(count=st.integers(1, most), values=values))


@st.composite
def shapes(draw, room, overlapping=True):
    """A shape of at most `room` cards (three or more), and how many it takes."""
    kind = draw(one_of("pyramid", "picture", "piles", "grid") if overlapping else one_of("piles", "grid"))
    covered = {"face_down": st.booleans(), "pair_with_cover": st.booleans()}
    rows = covered | {"exposure": one_of("bottom-up", "top-down"), "free_when": one_of("all", "any")}
    if kind == "pyramid":
        count = draw(st.sampled_from([n for n in range(2, 8) if n * (n + 1) // 2 <= room]))
        keys, cards = (
            {"rows": count} | draw(some(orientation=one_of("upright", "inverted"), **rows)),
            sum(range(count + 1)),
        )
    elif kind == "picture":
        spots = draw(subsets([(row, n) for row in range(4) for n in range(4)], 2, min(room, 12)))
        lines = ["." * (row % 2) + "".join("o." if (row, n) in spots else ".." for n in range(4)) for row in range(4)]
        keys, cards = {"picture": "\n".join(lines)} | draw(some(**rows)), len(spots)
    elif kind == "piles":
        count = draw(st.integers(2, min(room, 6)))
        sizes = [1, *draw(st.lists(st.integers(0, min(4, room // count)), min_size=count - 1, max_size=count - 1))]
        keys = {"cards": sizes} | draw(some(columns=st.integers(1, 4), distinct_ranks=st.booleans(), **covered))
        cards = sum(sizes)
    else:
        columns = draw(st.integers(2, min(room, 4)))
        count = draw(st.integers(1, min(4, room // columns)))
        cards = count * columns - draw(st.integers(0, 1))
        keys = {"rows": count, "columns": columns, "count": cards}
    return {"shape": kind} | keys, cards


@st.composite
def clauses(draw, deck):
    ranks = deck["ranks"]
    values = [deck.get("values", {}).get(rank, RANKS.index(rank) + 1) for rank in ranks]
    size = one_of(2, 2, 3, "any")
    kind = draw(
        st.one_of(
            st.fixed_dictionaries({"sum": one_of(min(values) + max(values), sum(values[:2]))}, optional={"size": size}),
            st.fixed_dictionaries({"same": one_of("rank", "suit")}, optional={"size": size}),
            st.fixed_dictionaries({"apart": st.integers(1, 2)}, optional={"wrap": st.booleans()}),
            st.fixed_dictionaries({"run": st.integers(2, 3)}, optional={"wrap": st.booleans()}),
            st.fixed_dictionaries({"alone": subsets(ranks, 1, 2)}),
            st.fixed_dictionaries({"group": st.lists(subsets(ranks, 1, 3), min_size=1, max_size=3)}),
        )
    )
    conditions = some(
        ranks=subsets(ranks, 2),
        suits=one_of("any", "same", "different", "same-colour", "different-colour"),
        places=one_of("anywhere", "touching", "same-line"),
    )
    return kind | (draw(conditions) if draw(st.booleans()) else {})


@st.composite
def variants(draw, small=False, plugins=False):
    """Variant data. `small` keeps to 24 cards, and `plugins` may switch shipped plugins on."""
    deck = draw(decks(small))
    room = len(deck["ranks"]) * len(deck["suits"]) * deck.get("count", 1)
    deal_to = draw(one_of("waste", "waste", "tableau", "none"))
    steps = ["stock", "slide", "slide-up"] + ["waste"] * (deal_to == "waste")
    gaps = {"steps": draw(subsets(steps, 1, 2))} if deal_to == "none" or draw(st.integers(0, 3)) == 3 else {}
    if deal_to == "none":
        gaps |= draw(some(when=one_of("at-once", "on-stock")))
    open_places = deal_to == "tableau" or {"slide", "slide-up"} & {*gaps.get("steps", ())}
    zones = {"tableau": [], "reserve": []}
    for zone in draw(one_of(["tableau"], ["tableau"], ["tableau", "reserve"], ["tableau", "tableau", "reserve"])):
        if room >= 3:
            shape, cards = draw(shapes(room, overlapping=zone == "reserve" or not open_places))
            zones[zone].append(shape | ({"at": [9, 1.5]} if zone == "reserve" and draw(st.booleans()) else {}))
            room -= cards
    stock = some(
        draw=st.integers(1, 3), redeals=one_of(0, 1, 2, "unlimited"), open=st.booleans(), opening_draw=st.booleans()
    )
    waste = some(piles=st.integers(1, 3), bottom_free=st.booleans(), pairs_with=subsets(("any", *ZONES, "beneath")))
    data = {
        "deck": deck,
        **zones,
        "match": draw(st.lists(clauses(deck), min_size=1, max_size=3)),
        "stock": draw(stock) | {"deal_to": deal_to},
        "waste": draw(waste) if deal_to == "waste" else {},
        "gaps": gaps,
        "win": draw(some(clear=subsets(ZONES), leave=st.integers(0, 2))),
    }
    if plugins:
        known = PLAY_PLUGINS | OTHER_PLUGINS
        data["plugins"] = {name: known[name] for name in draw(subsets(sorted(known), 0, 2))}
    return data


@st.composite
def games(draw, small=False, plugins=False):
    """Those of `variants` that load."""
    try:
        return patience.loads(json.dumps(draw(variants(small, plugins))))
    except patience.VariantError:
        assume(False)
