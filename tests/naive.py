"""The format as its reference words it, read from a variant's plain data with none of the engine's tables."""

from itertools import combinations, permutations, product

from tests.strategies import RANKS, SUIT_NAMES, ZONES, faces_of


def colour(face):
    return "red" if face[1] in "dhr" else "black"


def within(face, cards):
    """Whether a card is in a card set."""
    if isinstance(cards, list):
        return any(within(face, item) for item in cards)
    if face[0] == "X":
        return cards in ("joker", face)

    def has(word):
        if "-" in word:
            return RANKS.index(word[0]) <= RANKS.index(face[0]) <= RANKS.index(word[2])
        return word in (face, face[0], SUIT_NAMES[face[1]], colour(face))

    return all(map(has, cards.split()))


def value(face, deck):
    return 0 if face[0] == "X" else deck.get("values", {}).get(face[0], RANKS.index(face[0]) + 1)


def is_wild(face, deck):
    return within(face, deck.get("wild", "joker"))


def takes_part(face, clause):
    return "cards" not in clause or within(face, clause["cards"])


def has_rank(face, clause):
    return face[0] in clause.get("ranks", RANKS) or {*clause.get("ranks", RANKS)} == {*RANKS}


def admits(clause, faces, deck):
    def readings(face):
        if len(faces) == 1 or not is_wild(face, deck):
            return [face]
        return [*{own for own in faces_of(deck) if not is_wild(own, deck)}, *[face] * ("group" in clause)]

    return all(takes_part(face, clause) for face in faces) and any(
        fits(clause, own, deck) for own in product(*map(readings, faces))
    )


def fits(clause, faces, deck):
    suits, colours, size = {face[1] for face in faces}, set(map(colour, faces)), clause.get("size", 2)
    suited = {
        "any": True,
        "same": len(suits) == 1,
        "different": len(suits) == len(faces),
        "same-colour": len(colours) == 1,
        "different-colour": len(colours) == 2,
    }
    if not all(has_rank(face, clause) for face in faces) or not (suited[clause.get("suits", "any")] or len(faces) == 1):
        return False
    if items := clause.get("group", [clause["alone"]] if "alone" in clause else None):
        return len(faces) == len(items) and any(all(map(within, order, items)) for order in permutations(faces))
    if clause.get("same") != "rank" and any(face[0] == "X" for face in faces):
        return False
    if "sum" in clause:
        return size in ("any", len(faces)) and sum(value(face, deck) for face in faces) == clause["sum"]
    if "same" in clause:
        alike = {face[0] for face in faces} if clause["same"] == "rank" else suits
        return len(faces) > 1 and size in ("any", len(faces)) and len(alike) == 1
    ranks = sorted(RANKS.index(face[0]) for face in faces)
    steps = (0, clause["apart"]) if "apart" in clause else range(clause["run"])
    return any(
        ranks == sorted((n + step) % 13 if clause.get("wrap") else n + step for step in steps) for n in range(13)
    )


def lie_as_asked(clause, places):
    if clause.get("places") == "same-line":
        return len({place.row for place in places}) == 1 or len({place.column for place in places}) == 1
    joined = places[:1]
    for one in joined:
        near = [p for p in places if max(abs(p.row - one.row), abs(p.column - one.column)) <= 1]
        joined += [place for place in near if place not in joined]
    return clause.get("places") != "touching" or len(joined) == len(places)


def moves(data, state):
    """The cards and the destination of each move but the draw, where the tableau is a grid and there is no waste."""
    deck, grid = data["deck"], [place for place in state.game.places if place.zone == "tableau"]
    place = {state.cards_at(own.id)[-1]: own for own in grid if state.cards_at(own.id)}
    top, found = [str(card) for card in state.cards_at("discard")[-1:]], set()
    for cards, clause in product([c for n in range(1, 7) for c in combinations(place, n)], data["match"]):
        faces = [str(card) for card in cards]
        if "onto" in clause:
            first = len(faces) == 1 and takes_part(faces[0], clause)
            if (
                admits(clause, faces + top, deck) and (within(*top, clause.get("top", top)) or is_wild(*top, deck))
                if top
                else first and (has_rank(*faces, clause) or is_wild(*faces, deck))
            ):
                found.add((frozenset(cards), None))
        elif lie_as_asked(clause, [place[card] for card in cards]) and admits(clause, faces, deck):
            if "leaves" not in clause:
                found.add((frozenset(cards), None))
            elif len({value(face, deck) for face in faces if not is_wild(face, deck)}) == 2:
                found.add((frozenset([min(cards, key=lambda card: value(str(card), deck))]), None))
    for shift, card, target in product(data.get("shifts", ()), place, grid):
        named = {"tableau", place[card].id} & {*shift.get("from", ZONES)} and {"tableau", target.id} & {*shift["to"]}
        spare = len(state.cards_at(place[card].id)) > shift.get("keep", 0)
        if named and spare and target != place[card] and takes_part(str(card), shift):
            onto, under = shift.get("onto", "empty"), state.cards_at(target.id)[-1:]
            matched = isinstance(onto, dict) and under and admits(onto, [str(card), str(*under)], deck)
            if matched or onto == "any" or (onto == "empty" and not under):
                found.add((frozenset([card]), target.id))
    return found


class Count:
    """The score and the goal, kept move by move."""

    def __init__(self, data):
        self.win, self.scoring = data["win"], data.get("scoring", {"card": 1})
        self.cells = data.get("gather", {}).get("at", ())
        self.moves, self.points, self.streak, self.removed = 0, 0, 0, []

    def add(self, before, move, after):
        points = self.scoring.get
        self.moves += 1
        if move.kind == "remove":
            self.points += points("removal", 0) + self.streak * points("streak", 0)
            self.streak += 1
            self.leave(move.cards)
        elif move.kind == "stock":
            self.points += points("redeal" if after.redeals_made > before.redeals_made else "draw", 0)
            self.streak = 0
        else:
            self.points += points("shift", 0)
            piles = [[card for card in before.cards_at(cell) if card not in move.cards] for cell in self.cells]
            if move.to in self.cells and sum(map(len, piles)) + 1 == len(self.cells):
                piles[self.cells.index(move.to)] += move.cards
                self.leave([card for pile in piles for card in pile])
        tableau = [place for place in before.game.places if place.zone == "tableau"]
        top_down = tableau[-1].covered_by and not tableau[0].covered_by
        rows = sorted({place.row for place in tableau}, reverse=not top_down)
        for row, more in zip(rows, points("rows", ()), strict=False):
            held = [any(state.cards_at(p.id) for p in tableau if p.row == row) for state in (before, after)]
            self.points += more * (held == [True, False])

    def leave(self, cards):
        self.removed += cards
        for face in map(str, cards):
            more = [points for cards, points in self.scoring.get("cards", {}).items() if within(face, cards)]
            self.points += self.scoring.get("card", 0) + sum(more)

    def is_won(self, state):
        homes = self.win.get("homes", {})
        lying = [
            (str(c), p) for p in state.game.places if p.id not in ("discard", "supply") for c in state.cards_at(p.id)
        ]
        at_home = (any(within(face, s) and {p.id, p.zone} & {*own} for s, own in homes.items()) for face, p in lying)
        if homes and all(at_home):
            return True
        clear = {*self.win.get("clear", ZONES)}
        left = {
            place.id: len(state.cards_at(place.id)) for place in state.game.places if {place.id, place.zone} & clear
        }
        removed = [str(card) for card in self.removed]
        return (
            sum(left.values()) <= self.win.get("leave", 0)
            and not left.get("stock")
            and self.points >= self.win.get("score", self.points)
            and all(
                sum(within(face, cards) for face in removed) >= n for cards, n in self.win.get("remove", {}).items()
            )
        )

    def score(self, state):
        bonus = self.scoring.get("win", 0) + self.scoring.get("left_in_stock", 0) * len(state.cards_at("stock"))
        return self.points + bonus * self.is_won(state)
