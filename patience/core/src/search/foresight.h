/* The bounds of the search in place, lent to the search over piles where only the stock and wastes are beyond it. */
#ifndef FORESIGHT_H
#define FORESIGHT_H

#include "bounds.h"

typedef struct {
    Deal deal;
    Bounds bounds;
} Lookout;

static inline bool foresees_a_loss(void *self, const Mask *cards) {
    Lookout *s = self;
    Set left = set_of(cards);
    return strands_cards(&s->bounds, left, nothing()) ||
           removals_needed(&s->bounds, left, free_among(&s->deal, both(left, s->deal.layout), left)) == NEVER;
}

/* Lays a copy on a card of the layout, under all that covers it. */
static inline void add_copy(Deal *d, int card, int copy) {
    Set *const sets[] = {&d->start, &d->layout, &d->alone, &d->lone, &d->of_kind[d->kind[card]]};
    for (size_t one = 0; one < sizeof sets / sizeof *sets; one++)
        add(sets[one], when(has(*sets[one], card), bit(copy)));
    for (int kind = 0; kind < d->kinds; kind++)
        add(&d->kind_mates[kind], when(has(d->kind_mates[kind], card), bit(copy)));
    for (int other = 0; other < copy; other++) {
        add(&d->mates[other], when(has(d->mates[other], card), bit(copy)));
        add(&d->above[other], when(has(d->above[other], card), bit(copy)));
        add(&d->under[other], when(has(d->under[other], card), bit(copy)));
    }
    d->kind[copy] = d->kind[card];
    d->mates[copy] = d->mates[card];
    d->covers[copy] = d->covers[card];
    d->any_of[copy] = d->any_of[card];
    d->above[copy] = d->above[card];
    d->under[copy] = bit(card);
    d->covers[card] = bit(copy);
    d->any_of[card] = nothing();
    d->above[card] = with(d->above[card], copy);
}

/* False if some card that must be played several times is not like a pile of copies. */
static inline bool add_copies(Deal *d) {
    const pt_position *at = &d->job->start;
    Set copied = nothing();
    int next = d->rules->cards;
    for (const pt_token *held = at->tokens; held < at->tokens + at->token_count; held++) {
        const Token *rule = &d->rules->tokens[held->token];
        int copies = is_real(d->rules, at, *held) ? copies_for(d->rules, *held) : 0;
        if (rule->ticks == ON_PLAYED && (rule->resets || rule->repeats))
            return false;
        if (copies && (next + copies > END || d->largest > 2 || any(d->may_pair_up) || held->card >= d->size ||
                       has(copied, held->card)))
            return false;
        add(&copied, when(copies, bit(held->card & END)));
        for (int card = held->card; copies--; card = next++)
            add_copy(d, card, next);
    }
    return true;
}

static inline void start_foresight(Job *job) {
    Lookout *s = take(job, sizeof(Lookout));
    if (!s)
        return;
    read_deal(job, &s->deal);
    find_mates(&s->deal);
    if (!add_copies(&s->deal))
        return;
    make_bounds(&s->deal, &s->bounds, find_classes(&s->deal), false, spare_bytes(job) / 16);
    job->foresight = (Foresight){s, foresees_a_loss};
}

#endif
