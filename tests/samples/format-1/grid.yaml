name: Kept Grid
deck: {ranks: [A, 5-K], suits: [clubs, hearts, spades]}
tableau: {shape: grid, rows: 4, columns: 4, count: 15}
match:
  - {same: rank, places: touching}
  - {apart: 1, wrap: true, places: same-line, suits: same-colour}
  - {run: 3, suits: same}
  - {sum: 18, size: any, ranks: [5-7]}
gaps: {steps: [slide-up, stock], when: on-stock}
