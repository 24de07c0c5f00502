"""Deals of Pyramid, and ways in which people write them."""

from itertools import pairwise

from tests.helpers import shipped

GAME = shipped("pyramid")
DEALS = [GAME.deal(seed).deal for seed in range(3)]
CARDS = DEALS[0]
NUMBER = {rank: number for number, rank in enumerate("A23456789TJQK", 1)}


def rows(cards=CARDS, spell=str, joint=" "):
    ends = [0, 1, 3, 6, 10, 15, 21, 28, 52]
    return [joint.join(map(spell, cards[start:end])) for start, end in pairwise(ends)]


def picture(card):
    return chr(0x1F0A0 + 16 * "shdc".index(card.suit) + NUMBER[card.rank] + (card.rank in "QK"))


def packed(card):
    return card.rank.lower().replace("t", "0")


def ranks(cards):
    return [card.rank for card in cards]


def read(lines, game=GAME):
    return game.deal(cards="\n".join(lines)).deal


ROWS = rows()
PYRAMID, STOCK = ROWS[:7], ROWS[7]
