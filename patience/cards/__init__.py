"""Cards, the pinned shuffle and deal text."""
