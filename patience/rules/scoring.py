"""What earns points."""

from patience.common.bits import bits
from patience.common.records import record
from patience.rules.deck import DeckRules
from patience.rules.layout import Layout
from patience.spec.models import Scoring


@record
class ScoreRules:
    given: bool  # without the key, a plugin's `patience_score` takes the place of these points
    card: int
    card_sets: tuple[tuple[frozenset[int], int], ...]
    by_face: tuple[int, ...]  # what `card_sets` comes to for each
    removal: int
    streak: int
    draw: int
    redeal: int
    shift: int
    rows: tuple[tuple[int, int], ...]  # from the base on: a bit for each pile, and the points for emptying them
    win: int
    left_in_stock: int


def compile_scoring(scoring: Scoring | None, deck: DeckRules, layout: Layout) -> ScoreRules:
    points = scoring or Scoring.model_construct(card=1)
    card_sets = tuple((deck.alphabet.read(name), more) for name, more in points.cards.items())
    tableau = [layout.piles[number] for number in layout.tableau]
    # The base is the row that is free at the start, whichever way up the layout is.
    base_on_top = tableau[-1].covers and not tableau[0].covers
    rows = sorted({pile.row for pile in tableau}, reverse=not base_on_top)
    masks = [bits(number for number, pile in enumerate(tableau) if pile.row == row) for row in rows]
    return ScoreRules(
        scoring is not None,
        points.card,
        card_sets,
        tuple(sum(more for faces, more in card_sets if face in faces) for face in range(len(deck.faces))),
        points.removal,
        points.streak,
        points.draw,
        points.redeal,
        points.shift,
        tuple(zip(masks, points.rows, strict=False)),
        points.win,
        points.left_in_stock,
    )
