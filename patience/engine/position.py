"""A position as plain numbers, and the scratch copy on which a move is worked out. A card is its index in the deal."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from patience.common.bits import bits
from patience.rules.ruleset import Ruleset
from patience.rules.supply import Entry

GAME = -1  # in place of a card, for a token that is the game's


class Held(NamedTuple):
    """A token on a card. One that has lost the game stays, at 0."""

    token: int
    card: int
    left: int  # its count
    # A token that goes by faces is put on every card not yet seen, and counts only if the face fits. So a guess at
    # those faces is a guess at their tokens too.
    unsure: bool = False


class Tally(NamedTuple):
    """What only some games keep track of."""

    moves: int = 0  # less any that were granted
    score: int = 0  # but for the points that the position itself shows
    streak: int = 0  # removals since the last stock action
    drawn: int = 0  # a bit for each card that was drawn onto the discard
    known: int = 0  # a bit for each card that was seen, and then hidden again
    veiled: int = 0  # a bit for each card whose depth in its pile is a secret while it is face down
    more_redeals: int = 0  # granted in play
    strayed: bool = False  # whether a host has left a card as the rules never would
    tokens: tuple[Held, ...] = ()  # sorted
    due: tuple[tuple[int, int], ...] = ()  # within a move: each token and card that has reached 0, and is yet to fire
    turned: tuple[tuple[int, int], ...] = ()  # each card whose face has changed, and the one that it shows


class Position(NamedTuple):
    piles: tuple[tuple[int, ...], ...]  # each bottom first
    filled: int  # a bit for each pile that has cards
    free: tuple[int, ...]  # the layout piles whose top card is free
    down: int  # a bit for each face-down card outside the stock
    unseen: int  # a bit for each card that has not been face up since it was last shuffled
    redeals: int  # made so far
    memory: tuple[tuple[str, Hashable], ...]  # by plugin name
    tally: Tally = Tally()


class Step(NamedTuple):
    card: int
    source: int
    depth: int  # where in the source pile it lay
    target: int


class Firing(NamedTuple):
    token: int
    card: int


Trail = list[Step | Firing]


def pile_holding(card: int, piles: Sequence[tuple[int, ...]], likely: Iterable[int]) -> int:
    for number in likely:
        if card in piles[number]:
            return number
    number = len(piles) - 1
    while card not in piles[number]:
        number -= 1
    return number


def blocking(rules: Ruleset, at: Position) -> dict[int, Held]:
    """By card, the first token that keeps it from being free."""
    return {held.card: held for held in reversed(at.tally.tokens) if held.left and rules.tokens[held.token].blocks}


def free_cards(rules: Ruleset, at: Position) -> tuple[list[int], list[int]]:
    """The piles of the free cards, in order, and the cards themselves."""
    if rules.tokens and (blocked := blocking(rules, at)):
        where, cards = free_cards(rules, at._replace(tally=Tally()))
        where = [pile for pile, card in zip(where, cards, strict=True) if card not in blocked]
        return where, [card for card in cards if card not in blocked]
    piles, where = at.piles, [*at.free]
    cards = []
    for number in where:
        cards.append(piles[number][-1])
    if rules.stock.open and (pile := piles[rules.layout.stock]):
        where.append(rules.layout.stock)
        cards.append(pile[-1])
        if rules.stock.open > 1:
            cards += (more := pile[-2 : -rules.stock.open - 1 : -1])
            where += [rules.layout.stock] * len(more)
    for waste in rules.layout.wastes:
        if pile := piles[waste]:
            where.append(waste)
            cards.append(pile[-1])
            if rules.stock.bottom_free and len(pile) > 1:
                where.append(waste)
                cards.append(pile[0])
    return where, cards


def face_up(rules: Ruleset, at: Position, pile: int, card: int) -> bool:
    if pile == rules.layout.stock:
        return card in at.piles[pile][: -rules.stock.open - 1 : -1]
    return not at.down >> card & 1


def removed(at: "Position | Draft") -> tuple[int, ...]:
    drawn = at.tally.drawn
    return tuple([card for card in at.piles[-1] if not drawn >> card & 1]) if drawn else at.piles[-1]


def drawn_under_top(at: "Position | Draft") -> list[int]:
    """What a redeal takes back from the discard."""
    return [card for card in at.piles[-1][:-1] if at.tally.drawn >> card & 1]


class Draft:
    __slots__ = ("before", "down", "filled", "memory", "piles", "redeals", "rules", "tally", "trail", "unseen")

    def __init__(self, rules: Ruleset, before: Position, trail: Trail | None = None) -> None:
        self.rules = rules
        self.before = before
        self.trail = trail
        piles, self.filled, _, self.down, self.unseen, self.redeals, self.memory, self.tally = before
        self.piles = [*piles]

    def pile_of(self, card: int) -> int:
        return pile_holding(card, self.piles, self.before.free)

    def carry(self, card: int, source: int, target: int, turn_up: bool = True) -> None:
        """Every change of place goes through here, which is why cards are conserved."""
        piles = self.piles
        pile = piles[source]
        if pile[-1] == card:
            rest = pile[:-1]
        else:
            depth = pile.index(card)
            rest = pile[:depth] + pile[depth + 1 :]
        piles[source] = rest
        piles[target] += (card,)
        self.filled = (self.filled if rest else self.filled ^ 1 << source) | 1 << target
        if target == self.rules.layout.stock:
            self.down &= ~(1 << card)
        elif turn_up and self.unseen >> card & 1:
            self.down &= ~(1 << card)
            self.unseen ^= 1 << card
        if self.trail is not None:
            self.trail.append(Step(card, source, pile.index(card), target))

    def reorder(self, pile: int, cards: Iterable[int]) -> None:
        """Put a pile's face-down cards in an order that the player does not know."""
        self.piles[pile] = tuple(cards)
        self.hide(bits(self.piles[pile]))

    def rearrange(self, piles: Sequence[int], cards: list[int]) -> None:
        """Lay these cards where those of the piles lie, face down where those are."""
        slots = [(pile, depth, card) for pile in piles for depth, card in enumerate(self.piles[pile])]
        lay, order = {card: (pile, depth) for pile, depth, card in slots}, iter(cards)
        down = bits(card for card, (_, _, was) in zip(cards, slots, strict=True) if self.down >> was & 1)
        for pile in piles:
            self.piles[pile] = tuple([next(order) for _ in self.piles[pile]])
            if self.trail is not None:
                self.trail += [Step(card, *lay[card], pile) for card in self.piles[pile] if lay[card][0] != pile]
        self.hide(down)
        self.down = self.down & ~bits(cards) | down
        self.unseen &= ~bits(cards) | down

    def waiting(self, entry: Entry) -> list[int]:
        return [card for card in self.piles[self.rules.layout.discard - 1] if card in entry.cards]

    def bring_in(self, entry: Entry, target: int, count: int) -> None:
        """As many of them as the supply still has."""
        cards = self.waiting(entry)[:count]
        for card in cards:
            self.carry(card, self.rules.layout.discard - 1, target)
        if target == self.rules.layout.discard:
            self.tally = self.tally._replace(drawn=self.tally.drawn | bits(cards))

    def hide(self, cards: int) -> None:
        """The player loses track of these face-down cards."""
        tally = self.tally
        self.tally = tally._replace(known=tally.known | cards & ~self.unseen, veiled=tally.veiled | cards)
        self.unseen |= cards

    def grant_moves(self, n: int, uncounted: bool) -> None:
        """They stop at 0. `uncounted` says that a move is under way, and will take one more."""
        if (within := self.rules.goal.within) is not None:
            self.tally = self.tally._replace(moves=min(self.tally.moves - n, within - uncounted))

    def grant_redeals(self, n: int) -> None:
        if (limit := self.rules.stock.redeals) is not None:
            self.tally = self.tally._replace(more_redeals=max(self.tally.more_redeals + n, self.redeals - limit))

    def remember(self, name: str, value: Hashable) -> None:
        memory = dict(self.memory) | {name: value}
        self.memory = tuple([(name, memory[name]) for name in sorted(memory) if memory[name] is not None])

    def position(self) -> Position:
        """The position as it stands, with the cards that nothing covers turned up."""
        layout, piles, filled, down, unseen = self.rules.layout, self.piles, self.filled, self.down, self.unseen
        before = self.before
        free = layout.free_piles(filled & layout.mask) if (filled ^ before.filled) & layout.mask else before.free
        if down:
            turned = down & sum([1 << piles[pile][-1] for pile in layout.uncovered(filled & layout.mask)])
            down ^= turned
            unseen &= ~turned
        if self.rules.stock.open:
            for card in piles[layout.stock][-self.rules.stock.open :]:
                unseen &= ~(1 << card)
        # Twice as fast as calling the class.
        return tuple.__new__(
            Position, (tuple(piles), filled, free, down, unseen, self.redeals, self.memory, self.tally)
        )
