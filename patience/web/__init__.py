"""The table and the workbench in a browser, and the HTTP API behind them. Needs the `web` extra."""
