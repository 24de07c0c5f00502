"""Giving chosen cards a name, a face, a goal or a token. Each gives the new draft, and what else it has changed."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, count
from typing import Any

import patience
from patience.cards.text import UNKNOWN
from patience.common.words import counted, quoted
from patience.spec.editing import ABSENT, value_at
from patience.spec.fields import ZONES, place_word
from patience.spec.tree import Path
from patience.web.layout.deals import Deal, Seat
from patience.web.layout.draft import Draft, Keys, Shape, words_in
from patience.web.layout.places import recounted, renamed, without_uses
from patience.web.layout.spots import Edited

# Tokens to start from. Once painted, each is ordinary text.
TOKENS: dict[str, Keys] = {
    "ice": {"count": 2, "ticks": "played"},
    "bomb": {"count": 10, "ticks": "move", "while": "face-up", "then": {"lose": True}},
    "star": {"ticks": "leaves", "then": {"score": 100}},
}
_SHOWN = ("look", "label")


def goal_of(draft: Draft) -> list[str]:
    """The places that it names one by one."""
    return draft.ids(word for word in words_in(value_at(draft.data, ("win", "clear"))) if place_word(word) not in ZONES)


def named(draft: Draft, shape: Shape, cards: Sequence[int], name: str) -> Edited:
    """Rules that used a name which has now gone get its ids instead."""
    draft.free(shape)
    after, notes = draft.with_spots(shape, {card: {"name": name or ABSENT} for card in cards}), list[str]()
    still = after.spot_names()
    renaming = {old: ids for old, ids in draft.names.items() if old not in still}
    after = renamed(after, renaming, notes)
    if renaming:
        after = Deal(draft).written(after, draft.names, renaming)
    differ = [old for old, ids in draft.names.items() if old in still and after.names[old] != ids]
    return after, notes + [f"`{old}` now stands for {counted(len(after.names[old]), 'card')}" for old in differ]


def with_faces(draft: Draft, seats: Sequence[Seat], typed: str) -> Edited:
    """One face for each card, or none. A face that the deck has no more of changes places with the card's old one."""
    if not draft.game:
        raise patience.PatienceError("the text has an error: mend that first")
    deal, notes, deck = Deal(draft), [], draft.rules.deck
    words = typed.replace(",", " ").split() or [UNKNOWN] * len(seats)
    if len(words) != len(seats):
        raise patience.PatienceError(f"give {counted(len(seats), 'face')}, one for each chosen card")
    copies = Counter(deck.alphabet.names[face] for face in deck.contents)
    faces = [" ".join(deck.alphabet.read_line(word).cards) for word in words]
    for seat, word, face in zip(seats, words, faces, strict=True):
        if face != UNKNOWN and faces.count(face) > copies[face]:
            has = f"only {copies[face]} of" if copies[face] else "no card"
            raise patience.PatienceError(f"this game's deck has {has} {quoted(word)}")
        old = deal.faces.pop(seat, UNKNOWN)
        others = [other for other, card in deal.faces.items() if card == face]
        if face != UNKNOWN and len(others) + deal.stock.count(face) >= copies[face]:
            if face in deal.stock:
                deal.stock[deal.stock.index(face)] = old
            else:
                deal.faces[others[0]] = old
            notes.append(f"{face} comes from {'the stock' if not others else others[0][0]}, which gets {old}")
        deal.faces[seat] = face
    return deal.written(draft, draft.names, {}), notes


def with_goal(draft: Draft, ids: Sequence[str]) -> Edited:
    """They join the goal, or leave it if all are in it."""
    words, goal = words_in(value_at(draft.data, ("win", "clear"))), goal_of(draft)
    if {*ids} <= {*goal}:
        new = _without(draft, words, ids) or ["tableau"]
    else:
        new = [*(word for word in words if place_word(word) not in ZONES), *(id for id in ids if id not in goal)]
    return draft.with_values({("win", "clear"): new}), [f"the goal is now to clear {', '.join(new)}"]


def with_token(draft: Draft, ids: Sequence[str], kind: str, number: int | None) -> Edited:
    """`kind` is one of the text's tokens, or one to start from. Cards with another count get a token of their own."""
    model = draft.tokens.get(kind) or TOKENS.get(kind)
    if model is None:
        raise patience.PatienceError(f"there is no token {quoted(kind)}")
    wanted = _rule(model | {"count": number} if number else model)
    stem = kind.rstrip("0123456789")
    kin = {name: own for name, own in draft.tokens.items() if re.fullmatch(rf"{re.escape(stem)}\d*", name)}
    name = next((name for name, own in kin.items() if _rule(own) == wanted), None)
    draft, notes = _taken_off(draft, ids, [other for other in kin if other != name])
    if name is None or name not in draft.tokens:
        return _with_new(draft, stem, ids, wanted | {key: model.get(key, stem) for key in _SHOWN})[0], notes
    words = words_in(kin[name]["at"])
    return draft.with_values({("tokens", name, "at"): words + [id for id in ids if id not in draft.ids(words)]}), notes


def locked(draft: Draft, ids: Sequence[str], keys: Sequence[str]) -> Edited:
    """The cards are blocked until all their keys have left."""
    if {*ids} & {*keys} or not keys:
        raise patience.PatienceError("a lock's key must be another card")
    draft, key = _with_new(draft, "key", keys, {"look": "key"})
    lock = _rule({"count": draft.cards_at(keys), "blocks": True, "ticks": {"gone": key}})
    return _with_new(draft, "lock", ids, lock | {"look": "lock"})[0], []


def without_tokens(draft: Draft, ids: Sequence[str]) -> Edited:
    return _taken_off(draft, ids, list(draft.tokens))


def _taken_off(draft: Draft, ids: Sequence[str], names: Sequence[str]) -> Edited:
    changes: dict[Path, Any] = {}
    for name in names:
        words = words_in(draft.tokens[name]["at"])
        if (left := _without(draft, words, ids)) != words:
            changes[("tokens", name, "at") if left else ("tokens", name)] = left or ABSENT
    gone = [str(path[1]) for path, value in changes.items() if value is ABSENT]
    notes: list[str] = []
    return recounted(draft, without_uses(draft.with_values(changes), gone, notes), notes), notes


def _without(draft: Draft, words: Sequence[str], ids: Sequence[str]) -> list[str]:
    """A name or a zone that has one of these places gives way to its others."""
    return [
        new
        for word in words
        for new in ([id for id in draft.ids([word]) if id not in ids] if {*ids} & {*draft.ids([word])} else [word])
    ]


def _rule(token: Keys) -> Keys:
    """What it does, wherever it lies."""
    return {key: value for key, value in token.items() if key not in ("at", *_SHOWN) and (key, value) != ("count", 1)}


def _with_new(draft: Draft, stem: str, ids: Sequence[str], token: Keys) -> tuple[Draft, str]:
    """Under the first of `bomb`, `bomb2`... that is not taken."""
    of_plugins = [token.name for token in draft.rules.tokens]  # one of the same name would overrule theirs
    taken = {*draft.token_keys, *of_plugins, *draft.names}
    name = next(name for name in chain([stem], (f"{stem}{number}" for number in count(2))) if name not in taken)
    if token["look"] == name or (token["look"] == stem and stem not in (*TOKENS, "key", "lock")):
        del token["look"]
    # A lock keeps its number, by which the rules tell whose key is whose.
    if token.setdefault("label", f"{stem} {name.removeprefix(stem)}".strip()) == name:
        del token["label"]
    return draft.with_values({("tokens", name): {"at": list(ids), **token}}), name
