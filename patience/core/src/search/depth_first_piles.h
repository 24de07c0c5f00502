/* Depth first over piles. For the shortest win or the best score, it goes on for as long as a better line may exist. */
#ifndef DEPTH_FIRST_PILES_H
#define DEPTH_FIRST_PILES_H

#include "memo.h"
#include "prospects.h"

enum { DEEPEST = 1 << 12, DIGGING = 500, FIRST_GAMBLE = 1000, GAMBLE_BYTES = 1 << 23 };

typedef struct {
    Play *next, *end;
    Print scoreless;  /* see `print_for_laps` */
    bool is_in_a_run; /* of draws that only wait, which is looked up just once, at its first */
} Frame;

typedef struct {
    Job *job;
    const Board *board;
    bool shuffles;  /* whether it tries moves in a random order, and so proves nothing */
    bool cut_short; /* whether it has left a line out for want of room */
    int how;        /* for `make_choice` */
    int depth, deepest;
    Mask undealt; /* the stock's cards at the start */
    Memo seen;
    unsigned char *positions; /* one for each depth, each as long as the board uses */
    Frame *frames;
    Play *plays;
    Hand hand;
} Descent;

static inline Position *position_at(const Descent *s, int depth) {
    return (Position *)(void *)(s->positions + (size_t)depth * s->board->position_bytes);
}

static inline void make_descent(Descent *s, Job *job, const Board *b, size_t bytes) {
    size_t deepest = bytes / 4 / (b->position_bytes + sizeof(Frame)), plays = bytes / 16 / sizeof(Play);
    s->job = job;
    s->board = s->hand.board = b;
    s->hand.drain = NULL;
    s->shuffles = false;
    s->how = 0;
    s->undealt = (Mask){{0}};
    for (int card = b->start.piles[b->stock].top; card != PT_NONE; card = b->start.under[card])
        mask_add(&s->undealt, card);
    s->depth = -1;
    s->deepest = deepest < DEEPEST ? (int)deepest : DEEPEST;
    size_t spare = spare_bytes(job);
    s->positions = take(job, (size_t)s->deepest * b->position_bytes + sizeof(Position));
    s->frames = take(job, (size_t)s->deepest * sizeof(Frame));
    s->plays = take(job, plays * sizeof(Play));
    s->hand.limit = s->plays ? s->plays + plays : NULL;
    job->short_of_memory |= s->deepest < 4 || spare - spare_bytes(job) > bytes / 2;
    make_memo(job, &s->seen, job->short_of_memory ? 0 : bytes - (spare - spare_bytes(job)));
}

static inline void offer_descent(const Descent *s, int64_t score) {
    Position at;
    begin_line(s->job);
    for (int depth = 0; depth <= s->depth; depth++) {
        copy_position(s->board, &at, position_at(s, depth));
        make_choice(s->job, s->board, &at, s->frames[depth].next - 1, s->how | WRITTEN);
    }
    offer_line(s->job, score);
}

/* Whether the print has not been met at so low a cost. */
static ALWAYS_INLINE bool is_new_at(Descent *s, Print print, int64_t cost) {
    int32_t *met = look_up(&s->seen, print.key, print.tag);
    if (!met || cost <= INT32_MIN || cost >= NEW) {
        s->job->short_of_memory |= !s->shuffles;
        return false;
    }
    if (*met <= cost)
        return false;
    *met = (int32_t)cost;
    return true;
}

/* Where draws only wait, a position is no worse for more cards in the stock, as a line may pass those over at its next
 * draw. That holds for any win, if no token will count those draws. After a draw they come at once. */
static inline bool is_better_early(const Job *job, const Board *b, Position *at, bool is_drawn) {
    if (!job->shortcuts->draws_wait || job->aim == PT_BEST_SCORE || job->within < PT_NO_LIMIT)
        return false;
    for (int held = 0; b->token_events & (ON_MOVE | ON_DRAW) && held < b->token_count; held++)
        if (rule_of(b, held)->ticks & (ON_MOVE | ON_DRAW) && count_of(b, at, held))
            return is_drawn && !draw_ticks(b, at);
    return true;
}

/* For such a position: whether its table was met with as many cards in the stock. After a draw the top card is of no
 * account, as the earlier one will draw that card too. */
static inline bool was_met_early(Descent *s, const Position *at, bool is_drawn) {
    const Board *b = s->board;
    int top = is_drawn ? ROOM + 1 : at->discard_top == PT_NONE ? ROOM : kinds_of(b, at)[at->discard_top];
    Mask table;
    for (int word = 0; word < 4; word++)
        table.words[word] = at->in_play.words[word] & ~s->undealt.words[word];
    return !is_new_at(s, with_cards(b, &table, with_tokens(b, at, 0) + (uint64_t)top), -at->piles[b->stock].height);
}

/* Whether the position was met before, as soon or with as many points. */
static inline bool was_met(Descent *s, const Position *at) {
    const Board *b = s->board;
    Job *job = s->job;
    bool for_score = job->aim == PT_BEST_SCORE, limited = job->within < PT_NO_LIMIT;
    int64_t cost = for_score ? b->start.score - at->score : limited ? at->moves : 0;
    return !is_new_at(s, fingerprint(b, at, for_score && limited), cost);
}

/* The position's print, whatever its score. It has no tag where no lap through it could gain for ever. */
static inline Print print_for_laps(const Job *job, const Board *b, Position *at) {
    if (job->aim != PT_BEST_SCORE || job->shortcuts->bounded || job->within < PT_NO_LIMIT)
        return (Print){0, 0};
    int64_t score = at->score;
    at->score = INT64_MAX / 2;
    Print print = has_won(b, at) ? (Print){0, 0} : fingerprint(b, at, false);
    at->score = score;
    return print;
}

/* How many moves ago the line passed a like position with fewer points, or 0. */
static inline int gaining_lap(const Descent *s, const Position *at, Print print) {
    for (int depth = s->depth; print.tag && depth >= 0; depth--) {
        Print earlier = s->frames[depth].scoreless;
        const Position *then = position_at(s, depth);
        if (!earlier.tag || (then->left != at->left && !s->board->minds_drawn))
            break;
        if (earlier.key == print.key && earlier.tag == print.tag && then->score < at->score)
            return s->depth + 1 - depth;
    }
    return 0;
}

static inline void put_in_order(const Descent *s, Play *first, Play *end) {
    for (Play *play = first; play < end; play++) {
        Play kept = *play, *at = play;
        if (s->shuffles)
            kept.promise = (uint8_t)(kept.promise / 8 + roll_below(s->job, 20));
        /* Only the near ones are passed, so that a long list takes no longer than it is. */
        for (; at > first && play - at < 32 && at[-1].promise < kept.promise; at--)
            *at = at[-1];
        *at = kept;
    }
}

/* Looks at the position past the top of the stack, and puts it there if it is worth searching. */
static inline void arrive(Descent *s) {
    const Board *b = s->board;
    Job *job = s->job;
    Position *at = position_at(s, s->depth + 1);
    bool won = has_won(b, at), for_score = job->aim == PT_BEST_SCORE;
    job->nodes++;
    if (for_score ? final_score(b, at, won) > job->answer->score : won)
        offer_descent(s, final_score(b, at, won));
    if (won || is_ended(b, at) || is_hopeless(job, b, at))
        return;
    bool is_drawn = s->depth >= 0 && !s->frames[s->depth].next[-1].count;
    bool is_early = is_better_early(job, b, at, is_drawn), goes_on = is_drawn && s->frames[s->depth].is_in_a_run;
    if (is_early ? !goes_on && was_met_early(s, at, is_drawn) : was_met(s, at))
        return;
    if ((s->depth < 0 || at->left != position_at(s, s->depth)->left) && is_foreseen_lost(job, b, at))
        return;
    Print scoreless = print_for_laps(job, b, at);
    if ((job->answer->lap = gaining_lap(s, at, scoreless))) {
        job->answer->score = INT64_MIN; /* so that this line is taken */
        offer_descent(s, at->score);
        return;
    }
    Hand *hand = &s->hand;
    hand->at = at;
    hand->first = s->depth < 0 ? s->plays : s->frames[s->depth].end;
    if (s->depth + 3 > s->deepest || hand->first == hand->limit) {
        s->cut_short = true;
        return;
    }
    list_choices(job, hand);
    s->cut_short |= hand->overflowed;
    job->nodes += (hand->end - hand->first) / 64; /* a long list takes as long as several positions */
    put_in_order(s, hand->first, hand->end);
    s->frames[++s->depth] = (Frame){hand->first, hand->end, scoreless, is_early && is_drawn};
}

static inline void begin_descent(Descent *s) {
    const Board *b = s->board;
    forget(&s->seen);
    s->cut_short = false;
    s->depth = -1;
    copy_position(b, position_at(s, 0), &b->start);
    arrive(s);
}

static inline Progress descend(Descent *s, int64_t until) {
    const Board *b = s->board;
    Job *job = s->job;
    while (s->depth >= 0 && !settled(job)) {
        if (job->nodes >= until)
            return RUNNING;
        if (job->short_of_memory && !s->shuffles)
            return OUT_OF_MEMORY;
        Frame *frame = &s->frames[s->depth];
        if (frame->next == frame->end) {
            s->depth--;
            continue;
        }
        Position *after = position_at(s, s->depth + 1);
        copy_position(b, after, position_at(s, s->depth));
        if (make_choice(job, b, after, frame->next++, s->how))
            arrive(s);
        else
            job->nodes++;
    }
    return s->cut_short && !settled(job) ? OUT_OF_MEMORY : FINISHED;
}

/* Whether this position, with only the stock's last rows in it, can lead to a win or to an empty pile. */
static inline bool may_dig_through(Descent *s, int depth, Play *first, int *patience) {
    const Board *b = s->board;
    const Position *at = position_at(s, depth);
    if (!inside(set_of(&b->rules->stock.dealt_to), at->filled) || has_won(b, at) || --*patience < 0 ||
        depth + 3 > s->deepest)
        return true;
    if (was_met(s, at))
        return false;
    s->hand.at = at;
    s->hand.first = first;
    take_up(&s->hand);
    add_plays(&s->hand);
    Play *end = s->hand.end;
    for (const Play *play = first; play < end; play++) {
        copy_position(b, position_at(s, depth + 1), at);
        bool goes_on = make_choice(s->job, b, position_at(s, depth + 1), play, 0);
        if (end == s->hand.limit || (goes_on && may_dig_through(s, depth + 1, end, patience)))
            return true;
    }
    return false;
}

/* Where rows are dealt: whether those from some row on can never be cleared, nor dug through to what lies under them.
 */
static inline bool buries_the_rest(Descent *s) {
    const Board *b = s->board;
    Position *at = position_at(s, 0), *stock = position_at(s, s->deepest - 1);
    copy_position(b, stock, &b->start);
    for (int patience = DIGGING, rows = PT_MOST; has(stock->filled, b->stock) && rows--; patience = DIGGING) {
        FOR_EACH(pile, both(stock->filled, b->in_layout)) {
            for (; stock->piles[pile].height; stock->left--)
                lift(b, stock, pile);
        }
        if (stock_refusal(b, stock))
            return false;
        use_stock(b, stock);
        copy_position(b, at, stock);
        forget(&s->seen);
        if (!may_dig_through(s, 0, s->plays, &patience))
            return true;
    }
    return false;
}

static inline bool is_lost_at_once(Descent *s) {
    const Board *b = s->board;
    const Position *at = &b->start;
    const Job *job = s->job;
    Set elsewhere = without(both(at->filled, b->in_layout), set_of(&b->rules->stock.dealt_to));
    return lacks_partners(job, b, at) || (job->shortcuts->fills_up && runs_out_of_room(job, b, at)) ||
           (job->shortcuts->buries_rows && !any(elsewhere) && buries_the_rest(s));
}

typedef struct {
    Board board;
    Descent proof, gamble;
    int64_t gambles; /* begun so far */
    int64_t stake;   /* positions left to the present one */
} OverPiles;

static inline Progress prove_over_piles(void *self, int64_t until) {
    return descend(&((OverPiles *)self)->proof, until);
}

static inline bool tend_over_piles(void *self) { return tend_memo(&((OverPiles *)self)->proof.seen); }

static inline void gamble_over_piles(void *self, int64_t until) {
    OverPiles *s = self;
    Job *job = s->proof.job;
    while (job->nodes < until && !settled(job)) {
        int64_t earlier = job->nodes++;
        if (s->stake <= 0 || s->gamble.depth < 0) {
            s->gambles++;
            s->stake = FIRST_GAMBLE * (s->gambles & -s->gambles); /* 1, 2, 1, 4, 1, 2, 1, 8... */
            begin_descent(&s->gamble);
        }
        descend(&s->gamble, earlier + s->stake < until ? earlier + s->stake : until);
        s->stake -= job->nodes - earlier;
    }
}

static inline void start_over_piles(Job *job) {
    OverPiles *s = take(job, sizeof(OverPiles));
    if (!s)
        return;
    read_job(job, &s->board);
    make_descent(&s->gamble, job, &s->board, spare_bytes(job) / 4 < GAMBLE_BYTES ? spare_bytes(job) / 4 : GAMBLE_BYTES);
    make_descent(&s->proof, job, &s->board, spare_bytes(job) - spare_bytes(job) / 64);
    s->gamble.shuffles = true;
    s->gamble.how = HASTY;
    s->gambles = s->stake = 0;
    job->search = (Search){s, prove_over_piles, gamble_over_piles, tend_over_piles};
    s->proof.cut_short = false;
    if (!job->short_of_memory && (job->aim == PT_BEST_SCORE || !is_lost_at_once(&s->gamble)))
        begin_descent(&s->proof);
}

#endif
