/* Chance at the deal and in play. Seeds and saves depend on it, so it is Python's to the bit, and may never change. */
#ifndef CHANCE_H
#define CHANCE_H

#include "game.h"

/* SplitMix64. */
typedef struct {
    uint64_t state;
} Rng;

static inline uint64_t next_number(Rng *rng) {
    uint64_t z = rng->state += 0x9E3779B97F4A7C15u;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
    z = (z ^ z >> 27) * 0x94D049BB133111EBu;
    return z ^ z >> 31;
}

static inline int number_below(Rng *rng, int bound) { return (int)(next_number(rng) % (uint64_t)bound); }

static inline void shuffle_bytes(Rng *rng, uint8_t *items, int size) {
    for (int last = size - 1; last > 0; last--) {
        int other = number_below(rng, last + 1);
        uint8_t kept = items[last];
        items[last] = items[other];
        items[other] = kept;
    }
}

static inline int any_member(Rng *rng, const Mask *mask) {
    int member = next_in(mask, 0), size = 0;
    for (int word = 0; word < 4; word++)
        size += count_bits(mask->words[word]);
    for (int later = number_below(rng, size); later; later--)
        member = next_in(mask, member + 1);
    return member;
}

/* Every card, in the order in which it would come out after this many shuffled redeals. */
void order_after(const Rules *rules, const pt_position *position, int32_t redeals, uint8_t *cards);

/* Adds the supply's faces to those of the other cards, which decide them. */
void deal_supply(const Rules *rules, uint8_t *faces);

/* The chance for a host's shuffle of these cards, in an edit of this position. */
Rng luck_for_shuffle(const Rules *rules, const pt_position *position, const uint8_t *cards, int size);

#endif
