"""python -m tests.fuzz.compiled_rules [LIBFUZZER'S FLAG...]: the reader of compiled rules, under the sanitizers."""

import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import patience
from patience.core import build
from patience.core.compiling import compiled
from patience.core.scope import why_not_compiled
from patience.engine.game import rules_of
from tests.solver.close_games import MAKERS, close_variant


def games():
    yield from (patience.load(game.id) for game in patience.list_games() if game.origin == "shipped")
    for seed in range(130):
        try:
            yield patience.loads(json.dumps(close_variant(MAKERS[-1 - seed % 4], seed)))
        except patience.VariantError:
            continue


with tempfile.TemporaryDirectory() as scratch:
    samples, corpus, program = Path(scratch, "games"), Path(scratch, "corpus"), Path(scratch, "fuzz")
    samples.mkdir()
    corpus.mkdir()
    for number, rules in enumerate(rules for rules in map(rules_of, games()) if not why_not_compiled(rules)):
        (samples / str(number)).write_bytes(compiled(rules))
        (corpus / f"changes-{number}").write_bytes(bytes([number]) + random.Random(number).randbytes(4) + b"\0\0\x80\1")
        if number % 20 == 0:
            (corpus / f"packed-{number}").write_bytes(compiled(rules))
    flags = ["-g", "-O1", "-fsanitize=fuzzer,address,undefined", "-fno-sanitize-recover=all"]
    flags.append("-fno-sanitize-coverage=trace-cmp")  # which would take most of the time, in checking long tables
    units = [Path(__file__).with_suffix(".c"), *(unit for unit in build.units() if unit.name != "open.c")]
    subprocess.run(["clang", *flags, f"-DRULES_VERSION={build.rules_version()}u", *units, "-o", program], check=True)
    sys.exit(subprocess.run([program, *sys.argv[1:], corpus], env=os.environ | {"GAMES": str(samples)}).returncode)
