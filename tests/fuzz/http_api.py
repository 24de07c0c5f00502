"""Fuzzes a server of its own with schemathesis: `python -m tests.fuzz.http_api [its flags]`, or `make fuzz`.

Schemathesis also imports this file, for its hooks. A find belongs in `tests/web/test_openapi.py`.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import schemathesis
from hypothesis import strategies as st

import patience
from tests.web.conftest import Server

SMALL = "{extends: pyramid, deck: {ranks: [A, 6, 7, Q, K], suits: [h, s]}, tableau: {rows: 3}}"
START = patience.loads(SMALL).deal(1)
# Random text names no game and no move, and would never get past the first check.
MEANINGFUL = {
    "variant": ["triangle", "giza", "Tri Peaks", "elevens"],
    "yaml": [SMALL, "extends: ace-hunt", "{extends: triangle, deck: {jokers: 2}, win: {within: 3}}"],
    "cards": [" ".join(map(str, START.deal)), "aa66 77qq kk"],
    "move": ["draw", "k", "6 7", "a q"],
}


def is_short_text(value):
    """Any other value may be there to be refused, so it must stay."""
    return isinstance(value, str) and len(value) <= 200


@schemathesis.hook
def flatmap_path_parameters(context, parameters):
    if not parameters:
        return st.just(parameters)
    return st.sampled_from([*({"id": id} for id in os.environ["FUZZ_GAMES"].split()), parameters])


@schemathesis.hook
def flatmap_body(context, body):
    if not isinstance(body, dict):
        return st.just(body)
    if context.operation.path == "/api/saves":
        save = json.loads(patience.Session(START).dumps())
        return st.sampled_from([save, save | body, body])
    texts = {key: values for key, values in MEANINGFUL.items() if is_short_text(body.get(key))}
    known = st.fixed_dictionaries({key: st.sampled_from([*values, body[key]]) for key, values in texts.items()})
    return known.map(lambda fields: body | fields)


def main(*flags):
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder))
        try:
            # No schema can say which text is a variant or a legal move, so a body that fits may still be refused.
            command = ["run", f"{server.url}/openapi.json", "--exclude-checks", "positive_data_acceptance", *flags]
            env = os.environ | {"SCHEMATHESIS_HOOKS": __spec__.name, "PYTHONPATH": str(Path(__file__).parents[2])}
            env["FUZZ_GAMES"] = " ".join(server.deal(yaml=text, seed=1)["id"] for text in MEANINGFUL["yaml"])
            return subprocess.call([Path(sys.executable).with_name("schemathesis"), *command], cwd=folder, env=env)
        finally:
            server.stop()


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
