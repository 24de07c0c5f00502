from playwright.sync_api import expect

import patience

PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
WORDS = """deck:
  faces: [[Schmetterling, constructor], [6d, {name: b, label: <b>bold & long label</b>}], [достопримечательность, WWW]]
tableau: {shape: grid, rows: 2, columns: 3}
match: [{same: rank}]
"""


def test_words_stay_text_and_inside_their_cards_in_the_workbench(visit):
    tab = visit("#/workbench/opposites")
    tab.write(WORDS)
    expect(tab[".card"]).to_have_count(6)
    expect(tab['.card[data-face="b"]']).to_have_attribute("aria-label", "<b>bold & long label</b>")
    expect(tab['.card[data-face="6d"] .middle']).to_have_text("6d")
    edges = tab[".card .middle text"].evaluate_all("all => all.map(t => t.getBBox()).map(b => [b.x, b.x + b.width])")
    assert len(edges) > 6
    assert all(0 < left < right < 100 for left, right in edges)


def test_on_a_phone_blocked_tiles_are_shaded_and_a_pair_is_tapped_away(visit, server):
    state = patience.load("mahjong").deal(3)
    tab = visit(f"#/play/mahjong/{server.deal(variant='mahjong', seed=3)['id']}", **PHONE)
    expect(tab[".card.tile.free"]).to_have_count(35)
    shade = "tile => getComputedStyle(tile, '::after').backgroundColor"
    assert tab.card(state.deal[0]).evaluate(shade) != tab.card(state.deal[1]).evaluate(shade)
    assert tab["#cloth"].evaluate("cloth => cloth.scrollWidth <= cloth.clientWidth")
    tab.click_move(state.moves()[0])
    expect(tab[".card.gone"]).to_have_count(2)
