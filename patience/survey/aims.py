"""Which moves look best where there is more to a game than clearing it: a goal, wild cards, a discard or shifts."""

from patience.engine.effects import carry_out
from patience.engine.game import State, inside, line_of
from patience.engine.legal import is_won, legal_moves
from patience.engine.move import REMOVE, STOCK, Move
from patience.engine.pack import Pack
from patience.engine.position import Position, face_up, free_cards
from patience.engine.tally import points, progress
from patience.rules.ruleset import Ruleset
from patience.solver.promise import by_promise

_LOOKAHEAD = 60  # positions for each move, in finding its longest run onto the discard
_USEFUL, _WILD, _SHIFT, _DRAW, _IDLE = range(5, 0, -1)


def needs_aims(rules: Ruleset) -> bool:
    goal = rules.goal
    narrow = goal.places or goal.remove or goal.score is not None or goal.within
    return bool(narrow or rules.deck.wild or rules.onto or rules.shifts)


def by_aims(state: State) -> list[Move]:
    """Best first, without shifts that lead nowhere. Empty once turning the stock has long been of no use."""
    pack, at = inside(state)
    rules, goal = pack.rules, pack.rules.goal
    shifted, draws = _since_a_removal(state)
    if rules.stock.redeals is None and goal.score is None and draws > (len(rules.stock.draws) + 2) * len(pack.faces):
        return []
    wanted, done, score = _in_the_way(pack, at), sum(progress(pack, at)), points(pack, at)
    short = goal.score is not None and score < goal.score
    showing = {card for pile, cards in enumerate(at.piles) for card in cards if face_up(rules, at, pile, card)}

    def worth(move: Move) -> tuple[int, ...]:
        if move.kind is STOCK:
            return (0, _DRAW)
        after, cards = carry_out(pack, at, move), {card.index for card in move.cards}
        nearer, gain = sum(progress(pack, after)) - done, (points(pack, after) - score) * short
        wild = sum(pack.faces[card] in rules.deck.wild for card in cards)
        won, helps = is_won(pack, after), bool(nearer or gain > 0 or cards & wanted)
        if move.kind is not REMOVE:
            opens = gain > 0 or (not cards & shifted and _opens(pack, at, after, showing))
            return (won, _SHIFT, gain, helps) if won or opens else ()
        rank = _IDLE if not helps and (wild or goal.within) else _WILD if wild and not nearer else _USEFUL
        run = _longest_run(pack, after, showing) if rules.onto and not rules.matching.rules else 0
        return won, rank, nearer, -wild, run, gain, helps

    worths = {move: worth(move) for move in by_promise(rules, at, state.moves())}
    return sorted(filter(worths.__getitem__, worths), key=worths.__getitem__, reverse=True)


def _since_a_removal(state: State) -> tuple[set[int], int]:
    """The cards shifted, and the stock actions made."""
    shifted, draws, line = set[int](), 0, line_of(state)
    while line and line[0].kind is not REMOVE:
        move, line = line
        shifted.update(card.index for card in move.cards)
        draws += move.kind is STOCK
    return shifted, draws


def _in_the_way(pack: Pack, at: Position) -> set[int]:
    """The cards that the goal asks for, or may for all that shows, and those that cover them."""
    rules, layout = pack.rules, pack.rules.layout
    needed = [faces for (faces, need), has in zip(rules.goal.remove, progress(pack, at), strict=True) if has < need]

    def is_wanted(pile: int, card: int) -> bool:
        hidden = at.unseen >> card & 1
        return pile in rules.goal.to_clear or any(hidden or pack.faces[card] in faces for faces in needed)

    cards, piles = set[int](), []
    for pile, held in enumerate(at.piles[:-1]):
        depth = next((depth for depth, card in enumerate(held) if is_wanted(pile, card)), None)
        if depth is not None:
            cards.update(held[depth:])
            piles.append(pile)
    for pile in piles:
        for cover in layout.piles[pile].covers:
            cards.update(at.piles[cover])
            if cover not in piles:
                piles.append(cover)
    return cards


def _opens(pack: Pack, at: Position, after: Position, showing: set[int]) -> bool:
    """Whether a shift frees a card, or lets some that show leave."""
    if set(free_cards(pack.rules, after)[1]) - set(free_cards(pack.rules, at)[1]):
        return True
    return bool(set(_removals(pack, after, showing)) - set(_removals(pack, at, showing)))


def _removals(pack: Pack, at: Position, showing: set[int]) -> list[Move]:
    moves = legal_moves(pack, at)
    return [move for move in moves if move.kind is REMOVE and all(card.index in showing for card in move.cards)]


def _longest_run(pack: Pack, start: Position, showing: set[int]) -> int:
    """How many more removals can follow, of the cards that show now."""
    longest, stack = 0, [(start, 0)]
    for _ in range(_LOOKAHEAD):
        if not stack:
            break
        at, length = stack.pop()
        longest = max(longest, length)
        stack += [(carry_out(pack, at, move), length + 1) for move in _removals(pack, at, showing)]
    return longest
