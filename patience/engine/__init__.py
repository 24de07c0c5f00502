"""Ruleset and position -> moves, effects and refusals. Pure: nothing here reads a file or prints."""
