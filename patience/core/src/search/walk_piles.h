/* One line of play over piles, for the rollouts. */
#ifndef WALK_PILES_H
#define WALK_PILES_H

#include "prospects.h"

enum { RECENT = 256, MOST_IDLE = 300 };

typedef struct {
    Job *job;
    Board board;
    bool ready; /* whether the board has been read */
    bool won;
    int idle;                    /* moves since it was last nearer to the win */
    int64_t nearest, best_score; /* along this walk */
    uint64_t walks;              /* begun so far */
    uint64_t recent[RECENT];     /* prints of positions that this walk has passed */
    Position at, next;
    Hand hand;
    Play plays[CHOICES];
} Walk;

static inline void begin_walk(void *self) {
    Walk *s = self;
    if (!s->ready) {
        s->ready = true;
        read_job(s->job, &s->board);
        s->hand = (Hand){.board = &s->board, .at = &s->at, .first = s->plays, .limit = s->plays + CHOICES};
        s->walks = 0;
        for (int slot = 0; slot < RECENT; slot++)
            s->recent[slot] = 0;
    }
    copy_position(&s->board, &s->at, &s->board.start);
    s->walks++;
    s->won = false;
    s->idle = 0;
    s->nearest = distance(&s->board, &s->at);
    s->best_score = s->at.score;
    begin_line(s->job);
}

static inline int walk_choices(void *self, uint32_t *codes, float *leanings) {
    Walk *s = self;
    const Board *b = &s->board;
    list_choices(s->job, &s->hand);
    int choices = (int)(s->hand.end - s->plays);
    s->job->nodes += choices / 64;
    uint64_t time = (uint64_t)s->at.piles[b->stock].height << 8 | (uint64_t)(s->at.redeals & 255);
    /* Where cards arrive from the stock onto others, a move is a good or a bad one only for a time. */
    bool timely = b->rules->stock.onto_discard || meet(set_of(&b->rules->stock.dealt_to), b->in_layout);
    for (int choice = 0; choice < choices; choice++) {
        const Play *play = &s->plays[choice];
        uint64_t code = play->count && !timely ? (uint64_t)play->target << 32 : (uint64_t)play->target << 32 | time;
        for (int one = 0; one < play->count; one++)
            code += scramble(play->cards[one] + 1u);
        codes[choice] = (uint32_t)scramble(code);
        leanings[choice] = !play->count ? 0.3f : play->target != PT_NONE ? 1 : 3;
    }
    return choices;
}

static inline Played walk_on(void *self, int choice) {
    Walk *s = self;
    const Board *b = &s->board;
    Job *job = s->job;
    copy_position(b, &s->next, &s->at);
    carry_out(b, &s->next, &s->plays[choice]);
    s->won = has_won(b, &s->next);
    bool for_score = job->aim == PT_BEST_SCORE;
    if (!s->won && !for_score && job->shortcuts->keeps_columns && is_cut_off(job, b, &s->next))
        return REFUSED;
    if (!s->won && s->next.left != s->at.left && is_foreseen_lost(job, b, &s->next))
        return REFUSED;
    if (!s->won && job->shortcuts->can_repeat) {
        uint64_t key = fingerprint(b, &s->next, false).key + s->walks;
        if (s->recent[key % RECENT] == key)
            return REFUSED;
        s->recent[key % RECENT] = key;
    }
    copy_position(b, &s->at, &s->next);
    write_play(job, &s->plays[choice]);
    int64_t score = final_score(b, &s->at, s->won), to_go = distance(b, &s->at);
    if (s->won || for_score)
        offer_line(job, score);
    s->best_score = score > s->best_score ? score : s->best_score;
    s->idle = to_go < s->nearest ? 0 : s->idle + 1;
    s->nearest = to_go < s->nearest ? to_go : s->nearest;
    return s->won || is_ended(b, &s->at) || s->at.moves >= job->within || s->idle > MOST_IDLE ? OVER : PLAYED;
}

static inline int64_t walk_worth(void *self) {
    const Walk *s = self;
    if (s->job->aim == PT_BEST_SCORE)
        return s->best_score;
    return s->won ? PT_NO_LIMIT - s->at.moves : -s->nearest;
}

static inline void start_walking_piles(Job *job) {
    Walk *s = take(job, sizeof(Walk));
    if (!s)
        return;
    s->job = job;
    s->ready = false; /* most deals are decided before any rollout */
    job->walker = (Walker){s, begin_walk, walk_choices, walk_on, walk_worth};
}

#endif
