/* Games in which single cards go onto the discard, and so do drawn ones.
 *
 * Once a card has gone from a set of cards left, what was under it on the discard is of no account, and an earlier
 * draw is no worse than a later. So each draw in turn is tried on every set reached so far, and each card is played
 * from each set just once, at the first draw that allows it. That also makes every line as short as it can be. */
#ifndef ONTO_DISCARD_H
#define ONTO_DISCARD_H

#include "memo.h"
#include "removals.h"

/* A set of cards left that some line has reached. */
typedef struct {
    Set left, free;
    Set untried;  /* free cards that have not yet been played from it */
    int32_t step; /* the last of the line that first came here */
} Remainder;

/* A card played, as the last of a line. */
typedef struct {
    int32_t earlier; /* the link before it, or -1 */
    uint8_t card;
    uint8_t draws; /* made before it */
} Link;

/* A position in the run of cards that follows the latest draw. */
typedef struct {
    Set left, free, moves;
    int32_t step;
    int32_t top; /* the kind on the discard, or -1 for the card drawn */
} Run;

enum { NEEDS = 16 };

/* Each of these cards must go on one of the bases. */
typedef struct {
    Set cards, bases;
    Set base_kinds;
} Need;

typedef struct {
    Deal deal;
    Set follows[BITS]; /* the cards that may go on each kind */
    Set on_top;        /* and on the latest draw */
    Set bottoms;       /* cards that cover none, if the win takes every card alike */
    Need needs[BITS][NEEDS];
    int need_count[BITS];
    Memo seen;
    Remainder *remainders;
    Link *steps;
    int32_t remainder_count, step_count, remainder_room, step_room;
    int32_t waiting; /* remainders on which the latest draw is still to be tried */
    int draws, cursor, depth;
    uint8_t height[BITS]; /* by card: how many it lies over */
    Run runs[BITS + 1];
} OntoDiscard;

static inline void offer_steps(OntoDiscard *s, int32_t step) {
    Job *job = s->deal.job;
    int32_t steps[BITS], length = 0;
    for (; step >= 0; step = s->steps[step].earlier)
        steps[length++] = step;
    begin_line(job);
    for (int draws = 0; draws <= s->draws; draws++) {
        if (draws)
            write_cards(&s->deal, nothing());
        while (length && s->steps[steps[length - 1]].draws == draws)
            write_cards(&s->deal, bit(s->steps[steps[--length]].card));
    }
    offer_line(job, 0);
}

static inline bool is_won_with(const OntoDiscard *s, Set left) {
    return is_won(&s->deal, either(left, from(s->deal.stock, s->cursor)), s->cursor);
}

/* With no draw to come, the cards must go in one run: each needs one to go on, and none may be cut off from the top. */
static inline bool breaks_the_run(const OntoDiscard *s, Set left, int under, int top) {
    const Deal *d = &s->deal;
    for (int number = 0; under >= 0 && number < s->need_count[under]; number++) {
        const Need *need = &s->needs[under][number];
        if (count(both(left, need->cards)) > count(both(left, need->bases)) + has(need->base_kinds, top))
            return true;
    }
    if (meet(left, d->of_kind[top]))
        return !meet(left, s->follows[top]);
    Set joined = nothing();
    for (Set found = both(left, s->follows[top]); any(found); drop(&found, joined)) {
        int kind = d->kind[lowest(found)];
        add(&joined, d->of_kind[kind]);
        add(&found, both(left, s->follows[kind]));
    }
    return !inside(both(left, d->to_clear), joined);
}

/* Kinds that compete for the cards to go on, such as the threes, fives and sevens, in ever longer chains. */
static inline void find_needs(OntoDiscard *s) {
    const Deal *d = &s->deal;
    const Mask *follows = d->rules->onto.partners;
    for (int first = 0; first < d->kinds; first++) {
        Need need = {nothing(), nothing(), nothing()};
        Set kinds = nothing();
        for (int step = 0; step < d->kinds; step++) {
            int kind = (first + step) % d->kinds;
            if (step && (has(need.base_kinds, kind) || !meet(set_of(&follows[kind]), need.base_kinds)))
                continue;
            kinds = with(kinds, kind);
            add(&need.cards, both(d->of_kind[kind], d->to_clear));
            add(&need.bases, s->follows[kind]);
            add(&need.base_kinds, set_of(&follows[kind]));
            /* Only a card from outside the chain can waste one of its bases. */
            FOR_EACH(base, need.base_kinds) {
                if (!inside(set_of(&follows[base]), kinds) && s->need_count[base] < NEEDS)
                    s->needs[base][s->need_count[base]++] = need;
            }
        }
    }
}

/* Of free cards of one kind, one that covers nothing may as well go last. */
static inline Set worth_playing(const OntoDiscard *s, Set free) {
    const Deal *d = &s->deal;
    Set worth = free;
    FOR_EACH(card, both(free, s->bottoms)) {
        if (meet(less(worth, card), d->of_kind[d->kind[card]]))
            worth = less(worth, card);
    }
    return worth;
}

/* The card whose going frees most, as the tallest piles are the ones that are left at the end. */
static inline int tallest(const OntoDiscard *s, Set cards) {
    int best = lowest(cards);
    FOR_EACH(card, but_lowest(cards))
        best = s->height[card] > s->height[best] ? card : best;
    return best;
}

/* In all, for a win that passes these cards left. */
static inline int fewest_moves_through(const OntoDiscard *s, Set left) {
    const Deal *d = &s->deal;
    return s->draws + count(without(both(d->start, d->layout), left)) +
           most(0, count(both(left, d->to_clear)) - d->leave);
}

static inline void play_card(OntoDiscard *s, Run *run) {
    const Deal *d = &s->deal;
    Job *job = d->job;
    int card = tallest(s, run->moves);
    Set left = less(run->left, card), follows = s->follows[d->kind[card]];
    run->moves = less(run->moves, card);
    job->nodes++;
    bool last = s->cursor == END && !d->leave && meet(left, d->to_clear);
    if ((job->within < PT_NO_LIMIT && fewest_moves_through(s, left) > job->within) ||
        (last && breaks_the_run(s, left, run->top, d->kind[card])))
        return;
    int32_t *known = look_up(&s->seen, key_of(left), 1);
    if (!known || s->remainder_count == s->remainder_room || s->step_count == s->step_room) {
        job->short_of_memory = true;
        return;
    }
    bool fresh = *known == NEW;
    if (!fresh && !meet(s->remainders[*known].untried, follows))
        return;
    Set free = either(less(run->free, card), free_among(d, both(d->under[card], left), left));
    s->steps[s->step_count] = (Link){run->step, (uint8_t)card, (uint8_t)s->draws};
    if (fresh) {
        *known = s->remainder_count++;
        s->remainders[*known] = (Remainder){left, free, worth_playing(s, free), s->step_count};
    }
    Remainder *remainder = &s->remainders[*known];
    s->runs[++s->depth] = (Run){left, free, both(remainder->untried, follows), s->step_count++, d->kind[card]};
    drop(&remainder->untried, follows);
    FOR_EACH(next, s->runs[s->depth].moves)
        prefetch(home_of(&s->seen, key_of(less(left, next)), 1));
    if (is_won_with(s, left)) {
        offer_steps(s, s->step_count - 1);
        s->depth--;
    }
}

/* False if there is no draw to make. */
static inline bool draw_onto_discard(OntoDiscard *s) {
    const Deal *d = &s->deal;
    if (s->cursor == END || !d->draw || s->draws + most(0, count(d->to_clear) - d->leave) >= d->job->within)
        return false;
    s->cursor = after_draw(d, d->stock, s->cursor);
    s->on_top = s->follows[d->kind[least(s->cursor, d->rules->cards) - 1]];
    s->waiting = s->remainder_count;
    s->draws++;
    return true;
}

static inline Progress try_each_draw(void *self, int64_t until) {
    OntoDiscard *s = self;
    const Deal *d = &s->deal;
    Job *job = d->job;
    int to_play = count(d->to_clear) - d->leave;
    while (!job->short_of_memory && !settled(job) && s->draws + to_play <= job->within) {
        if (job->nodes >= until)
            return RUNNING;
        if (s->depth >= 0) {
            if (any(s->runs[s->depth].moves))
                play_card(s, &s->runs[s->depth]);
            else
                s->depth--;
        } else if (s->waiting) {
            Remainder *remainder = &s->remainders[--s->waiting];
            job->nodes += !(s->waiting & 15);
            if (d->clear_stock && s->cursor == END && is_won_with(s, remainder->left)) {
                offer_steps(s, remainder->step);
            } else if (meet(remainder->untried, s->on_top)) {
                s->runs[s->depth = 0] =
                    (Run){remainder->left, remainder->free, both(remainder->untried, s->on_top), remainder->step, -1};
                drop(&remainder->untried, s->on_top);
            }
        } else if (!draw_onto_discard(s)) {
            break;
        }
    }
    return job->short_of_memory ? OUT_OF_MEMORY : FINISHED;
}

static inline bool tend_onto_discard(void *self) { return tend_memo(&((OntoDiscard *)self)->seen); }

static inline void start_onto_discard(Job *job) {
    OntoDiscard *s = take(job, sizeof(OntoDiscard));
    if (!s)
        return;
    const Deal *d = &s->deal;
    const Rules *rules = job->rules;
    read_deal(job, &s->deal);
    s->on_top = s->bottoms = nothing();
    for (int kind = 0; kind < d->kinds; kind++) {
        s->follows[kind] = both(matching(d, &rules->onto, kind, ANYWHERE), d->layout);
        add(&s->on_top, when(mask_has(&rules->starts_discard, kind), d->of_kind[kind]));
        s->need_count[kind] = 0;
    }
    if (job->start.heights[discard_of(rules)])
        s->on_top = s->follows[d->kind[job->start.cards[rules->cards - 1]]];
    /* Drawn cards are not removed, so they count for no goal. */
    for (int goal = 0; goal < d->goals; goal++)
        s->deal.goal_cards[goal] = both(d->goal_cards[goal], d->layout);
    for (int card = 0; card < d->size; card++) {
        s->height[card] = (uint8_t)count(d->beneath[card]);
        add(&s->bottoms, when(same(d->to_win, d->layout) && !any(d->under[card]), bit(card)));
    }
    find_needs(s);
    size_t share = spare_bytes(job) / 8 < INT32_MAX ? spare_bytes(job) / 8 : INT32_MAX;
    s->remainder_room = (int32_t)(3 * share / sizeof(Remainder));
    s->step_room = (int32_t)(share / sizeof(Link));
    s->remainders = take(job, 3 * share);
    s->steps = take(job, share);
    make_memo(job, &s->seen, spare_bytes(job) & ~(size_t)63);
    if (job->short_of_memory)
        return;
    forget(&s->seen);
    Set left = both(d->start, d->layout);
    s->remainders[0] = (Remainder){left, free_among(d, left, left), free_among(d, left, left), -1};
    s->remainder_count = s->waiting = 1;
    s->step_count = s->draws = 0;
    s->cursor = d->cursor;
    s->depth = -1;
    job->search = (Search){s, try_each_draw, NULL, tend_onto_discard};
}

#endif
