"""Play without Python: the core for JavaScript, C and C#, and pages of one file."""

from pathlib import Path

BUILT = Path(__file__).resolve().parent / "built"
# It tells these files from a user's own of the same name, so it stays the same in every release.
STAMP = "The runtime of pairing-patience (MIT licence), written by `patience runtime`."
