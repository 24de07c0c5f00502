"""Deals and moves in the forms that people publish."""

import json

import pytest

import patience
from tests.helpers import laid, plugin, problems, refusal, run, shipped, texts, triangle_with
from tests.typed import CARDS, GAME, NUMBER, PYRAMID, ROWS, STOCK, packed, picture, ranks, read, rows


@pytest.fixture
def solved(tmp_path):
    def solved(text, *options, encoding="utf-8"):
        (tmp_path / "deals.txt").write_text(text, encoding)
        return run("solve", "pyramid", "--deal", tmp_path / "deals.txt", "--jobs", 1, *options)

    return solved


@pytest.mark.parametrize("joint", [" ", ", ", "\t", "\n", ""])
@pytest.mark.parametrize(
    "spell",
    [
        lambda card: f"{NUMBER[card.rank]}{card.suit}",
        lambda card: f"{card.suit.upper()}{card.rank.replace('T', '10')}",
        lambda card: f"{card.suit}{NUMBER[card.rank]:02}",
        lambda card: f"{card.suit}\t{NUMBER[card.rank]} ",
        lambda card: f"{card.rank} {'♣♦♥♠'['cdhs'.index(card.suit)]} ",
        lambda card: card.name.title() + " ",
        lambda card: card.name.replace(" ", "_") + " ",
        picture,
    ],
)
def test_spellings_of_a_card(spell, joint):
    assert read(rows(spell=spell, joint=joint)) == CARDS


@pytest.mark.parametrize(
    "lines",
    [
        ["My deal, as dealt", "=======", *ROWS],
        ["Pyramid:", *PYRAMID, "", "Stock (24 cards):", STOCK],
        ["Pyramid", *PYRAMID, "Deck", STOCK],
        [f"Pyramid: {' '.join(PYRAMID)} Stock: {STOCK}"],
        [f"Deck: {texts(CARDS)}"],
        [f"Stock: {STOCK}", "Tableau:", *PYRAMID],
        [*(f"Row {number}: {row}" for number, row in enumerate(PYRAMID, 1)), f"Stock {STOCK}"],
        [f"{number}) {row}" for number, row in enumerate(ROWS, 1)],
        [*PYRAMID, f"top -> {STOCK} <- bottom"],
        [f". . {row} . ." for row in ROWS],
        [" / ".join(ROWS)],
        [f"{{{row}}}," for row in rows(joint="\uff0c")],
        [f"> `{row}`" for row in ROWS],
        [f"| {ROWS[0]} |", "|:---|---|", *(f"| {row} |" for row in ROWS[1:])],
        ["Game #12", "Seed: 101", "3/10/2019", *ROWS, "Score: 1290"],
        [f"Stock: {STOCK}", *PYRAMID],
        ["Draw pile:", STOCK, "Pyramid:", *PYRAMID],
    ],
)
def test_labels_and_titles(lines, solved):
    assert read(lines) == CARDS
    assert solved("\n".join(lines), "--json").status == 0


@pytest.mark.parametrize(
    "lines",
    [
        rows(spell=lambda card: card.rank.replace("T", "10")),
        rows(spell=lambda card: str(NUMBER[card.rank]), joint=", "),
        rows(spell=lambda card: card.name.split()[0]),
        rows(spell=packed, joint=""),
        [" ".join(rows(spell=packed, joint=""))],
        ["".join(ranks(CARDS)).replace("T", "10")],
        [*rows(spell=packed, joint="")[:7], "Stock: " + "".join(ranks(CARDS[28:]))],
        ["Seed: 101", "3/10/2019", *rows(spell=lambda card: str(NUMBER[card.rank]))],
    ],
)
def test_ranks_alone(lines, solved):
    assert ranks(read(lines)) == ranks(CARDS)
    ran = solved("\n".join(lines), "--json")
    assert json.loads(ran.out)["verdict"] == patience.solve(GAME.deal(0)).verdict
    assert "suits are made up" in ran.err


@pytest.mark.parametrize(
    ("key", "why"),
    [
        ("match: {sum: 13, suits: same}", "which cards match"),
        ("match: [{sum: 13}, {alone: red K}]", "which cards match"),
        ("deck: {wild: Qs}", "which cards match"),
        ("scoring: {cards: {hearts: 5}}", "the score"),
        ("win: {remove: {spades: 3}}", "must be removed"),
        ("stock: {redeals: 1, shuffle: true}", "shuffled"),
    ],
)
def test_a_game_says_why_it_needs_suits(key, why):
    with pytest.raises(patience.DealError, match=f"needs suits too: .*{why}"):
        read(ranks(CARDS), patience.loads(f"extends: pyramid\n{key}"))
    assert why in problems(f"extends: pyramid\n{key}\ndeal: K 5")[0].message


def test_a_rising_card_needs_its_suit_only_where_the_suits_have_different_ranks():
    rules = "tableau: {shape: piles, count: 4}\nmatch: {same: rank}\n"
    rules += "tokens: {up: {at: t0, ticks: move, then: {rank: 1}}}\n"
    even = patience.loads(rules + "deck: {cards: 'As, Ah, 3s, 3h'}")
    assert even.deal(cards="A A 3 3").play("3 3").cards_at("t0")[0].rank == "3"
    uneven = patience.loads(rules + "deck: {cards: 'As, Ah, 2s, 3s, 3h'}")
    with pytest.raises(patience.DealError, match=r"needs suits too: .*which rank a token turns"):
        uneven.deal(cards="A A 3 3 2")


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ([CARDS[0].rank, *ROWS[1:]], "no suit for"),
        (["K", "K", *ranks(CARDS[2:])], r"too many kings \(\d times\)"),
        ([*PYRAMID, "?? " * 24], "cannot solve or play unknown cards"),
        ([*PYRAMID[:6], "__ " * 7, STOCK], "game in progress.*--resume"),
        ([*PYRAMID, f"Waste: {STOCK[:5]}", f"Stock: {STOCK[6:]}"], "game in progress"),
        ([*PYRAMID, f"last drawn -> {STOCK} <- first drawn"], "backwards"),
        ([*PYRAMID, "Stock (top card last):", STOCK], "backwards"),
        ([*PYRAMID[:6], f"Stock: {PYRAMID[6]} {STOCK}"], "the stock has 31 cards"),
        (rows(spell=lambda card: f"{NUMBER[card.rank]:02}"), "no leading zero"),
        ([f"#1 {texts(CARDS)}"], "`#` starts a comment"),
    ],
)
def test_nothing_is_guessed(lines, words):
    with pytest.raises(patience.DealError, match=words):
        read(lines)


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ([*PYRAMID[::-1], STOCK], "base row seems to come first"),
        ([*PYRAMID[:0:-1], f"{PYRAMID[0]} {STOCK}"], "base row seems to come first"),
        ([" | ".join([*PYRAMID[::-1], STOCK])], "base row seems to come first"),
        ([" ".join(rows(spell=packed, joint="")[at] for at in (6, 5, 4, 3, 2, 1, 0, 7))], "base row seems"),
        ([", ".join([*PYRAMID[::-1], STOCK])], "base row seems to come first"),
        ([STOCK, *PYRAMID], "stock seems to come first"),
        ([STOCK, " ".join(PYRAMID)], "stock seems to come first"),
        ([f"Pyramid (bottom to top): {' '.join(PYRAMID)}", f"Stock: {STOCK}"], "a label says `bottom to top`"),
        ([*(f"Row: {PYRAMID[at]}" for at in (1, 0, 2, 3, 4, 5, 6)), f"Stock: {STOCK}"], "the lines hold 2, 1, 3"),
    ],
)
def test_line_lengths_are_evidence(lines, words, solved):
    ran = solved("\n".join(lines))
    assert (ran.status, ran.out) == (1, "")
    assert words in ran.err
    assert solved("\n".join(["# as given", *lines])).status == 0
    assert read(["# as given", *lines]) == GAME.deal(cards=" ".join(lines) + " # as given").deal
    with pytest.raises(patience.DealError, match=words):
        read(lines)
    assert words in problems(json.dumps({"extends": "pyramid", "deal": lines}))[0].message


def test_an_inverted_pyramid_is_refused_the_other_way_up():
    with pytest.raises(patience.DealError, match="apex seems to come first"):
        read(ROWS, shipped("triangle"))


def test_the_deal_key_reads_as_deals_do():
    def dealt(value):
        return patience.loads(f"extends: pyramid\ndeal: {value}").deal(1).deal

    assert texts(dealt("King of Hearts, D6 12s 🂡")[:4]) == "Kh 6d Qs As"
    assert texts(dealt("[13, K, Kc]")[:3]) == "Kd Kh Kc"
    assert dealt(json.dumps("\n".join([*PYRAMID, f"Stock: {STOCK}"]))) == CARDS
    assert dealt(json.dumps([row.split() for row in ROWS])) == CARDS
    assert dealt("'Stock: As'") == dealt("{stock: As}")
    assert "more kings" in problems("extends: pyramid\ndeal: kkkkk")[0].message


@pytest.mark.parametrize(
    "form",
    [
        lambda lines: json.dumps("\n".join(lines)),
        lambda lines: json.dumps([line.split() for line in lines]),
        lambda lines: json.dumps({"tableau": lines}),
        *(lambda lines, style=style: "\n  ".join([style, *lines]) for style in ("|", ">", "")),
    ],
)
def test_the_deal_key_refuses_a_base_row_that_comes_first(form):
    assert "base row seems to come first" in problems(f"extends: pyramid\ndeal: {form(PYRAMID[::-1])}")[0].message
    assert "base row seems to come first" in problems(f"extends: pyramid\ndeal: {form(PYRAMID[:4:-1])}")[0].message
    assert patience.loads(f"extends: pyramid\ndeal: {form(PYRAMID)}").deal(1).deal[:28] == CARDS[:28]


def test_one_line_or_a_flat_list_insists_on_an_order():
    cards = " ".join([*PYRAMID[::-1], STOCK])
    for deal in (cards, json.dumps(cards.split()), f"{cards[:95]}\n  {cards[96:]}"):
        assert texts(patience.loads(f"extends: pyramid\ndeal: {deal}").deal(1).deal) == cards
    assert texts(GAME.deal(cards=cards).deal) == texts(GAME.deal(cards=cards.split()).deal) == cards


def test_a_plugin_that_scores_may_read_suits():
    hearts = plugin(score=lambda self, move: sum(card.suit == "h" for card in move.cards))
    rules = f"extends: pyramid\nplugins: [{hearts.name}]"
    with pytest.raises(patience.DealError, match=r"needs suits too: .*patience_score"):
        read(ranks(CARDS), patience.loads(rules, plugins=[hearts]))
    with pytest.raises(patience.VariantError, match=r"needs suits too: .*patience_score"):
        patience.loads(f"{rules}\ndeal: K 5", plugins=[hearts])


TRIANGLE = laid("triangle", "6d 7h Th 3c Kc 3d 2s 7c")


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        *((text, "6d+7h") for text in ("Remove 6d and 7h", "12. Match 6♦ 7♥", "3) pair 6 with 7.", "D6 H7", "🃆🂷")),
        *((text, "6d+7h") for text in ("Step 4: six of diamonds, 7 of Hearts", "6: 7", "2: 6d 7h", "5 take 6 7")),
        *((text, "6d+7h") for text in ("[3] 6d/7h", "3 - Removed 6d + 7h = 13", "6d (pyramid) and 7h from the board")),
        *((text, "draw") for text in ("next", "deal", "Draw 7d", "4. Draw (Seven of Diamonds)")),
        *((text, "Kc") for text in ("Discard the King of Clubs", "- remove K", "1: Kc", "c 13")),
        *((text, "draw") for text in ("7. Draw", "Draw a card", "13: d", "2 turn the stock")),
    ],
)
def test_published_moves(typed, move):
    assert str(TRIANGLE.move(typed)) == move


@pytest.mark.parametrize("typed", ["draw 3", "d 6", "remove", "1.", "remove 6 7 quickly"])
def test_moves_that_are_not_guessed_at(typed):
    with pytest.raises(patience.UnreadableMove):
        TRIANGLE.move(typed)


@pytest.mark.parametrize("typed", ["recycle", "redeal", "reset", "3. Reset the stock", "turn over the waste"])
def test_a_redeal_needs_an_empty_stock(typed):
    state = shipped("pyramid-microsoft").deal(1)
    assert refusal(state, typed) == "the stock still has 24 cards: write `draw`"
    for _ in range(24):
        state = state.play("draw")
    assert state.play(typed).redeals_made == 1


@pytest.mark.parametrize(("name", "count"), [("pyramid", 1), ("par-pyramid", 1), ("aces-up", 4)])
def test_a_draw_must_turn_the_cards_that_it_names(name, count):
    state = shipped(name).deal(1)
    stock = state.cards_at("stock")[::-1]
    assert str(state.move(f"draw {texts(stock[:count])}")) == "draw"
    for card in (stock[count], state.deal[0]):
        assert refusal(state, f"draw {card}") == f"this draw does not turn {card}: write `draw` alone"


def test_a_refusal_is_about_the_cards():
    assert refusal(TRIANGLE, "4. Remove 6 of Diamonds and 3 of Clubs") == "6d and 3c total 9, not 13"
    assert refusal(TRIANGLE, "5: k") == refusal(TRIANGLE, "5 k")


def test_a_plugins_move_keeps_its_name():
    own = plugin(
        moves=lambda self, state: [patience.Move.custom("remove", state.deal[0]), patience.Move.custom("recycle")],
        apply=lambda self, move: move.name is not None or None,
    )
    state = triangle_with(own)
    typed = ("remove Kc", "1. Remove King of Clubs", "Recycle", "match Kc")
    assert texts(map(state.move, typed)) == "remove:Kc remove:Kc recycle Kc"
    with pytest.raises(patience.IllegalMove):
        state.move("remove 6d 7h")


def test_strict_play_stops_at_the_first_refused_move(tmp_path):
    moves = "draw\n# a note\nAs As\ndraw\n"
    assert run("play", "pyramid", "--seed", 1, input=moves).status == 0
    ran = run("play", "pyramid", "--seed", 1, "--strict", "--save", tmp_path / "save.json", input=moves)
    assert (ran.status, ran.err[:8]) == (1, "line 3: ")
    assert texts(patience.Session.load(tmp_path / "save.json").history) == "draw"
    assert run("play", "pyramid", "--seed", 1, "--strict", input="q\ndraw\n").status == 1


def test_a_move_of_any_length_is_saved_and_loaded():
    rules = (
        "{deck: {count: 8, ranks: A-9}, tableau: {shape: grid, rows: 16, columns: 18}, match: {sum: 1440, size: 288}}"
    )
    session = patience.Session(patience.loads(rules).deal(seed=1))
    session.play(session.state.moves()[0])
    assert patience.Session.loads(session.dumps()).state.status == "won"


def test_the_published_samples(data):
    game, folder = shipped("pyramid-microsoft"), data / "typed"

    def dealt(name):
        return game.deal(cards=(folder / f"{name}.txt").read_bytes()).deal

    def solving(name):
        return run("solve", game.id, "--deal", folder / f"{name}.txt", "--node-limit", 500, "--json")

    for name in ("labels", "number-suit", "suit-tab-number", "suit-first", "unicode", "words"):
        assert dealt(name) == dealt(f"{name}.clean")
        assert solving(name) == solving(f"{name}.clean")
    for name in ("ranks", "ranks-packed", "numbers"):
        assert ranks(dealt(name)) == ranks(dealt(f"{name}.clean"))
        assert solving(name).status == 0
    refusals = {"base-first": "base row seems to come first", "unknown": "cannot solve", "midgame": "in progress"}
    for name, words in refusals.items():
        assert (solving(name).status, words in solving(name).err) == (1, True)
    for name, seed in (("verb", 7040), ("numbered", 7044), ("words", 7047)):
        moves = (folder / f"moves-{name}.txt").read_bytes()
        assert "You won" in run("play", game.id, "--seed", seed, "--strict", input=moves).out
