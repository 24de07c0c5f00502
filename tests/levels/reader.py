"""Plays an exported level as another engine would: from the document alone, with nothing of this project imported."""

from collections import defaultdict
from itertools import chain, combinations, product


class Illegal(Exception):
    pass


class Reader:
    """A move is `(cards, target)`: a set of card indexes, and where they go. The draw has neither."""

    def __init__(self, level):
        self.cards, self.rules = level["cards"], level["rules"]
        self.places = {place["id"]: place for place in level["places"]}
        self.piles = {place["id"]: list(place["cards"]) for place in level["places"]}
        self.up = {card["index"] for card in self.cards if card["face_up"]}
        self.stock, self.waste = self.rules["stock"] or {}, self.rules["waste"] or {}
        self.removed, self.points, self.streak, self.made, self.redeals = [], 0, 0, 0, 0

    def place(self, card):
        return next(self.places[id] for id, pile in self.piles.items() if card in pile)

    def free(self):
        for id, pile in self.piles.items():
            place = self.places[id]
            gone = [not self.piles[cover] for cover in place["covered_by"]]
            if id == "stock":
                yield from pile[::-1][: self.stock["open"]]
            elif pile and place["playable"] and (all if place["free_when"] == "all" else any)(gone):
                yield from {pile[-1], pile[0]} if place["zone"] == "waste" and self.waste["bottom_free"] else pile[-1:]

    def under(self, card):
        """The cards that may pair with this free one although it lies on them."""
        place = self.place(card)
        pile = self.piles[place["id"]]
        if len(pile) > 1:
            may = self.waste["beneath"] if place["zone"] == "waste" else place["pair_with_cover"]
            return pile[-2:-1] if may and card == pile[-1] else []
        return [
            self.piles[id][-1]
            for id, lower in self.places.items()
            if lower["pair_with_cover"] and self.piles[id]
            if [cover for cover in lower["covered_by"] if self.piles[cover]] == [place["id"]]
        ]

    def lie_well(self, group, where):
        places = [self.place(card) for card in group]
        if where == "same-line":
            return len(group) == 1 or set.intersection(*({*place["lines"]} for place in places))
        joined = [0]
        for one in joined:
            joined += [n for n, other in enumerate(places) if n not in joined and other["id"] in places[one]["touches"]]
        return where == "anywhere" or len(joined) == len(places)

    def waste_allows(self, group):
        zones = [self.place(card)["zone"] for card in group if card not in self.piles["discard"]]
        pairs = [pair for both in combinations(zones, 2) for pair in (both, both[::-1])]
        return all(other in self.waste["pairs_with"] for one, other in pairs if one == "waste")

    def removals(self, match, free):
        groups, top = {tuple(group) for group in match["groups"]}, tuple(self.piles["discard"][-1:])
        staying = top if match["effect"] == "onto-discard" else ()
        covered = [(card, under) for card in free for under in self.under(card) if under in self.up and not staying]
        of_kind = defaultdict(list)
        for card in (*free, *staying):
            of_kind[self.cards[card]["kind"]].append(card)
        ways = (product(*(combinations(of_kind[kind], kinds.count(kind)) for kind in {*kinds})) for kinds in groups)
        found = [sum(parts, ()) for parts in chain(*ways)] if top or match["effect"] != "onto-discard" else []
        for group in [group for group in found if {*staying} <= {*group}] + covered:
            if tuple(sorted(self.cards[card]["kind"] for card in group)) not in groups:
                continue
            if self.lie_well(group, match["where"]) and (group in covered or self.waste_allows(group)):
                if match["effect"] != "lower-leaves":
                    yield [card for card in group if card not in staying]
                    continue
                low, high = sorted((self.cards[card] for card in group), key=lambda card: card["value"])
                if low["value"] < high["value"] and not (low["wild"] or high["wild"]):
                    yield [low["index"]]

    def shifts(self, shift, free):
        for card in free:
            face, source = self.cards[card]["face"], self.place(card)["id"]
            for target in shift["targets"] if face in shift["faces"] and source in shift["sources"] else ():
                pile = self.piles[target]
                if not pile:
                    fits = shift["onto"] != "pair"
                else:
                    paired = [face, self.cards[pile[-1]]["face"]] in shift["pairs"]
                    fits = target != source and pile[-1] in free and (shift["onto"] == "any" or paired)
                if fits:
                    yield frozenset([card]), target

    def can_draw(self):
        if self.rules["gaps"]["when"] == "on-stock":
            return self.closed() != self.piles
        if not self.stock.get("deal_to"):
            return False
        drawn = any(self.piles[id] for id in self.stock["deal_to"])
        return bool(self.piles["stock"]) or (drawn and self.redeals != self.stock["redeals"])

    def moves(self):
        if self.won() or self.made == self.rules["goal"]["within"]:
            return set()
        free = list(self.free())
        groups = [group for match in self.rules["match"] for group in self.removals(match, free)]
        if not self.piles["discard"]:
            groups += [[card] for card in free if self.cards[card]["kind"] in self.rules["starts_discard"]]
        moves = {(frozenset(group), "discard") for group in groups}
        moves |= {move for shift in self.rules["shifts"] for move in self.shifts(shift, free)}
        return moves | {(frozenset(), None)} if self.can_draw() else moves

    def card(self, word):
        face, _, at = word.partition("@")
        id, _, depth = at.partition(".")
        pile = self.piles[id][: int(depth) + 1 if depth else None] if id else range(len(self.cards))
        return next((card for card in reversed(pile) if self.cards[card]["face"] == face), None)

    def read(self, text):
        words, _, target = text.partition(">")
        return ([], None) if text == "draw" else ([self.card(word) for word in words.split("+")], target or "discard")

    def play(self, text):
        (cards, target), scoring = self.read(text), self.rules["scoring"]
        if (frozenset(cards), target) not in self.moves():
            raise Illegal(text)
        rows = [row for row in scoring["rows"] if any(self.piles[id] for id in row["places"])]
        for card in cards:
            self.piles[self.place(card)["id"]].remove(card)
            self.piles[target].append(card)
        if target == "discard":
            self.removed += (faces := [self.cards[card]["face"] for card in cards])
            self.points += sum(map(scoring["cards"].get, faces)) + scoring["removal"] + scoring["streak"] * self.streak
            self.streak += 1
        elif target:
            self.points += scoring["shift"]
        else:
            self.points, self.streak = self.points + scoring[self.draw()], 0
        if self.rules["gaps"]["when"] == "at-once":
            self.piles = self.closed()
        self.points += sum(row["points"] for row in rows if not any(self.piles[id] for id in row["places"]))
        self.up |= {*self.free()}
        self.made += 1

    def draw(self):
        if self.rules["gaps"]["when"] == "on-stock":
            self.piles = self.closed()
            return "draw"
        stock, redeal = self.piles["stock"], not self.piles["stock"]
        if redeal:
            for id in self.stock["deal_to"]:
                stock += [self.piles[id].pop() for _ in self.piles[id][:]]
            if self.stock["shuffles"]:
                stock.sort(key=self.stock["shuffles"][self.redeals].index, reverse=True)
            self.up -= {*stock}
            self.redeals += 1
        for id in self.stock["deal_to"] if not redeal or self.stock["draw_after_redeal"] else ():
            self.piles[id] += (drawn := [stock.pop() for _ in stock[: self.stock["draw"][: self.redeals + 1][-1]]])
            self.up |= {*drawn}
        return "redeal" if redeal else "draw"

    def closed(self):
        """The piles as they would be with the gaps closed."""
        gaps, piles = self.rules["gaps"], {id: list(pile) for id, pile in self.piles.items()}
        for step in gaps["steps"]:
            zone = [id for id in piles if self.places[id]["zone"] == step.replace("slide", "tableau")]
            if step.startswith("slide"):
                for line in [zone] if step == "slide" else gaps["columns"]:
                    piles.update(zip(line, sorted((piles[id] for id in line), key=lambda pile: not pile), strict=True))
                continue
            for gap in gaps["refilled"]:
                if not piles[gap] and (source := next((piles[id] for id in zone if piles[id]), None)):
                    piles[gap].append(source.pop())
        return piles

    def won(self):
        goal = self.rules["goal"]
        return (
            sum(len(self.piles[id]) for id in goal["clear"]) <= goal["leave"]
            and not ("stock" in goal["clear"] and self.piles["stock"])
            and all(sum(face in quota["faces"] for face in self.removed) >= quota["count"] for quota in goal["remove"])
            and (goal["score"] is None or self.points >= goal["score"])
        )

    def score(self):
        scoring = self.rules["scoring"]
        return self.points + self.won() * (scoring["win"] + scoring["left_in_stock"] * len(self.piles.get("stock", ())))
