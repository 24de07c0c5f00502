"""Variant -> Game, State and Move. Pure: nothing here reads a file or prints."""
