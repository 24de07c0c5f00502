"""Variant -> Ruleset, and the checks on it. This is the last layer that decides anything by the variant."""
