"""The layout editor: what its gestures and its paints do to a variant's text."""
