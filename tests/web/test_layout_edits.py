"""What the layout editor does to a variant's text."""

import pytest

import patience
from patience.spec.inherit import Source
from patience.web.layout.draft import Draft
from patience.web.layout.spots import edited, freed

FIRST = ("tableau", 0)
RULES = "match: {sum: 13}\n"
LISTS = {
    "lines": """\
tableau:
  shape: free  # one
  spots:
    # two
    - {at: [0, 0]}  # three
    - {at: [1, 0], layer: 2}  # four
    - {at: [2, 0]}  # five
""",
    "blocks": """\
tableau:
- shape: free  # one
  spots:
  - layer: 3  # two
    at: [0, 0]
  - at: [1, 0]  # three
    # four
    layer: 2
  - at: [2, 0]  # five
""",
    "braces": """\
# one
tableau: {shape: free, spots: [  # two
  {at: [0, 0]},  # three
  {layer: 2, at: [1, 0]},  # four
  {at: [2, 0]}]}  # five
""",
    "a line": "# one # two # three # four\n"
    "tableau: {shape: free, spots: [{at: [0,0]},{at: [1,0]}, {at: [2,0]}]}  # five\n",
    "aliases": """\
meta: {a: &a {at: [0, 0]}, b: &b {at: [1, 0]}}  # one
tableau:
  shape: free  # two
  spots:
    - *a  # three
    - *b  # four
    - {at: [2, 0]}  # five
""",
}


def draft(text, *settings):
    return Draft(Source(text, "<text>"), settings)


def spots(draft):
    return [(*spot.at, spot.layer, spot.angle) for spot in draft.free(FIRST).spots]


@pytest.mark.parametrize("style", LISTS)
@pytest.mark.parametrize("removed", [(), (0,), (1,), (2,), (1, 2)], ids=str)
def test_edits_keep_every_comment_however_the_list_is_written(style, removed):
    changed = {0: {"layer": 0, "angle": -15.0}, 1: {"at": (1.25, 0.5), "layer": 0}, 2: {"layer": 1}}
    after, _ = edited(draft(LISTS[style] + RULES), FIRST, changed, removed, [{"at": (9.0, 9.0)}])
    kept = [spot for n, spot in enumerate([(0, 0, 0, -15), (1.25, 0.5, 0, 0), (2, 0, 1, 0)]) if n not in removed]
    assert spots(after) == [*kept, (9, 9, 0, 0)]
    assert all(f"# {word}" in after.text for word in ("one", "two", "three", "four", "five"))
    assert after.text.endswith(RULES)


def test_an_edit_touches_only_its_own_lines():
    text = LISTS["lines"].replace("  # five", "") + RULES
    after, _ = edited(draft(text), FIRST, {1: {"at": (1.5, 0.0), "layer": 0}}, [2], [{"at": (1.0, 0.5)}])
    old = "{at: [1, 0], layer: 2}  # four\n    - {at: [2, 0]}"
    assert after.text == text.replace(old, "{at: [1.5, 0]}  # four\n    - {at: [1, 0.5], layer: 1}")


def lies_under(game):
    """For each card of the layout, all the cards that must go before it."""
    places = {place["id"]: place["cards"] for place in patience.Session(game.deal(1)).view()["places"]}
    covers = {place.id: place.covered_by for place in game.places if place.zone in ("tableau", "reserve")}

    def over(id):
        return {card for cover in covers[id] for card in {*places[cover], *over(cover)}}

    return {card: {*places[id][n + 1 :], *over(id)} for id in covers for n, card in enumerate(places[id])}


@pytest.mark.parametrize(
    "text",
    [
        "extends: triangle  # mine\n",
        "extends: tri-peaks  # mine\n",
        "extends: two-pyramids  # mine\n",
        "extends: southern-cross  # mine\n",
        "extends: pyramid\ntableau: {rows: 3, exposure: top-down}  # mine\n",
        RULES + "tableau:\n  shape: piles\n  cards: [3, 1, 5]  # mine\n  face_down: true\n",
        RULES + "tableau:\n  - rows: 2  # mine\n    shape: grid\n    columns: 3\n  - {shape: pyramid, rows: 2}\n",
    ],
)
def test_a_shape_turned_free_deals_and_covers_as_before(text):
    game = patience.loads(text)
    after, _ = freed(draft(text), FIRST)
    free = patience.loads(after.text)
    assert after.kind(FIRST) == "free"
    assert "# mine" in after.text
    assert max(map(len, after.text.splitlines())) < 80
    assert lies_under(free) == lies_under(game)
    faces = [[card["face"] for card in patience.Session(each.deal(1)).view()["cards"]] for each in (game, free)]
    assert faces[0] == faces[1]


def test_it_says_which_rules_a_free_shape_cannot_keep():
    assert freed(draft(RULES + "tableau: {shape: piles, cards: [2, 0]}"), FIRST)[1] == [
        "each card of a pile becomes a place of its own, also for cards that are dealt or moved there",
        "empty places go",
    ]


def test_refusals():
    with pytest.raises(patience.PatienceError, match="one card at least"):
        edited(draft(LISTS["lines"]), FIRST, {}, [0, 1, 2], [])
    with pytest.raises(patience.PatienceError, match="no longer"):
        edited(draft(LISTS["lines"]), FIRST, {3: {"layer": 1}}, [], [])
    with pytest.raises(patience.PatienceError, match="fixed by --set"):
        edited(draft(LISTS["lines"], "tableau.spots=[{at: [5, 5]}]"), FIRST, {0: {"layer": 1}}, [], [])


def test_a_layout_too_large_for_its_deck_can_still_be_edited(server):
    text = "tableau:\n  shape: free\n  spots:\n" + "".join(f"    - {{at: [{n}, 0]}}\n" for n in range(53)) + RULES
    answer = server.post("/page/draft/layout/edit", origin="pyramid", yaml=text, removed=[52])
    assert len(patience.loads(answer["yaml"]).places) == 52 + 1
    assert (
        "two numbers" in server.post("/page/draft/layout", origin="pyramid", yaml=text.replace("7, 0", "7"))["problem"]
    )
    server.post("/page/draft/layout/edit", 422, origin="pyramid", yaml=text, added=[{"at": [1e9, 0]}])
