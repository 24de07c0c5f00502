"""The groups of cards that may leave, and why another may not."""

from collections.abc import Sequence

from patience.common.words import listed
from patience.engine.move import REMOVE, Move, Refusal
from patience.engine.pack import Pack
from patience.engine.position import Position, Tally, blocking, face_up, free_cards, pile_holding
from patience.rules.matching import ANYWHERE, Matching
from patience.rules.ruleset import Ruleset
from patience.rules.token_words import runs_out


def removals(pack: Pack, at: Position, matching: Matching) -> list[Move]:
    """Lone cards, pairs, then larger groups. This is where play spends its time, hence the plain loops."""
    rules, face_of = pack.rules, pack.faces
    piles, free = free_cards(rules, at)
    alone, partners, pairs, reach = matching.alone, matching.partners, matching.pairs, matching.reach
    groups: list[tuple[int, ...]] = []  # as positions in `free`
    paired: list[tuple[int, ...]] = []
    faces: list[int] = []
    wanted = 0  # a bit for each face that would pair with one met so far
    for card in free:
        face = face_of[card]
        if alone[face]:
            groups.append((len(faces),))
        if wanted >> face & 1:
            other, places = len(faces), pairs[face]
            for one in range(other):
                if places[faces[one]] and places[faces[one]] & reach[piles[one]][piles[other]]:
                    paired.append((one, other))
        wanted |= partners[face]
        faces.append(face)
    if paired:
        paired.sort()
        groups += paired
    large = _large_groups(rules, matching, piles, faces) if matching.families else ()
    if rules.stock.beneath or rules.layout.pair_with_cover:
        for top, pile, card in _under_free_cards(rules, at, piles, free):
            if pairs[faces[top]][face_of[card]] & (reach[pile][piles[top]] | ANYWHERE):
                if card not in free:
                    piles.append(pile)
                    free.append(card)
                under = free.index(card)
                pair = (under, top) if pile < piles[top] else (top, under)
                if pair not in groups:
                    groups.append(pair)
    if large:
        groups += large
    return _as_moves(pack, at, piles, free, groups) if groups else []


def is_spent(at: Position) -> bool:
    """Whether the discard's top card has turned over, as one that was played on it has stayed where it lay."""
    return bool(at.down and at.piles[-1] and at.down >> at.piles[-1][-1] & 1)


def onto_discard(pack: Pack, at: Position) -> list[Move]:
    """The free cards that make a group with the discard's top card."""
    rules, matching = pack.rules, pack.rules.onto
    if matching is None or is_spent(at):
        return []
    piles, free = free_cards(rules, at)
    faces = [pack.faces[card] for card in free]
    if not at.piles[-1]:
        groups: list[tuple[int, ...]] = [(n,) for n, face in enumerate(faces) if face in matching.taking_part]
        return _as_moves(pack, at, piles, free, groups)
    matching = rules.onto_top[top := pack.faces[at.piles[-1][-1]]]
    groups = [(position,) for position, face in enumerate(faces) if matching.pairs[top][face]]
    if matching.families:
        large = _large_groups(rules, matching, [*piles, rules.layout.discard], [*faces, top])
        groups += [group[:-1] for group in large if group[-1] == len(free)]
    return _as_moves(pack, at, piles, free, groups)


def lower_cards(pack: Pack, at: Position) -> list[Move]:
    """The cards that pair with one of higher value."""
    rules, found = pack.rules, set()
    for pair in removals(pack, at, rules.lower) if rules.lower else ():
        one, other = (rules.deck.faces[pack.faces[card.index]] for card in pair.cards)
        if one.value != other.value and not (one.wild or other.wild):
            card = pair.cards[one.value > other.value].index
            found.add((pile_holding(card, at.piles, at.free), card))
    piles, cards = [pile for pile, _ in sorted(found)], [card for _, card in sorted(found)]
    return _as_moves(pack, at, piles, cards, [(position,) for position in range(len(cards))]) if found else []


def _as_moves(
    pack: Pack, at: Position, piles: list[int], cards: list[int], groups: list[tuple[int, ...]]
) -> list[Move]:
    deal, moves = pack.cards, []
    labels = tuple(map(pack.label, [at] * len(cards), piles, cards)) if pack.rules.deck.twins else ()
    for group in groups:
        held = []
        for position in group:
            held.append(deal[cards[position]])
        moves.append(Move(REMOVE, tuple(held), labels and tuple(map(labels.__getitem__, group))))
    return moves


def _large_groups(rules: Ruleset, matching: Matching, piles: list[int], faces: list[int]) -> list[tuple[int, ...]]:
    found: set[tuple[int, ...]] = set()
    cards = [rules.deck.faces[face] for face in faces]
    for family in matching.families:
        groups = family.among(cards)
        if family.sure and family.places == ANYWHERE and max(piles, default=0) <= rules.layout.stock:
            found.update(groups)
            continue
        for group in groups:
            places = family.places if family.sure else matching.judge(tuple(sorted([faces[n] for n in group]))).places
            if places and not matching.misplaced([piles[n] for n in group], places):
                found.add(group)
    return sorted(sorted(found), key=len)


def _under_free_cards(rules: Ruleset, at: Position, piles: list[int], free: list[int]) -> list[tuple[int, int, int]]:
    """Cards that may pair only with the free card on them: that card's position in `free`, then pile and card."""
    layout, found = rules.layout, []
    for top, pile in enumerate(piles):
        cards = at.piles[pile]
        if pile > layout.stock:
            if rules.stock.beneath and len(cards) > 1 and cards[-1] == free[top]:
                found.append((top, pile, cards[-2]))
        elif len(cards) > 1:
            if layout.piles[pile].pair_with_cover:
                found.append((top, pile, cards[-2]))
        else:
            for under in layout.pairs_under[pile]:
                is_last_cover = at.piles[under] and at.filled & layout.cover_masks[under] == 1 << pile
                if is_last_cover and not layout.piles[under].is_flanked(at.filled):
                    found.append((top, under, at.piles[under][-1]))
    if at.tally.tokens:
        found = [spot for spot in found if spot[2] not in blocking(rules, at)]
    return [spot for spot in found if not at.down >> spot[2] & 1] if at.down else found


def removal_refusal(pack: Pack, at: Position, cards: Sequence[int]) -> Refusal | None:
    """Why `removals` leaves these face-up cards out, by the checks that fill its tables."""
    rules = pack.rules
    piles, free = free_cards(rules, at)
    with_cover = any({free[top], card} == set(cards) for top, _, card in _under_free_cards(rules, at, piles, free))
    if not with_cover and (reason := in_the_way(pack, at, cards)):
        return reason
    held = pack.at(cards)
    faces, names = [pack.faces[card] for card in cards], listed(card.label for card in held)
    if rules.onto and (len(cards) == 1 or not rules.matching.rules):
        if is_spent(at):
            return Refusal("no-match", f"{names} cannot go on the discard: its top card is spent", held)
        top = pack.at(at.piles[-1][-1:])
        target = top[0].label if top else "the empty discard"
        return Refusal("no-match", f"{names} cannot go on {target}{' together' if cards[1:] else ''}", held + top)
    if rules.lower and len(cards) == 1:
        return Refusal("not-lower", f"{names} cannot leave: it pairs with no free card of higher value", held)
    if rules.lower and rules.lower.judge(tuple(sorted(faces))).places:
        return Refusal("lower-only", f"{names} do not leave together: play just the lower one", held)
    ruling = rules.matching.judge(tuple(sorted(faces)))
    if ruling.places and not (with_cover and ruling.places & ANYWHERE):
        lying = [pile_holding(card, at.piles, ()) for card in cards]
        ruling = rules.matching.misplaced(lying, ruling.places) or ruling
    return None if ruling.places else Refusal(ruling.code, ruling.reason.format(names), held)


def in_the_way(pack: Pack, at: Position, cards: Sequence[int]) -> Refusal | None:
    """What keeps the first of these cards that is not free from being so."""
    rules = pack.rules
    free = free_cards(rules, at)[1]
    card = next((card for card in cards if card not in free), None)
    if card is None:
        return None
    number = pile_holding(card, at.piles, ())
    pile, held, name = rules.layout.piles[number], at.piles[number], pack.cards[card].label
    if not pile.matches:
        waits = ": it waits there until the group is complete" if number in rules.gather.piles else ""
        return Refusal("not-playable", f"{name} cannot be played from {pile.id}{waits}", pack.at([card]))
    if card in free_cards(rules, at._replace(tally=Tally()))[1]:
        token, _, left, _ = blocking(rules, at)[card]
        until = f"its {rules.tokens[token].label}, which goes {runs_out(rules, rules.tokens[token], left)}"
        return Refusal("blocked", f"{name} is blocked by {until}", pack.at([card]))
    covers = [(number, cover) for cover in reversed(held[held.index(card) + 1 :])]
    blocked = not covers and number in rules.layout.uncovered(at.filled & rules.layout.mask)
    others = pile.left + pile.right if blocked else pile.covers
    covers = covers or [(other, at.piles[other][-1]) for other in others if at.piles[other]]
    names = [pack.cards[n].label if face_up(rules, at, pile, n) else "a face-down card" for pile, n in covers]
    concerned = pack.at([card, *(cover for _, cover in covers)])
    if blocked:
        return Refusal("blocked", f"{name} is blocked on both sides, by {listed(names, most=4)}", concerned)
    return Refusal("covered", f"{name} is covered by {listed(names, most=3)}", concerned)
