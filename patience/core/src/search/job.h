/* One question under way: its memory, its chance, its answer so far, and the searches that work on it. */
#ifndef JOB_H
#define JOB_H

#include "../rules/game.h"

enum { CHOICES = 512 };
typedef enum { RUNNING, FINISHED, OUT_OF_MEMORY } Progress;
typedef enum { REFUSED, PLAYED, OVER } Played;

typedef struct Rollouts Rollouts;

/* What a method offers to the portfolio. */
typedef struct {
    void *self;
    /* The complete search. It is FINISHED once nothing better than the answer so far can exist. */
    Progress (*prove)(void *self, int64_t until);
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

/* A card that must be played several times is foreseen as a pile of so many. The copies follow the game's cards. */
static inline int copies_for(const Rules *rules, pt_token held) {
    return rules->tokens[held.token].ticks == ON_PLAYED && held.count ? held.count - 1 : 0;
}

/* Whether a position with these cards left is surely lost. */
typedef struct {
    void *self;
    bool (*sees_a_loss)(void *self, const Mask *left);
} Foresight;

typedef struct {
    const pt_game *game;
    const Rules *rules;
    const Shortcuts *shortcuts; /* those that hold from `start` on */
    pt_answer *answer;
    pt_question question; /* with its defaults and its method filled in */
    pt_position start;
    unsigned char *first, *end; /* the memory that searches may take */
    unsigned char *spare;       /* where the part that is not taken begins */
    int32_t aim;                /* the pt_aim of the present stage; see portfolio.c */
    int32_t moves_left;         /* at the start; PT_NO_LIMIT too if a token may change that */
    int32_t within;             /* moves that a line of interest takes at most, or PT_NO_LIMIT */
    bool is_last_stage;
    bool short_of_memory;  /* whether the complete search has had to leave something out */
    uint64_t chance;       /* the state of `roll` */
    int64_t nodes;         /* positions met in this stage */
    int64_t earlier_nodes; /* and in the one before */
    int64_t most_nodes;    /* at which this stage ends */
    int64_t gave_up_at;    /* `nodes` when the complete search ran out of memory, or 0 */
    int64_t turn_ends;     /* `nodes` at which the next search gets its turn */
    int32_t turn;          /* how many turns have been taken */
    Search search;
    Search special; /* a second complete search, which takes turns with that over piles. It has only `prove` */
    Walker walker;
    Foresight foresight;
    Rollouts *rollouts;
    int32_t line_length;   /* of `line`; past PT_NO_LIMIT if it did not fit */
    pt_move line[PT_LINE]; /* scratch, for the line being written */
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

/* These set `special`. */
void start_pairings(Job *job);
void start_from_waste(Job *job);

void start_rollouts(Job *job);
void roll_out(Job *job, int64_t until);

static inline unsigned char *aligned(void *memory) { return (unsigned char *)memory + (0 - (uintptr_t)memory) % 64; }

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

static inline uint64_t roll(Job *job) { return scramble(job->chance += 0x9E3779B97F4A7C15u); }

static inline int roll_below(Job *job, int bound) { return (int)((roll(job) >> 32) * (uint64_t)bound >> 32); }

static inline bool settled(const Job *job) {
    return job->answer->lap || (job->answer->found && job->aim == PT_ANY_WIN);
}

static inline void begin_line(Job *job) { job->line_length = 0; }

/* Room for the move's cards. A line that is too long is marked so, and what is written of it is of no use. */
static inline uint8_t *write_move(Job *job, int cards, int target) {
    pt_move *move = &job->line[job->line_length < PT_LINE ? job->line_length : 0];
    job->line_length = job->line_length < PT_LINE ? job->line_length + 1 : PT_NO_LIMIT + 1;
    *move = (pt_move){(uint8_t)cards, (uint8_t)target, {0}, 0};
    return move->cards;
}

/* Takes the written line as the answer, if it is a better one. It must be a win, unless the aim is a score. */
static inline void offer_line(Job *job, int64_t score) {
    pt_answer *answer = job->answer;
    if (job->line_length > PT_NO_LIMIT)
        job->short_of_memory = true;
    if (job->line_length > job->within || (job->aim == PT_BEST_SCORE && score <= answer->score))
        return;
    answer->found = true;
    answer->score = score;
    answer->move_count = job->line_length;
    copy_bytes(answer->line, job->line, (size_t)job->line_length * sizeof(pt_move));
    if (job->aim == PT_SHORTEST_WIN)
        job->within = job->line_length - 1;
}

#endif
