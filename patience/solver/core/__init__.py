"""The compiled searches: C in `src/`, and what turns a `Ruleset` into its tables and its answers into moves."""
