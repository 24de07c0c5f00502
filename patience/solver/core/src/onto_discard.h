/* Games in which single cards go onto the discard, and so do drawn ones.
 *
 * Once a card has gone from a set of cards left, what was under it on the discard is of no account, and an earlier
 * draw is no worse than a later. So each draw in turn is tried on every set reached so far, and each card is played
 * from each set just once, at the first draw that allows it. That also makes every line as short as it can be. */

typedef struct {
    Set left, free, untried;
    int32_t step; /* the last of the line that first came here */
} Field;

typedef struct {
    int32_t before;
    uint8_t card, draws;
} Step;

typedef struct {
    Set left, free, moves;
    int32_t step, top;
} Run;

enum { NEEDS = 16 };

/* Each of these cards must go on one of the bases. */
typedef struct {
    Set cards, bases;
    uint64_t base_kinds;
} Need;

typedef struct {
    Deal deal;
    Set follows[KINDS]; /* the cards that may go on each kind */
    Set on_top;         /* and on the latest draw */
    Set bottoms;        /* cards that cover none, if the win takes every card alike */
    Need needs[KINDS][NEEDS];
    int need_count[KINDS];
    Memo seen;
    Field *fields;
    Step *steps;
    int32_t field_count, step_count, field_room, step_room, waiting;
    int draws, cursor, depth;
    uint8_t height[BITS];
    Run runs[BITS + 1];
} Flood;

static void offer_flood(Flood *s, int32_t step) {
    Job *job = s->deal.job;
    int32_t steps[BITS], length = 0;
    for (; step >= 0; step = s->steps[step].before)
        steps[length++] = step;
    begin_line(job);
    for (int draws = 0; draws <= s->draws; draws++) {
        if (draws)
            write_cards(&s->deal, 0);
        while (length && s->steps[steps[length - 1]].draws == draws)
            write_cards(&s->deal, bit(s->steps[steps[--length]].card));
    }
    offer_line(job, 0);
}

static inline bool flood_won(const Flood *s, Set left) {
    return is_won(&s->deal, left | (s->deal.stock & ~below(s->cursor)), s->cursor);
}

/* With no draw to come, the cards must go in one run: each needs one to go on, and none may be cut off from the top. */
static inline bool breaks_the_run(const Flood *s, Set left, int under, int top) {
    const Deal *d = &s->deal;
    for (int number = 0; under >= 0 && number < s->need_count[under]; number++) {
        const Need *need = &s->needs[under][number];
        if (count(left & need->cards) > count(left & need->bases) + (int)(need->base_kinds >> top & 1))
            return true;
    }
    if (left & d->of_kind[top])
        return !(left & s->follows[top]);
    Set joined = 0;
    for (Set found = left & s->follows[top]; found; found &= ~joined) {
        int kind = d->kind[lowest(found)];
        joined |= d->of_kind[kind];
        found |= left & s->follows[kind];
    }
    return left & d->to_clear & ~joined;
}

/* Kinds that compete for the cards to go on, such as the threes, fives and sevens, in ever longer chains. */
static void find_needs(Flood *s, const uint64_t *follows) {
    const Deal *d = &s->deal;
    for (int first = 0; first < d->kinds; first++) {
        Need need = {0, 0, 0};
        uint64_t kinds = 0;
        for (int step = 0; step < d->kinds; step++) {
            int kind = (first + step) % d->kinds;
            if (step && (need.base_kinds >> kind & 1 || !(follows[kind] & need.base_kinds)))
                continue;
            kinds |= (uint64_t)1 << kind;
            need = (Need){need.cards | (d->of_kind[kind] & d->to_clear), need.bases | s->follows[kind],
                          need.base_kinds | follows[kind]};
            /* Only a card from outside the chain can waste one of its bases. */
            FOR_EACH(base, need.base_kinds) {
                if (follows[base] & ~kinds && s->need_count[base] < NEEDS)
                    s->needs[base][s->need_count[base]++] = need;
            }
        }
    }
}

/* Of free cards of one kind, one that covers nothing may as well go last. */
static inline Set worth_playing(const Flood *s, Set free) {
    const Deal *d = &s->deal;
    Set worth = free;
    FOR_EACH(card, free & s->bottoms) {
        if (worth & d->of_kind[d->kind[card]] & ~bit(card))
            worth ^= bit(card);
    }
    return worth;
}

/* The card whose going frees most, as the tallest piles are the ones that are left at the end. */
static inline int tallest(const Flood *s, Set cards) {
    int best = lowest(cards);
    FOR_EACH(card, but_lowest(cards))
        best = s->height[card] > s->height[best] ? card : best;
    return best;
}

static inline void play_card(Flood *s, Run *run) {
    const Deal *d = &s->deal;
    Job *job = d->job;
    int card = tallest(s, run->moves);
    Set left = run->left ^ bit(card);
    run->moves ^= bit(card);
    job->nodes++;
    int cost = s->draws + count(d->start & d->layout & ~left) + most(0, count(left & d->to_clear) - d->leave);
    bool last = s->cursor == END && !d->leave && left & d->to_clear;
    if (cost > job->within || (last && breaks_the_run(s, left, run->top, d->kind[card])))
        return;
    int32_t *known = look_up(&s->seen, left, 1);
    if (!known || s->field_count == s->field_room || s->step_count == s->step_room) {
        job->short_of_memory = true;
        return;
    }
    bool fresh = *known == NEW;
    if (!fresh && !(s->fields[*known].untried & s->follows[d->kind[card]]))
        return;
    Set free = (run->free ^ bit(card)) | free_among(d, d->under[card] & left, left);
    s->steps[s->step_count] = (Step){run->step, (uint8_t)card, (uint8_t)s->draws};
    if (fresh)
        s->fields[ *known = s->field_count++] = (Field){left, free, worth_playing(s, free), s->step_count};
    Field *field = &s->fields[*known];
    s->runs[++s->depth] = (Run){left, free, field->untried & s->follows[d->kind[card]], s->step_count++, d->kind[card]};
    field->untried &= ~s->follows[d->kind[card]];
    FOR_EACH(next, s->runs[s->depth].moves)
        __builtin_prefetch(home_of(&s->seen, left ^ bit(next), 1));
    if (flood_won(s, left)) {
        offer_flood(s, s->step_count - 1);
        s->depth--;
    }
}

/* False if there is no draw to make. */
static bool draw_onto_discard(Flood *s) {
    const Deal *d = &s->deal;
    if (s->cursor == END || !d->draw || s->draws + most(0, count(d->to_clear) - d->leave) >= d->job->within)
        return false;
    s->cursor = after_draw(d, d->stock, s->cursor);
    s->on_top = s->follows[d->kind[least(s->cursor, d->tables->cards) - 1]];
    s->waiting = s->field_count;
    s->draws++;
    return true;
}

static Status flood(void *self, int64_t until) {
    Flood *s = self;
    const Deal *d = &s->deal;
    Job *job = d->job;
    while (!job->short_of_memory && !settled(job) && s->draws + count(d->to_clear) - d->leave <= job->within) {
        if (job->nodes >= until)
            return RUNNING;
        if (s->depth >= 0) {
            if (s->runs[s->depth].moves)
                play_card(s, &s->runs[s->depth]);
            else
                s->depth--;
        } else if (s->waiting) {
            Field *field = &s->fields[--s->waiting];
            job->nodes += !(s->waiting & 15);
            if (d->clear_stock && s->cursor == END && flood_won(s, field->left)) {
                offer_flood(s, field->step);
            } else if (field->untried & s->on_top) {
                s->runs[s->depth = 0] = (Run){field->left, field->free, field->untried & s->on_top, field->step, -1};
                field->untried &= ~s->on_top;
            }
        } else if (!draw_onto_discard(s)) {
            break;
        }
    }
    return job->short_of_memory ? OUT_OF_MEMORY : FINISHED;
}

static bool tend_flood(void *self) { return tend_memo(&((Flood *)self)->seen); }

static void start_onto_discard(Job *job) {
    Flood *s = take(job, sizeof(Flood));
    if (!s)
        return;
    const Deal *d = &s->deal;
    const Tables *t = job->tables;
    read_deal(job, &s->deal);
    uint64_t follows[KINDS];
    s->on_top = s->bottoms = 0;
    for (int kind = 0; kind < d->kinds; kind++) {
        s->follows[kind] = matching(d, &t->onto, kind, ANYWHERE) & d->layout;
        s->on_top |= t->onto_empty >> kind & 1 ? d->of_kind[kind] : 0;
        follows[kind] = 0;
        s->need_count[kind] = 0;
        for (int other = 0; other < d->kinds; other++)
            follows[kind] |= (uint64_t)(t->onto.pairs[kind][other] != 0) << other;
    }
    if (job->question->discard_top != NO_CARD)
        s->on_top = s->follows[d->kind[job->question->discard_top]];
    /* Drawn cards are not removed, so they count for no goal. */
    for (int goal = 0; goal < d->goals; goal++)
        s->deal.goal_cards[goal] &= d->layout;
    for (int card = 0; card < d->size; card++) {
        s->height[card] = (uint8_t)count(d->beneath[card]);
        s->bottoms |= (Set)(d->to_win == d->layout && !d->under[card]) << card;
    }
    find_needs(s, follows);
    size_t share = spare_bytes(job) / 8 < INT32_MAX ? spare_bytes(job) / 8 : INT32_MAX;
    s->field_room = (int32_t)(3 * share / sizeof(Field));
    s->step_room = (int32_t)(share / sizeof(Step));
    s->fields = take(job, 3 * share);
    s->steps = take(job, share);
    make_memo(job, &s->seen, spare_bytes(job) & ~(size_t)63);
    if (job->short_of_memory)
        return;
    forget(&s->seen);
    Set left = d->start & d->layout;
    s->fields[0] = (Field){left, free_among(d, left, left), free_among(d, left, left), -1};
    s->field_count = s->waiting = 1;
    s->step_count = s->draws = 0;
    s->cursor = d->cursor;
    s->depth = -1;
    job->search = (Search){s, flood, NULL, tend_flood};
}
