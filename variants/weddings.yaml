extends: monte-carlo
name: Weddings
description: Monte Carlo in which cards slide up their columns.
gaps: {steps: [slide-up, stock]}
