/* From a seed to the faces of a deal. */
#include "chance.h"

typedef struct {
    const Rules *rules;
    uint8_t *faces;
    uint8_t pile[ROOM];  /* by card: where it is dealt */
    uint8_t first[ROOM]; /* by pile: its first card */
} Dealing;

/* The ranks of the other cards in this card's pile. */
static Mask ranks_beside(const Dealing *d, int card) {
    const Deck *deck = &d->rules->deck;
    Mask ranks = {{0}};
    int pile = d->pile[card];
    for (int other = d->first[pile]; other < d->first[pile] + deck->dealt[pile]; other++)
        if (other != card && mask_has(&deck->distinct_ranks, pile))
            mask_add(&ranks, deck->by_face[d->faces[other]].rank);
    return ranks;
}

/* Swaps each repeated rank out of its pile, for a card that makes no new repeat in either place. */
static void part_ranks(const Rules *rules, uint8_t *faces, Rng *rng) {
    const Deck *deck = &rules->deck;
    Dealing d = {rules, faces, {0}, {0}};
    for (int pile = 0, card = 0; pile <= rules->stock_pile; pile++) {
        d.first[pile] = (uint8_t)card;
        while (card < d.first[pile] + deck->dealt[pile])
            d.pile[card++] = (uint8_t)pile;
    }
    int cards = first_of_entry(rules, 0);
    for (int card = 0; card < cards; card++) {
        Mask held = ranks_beside(&d, card);
        int rank = deck->by_face[faces[card]].rank, choices = 0;
        uint8_t others[ROOM];
        if (!mask_has(&held, rank) || deck->named[card] != PT_NONE)
            continue;
        for (int other = 0; other < cards; other++) {
            Mask there = other < card ? ranks_beside(&d, other) : (Mask){{0}};
            if (!mask_has(&held, deck->by_face[faces[other]].rank) && d.pile[other] != d.pile[card] &&
                deck->named[other] == PT_NONE && !mask_has(&there, rank))
                others[choices++] = (uint8_t)other;
        }
        if (choices) {
            uint8_t other = others[number_below(rng, choices)], kept = faces[card];
            faces[card] = faces[other];
            faces[other] = kept;
        }
    }
}

pt_code pt_deal(const pt_game *game, uint64_t seed, pt_position *position) {
    const Rules *rules = &game->rules;
    const Deck *deck = &rules->deck;
    if (deck->needs_python)
        return PT_NEEDS_PYTHON;
    uint8_t named[ROOM] = {0}, loose[DECK], faces[ROOM];
    int size = 0, cards = first_of_entry(rules, 0);
    for (int card = 0; card < cards; card++)
        named[deck->named[card]]++;
    for (int card = 0; card < deck->size; card++) {
        if (named[deck->faces[card]])
            named[deck->faces[card]]--;
        else
            loose[size++] = deck->faces[card];
    }
    Rng rng = {seed};
    shuffle_bytes(&rng, loose, size);
    for (int card = 0, next = 0; card < cards; card++)
        faces[card] = deck->named[card] == PT_NONE ? loose[next++] : deck->named[card];
    if (mask_any(&deck->distinct_ranks))
        part_ranks(rules, faces, &rng);
    if (rules->entry_count)
        deal_supply(rules, faces);
    return open_deal(game, faces, position);
}
