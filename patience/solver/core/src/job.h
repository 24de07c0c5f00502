/* One question under way: its memory, its chance, its answer so far, and the searches that work on it. */
#ifndef JOB_H
#define JOB_H

#include "core.h"

#define ALWAYS_INLINE inline __attribute__((always_inline))

enum { CHOICES = 512 };
typedef enum { REFUSED, PLAYED, OVER } Played;

typedef struct Rollouts Rollouts;

/* What a method offers to the portfolio. */
typedef struct {
    void *self;
    /* The complete search. It is FINISHED once nothing better than the answer so far can exist. */
    Status (*prove)(void *self, int64_t until);
    /* A short search from the start, in a random order. NULL if the method has none. */
    void (*gamble)(void *self, int64_t until);
    /* A piece of housekeeping that must be done before more searching; false if there is none. */
    bool (*tend)(void *self);
} Search;

/* One line of play from the start, a move at a time. */
typedef struct {
    void *self;
    void (*begin)(void *self);
    /* How many moves there are. Each gets a code, which is the same for the same idea in another position. */
    int (*choices)(void *self, uint32_t *codes, float *leanings);
    Played (*play)(void *self, int choice);
    int64_t (*worth)(void *self);
} Walker;

/* Whether a position with these cards left is surely lost. */
typedef struct {
    void *self;
    bool (*sees_a_loss)(void *self, Mask left);
} Foresight;

typedef struct {
    const Tables *tables;
    const Question *question;
    Answer *answer;
    unsigned char *spare, *end;
    uint64_t chance;
    int64_t nodes, turn_ends, gave_up_at;
    int32_t within, turn;
    bool short_of_memory;
    Search search;
    Walker walker;
    Foresight foresight;
    Rollouts *rollouts;
    Line line; /* scratch, for the line being written */
} Job;

/* Each sets `search`, `walker` or both, unless the job is `short_of_memory` afterwards. */
void start_in_place_narrow(Job *job);
void start_in_place_wide(Job *job);
void start_onto_discard_narrow(Job *job);
void start_onto_discard_wide(Job *job);
void start_foresight_narrow(Job *job);
void start_foresight_wide(Job *job);
void start_walking_piles_narrow(Job *job);
void start_walking_piles_wide(Job *job);
void start_over_piles_narrow(Job *job);
void start_over_piles_wide(Job *job);

void start_rollouts(Job *job);
void roll_out(Job *job, int64_t until);

static inline size_t spare_bytes(const Job *job) { return (size_t)(job->end - job->spare); }

static inline void *take(Job *job, size_t bytes) {
    bytes = (bytes + 63) & ~(size_t)63;
    if (bytes > spare_bytes(job)) {
        job->short_of_memory = true;
        return NULL;
    }
    job->spare += bytes;
    return job->spare - bytes;
}

static inline uint64_t scramble(uint64_t x) {
    x = (x ^ x >> 32) * 0xD6E8FEB86659FD93u;
    x = (x ^ x >> 32) * 0xD6E8FEB86659FD93u;
    return x ^ x >> 32;
}

static inline uint64_t roll(Job *job) { return scramble(job->chance += 0x9E3779B97F4A7C15u); }

static inline int roll_below(Job *job, int bound) { return (int)((roll(job) >> 32) * (uint64_t)bound >> 32); }

static inline int least(int one, int other) { return one < other ? one : other; }

static inline int most(int one, int other) { return one > other ? one : other; }

static inline int divided_up(int number, int by) { return (number + by - 1) / by; }

static inline bool settled(const Job *job) {
    return job->answer->lap || (job->answer->found && job->question->aim == ANY_WIN);
}

static inline void begin_line(Job *job) { job->line.size = job->line.moves = 0; }

/* Room for the move's cards. A line that is too long is marked so, and what is written of it is of no use. */
static inline uint8_t *write_move(Job *job, int cards, int target) {
    Line *line = &job->line;
    if (line->size + 2 + cards > LINE) {
        line->size = 0;
        line->moves = NO_LIMIT + 1;
    }
    uint8_t *move = line->items + line->size;
    move[0] = (uint8_t)cards;
    move[1] = (uint8_t)target;
    line->size += 2 + cards;
    line->moves++;
    return move + 2;
}

/* Takes the written line as the answer, if it is a better one. It must be a win, unless the aim is a score. */
static inline void offer_line(Job *job, int64_t score) {
    Answer *answer = job->answer;
    if (job->line.moves > NO_LIMIT)
        job->short_of_memory = true;
    if (job->line.moves > job->within || (job->question->aim == BEST_SCORE && score <= answer->score))
        return;
    answer->found = true;
    answer->score = score;
    answer->line.size = job->line.size;
    answer->line.moves = job->line.moves;
    for (int item = 0; item < job->line.size; item++)
        answer->line.items[item] = job->line.items[item];
    if (job->question->aim == SHORTEST)
        job->within = job->line.moves - 1;
}

#endif
