"""The one function that Python calls."""

import hashlib
from collections.abc import Callable
from pathlib import Path

import numba

from patience.solver.kernel.bounds import prepare_easier_game
from patience.solver.kernel.deal import prepare
from patience.solver.kernel.memo import clear
from patience.solver.kernel.native import record_at
from patience.solver.kernel.records import Tables, Work
from patience.solver.kernel.search import search, start_search
from patience.solver.kernel.shortest import search_shortest, start_shortest

_NOT_COMPILED = ("__init__", "runner", "scope")
_tables_at, _work_at = record_at(Tables), record_at(Work)


def compile_kernel() -> Callable[[int, int, bool, int], int]:
    # numba's cache notices edits to this file only, but it does key on a closure's values.
    sources = b"".join(
        path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")) if path.stem not in _NOT_COMPILED
    )
    version = int.from_bytes(hashlib.sha256(sources).digest()[:7]) + 1

    def run(tables: int, work: int, fresh: bool, until: int) -> int:
        """Searches until `until` positions have been met, and can then be called again to go on."""
        t, w = _tables_at(tables), _work_at(work)
        if fresh and version:
            w.nodes = w.length = w.overflowed = 0
            clear(w.easier)
            prepare(t, w)
            prepare_easier_game(t, w)
            if w.shortest:
                start_shortest(t, w)
            else:
                start_search(t, w)
        return search_shortest(t, w, until) if w.shortest else search(t, w, until)

    signature = "int64(int64, int64, boolean, int64)"
    try:
        return numba.njit(signature, nogil=True, cache=True)(run)
    except (RuntimeError, OSError):  # there is nowhere to write a cache
        return numba.njit(signature, nogil=True)(run)
