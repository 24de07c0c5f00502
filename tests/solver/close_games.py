"""Small random variants whose matches fit their decks, so that many deals are close. Each maker takes a `Maker`."""

from tests.strategies import RANKS, Maker, faces_of


def fixed_variant(rng):
    """Cards stay in place."""
    pick = rng.choice
    top = pick([3, 3, 4, 4, 5])
    suits, count = pick([("cdhs", 1), ("cdhs", 1), ("cdh", 1), ("hs", 2), ("hs", 1)])
    covered = {"pair_with_cover": rng.random() < 0.3, "face_down": rng.random() < 0.1}
    rows = covered | {"exposure": pick(["bottom-up", "top-down"]), "free_when": pick(["all", "all", "all", "any"])}
    shapes = [
        {"shape": "pyramid", "rows": pick([3, 3, 4]), "orientation": pick(["upright", "inverted"])} | rows,
        {"shape": "pyramid", "rows": pick([3, 4])} | rows,
        {"shape": "picture", "picture": pick(["o.o.o\n.o.o\no.o.o", "..o\n.o.o\no.o.o\n.o.o", "o.o\no.o\n.o"])} | rows,
        {"shape": "piles", "cards": [pick([1, 2, 3]) for _ in range(pick([2, 3, 4]))], "columns": 2} | covered,
        {"shape": "grid", "rows": pick([2, 3]), "columns": 3},
    ]
    thirteens = [{"sum": top}, {"alone": [top]}]
    match = pick(
        [
            *[thirteens] * 6,
            [{"sum": top + 1}],
            [{"same": "rank"}],
            [{"same": "rank"}, {"apart": 1}],
            [{"sum": top + 1}, {"alone": [1]}],
            [{"sum": top + 2, "size": "any"}, {"alone": [top]}],
            [{"run": 3, "wrap": True}, {"same": "rank"}],
            [{"same": "suit", "size": pick([2, 3, "any"])}],
            [{"group": [[1, 2], [1, 2], 3]}, *thirteens],
        ]
    )
    conditions = pick([{}] * 8 + [{"suits": s} for s in ("same", "different", "same-colour", "different-colour")])
    conditions = conditions | pick([{}] * 8 + [{"places": "touching"}, {"places": "same-line"}])
    zones = ["tableau", "reserve", "stock", "waste"]
    return {
        "deck": {"ranks": list(RANKS[:top]), "suits": list(suits), "count": count},
        "tableau": pick(shapes),
        "reserve": pick([[], [], [], {"shape": "piles", "cards": [2, 1]}]),
        "match": [match[0] | conditions, *match[1:]],
        "stock": {
            "draw": pick([1, 1, 1, 2, 3]),
            "redeals": pick([0, 0, 1, 2, "unlimited"]),
            "open": rng.random() < 0.4,
            "opening_draw": rng.random() < 0.3,
            "deal_to": pick(["waste"] * 15 + ["none"]),
        },
        "waste": {
            "piles": pick([1] * 12 + [2]),
            "bottom_free": rng.random() < 0.2,
            "pairs_with": pick([["any"], ["tableau"], ["any", "beneath"], rng.sample([*zones, "beneath"], 3)]),
        },
        "win": {"clear": pick([zones[:1], zones[:1], zones, rng.sample(zones, 2)]), "leave": pick([0, 0, 0, 0, 1, 2])},
        "plugins": pick([{}] * 9 + [{"one-colour": {"except_ranks": [1]}}]),
    }


def discard_variant(rng):
    """Cards go one by one onto the discard."""
    data = fixed_variant(rng)
    step = rng.pick({"apart": 1}, {"apart": 1, "wrap": True}, {"apart": 1, "wrap": True}, {"same": "suit"})
    clauses = [step | rng.some(0.15, suits="different-colour"), *[{"same": "rank"}] * (rng.random() < 0.2)]
    stock = {"deal_to": "discard", "opening_draw": rng.flag(), "draw": rng.pick(1, 1, 1, 2)}
    stock |= rng.some(0.5, cards=rng.randint(0, 4))
    win = {"clear": rng.pick(["tableau"], ["tableau", "reserve"], ["tableau", "stock"]), "leave": rng.pick(0, 0, 0, 1)}
    return data | {"match": [own | {"onto": "discard"} for own in clauses], "stock": stock, "waste": {}, "win": win}


def moving_variant(rng):
    """Gaps, slides, row deals, several wastes and shifts."""
    data = fixed_variant(rng)
    piles = {"shape": "piles", "count": rng.randint(2, 4), "cards": rng.pick(1, 1, 2)}
    grid = {"shape": "grid", "rows": 2, "columns": rng.pick(2, 3)}
    steps = rng.pick(["stock"], ["stock"], ["slide", "stock"], ["slide-up", "stock"])
    gaps = {"steps": steps, "when": rng.pick("at-once", "on-stock")}
    refilled = {"tableau": rng.pick(grid, piles), "gaps": gaps, "stock": {"deal_to": "none"}, "waste": {}}
    rows = {"tableau": piles, "stock": {"deal_to": "tableau", "redeals": rng.pick(0, 0, 1)}, "waste": {}}
    touching = {"tableau": grid, "match": [{"same": "rank", "places": "touching"}], "reserve": [], "win": {}}
    laid_on = {"from": ["tableau", "waste"], "to": ["reserve"], "onto": data["match"][0]}
    tower = {"from": ["waste"], "to": ["tableau"], "onto": rng.pick({"apart": 1, "wrap": True}, {"same": "suit"})}
    return data | rng.pick(
        {"tableau": piles, "reserve": [], "match": [], "shifts": [tower], "win": {"clear": ["stock", "waste"]}},
        refilled,
        refilled | touching,
        rows,
        rows | {"shifts": [{"to": ["tableau"]}]},
        rows | {"match": [{"same": "suit", "leaves": "lower"}], "win": {"leave": len(data["deck"]["suits"])}},
        {"waste": data["waste"] | {"piles": rng.pick(2, 3)}},
        {"tableau": piles, "gaps": {"steps": rng.pick(["waste"], ["waste", "stock"])}},
        {"reserve": {"shape": "piles", "cards": [1, 1]}, "shifts": [laid_on], "win": {"clear": ["tableau"]}},
        {"reserve": {"shape": "piles", "count": 1, "cards": 0}, "shifts": [{"to": ["reserve"]}]},
    )


def spare_places_variant(rng):
    """With one or two of the plugins that bring `gather`, `win.homes`, `stock.last_cards` and `stock.spare`."""
    data = rng.pick(moving_variant, moving_variant, fixed_variant, discard_variant, any_variant)(rng)
    if rng.flag():
        grid = {"shape": "grid", "rows": 2, "columns": rng.pick(2, 3)}
        gaps = {"steps": ["stock"], "when": rng.pick("at-once", "on-stock")}
        data = {key: data[key] for key in ("deck", "match")} | {"tableau": grid, "gaps": gaps, "win": {}}
    pictures = {"ranks": list("A2JQK"), "suits": rng.pick(["h", "s"], ["c", "d", "h"])}
    low = {"deck": pictures, "match": [{"sum": 3}]} if "deal" not in data and rng.random() < 0.8 else {}
    homes = {"J": ["t0", "t3"][: rng.pick(1, 2)], "Q": ["t1", "t2"][: rng.pick(1, 2)]}
    housed = {"deck": {"ranks": list("A23JQ"), "suits": ["h", "s"]}, "match": [{"same": "rank", "ranks": "A-3"}]}
    ways = (
        low | {"plugins": {"parking": {"same_suit": rng.flag(), "pauses_stock": rng.flag()}}},
        (housed if rng.random() < 0.8 else {}) | {"plugins": {"homes": {"ranks": homes}}},
        {"reserve": {"shape": "piles", "cards": rng.pick([0, 0], [0, 1, 0])}, "plugins": {"last-cards": {}}},
        {"plugins": {"spare-draws": {"draws": rng.randint(1, 3)}}},
    )
    has_pictures = bool(low) or "faces" not in data["deck"]  # `parking` is refused without them
    one, other = rng.sample(ways if has_pictures else ways[1:], 2)
    return data | (other | one | {"plugins": one["plugins"] | other["plugins"]} if rng.random() < 0.3 else one)


def wide_variant(rng):
    """More cards than one machine word has bits."""
    data = rng.pick(fixed_variant, discard_variant)(rng)
    one = data["deck"] | {"suits": list("cdhs"), "count": 1}
    deep = {"shape": "piles", "count": 4, "cards": rng.pick(2, 14, 16)}
    stock = {key: value for key, value in data["stock"].items() if key != "cards"}
    deck = one | {"count": 63 // len(faces_of(one)) + rng.pick(1, 2)}
    return data | {"deck": deck, "tableau": rng.pick(deep, data["tableau"]), "stock": stock}


def strict_variant(rng):
    """Any of the first three, with keys that narrow its moves or bring cards back."""
    data = rng.choice([fixed_variant, discard_variant, moving_variant])(rng)
    ranks = data["deck"]["ranks"]
    tiles = [{"at": [n % 4, n // 4 / 2], "layer": n // 4} for n in range(rng.randint(5, 9))]
    if not (data.get("gaps") or data["stock"].get("deal_to") == "tableau"):
        data |= rng.some(0.4, tableau={"shape": "free", "open_side": True, "spots": tiles})
    if data["stock"].get("deal_to") == "discard":
        data["stock"] |= rng.some(0.6, redeals=rng.pick(1, 2, "unlimited"))
    data["match"] = [own | rng.some(0.6 * ("onto" in own), top=ranks[:-1]) for own in data["match"]]
    data["shifts"] = [shift | rng.some(keep=1) for shift in data.get("shifts", [])]
    forced = [rng.some(alone=rng.choice(ranks), before=rng.subset(("remove", "shift", "stock"))) for _ in range(2)]
    return data | rng.some(0.4, forced=forced) | rng.some(0.2, supply={ranks[0]: 2})


def token_variant(rng):
    data = rng.choice([fixed_variant, discard_variant, discard_variant, moving_variant, strict_variant])(rng)
    data |= rng.some(0.3, supply={"joker": 2})
    return data | {"tokens": rng.tokens(data)}


def tiles_variant(rng, pairs=(3, 7)):
    """No stock, and every card must leave in a pair: in classes of 2 to 8, of two sides, or in no classes at all."""
    cards = 2 * rng.randint(*pairs)
    copies = rng.pick(2, 4, 4, 4, 6, 8)
    faces = [{"name": n + 1, "copies": min(copies, cards - first)} for n, first in enumerate(range(0, cards, copies))]
    match = rng.pick(*[[{"same": "rank"}]] * 4, [{"sum": len(faces) + 1}], [{"apart": 1}, {"same": "rank"}])
    heaped = rng.pick(0, 0, 0, 3)
    width, spots = rng.randint(3, 6), []
    for layer, first in enumerate(range(0, cards - heaped, area := width * rng.randint(1, 1 + cards // 16))):
        shift, size = layer * rng.pick(0, 0, 0.5) % 1, min(area, cards - heaped - first)
        spots += [{"at": [n % width + shift, n // width], "layer": layer} for n in range(size)]
    return {
        "deck": {"faces": faces},
        "tableau": {"shape": "free", "open_side": True, "spots": spots},
        "reserve": {"shape": "piles", "cards": [heaped]} if heaped else [],
        "match": match,
        "win": {"clear": ["tableau", "reserve"][: 1 + bool(heaped)]}
        | rng.some(0.1, within=cards // 2 - rng.pick(0, 1)),
    }


def tower_variant(rng):
    """The stock is laid on the layout from the waste."""
    top = rng.pick(2, 4, 4, 5)
    return {
        "deck": {"ranks": list(RANKS[:top]), "suits": list(rng.pick("dhs", "cdhs"))},
        "tableau": {"shape": "piles", "count": rng.randint(2, 5)},
        "shifts": [{"from": ["waste"], "to": ["tableau"], "onto": {"sum": top + 1}}],
        "stock": {"opening_draw": rng.flag()},
        "win": {"clear": ["stock", "waste"]},
    }


def lower_variant(rng):
    """Rows are dealt, and the lower of two cards leaves."""
    suits = rng.pick("hs", "dhs", "dhs")
    match = rng.pick({"same": "suit"}, {"same": "suit"}, {"same": "suit"}, {"apart": 1})
    piles = {"shape": "piles", "count": rng.pick(2, 3, 3), "cards": rng.pick(1, 1, 2), "face_down": rng.random() < 0.1}
    return {
        "deck": {"ranks": list(RANKS[: rng.pick(3, 4, 4)]), "suits": list(suits)},
        "tableau": piles,
        "match": [match | {"leaves": "lower"}],
        "shifts": [{"to": ["tableau"]} | rng.some(keep=1)] if rng.random() < 0.8 else [],
        "stock": {"deal_to": "tableau", "redeals": rng.pick(0, 0, 0, 0, 1)},
        "win": {"leave": len(suits)},
    } | rng.some(0.6, forced=[{"before": rng.pick(["shift", "stock"], ["shift", "stock"], ["stock"], ["shift"])}])


def any_variant(rng):
    return rng.variant(small=True, plugins=rng.random() < 0.3)


MAKERS = (
    fixed_variant,
    discard_variant,
    moving_variant,
    spare_places_variant,
    wide_variant,
    strict_variant,
    token_variant,
    any_variant,
)


def close_variant(maker, seed):
    """What the maker gives, now and then with jokers, points or another goal."""
    rng = Maker(seed)
    data = maker(rng)
    if maker in (any_variant, tiles_variant, tower_variant):
        return data
    deck = data["deck"] = data["deck"] | rng.some(0.15, jokers=rng.randint(1, 2))
    by_cards = rng.some(0.7, card=rng.pick(0, 1, 2), removal=5, win=rng.pick(0, 20), rows=[25, 5, 9])
    data |= rng.some(0.6, scoring=rng.pick(by_cards, rng.scoring(deck)))
    goal = rng.some(0.15, remove={rng.card_word(deck): rng.randint(1, 2)}, within=rng.randint(4, 16))
    goal |= rng.some(0.06, score=rng.randint(4, 30))
    return data | {"win": data["win"] | goal | ({"clear": []} if "remove" in goal and rng.flag() else {})}
