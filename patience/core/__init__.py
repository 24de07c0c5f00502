"""The core: C in `src/` that plays and solves a game, and what turns a `Ruleset` into its compiled rules."""
