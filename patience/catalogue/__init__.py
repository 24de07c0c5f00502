"""Finds variants and plugins by name, and loads games."""
