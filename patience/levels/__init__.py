"""Level design: grading deals, campaigns, tuning, review and export."""
