"""Small helpers that every layer may use: limits, files and wording."""
