"""A game in progress: undo, events, the player's view, clicks and saves."""
