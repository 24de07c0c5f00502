"""A position as text or SVG, and rules as prose."""
