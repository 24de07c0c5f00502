/* The portfolio's members for a game in which groups leave a layout that stays in place. */
#ifndef IN_PLACE_H
#define IN_PLACE_H

#include "depth_first_sets.h"
#include "shortest.h"

enum { FIRST_STAKE = 1000, IN_PLACE_GAMBLE_BYTES = 1 << 22 };

/* One line of play, for the rollouts. */
typedef struct {
    Set left, free;
    int time;
    int idle_redeals; /* since the last removal */
    bool won;
    Move moves[CHOICES];
} InPlaceWalk;

typedef struct {
    Deal deal;
    Bounds bounds;
    Ceiling ceiling;
    DepthFirst proof, gamble;
    Shortest shortest;
    InPlaceWalk walk;
    bool counts_moves; /* whether `shortest` serves, and not `proof` */
    int64_t gambles;   /* begun so far */
    int64_t stake;     /* positions left to the present one */
} InPlace;

static inline Progress prove_in_place(void *self, int64_t until) {
    InPlace *s = self;
    return s->counts_moves ? seek_shortest(&s->shortest, until) : go_deeper(&s->proof, until);
}

static inline void gamble_in_place(void *self, int64_t until) {
    InPlace *s = self;
    Job *job = s->deal.job;
    while (job->nodes < until && !settled(job)) {
        if (s->stake <= 0 || s->gamble.depth < 0) {
            s->gambles++;
            s->stake = FIRST_STAKE * (s->gambles & -s->gambles); /* 1, 2, 1, 4, 1, 2, 1, 8... */
            begin_depth_first(&s->gamble);
        }
        int64_t earlier = job->nodes++;
        go_deeper(&s->gamble, earlier + s->stake < until ? earlier + s->stake : until);
        s->stake -= job->nodes - earlier;
    }
}

static inline bool tend_in_place(void *self) {
    InPlace *s = self;
    return tend_memo(&s->bounds.easier) || tend_memo(s->counts_moves ? &s->shortest.seen : &s->proof.seen);
}

static inline void begin_in_place_walk(void *self) {
    InPlace *s = self;
    const Deal *d = &s->deal;
    s->walk.left = d->start;
    s->walk.free = free_among(d, both(d->start, d->layout), d->start);
    s->walk.time = d->cursor;
    s->walk.idle_redeals = 0;
    s->walk.won = false;
    begin_line(d->job);
}

static inline int in_place_choices(void *self, uint32_t *codes, float *leanings) {
    InPlace *s = self;
    const Deal *d = &s->deal;
    InPlaceWalk *at = &s->walk;
    Job *job = d->job;
    bool was_short = job->short_of_memory, for_score = job->aim == PT_BEST_SCORE;
    Moves moves = {at->moves, at->moves + CHOICES - 1, job};
    Set safe = for_score ? nothing() : safe_move(d, d->mates, s->bounds.forced, at->left, at->free);
    if (job->line_length >= job->within)
        return 0;
    if (any(safe)) {
        push(&moves, safe, 0);
    } else {
        layout_moves(d, d->mates, &moves, at->left, at->free, 0);
        stock_moves(d, d->mates, &moves, at->left, at->free, at->time, false);
        if (next_time(d, at->left, at->time) >= 0 && at->idle_redeals < 3)
            *moves.end++ = (Move){nothing(), at->time};
    }
    job->short_of_memory = was_short; /* a rollout may pass moves over */
    int choices = (int)(moves.end - at->moves);
    for (int choice = 0; choice < choices; choice++) {
        const Move *move = &at->moves[choice];
        codes[choice] = (uint32_t)scramble(any(move->cards) ? folded(move->cards) : ~(uint64_t)move->time);
        leanings[choice] = any(move->cards) ? (float)(1 + 2 * count(both(move->cards, d->to_win))) : 0.5f;
    }
    return choices;
}

static inline Played walk_on_in_place(void *self, int choice) {
    InPlace *s = self;
    const Deal *d = &s->deal;
    InPlaceWalk *at = &s->walk;
    Set gone = at->moves[choice].cards, left = without(at->left, gone);
    if (any(gone) && strands_cards(&s->bounds, left, gone))
        return REFUSED;
    int cursor = cursor_of(at->time),
        time = any(gone) ? at->time - cursor + cursor_at(left, cursor) : next_time(d, left, at->time);
    at->idle_redeals = any(gone) ? 0 : at->idle_redeals + (cursor == END);
    at->time = d->unlimited ? cursor_of(time) : time;
    at->free = free_after(d, at->free, gone, left);
    at->left = left;
    write_cards(d, gone);
    at->won = is_won(d, left, cursor_of(time));
    return at->won ? OVER : PLAYED;
}

/* Also offers the line, if it is an answer. */
static inline int64_t in_place_worth(void *self) {
    InPlace *s = self;
    const Deal *d = &s->deal;
    const InPlaceWalk *at = &s->walk;
    bool for_score = d->job->aim == PT_BEST_SCORE;
    int64_t score = for_score ? score_at(d, &s->ceiling, at->left, at->won) : 0;
    if (at->won || for_score)
        offer_line(d->job, score);
    if (for_score)
        return score;
    int to_go = count(both(at->left, either(d->must_leave, d->to_win)));
    for (int goal = 0; goal < d->goals; goal++)
        to_go += 2 * most(0, d->goal_needs[goal] - count(without(d->goal_cards[goal], at->left)));
    return at->won ? PT_NO_LIMIT - d->job->line_length : -to_go;
}

static inline void start_in_place(Job *job) {
    InPlace *s = take(job, sizeof(InPlace));
    if (!s)
        return;
    const Deal *d = &s->deal;
    bool for_score = job->aim == PT_BEST_SCORE;
    read_deal(job, &s->deal);
    find_mates(&s->deal);
    int strands_length = find_classes(&s->deal);
    s->counts_moves = job->within < PT_NO_LIMIT;
    s->gambles = s->stake = 0;
    if (for_score)
        make_ceiling(d, &s->ceiling, strands_length);
    make_bounds(d, &s->bounds, strands_length, s->counts_moves, spare_bytes(job) / 6);
    job->search = (Search){s, prove_in_place, s->counts_moves || for_score ? NULL : gamble_in_place, tend_in_place};
    job->walker = (Walker){s, begin_in_place_walk, in_place_choices, walk_on_in_place, in_place_worth};
    if (s->counts_moves) {
        make_shortest(&s->shortest, d, &s->bounds);
        return;
    }
    make_depth_first(&s->gamble, d, &s->bounds, NULL,
                     spare_bytes(job) / 4 < IN_PLACE_GAMBLE_BYTES ? spare_bytes(job) / 4 : IN_PLACE_GAMBLE_BYTES);
    s->gamble.shuffles = true;
    make_depth_first(&s->proof, d, &s->bounds, for_score ? &s->ceiling : NULL,
                     spare_bytes(job) - spare_bytes(job) / 64);
    if (!job->short_of_memory)
        begin_depth_first(&s->proof);
}

#endif
