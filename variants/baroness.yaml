name: Baroness
aliases: [Five Piles, Foxfire 13]
description: Thirteens from five piles that the stock keeps burying.
tableau: {shape: piles, count: 5, cards: 1}
reserve: {shape: piles, count: 2, cards: 0, columns: 1, at: [5.8, 0]}
match:
  - sum: 13
  - alone: [K]
stock: {deal_to: tableau}
plugins:
  empty-piles:
  last-cards:
