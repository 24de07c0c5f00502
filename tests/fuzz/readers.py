"""Fuzzes one reader with atheris: `python -m tests.fuzz.readers NAME [libFuzzer's flags]`, or all with `make fuzz`.

A reader may refuse its input with its own error. Anything else is a find, which belongs in the reader's tests.
"""

import importlib
import inspect
import json
import random
import sys
import tempfile
import warnings
from pathlib import Path

import atheris

import patience
from patience.cli.deal_files import deals_in
from patience.engine.deal_text import deal_text
from patience.engine.game import rules_of
from patience.session import saves

ROOT = Path(__file__).parents[2]
# Only the reader's own modules guide the search: to instrument the whole package takes long, and slows each run.
MODULES = {
    "cards": "cards.lines rules.deal_order rules.deal_lines engine.deal_text cli.deal_files cli.deal_columns",
    "moves": "cards.text engine.notation engine.typed",
    "sets": "cards.sets",
    "variants": " ".join(f"spec.{file.stem}" for file in ROOT.glob("patience/spec/*.py")),
    "save_files": "session.saves engine.intervention",
}
SMALL = patience.loads("{extends: pyramid, deck: {ranks: [A, 6, 7, K], suits: [h, s]}, tableau: {rows: 3}}")
STATES = [patience.load(name).deal(2) for name in ("triangle", "elevens", "monte-carlo-2-decks")]
DEAL = deal_text(SMALL.deal(1).deal, rules_of(SMALL).layout)


def attempt(error, read, *arguments, **options):
    try:
        return read(*arguments, **options)
    except error as refusal:
        message = str(refusal)
    assert message.encode()
    assert "\x1b" not in message
    return None


def cards(text, folder):
    if state := attempt(patience.DealError, SMALL.deal, cards=text):
        assert sorted(map(str, state.deal)) == sorted(DEAL.split())
    (path := folder / "deals.txt").write_text(text)
    for entry in attempt(patience.DealError, lambda: list(deals_in(path, rules_of(SMALL)))) or ():
        attempt(patience.DealError, entry.read, rules_of(SMALL), path)


def moves(text, folder):
    for state in STATES:
        assert attempt(patience.IllegalMove, state.move, text) in (None, *state.moves())


def sets(text, folder):
    if (found := attempt((ValueError, patience.PatienceError), patience.Cards, text)) and list(found):
        assert patience.Cards(str(found)) == found


def variants(text, folder):
    if game := attempt(patience.PatienceError, patience.loads, text):
        patience.describe(game)
        state = game.deal(1)
        assert patience.Session.loads(patience.Session(state).dumps()).state == state


def save_files(text, folder):
    attempt(patience.SaveError, patience.Session.loads, text)
    # With a fresh checksum, the damage gets past the first check.
    data = attempt(patience.SaveError, saves.from_text, text)
    if isinstance(data, dict):
        data.pop("checksum", None)
        data["checksum"] = saves._checksum(data)
        if session := attempt(patience.SaveError, patience.Session.from_dict, data):
            while session.can_redo:
                session.redo()
            assert patience.Session.loads(session.dumps()).view() == session.view()


def every_change(edit):
    edit.remove(edit.state.free_cards[0])
    edit.flip(edit.state.free_cards[0])
    edit.shuffle("stock")
    edit.add_score(3)


def saved(game):
    """A save with moves, a host's action and something to redo."""
    session = patience.Session(game.deal(1), undos=5)
    session.play(session.state.moves()[0])
    session.intervene("all", every_change)
    session.play(session.state.moves()[0])
    session.undo()
    return session.dumps()


SEEDS = {
    cards: [DEAL, f"Deal 1\nRow 1: {DEAL} <- last drawn\n\n", "id,deal\n7,aa66 77kk", "Ace of Hearts, h 6 🂷 ?? __"],
    moves: ["12. Remove Six of Diamonds and 7♥", "Jc -> r1", *(str(state.moves()[0]) for state in STATES)],
    sets: ["black 2-9, Qs, joker", "hearts", "A-K"],
    variants: [
        "extends: pyramid\ndeal: 'Pyramid: K 5 ??'",
        *map(Path.read_text, (ROOT / "variants").glob("[a-e]*.yaml")),
    ],
    save_files: [saved(SMALL), saved(patience.load("powder-keg"))],
}


def parts(data):
    for key in data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        yield data, key
        yield from parts(data[key])


def changed_json(text, max_size, seed):
    """Nearly every change of bytes breaks the JSON, so most changes are made to one value inside it."""
    rng = random.Random(seed)
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        data = None
    if not (found := list(parts(data))) or rng.random() < 0.1:
        return atheris.Mutate(text, max_size)
    played = [part for holder, key in found if key in ("moves", "redo", "before") for part in parts(holder[key])]
    (holder, key), (other, name) = rng.choices(rng.choice([found, played or found]), k=2)
    odd = [None, True, -1, 0, 2, 51, 10**30, 0.5, "", "t0", "w0", "stock", "discard", [], {}, [[]]]
    retyped = atheris.Mutate(str(holder[key]).encode(errors="replace"), 100).decode(errors="replace")
    holder[key] = rng.choice([retyped, rng.choice(odd), json.loads(json.dumps(other[name]))])
    if rng.random() < 0.1:
        del holder[key]
    return json.dumps(data).encode()[:max_size]


def instrument(module):
    for thing in list(vars(module).values()):
        for part in vars(thing).values() if inspect.isclass(thing) else [getattr(thing, "__wrapped__", thing)]:
            if inspect.isfunction(part) and part.__code__.co_filename == module.__file__:
                atheris.instrument_func(part)


def main(name, *flags):
    reader = next(reader for reader in SEEDS if reader.__name__ == name)
    for module in MODULES[name].split():
        instrument(importlib.import_module(f"patience.{module}"))
    warnings.simplefilter("ignore", UserWarning)
    with tempfile.TemporaryDirectory() as temporary:
        (corpus := Path(temporary, "corpus")).mkdir()
        for number, seed in enumerate(SEEDS[reader]):
            (corpus / str(number)).write_text(seed)
        atheris.Setup(
            [name, str(corpus), *flags],
            lambda data: reader(data.decode(errors="replace"), Path(temporary)),
            **({"custom_mutator": changed_json} if reader is save_files else {}),
        )
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
