"""The conformance suite that every shipped game passes, for plugin and variant authors too."""

import copy
import json
from collections.abc import Callable, Iterable
from itertools import pairwise
from operator import methodcaller
from typing import Any

import patience
from patience.common.files import StrPath
from patience.engine.dealing import opening
from patience.engine.effects import started
from patience.engine.game import inside, rules_of, source_of
from patience.engine.legal import proposed_moves
from patience.engine.pack import Pack
from patience.engine.position import Position
from patience.engine.sight import blind, never_seen, refaced, veiled_piles, without_unseen_turns
from patience.engine.tokens import placed
from patience.plugins.calling import Method
from patience.plugins.finding import Plugins
from patience.plugins.refereeing import plugins_of
from patience.session.view import View, view_of

__all__ = ["check_game"]


def check_game(
    game: patience.Game | StrPath, *, plugins: Plugins = (), seeds: Iterable[int] = range(6), steps: int = 120
) -> None:
    """Play a deal at random for each seed, for up to `steps` moves, and raise `AssertionError` at the first fault.

    `game` is a game, or else an id or a path to load with `plugins`. The checks: cards are conserved; every listed
    move reads back from its text; hooks are pure and repeatable; earlier states never change; undo and redo restore;
    events lead from each view to the next; nothing unseen shows in views, marks, counters, events or refusals;
    saves round-trip; and all this holds after a host's hammer, shuffle, flip, points, redeal, extra moves and
    ticks of tokens too.
    """
    __tracebackhide__ = True
    if not isinstance(game, patience.Game):
        game = patience.load(game, plugins=plugins)
    game = source_of(game).build()  # with new plugins, which have remembered nothing yet
    for methods in plugins_of(game).caller.methods.values():
        methods[:] = map(_Watched._make, methods)
    for seed in seeds:
        trial = _Trial(game, seed)
        try:
            trial.run(steps)
        except (_Fault, patience.PatienceError) as fault:
            moves = " ".join(trial.played) or "the deal"
            raise AssertionError(f"{game.id}, seed {seed}: {fault}\nafter: {moves}") from fault.__cause__


class _Fault(Exception):
    pass


def _expect(holds: bool, fault: str) -> None:
    if not holds:
        raise _Fault(fault)


class _Watched(Method):
    """A hook that is blamed at once for any change to its plugin, long before another hook acts on the change."""

    def ask(self, read: Callable[[Any], Any], **given: Any) -> Any:
        before = _attributes(self.plugin)
        answer = super().ask(read, **given)
        if changed := before ^ _attributes(self.plugin):
            advice = "keep what a plugin must remember with `edit.remember`"
            raise self.fault(f"it is impure: it changed its plugin's attribute `{min(changed)[0]}`; {advice}")
        return answer


def _attributes(plugin: patience.Plugin) -> set[tuple[str, str]]:
    """Its own and its classes', each with what it holds."""
    return {
        (name, repr(getattr(value, "__dict__", None) or value))
        for holder in (plugin, *type(plugin).__mro__[:-2])
        for name, value in vars(holder).items()
        if not (name.startswith("__") or callable(value))
    }


class _Trial:
    def __init__(self, game: patience.Game, seed: int) -> None:
        self.game, self.seed = game, seed
        self.rng = patience.Rng(seed)
        self.plugins = plugins_of(game).caller.plugins
        self.played: list[str] = []

    def run(self, steps: int) -> None:
        start = self.game.deal(self.seed)
        again = self.game.deal(self.seed)
        _expect(again.deal == start.deal, "a seed gave two different deals: use only `rng`")
        _expect(inside(again)[1] == inside(start)[1], "`patience_start` is impure: one deal, two openings")
        self.check_start(start)
        session = patience.Session(start)
        seen = [(start, session.view())]
        self.check_position(*seen[0])
        for _ in range(steps):
            if session.state.status != "playing":
                break
            move = self.rng.choice(session.state.moves())
            self.played.append(str(move))
            events = session.play(move)
            seen.append((session.state, session.view()))
            self.check_position(*seen[-1])
            _check_events(seen[-2][1], events, seen[-1][1])
            self.check_move(seen[-2][0], move, session.state, events)
        self.check_history(session, seen)
        self.check_actions(seen[len(seen) // 2][0], self.played[: len(seen) // 2])

    def check_start(self, start: patience.State) -> None:
        """With other faces for the unseen cards, `patience_start` must do the same."""
        pack, at = inside(start)
        if pack.rules.hooks.start:
            twin = refaced(pack, never_seen(at), self.rng, pack.secret)
            opened = patience.State(self.game, twin, started(twin, placed(twin, opening(pack.rules))))
            _expect(_known(opened) == _known(start), "`patience_start` gives an unseen card away")

    def check_actions(self, start: patience.State, before: list[str]) -> None:
        """Each sort of action that a host may take, with a move after each."""
        played, self.played = self.played, before
        session = patience.Session(start)
        seen = [(start, session.view())]

        def step(name: str, make: Callable[[patience.Session], list[patience.Event]]) -> None:
            self.played.append(name)
            events = make(session)
            seen.append((session.state, session.view()))
            self.check_position(*seen[-1])
            _check_events(seen[-2][1], events, seen[-1][1])
            self.check_luck(seen[-2][0], session.state, make)

        for name, action in _ACTIONS.items():
            if session.state.status != "won" and (action is not _tick or rules_of(self.game).tokens):
                step(f"({name})", methodcaller("intervene", name, action))
            if session.state.status == "playing":
                move = self.rng.choice(session.state.moves())
                step(str(move), methodcaller("play", move))
        self.check_history(session, seen)
        self.played = played

    def check_luck(
        self, before: patience.State, after: patience.State, make: Callable[[patience.Session], list[patience.Event]]
    ) -> None:
        """With other luck that looks the same, the events must be the same too, and those of an undo."""
        pack, at = inside(before)
        if not veiled_piles(pack.rules, inside(after)[1]):
            return
        other_luck = Pack(pack.rules, pack.referee, pack.dealt, self.rng.below(1 << 64).to_bytes(8))
        one, other = (
            (make(session), session.view(), session.undo())
            for session in map(patience.Session, (before, patience.State(self.game, other_luck, at)))
        )
        _expect(one[1] != other[1] or one == other, "the events give the order of shuffled cards away")

    def check_position(self, state: patience.State, view: View) -> None:
        held = [card.index for place in self.game.places for card in state.cards_at(place.id)]
        _expect(sorted(held) == list(range(len(state.deal))), "cards were lost or doubled")
        moves = state.moves()
        _expect(len({str(move) for move in moves}) == len(moves), "two moves have the same notation")
        for move in moves if len(moves) <= 12 else [self.rng.choice(moves) for _ in range(12)]:
            _expect(state.move(str(move)) == move, f"`{move}` reads back as another move")
        again = _afresh(state)
        _expect((again.moves(), again.status) == (moves, state.status), "a hook is impure: one position, two answers")
        same = view_of(again, view["score"], view["can_undo"]) == view
        _expect(same, "a hook is impure: one position, two sets of marks, counters or reasons")
        twin = patience.State(self.game, *blind(*inside(state), self.rng))
        twin_view = view_of(twin, view["score"], view["can_undo"])
        _expect(_marks(twin_view) == _marks(view), "a mark gives an unseen card away")
        _expect(twin_view["counters"] == view["counters"], "a counter gives an unseen card away")
        same = twin_view["status"] != view["status"] or twin_view["why_lost"] == view["why_lost"]
        _expect(same, "the reason for the loss gives an unseen card away")
        _expect(twin_view == view, "the moves or the status give an unseen card away")
        _expect(_vetoes(twin) == _vetoes(state), "the reason for a veto gives an unseen card away")
        hidden = [card for card in state.deal if inside(state)[1].unseen >> card.index & 1]
        for card in [self.rng.choice(cards) for cards in (hidden, state.deal) if cards]:
            for text in (f"{card}", f"{card} {self.rng.choice(state.deal)}", f"{card}>t0", "draw"):
                _expect(_refusal(twin, text) == _refusal(state, text), f"refusing `{text}` gives an unseen card away")

    def check_move(
        self, before: patience.State, move: patience.Move, after: patience.State, events: list[patience.Event]
    ) -> None:
        first = patience.Session(before)
        _expect(first.play(move) == events and first.state == after, "a hook is impure: one move, two effects")
        pack, at = inside(before)
        pack = refaced(pack, never_seen(at) & never_seen(inside(after)[1]), self.rng, pack.secret)
        twin = patience.Session(patience.State(self.game, pack, at))
        same = twin.play(move) == events and (twin.score, _known(twin.state)) == (first.score, _known(after))
        _expect(same, "the effect or the score of the move is not repeatable, or gives an unseen card away")
        if pack.rules.stock.shuffle and not pack.rules.hooks.move_cards:
            self.check_shuffle(before, move, after)
        self.check_luck(before, after, methodcaller("play", move))

    def check_shuffle(self, before: patience.State, move: patience.Move, after: patience.State) -> None:
        """Play and undo the move again, with the cards that stay hidden in a shuffled stock in another order."""
        (pack, at), then = inside(before), inside(after)[1]
        stock = pack.rules.layout.stock
        hidden = [card for card in then.piles[stock] if (then.unseen & then.tally.known) >> card & 1]
        others = hidden.copy()
        self.rng.shuffle(others)
        swaps = dict(zip(hidden, others, strict=True))

        class Reshuffled(Pack):
            def order(self, redeals: int) -> list[int]:
                return [swaps.get(card, card) for card in pack.order(redeals)]

        piles = (*at.piles[:stock], tuple(swaps.get(card, card) for card in at.piles[stock]), *at.piles[stock + 1 :])
        twin = Reshuffled(pack.rules, pack.referee, pack.dealt, pack.secret), at._replace(piles=piles)
        one, other = (
            (session.play(move), session.view(), session.undo())
            for session in map(patience.Session, (before, patience.State(self.game, *twin)))
        )
        _expect(one == other, "the events or the view give the order of a shuffled stock away")

    def check_history(self, session: patience.Session, seen: list[tuple[patience.State, View]]) -> None:
        end = session.view()
        _expect(json.loads(json.dumps(end)) == end, "the view is not plain JSON")
        for number in range(len(seen) - 2, -1, -1):
            if number == len(seen) // 2:
                self.check_save(session)
            _check_events(seen[number + 1][1], session.undo(), seen[number][1])
            state, view = seen[number]
            _expect(session.state == state and session.view() == view | {"can_redo": True}, "undo did not restore")
            _expect(_afresh(state).moves() == state.moves(), "a hook is impure: an earlier position changed")
        for (_, before), (_, after) in pairwise(seen):
            _check_events(before, session.redo(), after)
        _expect(session.view() == end, "a hook is impure: redoing every move gave another position or score")
        self.check_save(session)

    def check_save(self, session: patience.Session) -> None:
        # A save compiles the game again, so this also catches impure compile-time hooks.
        try:
            loaded = patience.Session.loads(session.dumps(), plugins=[type(plugin) for plugin in self.plugins])
        except patience.SaveError as error:
            raise _Fault(f"a save did not load, so a hook may be impure: {error}") from None
        same = (loaded.state, loaded.view(), loaded.to_dict()) == (session.state, session.view(), session.to_dict())
        _expect(same, "a save did not load as the same game: is a hook impure?")
        both = [rules_of(own.state.game) for own in (session, loaded)]
        tables = [[(m.alone, m.pairs) for m in (rules.matching, rules.onto, rules.lower) if m] for rules in both]
        _expect(tables[0] == tables[1], "a hook is impure: compiling the game again gave other matches")
        if session.can_redo:
            _expect(loaded.redo() == copy.copy(session).redo(), "a save did not keep the moves to redo")


def _shuffle(edit: patience.Edit) -> None:
    for place in edit.state.game.places:
        if place.zone in ("stock", "waste"):
            edit.shuffle(place.id)


def _hammer(edit: patience.Edit) -> None:
    if edit.state.free_cards:
        edit.remove(edit.rng.choice(edit.state.free_cards))


def _flip(edit: patience.Edit) -> None:
    state = edit.state
    zones = ("tableau", "reserve")
    if cards := [card for place in state.game.places if place.zone in zones for card in state.cards_at(place.id)]:
        card = edit.rng.choice(cards)
        edit.flip(card, not state.is_face_up(card))


def _gifts(edit: patience.Edit) -> None:
    edit.add_score(5)
    edit.add_moves(5)
    if rules_of(edit.state.game).layout.wastes:
        edit.add_redeals(1)


def _tick(edit: patience.Edit) -> None:
    state = edit.state
    for card in (None, *state.free_cards):
        for name in state.tokens(card):
            edit.add_token(card, name, -1)


_ACTIONS = {"shuffle": _shuffle, "hammer": _hammer, "flip": _flip, "gifts": _gifts, "tick": _tick}


def _known(state: patience.State) -> Position:
    return without_unseen_turns(inside(state)[1])


def _marks(view: View) -> list[list[str]]:
    return [card["marks"] for card in view["cards"]] + [place["marks"] for place in view["places"]]


def _vetoes(state: patience.State) -> list[str | None]:
    pack, at = inside(state)
    return [] if state.status == "won" else pack.referee.vetoes(pack, at, proposed_moves(pack, at))


def _afresh(state: patience.State) -> patience.State:
    """With nothing worked out yet."""
    return patience.State(state.game, *inside(state))


def _refusal(state: patience.State, text: str) -> str:
    try:
        return str(state.move(text))
    except patience.IllegalMove as error:
        return f"{error.code} {error.cards}: {error}"


def _check_events(before: View, events: list[patience.Event], after: View) -> None:
    piles = {place["id"]: list(place["cards"]) for place in before["places"]}
    faces = [card["face"] for card in before["cards"]]
    status: str = before["status"]
    tokens = {card["index"]: dict(card["tokens"]) for card in before["cards"]}
    for event in events:
        if event.token is not None:
            if event.card is None:
                _expect(after["counters"].get(event.token, 0) == event.count, "a counter differs from its event")
            elif event.count:
                tokens[event.card][event.token] = event.count
            else:
                tokens[event.card].pop(event.token, None)
            continue
        if event.card is None:
            _expect(event.source == status, "a status event does not follow from the view before")
            status = event.target
            continue
        _expect(event.card in piles[event.source], "an event names a place where its card is not")
        if event.kind == "flip":
            faces[event.card] = event.face
        else:
            piles[event.source].remove(event.card)
            piles[event.target].insert(event.depth or 0, event.card)
    expected = {p["id"]: p["cards"] for p in after["places"]}, [c["face"] for c in after["cards"]], after["status"]
    _expect((piles, faces, status) == expected, "the events do not lead from the view before to the view after")
    _expect([*tokens.values()] == [card["tokens"] for card in after["cards"]], "a token changed with no event")
