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

static inline void start_foresight(Job *job) {
    Lookout *s = take(job, sizeof(Lookout));
    if (!s)
        return;
    read_deal(job, &s->deal);
    find_mates(&s->deal);
    make_bounds(&s->deal, &s->bounds, find_classes(&s->deal), false, spare_bytes(job) / 16);
    job->foresight = (Foresight){s, foresees_a_loss};
}

#endif
