"""Tokens and the supply, in words, in the terminal and in SVG."""

from xml.etree import ElementTree

import pytest

import patience
from tests.helpers import obstacles, run, shipped


def peaks(tokens, more=""):
    return patience.loads(f"extends: tri-peaks\ntokens: {tokens}\n{more}")


def titles(state):
    return [title.text for title in ElementTree.fromstring(patience.to_svg(state)).findall(".//{*}title")]


def test_the_rules_explain_each_token():
    assert [line for line in patience.describe(obstacles()) if "): " in line] == [
        "Bomb (on the card dealt to t13): it goes off after six moves, counting only while its card is face up, and "
        "then you lose, unless that move wins.",
        "Ice (on the cards dealt to t18 and t27): it goes when its card has been played twice; played sooner, the card "
        "stays where it is, and the discard's top card is spent.",
        "Key (on the card dealt to t9): when its card leaves, that counts down the lock.",
        "Lock (on the cards dealt to t0, t1 and t2): it blocks its card; it goes once a card with a key has left.",
        "Streak (a counter): it goes off after five removals, and then the supply puts one joker on the stock; a draw "
        "puts its count back to 5; it repeats.",
    ]


@pytest.mark.parametrize(
    ("token", "words"),
    [
        ("{at: [], blocks: true}", "(on no card at first): it blocks its card; no move changes it."),
        ("{cards: K, ticks: leaves, then: {score: -5, moves: 1}}", "you lose 5 points and you gain 1 move."),
        ("{at: stock, cards: red, ticks: draw, then: {rank: -2}}", "(on red cards dealt to the stock)"),
        ("{at: t9, ticks: played, then: {remove: row}}", "the cards dealt to its card's row leave."),
        ("{ticks: {gone: A}, count: 2, then: {remove: Q}}", "once two aces have left, and then all queens leave."),
    ],
)
def test_each_key_has_its_words(token, words):
    assert words in " ".join(patience.describe(peaks(f"{{hex: {token}}}", "win: {within: 50}")))


def test_the_terminal_gives_each_look_a_sign_and_a_key():
    text = patience.to_text(obstacles().deal(1), width=200)
    assert text.splitlines()[0].split() == ["##&"] * 3
    assert "^ key 1: ##@t9   ! bomb 6: ##@t13   ~ ice 2: Ad@t18, Qh@t27" in text
    assert text.endswith("streak 5")


def test_labels_and_signs_show_as_text():
    state = peaks("{a: {at: t18, label: '<b>&', look: '<', count: 3}, b: {label: Luck, count: 7}}").deal(1)
    assert "+ < <b>& 3: Ad" in patience.to_text(state)
    assert "Luck 7" in patience.to_text(state)
    assert "<b>& 3" in titles(state)


def test_the_svg_shows_tokens_with_their_counts():
    shown = titles(obstacles().deal(1))
    assert [shown.count(title) for title in ("lock 1", "key 1", "bomb 6", "ice 2")] == [3, 1, 1, 2]


@pytest.mark.parametrize("id", ["tri-peaks", "nestor", "mahjong"])
def test_the_supply_is_not_drawn(id):
    game = patience.loads(f"extends: {id}\nname: {shipped(id).name}\nsupply: {{joker: 2}}")
    assert patience.to_svg(game.deal(1)) == patience.to_svg(shipped(id).deal(1))


def test_a_spent_discard_lies_face_down():
    state = peaks("{ice: {at: tableau, count: 2, ticks: played}}").deal(1)
    spent = state.play("4d")
    assert "Discard  ## " in patience.to_text(spent)
    assert "three of spades" in set(titles(state)) - set(titles(spent))


def test_a_token_gives_away_no_hidden_card_and_no_shuffle():
    by_face = peaks("{star: {cards: A-K, ticks: leaves}}").deal(1)
    assert titles(by_face).count("star 1") == patience.to_text(by_face).splitlines()[3].count("$") == 10
    assert "##$" not in patience.to_text(by_face)
    session = patience.Session(peaks("{moss: {at: stock}}").deal(1))
    session.intervene("clean", lambda edit: [edit.remove_token(c, "moss") for c in edit.state.cards_at("stock")[::2]])
    seen = set()
    for _ in range(6):
        session.intervene("shuffle", lambda edit: edit.shuffle("stock"))
        seen.add(patience.to_text(session.state))
    assert len(seen) == 1


@pytest.mark.parametrize(("look", "advice"), [("bom", "did you mean `bomb`"), ("a big flame", "the token's `label`")])
def test_a_look_is_one_of_ours_or_a_short_sign(look, advice):
    with pytest.raises(patience.VariantError, match=advice):
        peaks(f"{{a: {{at: t1, look: {look}}}}}")
    for sign, read in ("Ice", "ice"), ("+10", "+10"), ("x2", "x2"), ("👩‍🚀", "👩‍🚀"):
        assert patience.scenery(peaks(f"{{a: {{at: t1, look: {sign}}}}}"))["tokens"]["a"]["look"] == read


def test_the_commands_take_tokens(tmp_path):
    (file := tmp_path / "level.yaml").write_text(
        "extends: tri-peaks\ntokens: {fuse: {ticks: draw, then: {lose: true}}}"
    )
    assert "Fuse (a counter): it goes off after one draw" in run("show", file).out
    played = run("play", file, "--seed", 1, input="draw\n").out
    assert "fuse 1" in played
    assert "You lost: the fuse went off." in played
