"""Other programs' Mahjong layouts, as variants."""
