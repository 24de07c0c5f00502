"""Players, win rates, and running many deals."""
