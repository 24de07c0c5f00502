"""The layout editor, with a real mouse and keyboard."""

import pytest
from playwright.sync_api import expect

import patience

HEAD = "match: {sum: 13}\ntableau:\n  shape: free  # mine\n  spots:\n"


def layout(*spots):
    return HEAD + "".join(f"    - {{at: {spot}}}\n" for spot in spots)


def pixel(tab, x, y):
    """Of the middle of a card whose corner is at x, y."""
    script = """([x, y]) => {
        const point = new DOMPoint(x, y).matrixTransform(document.getElementById("layout-canvas").getScreenCTM());
        return [point.x, point.y];
    }"""
    return tab.page.evaluate(script, [(x + 0.5) * 5, (y + 0.5) * 7])


def click(tab, x, y):
    tab.page.mouse.click(*pixel(tab, x, y))


def drag(tab, start, end, release=True):
    tab.page.mouse.move(*pixel(tab, *start))
    tab.page.mouse.down()
    tab.page.mouse.move(*pixel(tab, *end), steps=3)
    if release:
        tab.page.mouse.up()


def editing(visit, *spots):
    tab = visit("#/workbench/~new")
    tab.write(layout(*spots))
    tab.press("Edit layout")
    expect(tab[".spot"]).to_have_count(len(spots))
    return tab


def test_each_gesture_of_the_mouse_is_one_step_of_the_text(visit):
    tab = editing(visit, "[0, 0]", "[3, 0]")
    steps = [layout("[0, 0]", "[3, 0]")]

    def gives(*spots):
        steps.append(layout(*spots))
        tab.expect_text(steps[-1])

    drag(tab, (0, 0), (0.53, 0.46))
    gives("[0.5, 0.5]", "[3, 0]")
    drag(tab, (3, 0), (2, 1), release=False)
    tab.page.keyboard.press("Escape")
    tab.page.mouse.up()
    drag(tab, (3, -5 / 7), (4, 0))  # by its knob
    gives("[0.5, 0.5]", "[3, 0], angle: 90")
    tab.press("Delete")
    gives("[0.5, 0.5]")
    tab.press("Mirror")
    tab.press("Add cards")
    click(tab, -0.02, 1.03)
    gives("[0.5, 0.5]", "[0, 1], layer: 1", "[1, 1], layer: 1")
    tab.press("Add cards")
    drag(tab, (0, 1.2), (-0.25, 1.2))
    gives("[0.5, 0.5]", "[-0.25, 1], layer: 1", "[1.25, 1], layer: 1")
    tab.press("Turn left")
    gives("[0.5, 0.5]", "[-0.25, 1], layer: 1, angle: -15", "[1.25, 1], layer: 1, angle: 15")
    drag(tab, (-1.5, -0.5), (3, 1.5))
    tab.press("Lower")
    gives("[0.5, 0.5], layer: -1", "[-0.25, 1], angle: -15", "[1.25, 1], angle: 15")
    expect(tab["#layout-status"]).to_contain_text("3 cards on 2 layers, 2 free")
    for text in reversed(steps[:-1]):
        tab.page.keyboard.press("ControlOrMeta+z")
        tab.expect_text(text)
    expect(tab[".spot"]).to_have_count(2)


def test_the_keyboard_alone_and_a_text_that_breaks(visit):
    tab = editing(visit, "[0, 0]")
    keys = tab.page.keyboard
    keys.press("Tab")
    for _ in range(3):
        keys.down("ArrowRight")  # held
    keys.up("ArrowRight")
    tab.expect_text(layout("[0.75, 0]"))
    keys.press("ControlOrMeta+z")
    tab.expect_text(layout("[0, 0]"))
    expect(tab[".spot"]).to_have_attribute("aria-label", "Card 1 at 0, 0, layer 0, free")
    for key in ["a", "ArrowDown", "]", "+", "f", "d"]:
        keys.press(key)
    tab.expect_text(layout("[0, 0]", "[1, 0.25], angle: 15, layer: 1, face_down: true"))
    expect(tab["#turn"]).to_have_text("0")
    keys.press("Delete")
    tab.expect_text(layout("[0, 0]"))
    held = []
    tab.page.route("**/layout/edit", lambda route: held.append(route), times=1)
    for key in "aa":
        keys.press(key)
    tab.press("Back to the table")  # with both edits still on their way
    while not held:
        tab.page.wait_for_timeout(20)
    held[0].continue_()
    tab.expect_text(layout("[0, 0]", "[1, 0]", "[2, 0]"))
    tab.press("Edit layout")
    tab.write(layout("[<b>0</b>]"))
    expect(tab["#layout-status"]).to_contain_text("Mend the text to go on")
    expect(tab["#layout-add-cards"]).to_be_disabled()


@pytest.mark.sweep
def test_a_shipped_shape_is_turned_free_and_stays_on_its_own_grid(visit):
    tab = visit("#/workbench/pyramid")
    tab.press("Edit layout")
    tab.press("Turn it into a free shape")
    expect(tab["#layout-status"]).to_contain_text("28 cards on 7 layers, 7 free")
    before = tab.editor("text()")
    drag(tab, (6.6, 3), (7.1, 3))
    tab.expect_text(before.replace("[6.6, 3]", "[7.15, 3]"))
    tab.press("Back to the table")
    expect(tab["#board"]).to_be_visible()


def test_the_page_says_what_an_edit_drops_and_undo_brings_it_back(bench):
    tab = bench("~new")
    tab.write(text := layout("[0, 0]", "[1, 0]", "[2, 0]") + "win: {clear: [t0, t2]}\ndeal: {t2: Kh}\n")
    tab.press("Edit layout")
    expect(tab[".spot"]).to_have_count(3)
    click(tab, 0, 0)
    tab.press("Delete")
    tab.expect_text(layout("[1, 0]", "[2, 0]") + "win: {clear: [t1]}\ndeal: {t1: Kh}\n")
    expect(tab["#layout-notes"]).to_contain_text("t0 is dropped from win.clear")
    click(tab, 1, 0)
    tab["#layout-undo"].click()
    tab.expect_text(text)
    expect(tab["#layout-delete"]).to_be_disabled()  # the first card is now another


def test_a_freed_face_down_shape_shows_and_changes_its_state(bench):
    tab = bench("tri-peaks")
    tab.press("Edit layout")
    tab.press("Turn it into a free shape")
    expect(tab["#layout-status"]).to_contain_text("28 cards on 4 layers, 10 free")
    click(tab, 1.65, -0.3)
    expect(tab["#layout-face-down"]).to_have_attribute("aria-pressed", "true")
    tab.press("Face down")
    tab.settle()
    expect(tab[".spot:not(.down)"]).to_have_count(1)
    assert patience.Session(patience.loads(tab.editor("text()")).deal(1)).view()["cards"][0]["face"]


def test_no_slip_adds_stacks_or_deletes_another_card(visit):
    tab = editing(visit, "[0, 0]", "[2, 0]", "[1, 2]")
    tab.press("Mirror")
    drag(tab, (0, 0), (1, 0))
    expect(tab["#layout-status"]).to_contain_text("exactly on another")
    tab.press("Mirror")
    tab.page.route("**/draft/layout**", lambda route: route.abort())
    tab.page.route("**/draft/layout/edit", lambda route: route.abort())
    click(tab, 0, 0)
    tab.press("Delete")
    expect(tab["#layout-status"]).to_contain_text("does not answer")
    tab.page.unroute_all()
    click(tab, 2, 0)
    tab.press("Delete")
    tab.expect_text(layout("[0, 0]", "[1, 2]"))
    tab.press("Add cards")
    tab.page.mouse.dblclick(*pixel(tab, 3, 1))
    tab.settle()
    tab.expect_text(layout("[0, 0]", "[1, 2]", "[3, 1]"))


def test_a_stray_card_does_not_move_the_mirror(visit):
    tab = editing(visit, "[0, 0]", "[2, 0]", "[1, 2]", "[4, 2]")
    tab.press("Mirror")
    drag(tab, (0, 0), (0.25, 0))
    tab.expect_text(layout("[0.25, 0]", "[1.75, 0]", "[1, 2]", "[4, 2]"))


def test_a_typed_deal_outlasts_a_new_card_and_its_undoing(bench):
    tab = bench("~new")
    tab.write(text := layout("[0, 0]", "[1, 0]") + "stock: {cards: 3}\n")
    tab["#more summary"].click()
    tab.press("Deal by seed or cards…")
    tab["#deal-cards"].fill("As Qh 3c 4c 5c")
    tab.press("Deal")
    expect(tab["#deal-dialog"]).to_be_hidden()

    def cards(count):
        expect(tab["#game .card"]).to_have_count(count)
        tab.settle()
        return list(map(str, tab.session().state.deal))

    tab.press("Edit layout")
    expect(tab[".spot"]).to_have_count(2)
    tab.page.keyboard.press("a")
    dealt = cards(6)
    assert dealt[:2] + dealt[3:] == ["As", "Qh", "3c", "4c", "5c"]
    tab["#layout-undo"].click()
    tab.expect_text(text)
    assert cards(5) == ["As", "Qh", "3c", "4c", "5c"]
