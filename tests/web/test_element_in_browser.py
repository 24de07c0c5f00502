"""<patience-table> on a host's own page, opened from a file, with the Pyodide example's session behind it."""

import json
import re
import runpy

import pytest
from playwright.sync_api import expect

import patience
from tests.helpers import ROOT

Table = runpy.run_path(str(ROOT / "examples/browser/table.py"))["Table"]
SMALL = "deck: {ranks: [A, Q], suits: [c, d]}\ntableau: {shape: piles, count: 2, cards: 2}\nmatch: {sum: 13}"
HOST = """<!doctype html><meta charset="utf-8">
<patience-table id="one"></patience-table><patience-table id="two"></patience-table>
<script>
  const heard = [];
  for (const type of ["move", "refusal", "end"]) {
    addEventListener(`patience-${type}`, ({ target, detail }) => heard.push([target.id, type, detail]));
  }
  function sessionOf(id) {
    const call = (name) => async (...given) => JSON.parse(await python(id, name, ...given));
    return Object.fromEntries(["view", "click", "play", "undo", "redo"].map((name) => [name, call(name)]));
  }
  one.session = sessionOf("one"); // before the element is defined
</script>
<script type="module">BUILT</script>
"""


@pytest.fixture
def host(browser, tmp_path):
    built = (ROOT / "patience/runtime/built/table.js").read_text(encoding="utf-8")
    (file := tmp_path / "host.html").write_text(HOST.replace("BUILT", built), encoding="utf-8")
    faults = []

    def open_page(yaml=SMALL, cards="Qc Ac Ad Qd"):
        page.tables = {id: Table("triangle", "1") for id in ("one", "two")}
        for table in page.tables.values():
            table.session = patience.Session(patience.loads(yaml).deal(cards=cards))
            table.selection = patience.Selection(table.session.state)
        page.expose_function("python", lambda id, name, *given: getattr(page.tables[id], name)(*given))
        page.goto(file.as_uri())
        page.locator("#one .card").first.wait_for()
        return page

    with browser.new_context(offline=True, reduced_motion="reduce") as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("request", lambda asked: asked.url.startswith(("file:", "data:")) or faults.append(asked.url))
        yield open_page
    assert faults == []


def click(page, table, *names):
    for name in names:
        page.locator(table).get_by_role("button", name=name).click(position={"x": 20, "y": 10})
    page.locator(table).evaluate("(table) => table.settled")


def test_two_tables_share_a_page_and_tell_of_moves_and_the_end(host):
    page = host()
    page.evaluate("two.session = sessionOf('two'), null")
    click(page, "#two", "ace of clubs", "queen of diamonds")
    click(page, "#one", "ace of clubs", "queen of diamonds", "queen of clubs", "ace of diamonds")
    expect(page.locator("#one #outcome-title")).to_have_text("You won")
    page.keyboard.press("u")
    expect(page.locator("#one #score")).to_have_text("2")
    expect(page.locator("#two #score")).to_have_text("2")
    heard = page.evaluate("heard")
    assert [f"{id} {type}" for id, type, _ in heard] == ["two move", "one move", "one move", "one end", "one move"]
    assert {event["target"] for event in heard[0][2]["events"]} == {"discard"}
    assert heard[3][2]["status"] == "won"


def test_a_host_takes_a_click_for_its_hammer_and_the_table_follows(host):
    page = host()
    session = page.tables["one"].session
    page.tables["one"].hammer = lambda index: json.dumps(
        len(session.intervene("hammer", lambda edit: edit.remove(session.state.deal[index])))
    )
    page.evaluate("""() => {
        let announce;
        one.session = { ...sessionOf("one"), subscribe: (listener) => ((announce = listener), () => {}) };
        one.addEventListener("patience-click", async (event) => {
            event.preventDefault();
            await python("one", "hammer", event.detail.target);
            announce([]);
        });
    }""")
    click(page, "#one", "ace of clubs")
    expect(page.get_by_role("button", name="ace of clubs")).to_have_attribute("aria-description", "on top, discard")
    expect(page.locator(".picked")).to_have_count(0)


def test_a_hosts_button_shows_that_it_is_pressed_or_disabled(host):
    page = host()
    buttons = "".join(
        f'<button slot="buttons" {state}>Hammer</button>' for state in ("", "aria-pressed=true", "disabled")
    )
    page.evaluate("(buttons) => one.innerHTML = buttons", buttons)
    plain, pressed, disabled = page.get_by_role("button", name="Hammer").all()
    expect(pressed).to_have_css("background-color", "rgb(255, 207, 77)")
    expect(disabled).to_have_css("opacity", "0.5")
    expect(plain).to_have_css("opacity", "1")


def test_a_host_gives_its_own_look_faces_and_buttons(host):
    page = host(SMALL.replace("cards: 2}", "cards: 2, face_down: true}"))
    page.add_style_tag(content="#one { --patience-felt: rgb(1, 2, 3) } #one::part(undo) { display: none }")
    page.evaluate("""() => {
        const back = "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>";
        one.faces = (card) => (card.face ? new Text(`[${card.face}]`) : back);
    }""")
    expect(page.locator("#one #felt")).to_have_css("background-color", "rgb(1, 2, 3)")
    expect(page.get_by_role("button", name="ace of clubs")).to_have_text("[Ac]")
    expect(page.get_by_role("button", name="face-down card").locator("img")).to_have_count(2)
    click(page, "#one", "ace of clubs", "queen of diamonds")
    page.keyboard.press("u")
    page.locator("#one").evaluate("(table) => table.settled")
    expect(page.locator("#one #score")).to_have_text("2")
    expect(page.locator("#one #foot button:visible")).to_have_text(["Redo"])


def test_no_english_is_left_once_a_host_gives_its_words(host):
    page = host()
    page.evaluate("""() => {
        const own = ([key, word]) => [key, typeof word === "string" ? "語" : () => "語"];
        one.words = Object.fromEntries(Object.entries(one.words).map(own));
    }""")
    said = """(table) => [...table.shadowRoot.querySelectorAll("*")].flatMap((part) => [
        part.children.length ? "" : part.textContent,
        ...["aria-label", "aria-description", "title", "data-name"].map((name) => part.getAttribute(name)),
    ]).join(" ")"""
    for cards in ([0], [1, 3, 0, 2]):
        for card in cards:
            page.evaluate("(card) => one.pick(card)", card)
        assert re.findall("[A-Za-z]{2,}", page.locator("#one").evaluate(said)) == []
    assert [type for _, type, _ in page.evaluate("heard")] == ["refusal", "move", "move", "end"]


def test_messages_use_the_decks_labels_and_authors_text_stays_text(host):
    deck = "deck: {ranks: [T, K], suits: [h, s], labels: {K: '<b>11', s: <img src=x>}}"
    page = host(f"{deck}\ntableau: {{shape: piles, count: 4, cards: 1}}\nmatch: {{same: rank}}", "Th Ks Ts Kh")
    for card in (0, 1):
        page.evaluate("(card) => one.pick(card)", card)
    expect(page.locator("#one #message")).to_contain_text("10♥ and <b>11 <img src=x>")
    expect(page.locator("#one img, #one #message b")).to_have_count(0)
    page.evaluate("one.say('As said, try Th@t0+Kh')")
    expect(page.locator("#one #message")).to_have_text("As said, try 10♥+<b>11♥")
