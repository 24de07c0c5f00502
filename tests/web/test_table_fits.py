"""Every card can be read and tapped, on a phone and on a desktop."""

import pytest
from playwright.sync_api import expect

from tests.helpers import SHIPPED

SCREENS = {
    "phone": {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True},
    "landscape": {"viewport": {"width": 844, "height": 390}, "has_touch": True, "is_mobile": True},
    "laptop": {"viewport": {"width": 1366, "height": 650}},
    "desktop": {"viewport": {"width": 1360, "height": 820}},
}
# The widest games, and one whose piles grow long, each after so many draws.
AWKWARD = {"doublets-ii": 0, "two-pyramids": 0, "up-and-down": 0, "aces-up": 8, "pharaohs": 0, "powder-keg": 1}

FAULTS = """async (id) => {
    const { currentScene } = await import("/static/table.js");
    const frame = () => new Promise(requestAnimationFrame);
    while (currentScene()?.id !== id || document.getElementById("room").hidden) await frame();
    await frame();
    const { view } = currentScene(), faults = [];
    const root = document.getElementById("game").shadowRoot;
    const cloth = root.getElementById("cloth"), edge = cloth.getBoundingClientRect();
    if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
    const drawn = (index) => root.querySelector(`.card[data-card="${index}"]`);
    for (const card of view.cards) {
        const target = drawn(card.index), box = target.getBoundingClientRect();
        const fault = (words) => faults.push(`${card.face} at ${card.place} ${words}`);
        if (box.left < edge.left || box.right > edge.right || box.top < edge.top || box.bottom > edge.bottom) {
            fault("is off the table");
        }
        // The Turtle is 15 tiles across, all in sight. 24 px is the least target that WCAG allows.
        const least = target.classList.contains("tile") ? 24 : 30;
        if (target.offsetWidth < least) fault(`is ${target.offsetWidth} px wide`);
        const reached = (across, down) =>
            root.elementFromPoint(box.x + across * box.width, box.y + down * box.height) === target;
        const spots = [0.2, 0.5, 0.8].flatMap((across) => [0.2, 0.5, 0.8].map((down) => [across, down]));
        if (card.free && target.tabIndex === 0 && !spots.some((spot) => reached(...spot))) fault("cannot be tapped");
        const pile = view.places.find((place) => place.id === card.place);
        const next = view.cards[pile.cards[pile.cards.indexOf(card.index) + 1]];
        if (card.face_up && next && next.y !== card.y) {
            if (drawn(next.index).getBoundingClientRect().top - box.top < 0.23 * box.height) fault("hides its rank");
        }
    }
    const buttons = [...document.querySelectorAll("#table button"), ...root.querySelectorAll("#foot button")];
    for (const button of buttons.filter((button) => button.checkVisibility())) {
        if (button.scrollWidth > button.clientWidth) faults.push(`${button.id} is cut off`);
        if (button.getBoundingClientRect().bottom > innerHeight) faults.push(`${button.id} is below the screen`);
    }
    for (const badge of root.querySelectorAll(".badge")) {
        if (badge.scrollWidth > badge.clientWidth) faults.push(`${badge.textContent} is cut off`);
    }
    for (const place of root.querySelectorAll(".place[data-count]")) {
        if (!getComputedStyle(place, "::after").content.includes(place.dataset.name)) faults.push("a pile has no name");
    }
    return faults;
}"""


def check(visit, server, screen, games):
    tab, faults = None, {}
    for name, draws in games.items():
        id = server.deal(variant=name, seed=1)["id"]
        for _ in range(draws):
            server.post(f"/api/games/{id}/moves", move="draw")
        tab = tab or visit(f"#/play/{name}/{id}", **SCREENS[screen])
        tab.page.goto(f"{server.url}/#/play/{name}/{id}")
        faults[name] = tab.page.evaluate(FAULTS, id)[:3]
    assert {name: found for name, found in faults.items() if found} == {}


@pytest.mark.parametrize("screen", ["phone", "landscape"])
def test_the_awkward_games_fit_a_phone(visit, server, screen):
    check(visit, server, screen, AWKWARD)


def test_a_tall_layout_spreads_over_a_low_screen(visit, server):
    tab = visit(f"#/play/pharaohs/{server.deal(variant='pharaohs', seed=1)['id']}", **SCREENS["laptop"])
    tab.page.wait_for_function("game.shadowRoot.querySelector('.card')?.offsetWidth >= 45")


def test_the_board_lies_still_as_the_score_line_changes(visit, server):
    yaml = "extends: powder-keg\nwin: {within: 100, score: 900000}\nscoring: {draw: 99999}"
    tab = visit(f"#/play//{server.deal(yaml=yaml, seed=1)['id']}", **SCREENS["phone"])
    boxes = []
    for turn in range(1, 11):
        tab.press("Draw")
        expect(tab["#turn"]).to_have_text(str(turn))
        boxes.append(tab["#board"].bounding_box())
    assert boxes == boxes[:1] * 10


def test_a_turned_six_or_nine_is_underlined(visit, server):
    game = server.deal(variant="butterfly", seed=1)
    turned = {card["face"] for card in game["view"]["cards"] if card["angle"] and (card["face"] or "?")[0] in "69"}
    underlined = visit(f"#/play/butterfly/{game['id']}")[".card:has(.bar:visible)"]
    assert turned
    assert set(underlined.evaluate_all("(cards) => cards.map((card) => card.dataset.face)")) == turned


@pytest.mark.sweep
@pytest.mark.parametrize("screen", SCREENS)
def test_every_shipped_game_fits(visit, server, screen):
    check(visit, server, screen, dict.fromkeys(SHIPPED, 0) | {"aces-up": 12, "right-and-left": 25})
