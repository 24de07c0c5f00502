"""Whether a game can be dealt by ranks alone, and the suits that its cards then get."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from patience.cards.card import FACE_NUMBERS, FACES
from patience.rules.clauses import MatchRule
from patience.rules.deck import DeckRules
from patience.rules.ruleset import Ruleset


def why_suits_matter(rules: Ruleset) -> str | None:
    return next(_reasons(rules), None)


def _reasons(rules: Ruleset) -> Iterator[str]:
    deck, hooks = rules.deck, rules.hooks

    def splits(sets: Iterable[frozenset[int]]) -> bool:
        """Whether one of them holds some cards of a rank, and not all."""
        return any(
            {deck.faces[face].rank for face in deck.possible if face in faces}
            & {deck.faces[face].rank for face in deck.possible if face not in faces}
            for faces in sets
        )

    def by_suit(clause: MatchRule | None) -> bool:
        return clause is not None and (
            bool(clause.suits) or splits([clause.eligible, clause.faces, *clause.items, clause.top or frozenset()])
        )

    if any(map(by_suit, rules.clauses)) or splits([deck.wild]):
        yield "they decide which cards match"
    if any(by_suit(shift.clause) or splits([shift.faces]) for shift in rules.shifts) or rules.gather.suits != "any":
        yield "they decide where a card may move"
    if splits(rules.goal.homes):
        yield "they decide where a card is at home"
    if splits(faces for faces, _ in rules.goal.remove):
        yield "they decide which cards must be removed to win"
    if splits(faces for faces, _ in rules.scoring.card_sets):
        yield "they decide the score"
    if splits(rule.alone for rule in rules.forced if rule.alone):
        yield "they decide which removal comes first"
    chosen = (cards for token in rules.tokens for cards in (token.holders, token.gone, token.removes))
    if splits(cards.faces for cards in chosen if cards and cards.faces):
        yield "they decide which cards a token means"
    for token in rules.tokens:
        turns = {(deck.faces[face].rank, deck.faces[token.turns[face]].rank) for face in deck.possible}
        if len(turns) > len(dict(turns)):  # a card passes over the ranks that its suit lacks
            yield "they decide which rank a token turns a card to"
    if any(len({deck.faces[face].rank for face in entry.faces}) > 1 for entry in rules.supply):
        yield "every card, suit and all, decides the faces of the supply"
    if rules.stock.shuffle:
        yield "every card, suit and all, decides how a redeal is shuffled"
    for plugin in (*hooks.moves, *hooks.apply, *hooks.allow_move, *hooks.after_move, *hooks.allow_gaps):
        yield f"the plugin `{plugin}` takes part in play, and may look at them"
    if hooks.won or hooks.lost or rules.matching.by_plugin:
        yield "a plugin judges matches or ends the game, and may look at them"
    for hook in ("patience_start", "patience_score", "patience_advise", "patience_counters", "patience_marks"):
        if hook in rules.features:
            yield f"{rules.features[hook]}, and may look at them"


def give_suits(cards: Sequence[str], deck: DeckRules) -> list[str]:
    """Each rank alone gets the first suit that is spare. It stays alone if there is none."""
    if not deck.alphabet.playing:
        return list(cards)
    spare: dict[str, list[str]] = {}
    taken = Counter(FACE_NUMBERS[card] for card in cards if card in FACE_NUMBERS)
    for face in sorted((Counter(deck.contents) - taken).elements(), reverse=True):
        spare.setdefault(FACES[face][0], []).append(FACES[face])
    return [spare[card].pop() if spare.get(card) else card for card in cards]
