/* The bounds of the search in place, lent to the search over piles where only the stock and wastes are beyond it. */

typedef struct {
    Deal deal;
    Bounds bounds;
} Foreseer;

static bool foresees_a_loss(void *self, Mask cards) {
    Foreseer *s = self;
    Set left = set_of(cards);
    return strands_cards(&s->bounds, left, 0) ||
           removals_needed(&s->bounds, left, free_among(&s->deal, left & s->deal.layout, left)) == NEVER;
}

static void start_foresight(Job *job) {
    Foreseer *s = take(job, sizeof(Foreseer));
    if (!s)
        return;
    read_deal(job, &s->deal);
    find_mates(&s->deal);
    make_bounds(&s->deal, &s->bounds, find_classes(&s->deal), false, spare_bytes(job) / 16);
    job->foresight = (Foresight){s, foresees_a_loss};
}
