"""Small helpers that every layer may use: limits, files, wording and sets of bits."""
