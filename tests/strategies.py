"""Random variants across every key. Most of them load; the rest must be refused with a reason."""

import json
import random
from fractions import Fraction

from hypothesis import assume
from hypothesis import strategies as st

import patience

RANKS = "A23456789TJQK"
SUIT_NAMES = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
NAMES = ("7", "king", "King", "X", "3/10", "-2", "0.50", "猫", "ёж", "t-shirt", "d", "6d", "take", "null", "A")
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


def faces_of(deck):
    """The cards of a deck from `Maker.deck`, as text."""
    if "faces" in deck:
        plain = [face["name"] for face in deck["faces"] for _ in range(face.get("copies", 1))]
    else:
        plain = deck.get("cards") or [rank + suit for rank in deck["ranks"] for suit in deck["suits"]]
    return plain * deck.get("count", 1) + ["Xr", "Xb", "Xr"][: deck.get("jokers", 0)] + deck.get("extra", [])


def ranks_of(deck):
    """The ranks of a deck from `Maker.deck`, each with a value."""
    if "faces" in deck:
        return {face["rank"]: Fraction(face.get("value", 1)) for face in deck["faces"]}
    ranks = [face[0] for face in faces_of(deck) if face[0] != "X"]
    return {rank: deck.get("values", {}).get(rank, RANKS.index(rank) + 1) for rank in ranks}


class Maker(random.Random):
    """`Maker(seed).variant()`. Plain chance is many times quicker here than nested strategies, and spreads wider."""

    rarity = 0  # the chance of each rarer key, which `variant` draws anew

    def pick(self, *values):
        return self.choice(values)

    def flag(self):
        return self.pick(False, True)

    def subset(self, items, least=1, most=99):
        return self.sample(list(items), self.randint(least, min(most, len(items))))

    def some(self, chance=0.5, /, **keys):
        """A mapping with each of these keys, by chance."""
        return {key: value for key, value in keys.items() if self.random() < chance}

    def rarely(self, **keys):
        """For keys that take a game out of the shortcuts' scope. Some variants have none of them, and some many."""
        return self.some(self.rarity, **keys)

    def card_word(self, deck):
        face = self.choice(faces_of(deck))
        if face in ("Xr", "Xb"):
            return "joker"
        if "faces" in deck:
            own = self.choice(deck["faces"])
            return self.pick(face, own["rank"], own.get("suit", face))
        low, suit, colour = min(RANKS.index(face[0]), 11), SUIT_NAMES[face[1]], "red" if face[1] in "dh" else "black"
        span = f"{RANKS[low]}-{RANKS[low + 1]}"
        return self.pick(face[0], face, suit, colour, f"{colour} {face[0]}", span, f"{suit} {span}")

    def card_set(self, deck):
        return self.pick(self.card_word(deck), sorted({self.card_word(deck) for _ in range(3)}))

    def own_deck(self):
        values = self.pick((1, 2, 3, 4), ("1/4", "0.5", "3/4", 1), (-1, 0, 1, 2))
        faces = []
        for name in self.subset(NAMES, 5, 8):
            rank = self.randrange(4)
            face = {"name": name, "rank": f"rank{rank}", "value": self.pick(*[values[rank]] * 9, values[0])}
            faces.append(face | self.some(suit=self.pick("red", "blue"), copies=2, label=f"the {name}"))
        return {"faces": faces} | self.rarely(jokers=self.randint(1, 3)) | self.some(self.rarity / 2, wild=name)

    def any_deck(self, small, own_faces):
        deck = self.own_deck() if own_faces and self.random() < 0.25 else self.deck(small)
        if self.random() < 0.15:
            deck["extra"] = [self.choice(faces_of(deck))] * self.randint(1, 2)
        return deck

    def deck(self, small):
        ranks = self.pick(list(RANKS[: self.randint(3, 6)]), self.subset(RANKS, 3, 6))
        suits = list(self.pick("cdhs", "hs", "dh", "cdh"))
        if not small and self.flag():
            ranks, suits = list(RANKS), list("cdhs")
        cards = [rank + suit for rank in ranks for suit in suits]
        values = {rank: self.randint(1, 10) for rank in self.subset(ranks, 0, 2)}
        deck = self.rarely(cards=cards[1:]) or {"ranks": ranks, "suits": suits}
        deck |= self.some(count=self.randint(1, 2 if not small or len(cards) <= 12 else 1), values=values)
        deck |= self.rarely(jokers=self.randint(1, 3)) | self.some(0.1, labels={"A": "1", "hearts": "Cups"})
        return deck | self.some(self.rarity / 2, wild=self.pick(self.choice(faces_of(deck)), self.choice(ranks)))

    def shape(self, room, overlapping):
        """A shape of at most `room` cards (three or more), and how many it takes."""
        kind = self.pick("piles", "grid", *["pyramid", "picture", "free"] * overlapping)
        covered = self.some(face_down=self.flag(), pair_with_cover=self.flag())
        rows = covered | self.some(exposure=self.pick("bottom-up", "top-down"), free_when=self.pick("all", "any"))
        if kind == "pyramid":
            count = self.choice([n for n in range(2, 8) if n * (n + 1) // 2 <= room])
            keys = {"rows": count} | rows | self.some(orientation=self.pick("upright", "inverted"))
            cards = sum(range(count + 1))
        elif kind == "picture":
            spots = self.subset([(row, n) for row in range(4) for n in range(4)], 2, min(room, 12))
            marks = {spot: self.pick("o.", "o.", "o.", "x.") for spot in spots}
            lines = ["." * (row % 2) + "".join(marks.get((row, n), "..") for n in range(4)) for row in range(4)]
            keys, cards = {"picture": "\n".join(lines)} | rows, len(spots)
        elif kind == "free":
            spots = [
                {"at": at} | self.some(layer=self.randint(0, 2), angle=self.pick(15, -45, 90), face_down=self.flag())
                for at in self.subset([[x / 2, y / 2] for x in range(6) for y in range(3)], 2, min(room, 9))
            ]
            if self.random() < 2 * self.rarity:  # tiles side by side
                spots = [{"at": [n % 4, n // 4 / 2], "layer": n // 4} for n in range(self.randint(3, min(room, 11)))]
                covered |= {"open_side": True}
            spots[-1] |= self.some(name="last")
            spots[0] |= self.rarely(covered_by=self.pick([], ["t1"], ["last"]))
            keys, cards = {"spots": spots} | covered, len(spots)
        elif kind == "piles":
            count = self.randint(2, min(room, 6))
            sizes = [1, *(self.randint(0, min(4, room // count)) for _ in range(count - 1))]
            keys = {"cards": sizes} | covered | self.some(columns=self.randint(1, 4), distinct_ranks=self.flag())
            cards = sum(sizes)
        else:
            columns = self.randint(2, min(room, 4))
            count = self.randint(1, min(4, room // columns))
            cards = count * columns - self.flag()
            keys = {"rows": count, "columns": columns, "count": cards}
        return {"shape": kind} | keys, cards

    def clause(self, deck, effect):
        """`effect` is `leave`, `onto`, `lower`, or `shift` for the clause of a shift."""
        ranks, values = list(ranks_of(deck)), list(ranks_of(deck).values())
        least, most = {"leave": (1, 3), "onto": (2, 3)}.get(effect, (2, 2))
        size, wrap = self.some(size=self.pick(2, 2, 3, "any") if most > 2 else 2), self.some(wrap=self.flag())
        items = [self.card_set(deck) if self.random() < self.rarity else self.subset(ranks, 1, 3) for _ in range(3)]
        total = self.pick(min(values) + max(values), sum(values[:2]))
        kind = self.pick(
            {"sum": total if isinstance(total, int) else str(total)} | size,
            {"same": self.pick("rank", "suit")} | size,
            {"apart": self.randint(1, 2)} | wrap,
            {"run": self.randint(2, most)} | wrap,
            {"group": items[: self.randint(least, most)]},
            *[{"alone": items[0]}] * (least == 1),
        )
        kind |= {"onto": {"onto": "discard"}, "lower": {"leaves": "lower"}}.get(effect, {})
        conditions = self.some(
            0.25,
            ranks=self.subset(ranks, min(2, len(ranks))),
            suits=self.pick("any", "same", "different", "same-colour", "different-colour"),
            places=self.pick("anywhere", "touching", "same-line") if effect in ("leave", "lower") else "anywhere",
        )
        conditions |= self.some(0.3 * (effect == "onto"), top=self.card_set(deck))
        return kind | conditions | self.some(self.rarity / 2, cards=self.card_set(deck))

    def shift(self, deck):
        onto = self.pick("empty", "any", self.clause(deck, "shift"))
        keys = {"from": self.subset((*ZONES, "t0", "t1")), "onto": onto, "cards": self.card_set(deck)}
        keys |= self.some(keep=self.randint(1, 2))
        return {"to": self.subset(("tableau", "reserve", "waste", "t0", "t1"), 1, 2)} | self.some(**keys)

    def scoring(self, deck):
        keys = ("card", "removal", "streak", "draw", "redeal", "shift", "win", "left_in_stock")
        cards = {self.card_word(deck): points for points in self.subset((1, 3, -1), 1, 2)}
        return self.some(**{key: self.pick(1, 2, 5, -1) for key in keys}, cards=cards, rows=self.subset((1, 4, 9)))

    def goal(self, deck):
        remove = {self.card_word(deck): self.randint(1, 2) for _ in range(self.randint(1, 2))}
        goal = self.some(clear=self.subset(ZONES), leave=self.randint(0, 2))
        goal |= self.rarely(remove=remove, score=self.randint(1, 12), within=self.randint(1, 14))
        return goal | self.rarely(clear=self.subset(("t0", "t1", "stock"), 0))

    def stock(self, deal_to):
        redeals = self.pick(0, 1, 2, "unlimited")
        stock = self.some(draw=self.randint(1, 3), redeals=redeals, open=self.flag(), opening_draw=self.flag())
        stock |= self.rarely(draw=self.pick([3, 2, 1], [1, 2]), open=self.randint(1, 3))
        stock |= self.some(0.2, cards=self.randint(0, 6))
        return (
            stock | self.some(2 * self.rarity * (stock.get("redeals") in (1, 2)), shuffle=True) | {"deal_to": deal_to}
        )

    def spare_places(self, data):
        """`gather`, `stock.spare`, `stock.last_cards` and `win.homes`, with a reserve of empty places for them."""
        deck, cells = data["deck"], ["r0", "r1", "r2"]
        gather = {"at": cells[: self.pick(2, 3)]} | self.some(
            cards=self.card_set(deck),
            ranks=self.pick("any", "same", "different"),
            suits=self.pick("any", "same", "different", "same-colour"),
            pauses=self.flag(),
        )
        spare = {"at": self.choice(cells), "draws": self.randint(1, 3)}
        homes = {self.card_word(deck): self.subset(("t0", "t1", "reserve")) for _ in range(2)}
        return self.some(gather=gather) | {
            "reserve": [{"shape": "piles", "count": 3, "cards": 0, "at": [12, 0]}],
            "stock": data["stock"] | self.some(0.3, spare=spare, last_cards=self.pick("reserve", ["t0", "r2"])),
            "win": data["win"] | self.some(0.3, homes=homes),
        }

    def token(self, data):
        deck, which = data["deck"], self.pick("one", ["t0", "t1"], self.card_set(data["deck"]))
        on = self.some(0.6, at=self.pick("t0", ["t0", "t1"], "tableau", "stock"), cards=self.card_set(deck))
        add = {"cards": next(iter(data.get("supply", ["joker"]))), "to": self.pick("stock", "discard", "t0")}
        then = self.some(0.25, score=self.pick(3, -2), moves=self.pick(1, -2), redeals=self.pick(1, -1), remove=which)
        then |= self.some(0.15, lose=True) | self.some(0.4 * ("supply" in data), add=add | self.some(count=2))
        token = self.some(0.9, ticks=self.pick("move", "draw", "removal", {"gone": which}), count=self.randint(1, 3))
        token |= self.some(0.2, resets=self.pick("draw", "removal", "move")) | self.some(0.3, repeats=True)
        if on:
            then |= self.some(0.2, rank=self.pick(1, -1, 2)) | self.some(0.1, remove="row")
            token |= self.some(
                0.35, ticks=self.pick("played", "played", "leaves"), **{"while": self.pick("face-up", "free")}
            )
            token |= self.some(0.3 * ("repeats" not in token), blocks=True)
        return on | token | {"then": then}

    def tokens(self, data):
        return {"one": self.token(data) | {"at": ["t0", "t1"]}} | self.some(two=self.token(data), big=self.token(data))

    def variant(self, small=False, plugins=False, own_faces=True):
        """Variant data. `small` keeps to 24 cards and the jokers, and `plugins` may switch shipped plugins on."""
        self.rarity = self.pick(0, 0.15, 0.4)
        deck = self.any_deck(small, own_faces)
        room = len(faces_of(deck))
        deal_to = self.rarely(to="discard").get("to") or self.pick("waste", "waste", "tableau", "none")
        steps = ["stock", "slide", "slide-up"] + ["waste"] * (deal_to == "waste")
        gaps = self.some(1 if deal_to == "none" else 0.25, steps=self.subset(steps, 1, 2))
        if deal_to == "none":
            gaps |= self.some(when=self.pick("at-once", "on-stock"))
        open_places = deal_to == "tableau" or {"slide", "slide-up"} & {*gaps.get("steps", ())}
        zones = {"tableau": [], "reserve": []}
        for zone in self.pick(["tableau"], ["tableau"], ["tableau", "reserve"], ["tableau", "tableau", "reserve"]):
            if room >= 3:
                shape, cards = self.shape(room, overlapping=zone == "reserve" or not open_places)
                shape |= self.some(at=[9, 1.5]) if zone == "reserve" else {}
                if zones["tableau"] and not open_places and self.flag():
                    shape |= {"at": [0.5, 0.25], "layer": self.pick(1, 2, -1)}
                zones[zone].append(shape)
                room -= cards
        effects = ["leave", *self.rarely(onto=1, lower=1), *["onto"] * (deal_to == "discard")]
        partners = self.subset(("any", *ZONES, "beneath"))
        waste = self.some(piles=self.randint(1, 3), bottom_free=self.flag(), pairs_with=partners)
        one, other = self.sample(faces_of(deck), 2)
        data = {
            "deck": deck,
            **zones,
            "match": [self.clause(deck, self.choice(effects)) for _ in range(self.randint(1, 3))],
            "stock": self.stock(deal_to),
            "waste": waste if deal_to == "waste" else {},
            "gaps": gaps,
            "win": self.goal(deck),
        }
        data |= self.rarely(shifts=[self.shift(deck) for _ in range(self.randint(1, 2))])
        waiting = self.subset(("remove", "shift", "stock"))
        forced = [self.some(alone=self.card_set(deck), before=waiting) for _ in range(self.randint(1, 2))]
        supply = {self.pick("joker", self.card_word(deck)): self.randint(1, 2) for _ in range(2)}
        data |= self.some(self.rarity / 2, forced=forced, supply=supply)
        data |= {"tokens": self.tokens(data)} if self.random() < self.rarity else {}
        data |= self.spare_places(data) if self.random() < self.rarity else {}
        data |= self.some(0.4, scoring=self.scoring(deck))
        data |= self.some(0.15, deal=self.pick(f"{one} ?? {other}", {"t0": one}), meta={"Stars": [1, None]})
        if plugins:
            known = PLAY_PLUGINS | OTHER_PLUGINS
            if "faces" in deck:  # these two name playing cards
                del known["parking"], known["forced-moves"]
            data["plugins"] = {name: known[name] for name in self.subset(sorted(known), 0, 2)}
        return data


def variants(small=False, plugins=False, own_faces=True):
    return st.integers(0, 1 << 32).map(lambda seed: Maker(seed).variant(small, plugins, own_faces))


def loaded(data):
    """The game, or else hypothesis tries another example."""
    try:
        return patience.loads(json.dumps(data))
    except patience.VariantError:
        assume(False)


def games(small=False, plugins=False):
    """Those of `variants` that load."""
    return variants(small, plugins).map(loaded)
