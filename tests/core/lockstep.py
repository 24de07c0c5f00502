"""Plays Python's engine and the core in step, and holds all that they say against each other."""

import random
from collections import Counter

import patience
from patience import Move
from patience.core.crossing import code_name, core_game, core_position
from patience.core.library import constants, ffi, library
from patience.engine.game import inside, rules_of

STATUSES = "playing", "won", "lost"


def fields(position, counts_streak):
    names = [name for name, _ in ffi().typeof("pt_position").fields if counts_streak or name != "streak"]
    values = (getattr(position, name) for name in names)
    return {
        name: bytes(ffi().buffer(value)) if isinstance(value, ffi().CData) else value
        for name, value in zip(names, values, strict=True)
    }


class Lockstep:
    """`met` counts what has been put to the test: refusal codes, kinds of edit and statuses."""

    def __init__(self, game, seed, met):
        self.rules, self.rng, self.met = rules_of(game), random.Random(seed), met
        self.session = patience.Session(game.deal(seed))
        self.opened, self.core, self.c = core_game(self.rules), library(), constants()
        self.game, self.ids = self.opened.pointer, self.rules.layout.ids
        self.position, self.events = ffi().new("pt_position *"), ffi().new("pt_events *")
        self.concerned = ffi().new("pt_concerned *")
        cards = " ".join(map(str, self.session.state.deal[: None if seed % 2 else self.rules.layout.card_count]))
        assert self.core.pt_deal_cards(self.game, cards.encode(), self.position) == 0
        self.compare()
        code = self.core.pt_deal(self.game, seed, self.position)
        assert code_name(code) == ("needs-python" if "patience_fix_deal" in self.rules.features else "ok")

    def run(self, steps, edits):
        for _ in range(steps):
            self.compare()
            for _ in range(2):
                self.compare_refusal(self.any_move())
            state = self.session.state
            if self.rng.random() < (edits if state.moves() else 0.7):
                self.edit()
            elif state.moves():
                removals = [move for move in state.moves() if move.kind == "remove" and self.rng.random() < 0.8]
                self.play(self.rng.choice(removals or state.moves()))
            else:
                return
        self.compare()

    def core_move(self, move):
        to = self.c.PT_NONE if move.to is None else self.rules.layout.numbers.get(move.to, len(self.ids))
        return ffi().new("pt_move *", {"count": len(move.cards), "to": to, "cards": [c.index for c in move.cards]})

    def text_of(self, move):
        text = ffi().new("char[]", self.c.PT_TEXT)
        return None if self.core.pt_write_move(self.game, self.position, move, text) else ffi().string(text).decode()

    def core_moves(self):
        count, room = ffi().new("int32_t *"), ffi().new("pt_move[]", 1)
        if self.core.pt_moves(self.game, self.position, room, 1, count):
            room = ffi().new("pt_move[]", count[0])
            assert self.core.pt_moves(self.game, self.position, room, len(room), count) == 0
        return room, count[0]

    def compare(self):
        state, view, seen = self.session.state, self.session.view(), ffi().new("pt_view *")
        expected = core_position(*inside(state))
        if self.rules.hooks.score:  # of whose points the core knows nothing
            expected.points = self.position.points
        assert fields(self.position, self.rules.counts) == fields(expected, self.rules.counts)
        moves, count = self.core_moves()
        assert [self.text_of(moves + number) for number in range(count)] == [move["text"] for move in view["moves"]]
        assert self.core.pt_look(self.game, self.position, seen) == 0
        assert STATUSES[seen.status] == view["status"]
        assert seen.score == state.score or self.rules.hooks.score
        assert [(goal.done, goal.needed) for goal in seen.goals[0 : seen.goal_count]] == [
            (goal["done"], goal["needed"]) for goal in view["goal"]
        ]
        depths = {card: depth for place in view["places"] for depth, card in enumerate(place["cards"])}
        assert [(self.ids[c.place], c.depth, self.face(c.face), c.free) for c in seen.cards[0 : len(state.deal)]] == [
            (card["place"], depths[card["index"]], card["face"], card["free"]) for card in view["cards"]
        ]
        tokens = [(card["index"], *token) for card in view["cards"] for token in card["tokens"].items()]
        assert sorted(tokens + [(self.c.PT_NONE, *token) for token in state.tokens().items()]) == sorted(
            (held.card, self.rules.tokens[held.token].name, held.count) for held in seen.tokens[0 : seen.token_count]
        )
        if seen.went_off != self.c.PT_NONE:
            assert self.rules.tokens[seen.went_off].label in view["why_lost"]
        self.met[view["status"]] += 1

    def face(self, number):
        return None if number == self.c.PT_NONE else self.rules.deck.alphabet.names[number]

    def any_move(self):
        """Most are of free cards, as those get furthest through the checks."""
        rng, state = self.rng, self.session.state
        pool = rng.choice([state.free_cards or state.deal] * 4 + [inside(state)[0].cards])
        kind = rng.random()
        if kind < 0.15:
            return Move.stock()
        if kind < 0.35:
            return Move.shift(
                rng.choice(pool), rng.choice([*self.ids, *self.ids[self.rules.layout.stock - 3 :], "t999"])
            )
        cards = rng.sample(pool, min(len(pool), rng.choice([1, 2, 2, 2, 3, 3, 4])))
        return Move.remove(*cards, *rng.choices(state.deal, k=rng.random() < 0.1))

    def refusal(self, code):
        return code_name(code), list(self.concerned.cards[0 : self.concerned.count])

    def python_refusal(self, move):
        try:
            self.session.state.move(move)
        except patience.IllegalMove as error:
            return error.code, [card.index for card in error.cards]
        return "ok", []

    def compare_refusal(self, move):
        own = self.core_move(move)
        found = self.refusal(self.core.pt_check(self.game, self.position, own, self.concerned))
        assert found == self.python_refusal(move), move
        self.met[found[0]] += 1
        text = self.text_of(own) if self.rules.deck.twins else str(move)
        if text and "@discard" not in text:  # Python also takes such a text for a twin that is still in play
            code = self.core.pt_read_move(self.game, self.position, text.encode(), own, self.concerned)
            (name, cards), (expected, its_cards) = self.refusal(code), self.python_refusal(text)
            assert (name, sorted(cards)) == (expected, sorted(its_cards)), text

    def told(self):
        found = []
        for event in self.events.items[0 : self.events.count]:
            if event.kind == self.c.PT_STATUS:
                found.append(patience.Event("status", None, STATUSES[event.source], STATUSES[event.target]))
                continue
            if event.kind == self.c.PT_TOKEN:
                card, place = (None, "") if event.card == self.c.PT_NONE else (event.card, self.ids[event.source])
                told = self.rules.tokens[event.token].name, event.count, bool(event.fired)
                found.append(patience.Event("token", card, place, place, None, None, *told))
                self.met["fired"] += event.fired
                continue
            kind, depth = ("move", event.depth) if event.kind == self.c.PT_MOVED else ("flip", None)
            places = self.ids[event.source], self.ids[event.target]
            found.append(patience.Event(kind, event.card, *places, depth, self.face(event.face)))
        return found

    def take_turn(self, events, call, *arguments):
        """The core makes the turn that the session has just made, and both take it back."""
        earlier = ffi().new("pt_position *", self.position[0])
        self.events.backwards = False
        assert call(self.game, self.position, *arguments, self.events) == 0
        assert self.told() == events
        self.events.backwards = True
        assert call(self.game, earlier, *arguments, self.events) == 0
        assert self.told() == self.session.undo()
        self.session.redo()

    def play(self, move):
        own = ffi().new("pt_move *")
        assert self.core.pt_read_move(self.game, self.position, str(move).encode(), own, ffi().NULL) == 0
        self.take_turn(self.session.play(move), self.core.pt_play, own)

    def any_change(self):
        """The name of a method of `Edit`, its arguments, and the same as a `pt_change`."""
        rng, state, c = self.rng, self.session.state, self.c
        card = rng.choice(rng.choice([state.deal, state.free_cards or state.deal]))
        place = rng.choice([*self.ids, "stock", "stock", *self.ids[-2:], state.place_of(card)])
        number, up, pile = rng.choice([-2, -1, 1, 2, 5, 2000]), rng.random() < 0.5, self.ids.index(place)
        zone = rng.choice([zone for zone in ("tableau", "reserve", "waste") if self.rules.layout.zone(zone)])
        tokens = []
        for which, token in enumerate(self.rules.tokens):
            held = [own for own in state.deal if token.name in state.tokens(own)]
            on = rng.choice([card, *held]) if token.holders else None
            index = on.index if on else c.PT_NONE
            tokens += [("add_token", [on, token.name, number], [c.PT_ADD_TOKEN, index, which, number])] * 2
            tokens += [("remove_token", [on, token.name], [c.PT_REMOVE_TOKEN, index, which])]
        first, *more = self.rules.layout.zone(zone)
        return rng.choice(
            [
                *(
                    ("add", [entry.name, place, number], [c.PT_ADD_CARDS, which, pile, number])
                    for which, entry in enumerate(self.rules.supply)
                    for number in (1, 1, 1, 1, 2, 3)
                ),
                *tokens,
                ("shuffle", [zone], [c.PT_SHUFFLE, 0, first, len(more)]),
                ("remove", [card], [c.PT_MOVE_CARD, card.index, len(self.ids) - 1]),
                *[("move", [card, place], [c.PT_MOVE_CARD, card.index, pile])] * 2,
                ("flip", [card, up], [c.PT_FLIP_CARD, card.index, 0, up]),
                *[("shuffle", [place], [c.PT_SHUFFLE, 0, pile])] * 2,
                ("add_score", [number], [c.PT_ADD_SCORE, 0, 0, number]),
                ("add_redeals", [number], [c.PT_ADD_REDEALS, 0, 0, number]),
                ("add_moves", [number], [c.PT_ADD_MOVES, 0, 0, number]),
            ]
        )

    def edit(self):
        changes = [self.any_change() for _ in range(self.rng.choice([1, 1, 2, 4]))]
        own = ffi().new("pt_change[]", [change[2] for change in changes])
        try:
            events = self.session.intervene("power", lambda edit: [getattr(edit, n)(*given) for n, given, _ in changes])
        except patience.PatienceError:
            assert self.core.pt_edit(self.game, self.position, own, len(own), ffi().NULL) != 0, changes
            return
        self.take_turn(events, self.core.pt_edit, own, len(own))
        self.met.update(change[0] for change in changes)


def keep_step(game, seed, steps, met=None):
    """A game by the rules alone for an even seed, and with a host's edits for an odd one."""
    lockstep = Lockstep(game, seed, Counter() if met is None else met)
    try:
        lockstep.run(steps, edits=0.25 * (seed % 2))
    except AssertionError as error:
        error.add_note(f"seed {seed}, after {lockstep.session.to_dict()['moves']}")
        raise
