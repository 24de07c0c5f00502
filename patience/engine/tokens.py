"""Tokens in play: their ticks and firings, in the one order that docs/tokens.md gives."""

from collections.abc import Callable, Iterator

from patience.common import limits
from patience.common.bits import bits, members
from patience.engine.move import REMOVE, STOCK, Move, MoveKind
from patience.engine.pack import Pack
from patience.engine.position import GAME, Draft, Firing, Held, Position, face_up, free_cards, pile_holding, removed
from patience.engine.removals import onto_discard
from patience.engine.sight import never_seen
from patience.rules.tokens import TokenRule, row_of

_EVENTS = {REMOVE: ("move", "removal"), STOCK: ("move", "draw")}


def is_real(pack: Pack, held: Held) -> bool:
    holders = pack.rules.tokens[held.token].holders
    return not (held.unsure and holders) or holders.holds(held.card, pack.dealt)


def placed(pack: Pack, at: Position) -> Position:
    """The opening position, with its tokens."""
    tokens = [
        Held(number, card, rule.count, rule.by_face)
        for number, rule in enumerate(pack.rules.tokens)
        for card in (members(rule.holders.cards) if rule.holders else [GAME])
    ]
    return settled(pack, at._replace(tally=at.tally._replace(tokens=tuple(tokens))))


def settled(pack: Pack, at: Position) -> Position:
    """Cards on the discard drop their tokens, and those that have been seen are sure of theirs."""
    tokens, hidden = [], never_seen(at)
    for held in at.tally.tokens:
        is_seen = held.unsure and not hidden >> held.card & 1
        if (held.card not in at.piles[-1] or not held.left) and (is_real(pack, held) or not is_seen):
            tokens.append(held._replace(unsure=False) if is_seen else held)
    return at._replace(tally=at.tally._replace(tokens=tuple(tokens)))


def counts(pack: Pack, at: Position, in_sight: bool = False) -> dict[tuple[int, int], int]:
    """By token and card. Those `in_sight` give no face-down card away."""
    return {
        held[:2]: held.left
        for held in at.tally.tokens
        if held.left and is_real(pack, held) and (not in_sight or shows(pack, at, *held[:2]))
    }


def shows(pack: Pack, at: Position, token: int, card: int) -> bool:
    return not pack.rules.tokens[token].by_face or face_up(pack.rules, at, pile_holding(card, at.piles, ()), card)


def went_off(pack: Pack, at: Position) -> TokenRule | None:
    return next((pack.rules.tokens[held.token] for held in at.tally.tokens if not held.left), None)


def draw_ticks(pack: Pack, at: Position) -> bool:
    """Whether the stock action would tick a token."""
    rules = pack.rules.tokens
    return any(rules[held.token].ticks in _EVENTS[STOCK] and _is_awake(pack, at, held) for held in at.tally.tokens)


def _is_awake(pack: Pack, at: Position, held: Held) -> bool:
    match pack.rules.tokens[held.token].only_while:
        case "face-up":
            return face_up(pack.rules, at, pile_holding(held.card, at.piles, ()), held.card)
        case "free":
            return held.card in free_cards(pack.rules, at)[1]
    return True


class Tokens:
    """Those of a draft, through one move or one edit."""

    def __init__(self, pack: Pack, draft: Draft, in_move: bool = False) -> None:
        self.pack, self.draft, self.in_move = pack, draft, in_move
        self.rules = pack.rules.tokens
        self.noticed = bits(removed(draft.before))  # the cards whose leaving has had its ticks

    def find(self, token: int, card: int) -> Held | None:
        return next((held for held in self.draft.tally.tokens if held[:2] == (token, card)), None)

    def put(self, token: int, card: int, held: Held | None) -> None:
        others = [other for other in self.draft.tally.tokens if other[:2] != (token, card)]
        self.draft.tally = self.draft.tally._replace(tokens=tuple(sorted([*others, held] if held else others)))

    def change(self, held: Held, by: int) -> None:
        left, rule = min(held.left + by, limits.TOKEN_COUNT), self.rules[held.token]
        if left <= 0 and is_real(self.pack, held):
            self.draft.tally = self.draft.tally._replace(due=(*self.draft.tally.due, held[:2]))
        if left <= 0 and rule.repeats:
            left = rule.count
        self.put(*held[:2], held._replace(left=left) if left > 0 else None)

    def _ticking(self, ticks: Callable[[TokenRule, int], object]) -> Iterator[Held]:
        for held in self.draft.tally.tokens:
            if held.left and ticks(self.rules[held.token], held.card) and _is_awake(self.pack, self.draft.before, held):
                yield held

    def _is_in_play(self, card: int) -> bool:
        return card not in self.draft.piles[-1]

    def play(self, move: Move) -> list[int]:
        """Ticks `played` for a removal, and gives the cards that leave."""
        draft, cards = self.draft, [card.index for card in move.cards]
        leaving = list(cards)
        for held in self._ticking(lambda rule, card: rule.ticks == "played" and card in cards):
            self.change(held, -1)
            if held.left > 1 and held.card in leaving:
                leaving.remove(held.card)
        if not leaving and draft.piles[-1] and _is_among(cards, onto_discard(self.pack, draft.before)):
            draft.down |= 1 << draft.piles[-1][-1]
        return leaving

    def follow(self, kind: MoveKind) -> None:
        """What comes of a move's own effect."""
        events = _EVENTS.get(kind, ("move",))
        for held in self._ticking(lambda rule, card: rule.ticks in events and self._is_in_play(card)):
            self.change(held, -1)
        self.fire_all()
        for held in self.draft.tally.tokens:
            if held.left and self.rules[held.token].resets in events:
                self.put(*held[:2], held._replace(left=self.rules[held.token].count))

    def fire_all(self) -> None:
        draft = self.draft
        while True:
            fresh, self.noticed = bits(removed(draft)) & ~self.noticed, bits(removed(draft))
            for card in members(fresh):
                self._notice(card)
            if not draft.tally.due:
                return
            first, *rest = sorted(draft.tally.due)
            draft.tally = draft.tally._replace(due=tuple(rest))
            if self._is_in_play(first[1]) or self.rules[first[0]].ticks in ("played", "leaves"):
                self._fire(*first)

    def _notice(self, left: int) -> None:
        def ticks(rule: TokenRule, card: int) -> bool:
            if rule.ticks == "gone":
                return rule.gone.holds(left, self.pack.dealt) and self._is_in_play(card)
            return rule.ticks == "leaves" and card == left

        for held in self._ticking(ticks):
            self.change(held, -1)

    def _fire(self, token: int, card: int) -> None:
        draft, rule, pack = self.draft, self.rules[token], self.pack
        if draft.trail is not None:
            draft.trail.append(Firing(token, card))
        draft.tally = draft.tally._replace(score=draft.tally.score + rule.score)
        draft.grant_moves(rule.moves, self.in_move)
        draft.grant_redeals(rule.redeals)
        if rule.rank:
            faces = dict(draft.tally.turned) | {card: rule.turns[pack.showing(draft).faces[card]]}
            turned = sorted((own, face) for own, face in faces.items() if face != pack.dealt[own])
            draft.tally = draft.tally._replace(turned=tuple(turned))
        taken = rule.removes._replace(cards=row_of(pack.rules.layout, card)) if rule.removes_row else rule.removes
        for other in members(taken.cards):
            if taken.holds(other, pack.dealt):
                self._remove(other)
        if rule.adds:
            draft.bring_in(pack.rules.supply[rule.adds.entry], rule.adds.to, rule.adds.size)
        if rule.loses:
            self.put(token, card, Held(token, card, 0))

    def _remove(self, card: int) -> None:
        draft, layout = self.draft, self.pack.rules.layout
        pile, discard = draft.pile_of(card), draft.piles[-1]
        if pile not in (layout.supply, layout.discard):
            draft.carry(card, pile, layout.discard)
            if discard and draft.rules.discard_in_play:
                draft.piles[-1] = (*discard[:-1], card, discard[-1])


def _is_among(cards: list[int], moves: list[Move]) -> bool:
    return any({*cards} == {card.index for card in move.cards} for move in moves)
