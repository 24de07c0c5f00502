"""Files of deals, as `solve` and `show` read them."""

import json
import tracemalloc

import pytest

import patience
from patience.cli import solve
from patience.cli.deal_files import deals_in
from patience.engine.deal_text import deal_text
from patience.engine.game import rules_of
from tests.helpers import SHIPPED, run, shipped, texts
from tests.typed import CARDS, DEALS, GAME, NUMBER, ROWS, STOCK, packed, picture, ranks, rows


@pytest.fixture
def solved(tmp_path):
    def solved(text, *options, encoding="utf-8"):
        (tmp_path / "deals.txt").write_text(text, encoding)
        return run("solve", "pyramid", "--deal", tmp_path / "deals.txt", "--jobs", 1, *options)

    return solved


def lines_of(form, spell=str, joint=" "):
    return "".join(form.format(n=n, cards=joint.join(map(spell, deal))) for n, deal in enumerate(DEALS, 1))


def blocks(form, spell=str):
    return "".join(form.format(*rows(deal, spell), n=n) for n, deal in enumerate(DEALS, 1))


IN_ROWS = "{0}\n{1}\n{2}\n{3}\n{4}\n{5}\n{6}\n"
HEADER = ",".join(f"card{number}" for number in range(1, 53))
NONE, NUMBERS = [None] * 3, ["1", "2", "3"]
DAILY = [f"Daily #{number}" for number in NUMBERS]
OBJECTS = [{"id": n, "deal": [str(card) for card in deal]} for n, deal in enumerate(DEALS, 1)]


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("My deals\n\n" + lines_of("{cards}\n\n"), NONE),
        (HEADER + "\n" + lines_of("{cards}\n", joint=","), NONE),
        (",".join(map(str, range(52))) + "\n" + lines_of("{cards}\n", joint=","), NONE),
        (f"Deals\nid,{HEADER}\n" + lines_of("d{n},{cards}\n", joint=","), ["d1", "d2", "d3"]),
        (f"result,{HEADER},id,notes\n" + lines_of('win,{cards},{n},"a 6, a 7"\n', joint=","), NUMBERS),
        (f",{HEADER}\n" + lines_of("{n},{cards}\n", joint=","), NUMBERS),
        ("\n".join(",".join(map(str, row[::-1])) for row in [HEADER.split(","), *DEALS]), NONE),
        (lines_of("{n},{cards}\n", joint=","), NUMBERS),
        (lines_of("{n},{cards}\n", lambda card: str(NUMBER[card.rank]), ","), NUMBERS),
        (lines_of("{n} {cards}\n", packed, ""), NUMBERS),
        (lines_of("{n}. {cards}\n"), NUMBERS),
        (lines_of("Game {n}: {cards}\n"), ["Game 1", "Game 2", "Game 3"]),
        (lines_of('"a, {n}","{cards}"\r\n'), ["a, 1", "a, 2", "a, 3"]),
        ("result\tdeal\tid\n" + lines_of("win\t{cards}\t{n}\n"), NUMBERS),
        (blocks(IN_ROWS + "{7}\n\n"), NONE),
        (blocks(IN_ROWS + "{7}\n"), NONE),
        (blocks(IN_ROWS + "\nStock: {7}\n---\n", packed), NONE),
        (blocks("{0} {1} {2} {3}\n{4} {5}\n{6}\n{7}\n\n"), NONE),
        ("Three deals\n" + blocks("Deal {n}\n" + IN_ROWS + "\n{7}\n"), ["Deal 1", "Deal 2", "Deal 3"]),
        (blocks("{n}\n" + IN_ROWS + "{7}\n\n"), NUMBERS),
        (blocks("Game #{n}\nHard\n" + IN_ROWS + "{7}\n\n"), ["Game 1", "Game 2", "Game 3"]),
        (blocks(IN_ROWS + "{7}\nsolvable\n\n"), NONE),
        (lines_of("Deck {n}: {cards}\n"), ["Deck 1", "Deck 2", "Deck 3"]),
        ("game_id,stock,pyramid\n" + blocks("{n},{7},{0} {1} {2} {3} {4} {5} {6}\n"), NUMBERS),
        ("id,deal\n# a note, with a comma\n" + lines_of("#{n},{cards}\n"), ["#1", "#2", "#3"]),
        ("id,note,deal\n" + lines_of("#no{n},Daily #5,{cards}\n") + "```", ["#no1", "#no2", "#no3"]),
        (f"{HEADER}\n# {texts(CARDS).replace(' ', ',')}\n" + lines_of("{cards}\n", joint=","), NONE),
        (lines_of('{{"name": "{n}", "deal": "{cards}"}}\n'), NUMBERS),
        (lines_of("#{n},{cards}\n") + f"# {texts(CARDS)}\n", ["#1", "#2", "#3"]),
        *((lines_of("Daily #{n}" + sign + "{cards}\n"), DAILY) for sign in (",", ": ", " ")),
        (lines_of('{{"id": "Daily #{n}", "deal": "{cards}"}}\n'), DAILY),
        *((top + lines_of("{n},Daily #5,{cards}\n"), NUMBERS) for top in ("id,note,deal\n", "id,note,hand\n", "")),
        *((top + lines_of('{n},"one\n\n""two"", 3",{cards}\n'), NUMBERS) for top in ("id,note,deal\n", "")),
        ("id;deal;note\n" + lines_of('{n};{cards};"one\ntwo"\n;;\n'), NUMBERS),
        ("id,deal\n" + blocks('{n},"' + IN_ROWS + '{7}"\n'), NUMBERS),
        ("id,deal\n" + lines_of("{n},{cards}\n", joint=","), NUMBERS),
        *((json.dumps(OBJECTS, indent=indent), NUMBERS) for indent in (None, 2)),
        (lines_of('{{"id": {n}, "cards": ["{cards}"]}}\n', joint='", "'), NUMBERS),
    ],
    ids=lambda value: ascii(value[:16]),
)
def test_files_of_many_deals(text, ids, tmp_path):
    (path := tmp_path / "deals.txt").write_text(text)
    entries = list(deals_in(path, rules_of(GAME)))
    faces = [entry.read(rules_of(GAME), path).faces for entry in entries]
    assert [["A23456789TJQK"[face // 4] for face in deal] for deal in faces] == [*map(ranks, DEALS)]
    assert [entry.id for entry in entries] == ids


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_ids_come_back_in_the_results(solved, encoding, monkeypatch):
    monkeypatch.setattr(solve, "_AT_ONCE", 2)
    text = lines_of("donnée {n};{cards}\n")
    answers = map(json.loads, solved(text, "--json", encoding=encoding).out.splitlines())
    assert [(answer["id"], answer["verdict"]) for answer in answers] == [
        (f"donnée {seed + 1}", patience.solve(GAME.deal(seed)).verdict) for seed in range(3)
    ]
    assert "\ndonnée 2 (line 2): " in solved(text).out


def test_a_short_deal_does_not_spoil_its_neighbours(solved):
    ran = solved(blocks(IN_ROWS + "{7}\n\n").replace(STOCK, STOCK[:-3]))
    assert ran.err.count("\n") == 1
    assert f":1: bad deal: missing {CARDS[-1]}" in ran.err


@pytest.mark.parametrize("row", ["4,not recorded", "4,", "#4,", "four", "4,# to come"])
def test_a_row_with_no_deal_is_a_bad_deal(solved, row):
    ran = solved("id,cards\n" + lines_of("{n},{cards}\n") + row)
    assert (ran.status, ran.out) == (1, "")
    assert ":5: " in ran.err


@pytest.mark.parametrize("line", ['{"id": "two", "deal": null}', '{"id": "two"}', '{"deal": []}', '{"id": "two", "de'])
def test_an_object_with_no_deal_is_a_bad_deal(solved, line):
    ran = solved(f"{json.dumps(OBJECTS[0])}\n{line}\n{json.dumps(OBJECTS[1])}")
    assert (ran.status, ran.out) == (1, "")


def test_a_short_deal_after_a_number_sign_is_no_comment(solved):
    assert "missing" in solved(lines_of("Daily #{n},{cards}\n").replace(STOCK, STOCK[:-3])).err


def test_an_open_quote_swallows_no_deal(solved):
    ran = solved("id,deal,note\n" + lines_of("{n},{cards},hard\n").replace("hard", '"hard', 1))
    assert (ran.status, ran.out, "open quote" in ran.err) == (1, "", True)


@pytest.mark.parametrize(("text", "words"), [("", "the deal is empty"), ("Only a title", "cannot read `Only`")])
def test_a_file_without_a_deal(solved, text, words):
    assert words in solved(text).err


def test_memory_does_not_grow_with_the_file(tmp_path):
    def peak(times):
        (path := tmp_path / "deals.txt").write_text(lines_of("{cards}\n") * times)
        tracemalloc.start()
        count = sum(1 for _ in deals_in(path, rules_of(GAME)))
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert count == 3 * times
        return most

    assert peak(150) + 100_000 > peak(1500)


def test_printed_deals_read_back():
    for game in map(shipped, SHIPPED):
        deal = game.deal(5).deal
        assert game.deal(cards=deal_text(deal, rules_of(game).layout)).deal == deal
    assert run("show", "pyramid", "--seed", 0, "--deal-text").out.splitlines() == ROWS


def test_show_says_how_a_typed_deal_was_read(tmp_path):
    (file := tmp_path / "deal.txt").write_text("\n".join(rows(spell=picture)), encoding="utf-8")
    assert run("show", "pyramid", "--deal", file, "--deal-text").out.splitlines() == ROWS
    assert run("show", "pyramid", "--deal", file).out == run("show", "pyramid", "--seed", 0).out.replace(
        "Deal 0", f"Deal {file}"
    )
    assert "cannot be used together" in run("show", "pyramid", "--deal", file, "--seed", 0).err


def test_solve_answers_for_a_game_in_progress(tmp_path, solved):
    session = patience.Session(shipped("giza").deal(3))
    session.play(patience.solve(session.state).moves[0])
    session.save(save := tmp_path / "save.json")
    for move in json.loads(run("solve", "--resume", save, "--json").out)["moves"]:
        session.play(move)
    assert session.state.status == "won"
    assert run("solve", "giza", "--resume", save).status == 2
    assert "give it with --resume" in solved(save.read_text()).err
