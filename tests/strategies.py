"""Random variants across every key. Most of them load; the rest must be refused with a reason."""

import json

from hypothesis import assume
from hypothesis import strategies as st

import patience

RANKS = "A23456789TJQK"
SUIT_NAMES = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
ZONES = ("tableau", "reserve", "stock", "waste")
EFFECTS = ("onto", "lower", "leave")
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


def rarely(**keys):
    """A mapping with each of these keys one time in four, so that games with few of them are common too."""
    each = {key: one_of(0, 0, 0, 1).flatmap(lambda on, v=v: v if on else st.none()) for key, v in keys.items()}
    return st.fixed_dictionaries(each).map(lambda data: {key: v for key, v in data.items() if v is not None})


def faces_of(deck):
    """The cards of a deck from `decks`, as text."""
    plain = deck.get("cards") or [rank + suit for rank in deck["ranks"] for suit in deck["suits"]]
    return plain * deck.get("count", 1) + ["Xr", "Xb", "Xr"][: deck.get("jokers", 0)]


def ranks_of(deck):
    return list(dict.fromkeys(face[0] for face in faces_of(deck) if face[0] != "X"))


def card_words(deck):
    """Card sets of one item, each with some card of the deck."""
    forms = ("{0}", "{0}{1}", "{suit}", "{colour}", "{colour} {0}", "{range}", "{suit} {range}")

    def word(face, form):
        low = min(RANKS.find(face[0]), 11)
        suit, colour = SUIT_NAMES.get(face[1]), "red" if face[1] in "dh" else "black"
        span = f"{RANKS[low]}-{RANKS[low + 1]}"
        return "joker" if face[0] == "X" else form.format(*face, suit=suit, colour=colour, range=span)

    return st.builds(word, st.sampled_from(faces_of(deck)), st.sampled_from(forms))


def card_sets(deck):
    return st.one_of(card_words(deck), st.lists(card_words(deck), min_size=2, max_size=4, unique=True))


@st.composite
def decks(draw, small):
    ranks = draw(st.one_of(st.integers(3, 6).map(lambda n: list(RANKS[:n])), subsets(RANKS, 3, 6)))
    deck = {"ranks": ranks, "suits": draw(one_of("cdhs", "hs", "dh", "cdh").map(list))}
    if not small and draw(st.booleans()):
        deck = {"ranks": list(RANKS), "suits": list("cdhs")}
    most = 2 if not small or len(deck["ranks"]) * len(deck["suits"]) <= 12 else 1
    values = st.dictionaries(st.sampled_from(deck["ranks"]), st.integers(1, 10), max_size=2)
    deck |= draw(some(count=st.integers(1, most), values=values))
    if draw(one_of(0, 0, 0, 0, 1)):
        cards = [rank + suit for rank in deck.pop("ranks") for suit in deck["suits"]]
        deck["cards"] = [card for card in cards if card != cards[-len(deck["suits"])]]
        del deck["suits"]
    deck |= draw(rarely(jokers=st.integers(1, 3), labels=one_of({"A": "1"}, {"hearts": "Cups", "2": "II"})))
    wild = st.one_of(st.sampled_from(faces_of(deck)), st.sampled_from(ranks_of(deck)))
    return deck | (draw(rarely(wild=wild)) if draw(st.booleans()) else {})


@st.composite
def shapes(draw, room, overlapping=True):
    """A shape of at most `room` cards (three or more), and how many it takes."""
    kind = draw(one_of("pyramid", "picture", "free", "piles", "grid") if overlapping else one_of("piles", "grid"))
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
        marks = {spot: draw(one_of("o.", "o.", "o.", "x.")) for spot in spots}
        lines = ["." * (row % 2) + "".join(marks.get((row, n), "..") for n in range(4)) for row in range(4)]
        keys, cards = {"picture": "\n".join(lines)} | draw(some(**rows)), len(spots)
    elif kind == "free":
        points = draw(subsets([(x / 2, y / 2) for x in range(6) for y in range(3)], 2, min(room, 9)))
        own = some(layer=st.integers(0, 2), angle=one_of(15, -45, 90), face_down=st.booleans())
        keys, cards = {"spots": [{"at": list(at)} | draw(own) for at in points]} | draw(some(**covered)), len(points)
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
def clauses(draw, deck, effects=("leave",)):
    """`effects` holds those to choose from: `leave`, `onto`, `lower`, or `shift` for the clause of a shift."""
    ranks, effect = ranks_of(deck), draw(st.sampled_from(effects))
    values = [deck.get("values", {}).get(rank, RANKS.index(rank) + 1) for rank in ranks]
    least, most = {"leave": (1, 3), "onto": (2, 3)}.get(effect, (2, 2))
    size = one_of(2, 2, 3, "any") if most > 2 else st.just(2)
    item = st.one_of(subsets(ranks, 1, 3), subsets(ranks, 1, 3), card_sets(deck))
    kinds = [
        st.fixed_dictionaries({"sum": one_of(min(values) + max(values), sum(values[:2]))}, optional={"size": size}),
        st.fixed_dictionaries({"same": one_of("rank", "suit")}, optional={"size": size}),
        st.fixed_dictionaries({"apart": st.integers(1, 2)}, optional={"wrap": st.booleans()}),
        st.fixed_dictionaries({"run": st.integers(2, most)}, optional={"wrap": st.booleans()}),
        st.fixed_dictionaries({"group": st.lists(item, min_size=least, max_size=most)}),
    ]
    kind = draw(st.one_of(kinds + [st.fixed_dictionaries({"alone": item})] * (least == 1)))
    conditions = some(
        ranks=subsets(ranks, 2),
        suits=one_of("any", "same", "different", "same-colour", "different-colour"),
        places=one_of("anywhere", "touching", "same-line") if effect in ("leave", "lower") else st.just("anywhere"),
    )
    kind |= {"onto": {"onto": "discard"}, "lower": {"leaves": "lower"}}.get(effect, {})
    return kind | (draw(conditions) | draw(rarely(cards=card_sets(deck))) if draw(st.booleans()) else {})


def shifts(deck):
    onto = st.one_of(one_of("empty", "any"), clauses(deck, ["shift"]))
    keys = {"from": subsets((*ZONES, "t0", "t1")), "onto": onto, "cards": card_sets(deck)}
    shift = st.fixed_dictionaries({"to": subsets(("tableau", "reserve", "waste", "t0", "t1"), 1, 2)}, optional=keys)
    return st.lists(shift, min_size=1, max_size=2)


def scorings(deck):
    points = one_of(1, 2, 5, -1)
    plain = dict.fromkeys(("card", "removal", "streak", "draw", "redeal", "shift", "win", "left_in_stock"), points)
    cards = st.dictionaries(card_words(deck), points, max_size=2)
    return some(**plain, cards=cards, rows=st.lists(points, min_size=1, max_size=3))


def goals(deck):
    remove = st.dictionaries(card_words(deck), st.integers(1, 2), min_size=1, max_size=2)
    more = rarely(remove=remove, score=st.integers(1, 12), within=st.integers(1, 14))
    clear = st.one_of(subsets(ZONES), subsets(ZONES), subsets(("t0", "t1", "stock"), 0))
    return st.builds(dict.__or__, some(clear=clear, leave=st.integers(0, 2)), st.one_of(st.just({}), more))


def deals(deck):
    cards = st.permutations(faces_of(deck))
    return st.one_of(cards.map(lambda c: f"{c[0]} ?? {c[1]}"), cards.map(lambda c: {"t0": c[0]}))


@st.composite
def variants(draw, small=False, plugins=False):
    """Variant data. `small` keeps to 24 cards and the jokers, and `plugins` may switch shipped plugins on."""
    deck = draw(decks(small))
    room = len(faces_of(deck))
    deal_to = draw(one_of("waste", "waste", "waste", "tableau", "discard", "none"))
    steps = ["stock", "slide", "slide-up"] + ["waste"] * (deal_to == "waste")
    gaps = {"steps": draw(subsets(steps, 1, 2))} if deal_to == "none" or draw(st.integers(0, 3)) == 3 else {}
    if deal_to == "none":
        gaps |= draw(some(when=one_of("at-once", "on-stock")))
    open_places = deal_to == "tableau" or {"slide", "slide-up"} & {*gaps.get("steps", ())}
    zones = {"tableau": [], "reserve": []}
    for zone in draw(one_of(["tableau"], ["tableau"], ["tableau", "reserve"], ["tableau", "tableau", "reserve"])):
        if room >= 3:
            shape, cards = draw(shapes(room, overlapping=zone == "reserve" or not open_places))
            shape |= {"at": [9, 1.5]} if zone == "reserve" and draw(st.booleans()) else {}
            if zones["tableau"] and not open_places and draw(one_of(0, 0, 1)):
                shape |= {"at": [0.5, 0.25], "layer": draw(one_of(1, 2, -1))}
            zones[zone].append(shape)
            room -= cards
    redeals = st.just(0) if deal_to == "discard" else one_of(0, 1, 2, "unlimited")
    stock = draw(some(draw=st.integers(1, 3), redeals=redeals, open=st.booleans(), opening_draw=st.booleans()))
    if draw(st.booleans()):
        stock |= draw(rarely(draw=one_of([3, 2, 1], [1, 2]), open=st.integers(1, 3), cards=st.integers(0, 6)))
    if stock.get("redeals") in (1, 2):
        stock |= draw(some(shuffle=st.just(True)))
    effects = draw(one_of(["leave"], ["leave"], ["onto" if deal_to == "discard" else "leave"], EFFECTS))
    waste = some(piles=st.integers(1, 3), bottom_free=st.booleans(), pairs_with=subsets(("any", *ZONES, "beneath")))
    data = {
        "deck": deck,
        **zones,
        "match": draw(st.lists(clauses(deck, effects), min_size=1, max_size=3)),
        "stock": stock | {"deal_to": deal_to},
        "waste": draw(waste) if deal_to == "waste" else {},
        "gaps": gaps,
        "win": draw(goals(deck)),
    } | draw(rarely(shifts=shifts(deck), scoring=scorings(deck), deal=deals(deck), meta=st.just({"Stars": [1, None]})))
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
