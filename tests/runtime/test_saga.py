"""examples/saga, played as one page at phone width; and tokens on the web table."""

import pytest
from playwright.sync_api import expect

import patience
from tests.helpers import ROOT, run
from tests.runtime.test_pages import browser, page, press, show, stars  # noqa: F401

SAGA = ROOT / "examples/saga"
LEVELS = sorted(SAGA.glob("levels/*.yaml"))
# For each token: whether it is large enough to read, and whether it lies on one of its card's ranks.
MEASURE = """(tokens) => tokens.map((token) => {
  const own = token.getBoundingClientRect();
  const ranks = [...token.parentElement.querySelectorAll(".picture text")].map((text) => text.getBoundingClientRect());
  const hides = ({ x, y, width, height }) =>
    [x + width * 0.9, x + width * 0.1].some((at) => own.left < at && at < own.right) &&
    own.top < y + height / 2 && y + height / 2 < own.bottom;
  return [own.width >= 17, ranks.some(hides)];
})"""
MOVING = """(move) => (table.session.play(move), table.settled).then(() =>
  table.shadowRoot.getAnimations().filter((own) => own.effect.getKeyframes().some((frame) => frame.scale))
    .map(({ effect: { target } }) => target.dataset.token ?? target.dataset.card ?? target.className))"""


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    file = tmp_path_factory.mktemp("saga") / "saga.html"
    assert run("export", SAGA / "levels", "--html", file, "--jobs", 1).status == 0
    return file


@pytest.fixture
def phone(page, file):  # noqa: F811
    page.set_viewport_size({"width": 375, "height": 667})
    page.goto(file.as_uri())
    return page


def open_level(phone, number):
    game = patience.load(LEVELS[number - 1])
    phone.locator("nav button").nth(number - 1).click()
    expect(phone.locator("h1")).to_have_text(game.name)
    return game.deal(0)


def test_the_levels_are_those_of_the_designs_and_of_the_guide():
    guide = (ROOT / "docs/saga.md").read_text()
    designs = sorted(SAGA.glob("designs/*.yaml"))
    for design, level in zip(designs, LEVELS, strict=True):
        dealt, designed = (patience.describe(patience.load(file)) for file in (level, design))
        assert [line for line in dealt if line != "The deal is the same every time."] == designed
        assert f"# designs/{design.name}" not in guide or f"{design.name}\n{design.read_text()}```" in guide
    assert len(designs) == 10


def test_every_level_shows_its_tokens_and_is_won(phone):
    for number in range(1, len(LEVELS) + 1):
        state = open_level(phone, number)
        count = sum(len(state.tokens(card)) for card in state.deal)
        assert phone.locator(".token").evaluate_all(MEASURE) == [[True, False]] * count
        assert phone.locator(".card").count() == len(state.deal) - sum(
            state.place_of(c) == "supply" for c in state.deal
        )
        clicks = [move.cards[0].index if move.cards else "stock" for move in patience.solve(state).moves]
        phone.evaluate("(clicks) => clicks.forEach((target) => table.session.click(target))", clicks)
        expect(phone.locator("#outcome")).to_contain_text("You won")
    assert all(stars(phone))


def test_a_level_is_lost_to_a_bomb(phone):
    bomb, card = open_level(phone, 4).deal[22], phone.locator('[data-card="22"]')
    for left in range(6, 0, -1):
        expect(card).to_have_attribute("aria-label", f"{bomb.name}, bomb {left}")
        expect(card.locator(".token")).to_have_text(str(left))
        press(phone, "Draw")
    expect(phone.locator("#outcome")).to_contain_text("The bomb went off.")
    press(phone, "Take it back")
    expect(card.locator(".token")).to_have_text("1")


def test_a_locked_card_says_what_would_free_it(phone):
    open_level(phone, 3)
    phone.locator('[data-card="17"]').click()
    expect(phone.locator("#message")).to_contain_text(
        "is blocked by its lock, which goes once a card with a key has left"
    )


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_ticks_firings_and_entering_cards_move(page, tmp_path, motion):  # noqa: F811
    (tmp_path / "level.yaml").write_text("""
        extends: tri-peaks
        supply: {joker: 1}
        tokens:
          fuse: {at: t18, count: 9, ticks: draw, label: <img src=x>, look: <b>}
          gift: {at: t19, ticks: draw, then: {add: {cards: joker, to: discard}}}
          luck: {count: 9, ticks: draw, label: <i>Luck</i>}
    """)
    page.emulate_media(reduced_motion=motion)
    show(page, tmp_path / "page.html", tmp_path / "level.yaml", "--seed", 1)
    expect(page.locator('[data-card="52"], [data-place="supply"]')).to_have_count(0)
    moving = {*page.evaluate(MOVING, "draw")} & {"fuse", "luck", "burst", "52"}
    assert moving == (set() if motion == "reduce" else {"fuse", "luck", "burst", "52"})
    expect(page.locator('[data-card="52"]')).to_be_visible()
    expect(page.locator(".counter")).to_have_text("<i>Luck</i>8")
    expect(page.locator('[data-token="fuse"]')).to_have_text("<b>8")
    expect(page.locator(".burst, img")).to_have_count(0)
