/* The entry points, and the turns that the searches take. Turns are counted in positions, so results repeat. */
#include "job.h"

enum {
    NARROW = 63,
    HEAD_START = 16,       /* most deals are decided by the complete search alone, within this many turns */
    LONG_HEAD_START = 500, /* onto the discard, it is several times as fast as a rollout */
};
typedef enum { PROVE, GAMBLE, ROLL_OUT } Turn;
enum { ROUND = 8 };
static const Turn EVEN_SHARES[ROUND] = {PROVE, ROLL_OUT, PROVE, GAMBLE, PROVE, ROLL_OUT, PROVE, ROLL_OUT};
/* For one deck in place the bounds are sharp, and for the best line of all only a proof will do. */
static const Turn MOSTLY_PROOF[ROUND] = {PROVE, ROLL_OUT, PROVE, PROVE, PROVE, GAMBLE, PROVE, PROVE};

int64_t core_abi(void) { return (int64_t)sizeof(Tables) << 40 | (int64_t)sizeof(Question) << 20 | sizeof(Answer); }

int64_t core_digest(void) { return HEADER_DIGEST; }

static Turn turn_of(const Job *job) {
    const Question *q = job->question;
    bool by_proof = q->aim != ANY_WIN || (q->method == IN_PLACE && job->tables->cards <= NARROW);
    Turn turn = (by_proof ? MOSTLY_PROOF : EVEN_SHARES)[job->turn % ROUND];
    bool idle = turn == GAMBLE ? !job->search.gamble : turn == PROVE && job->gave_up_at;
    return idle ? ROLL_OUT : turn;
}

static Status take_turns(Job *job, int64_t until) {
    while (job->nodes < until && !job->search.tend(job->search.self)) {
        if (job->nodes >= job->turn_ends) {
            job->turn++;
            job->turn_ends = job->nodes + job->question->turn;
        }
        int64_t stop = job->turn_ends < until ? job->turn_ends : until;
        Turn turn = turn_of(job);
        if (turn == PROVE) {
            Status status = job->search.prove(job->search.self, stop);
            if (status == FINISHED && !job->short_of_memory)
                return FINISHED;
            if (status != RUNNING)
                job->gave_up_at = job->nodes + 1;
        } else if (turn == GAMBLE) {
            job->search.gamble(job->search.self, stop);
        } else {
            roll_out(job, stop);
        }
        if (settled(job))
            return FINISHED;
        /* With no room for a proof, a win may still turn up, so the others get as long again. */
        if (job->gave_up_at && job->nodes >= 2 * job->gave_up_at)
            return OUT_OF_MEMORY;
    }
    return RUNNING;
}

int32_t core_resume(void *memory, int64_t until) {
    Job *job = memory;
    Status status = take_turns(job, until);
    job->answer->nodes = job->nodes;
    return (int32_t)status;
}

int32_t core_start(const Tables *tables, const Question *question, Answer *answer, void *memory, int64_t size,
                   int64_t until) {
    answer->nodes = answer->found = answer->lap = answer->line.size = answer->line.moves = 0;
    answer->score = question->to_beat;
    size_t own = (sizeof(Job) + 63) & ~(size_t)63;
    if (size < (int64_t)own)
        return OUT_OF_MEMORY;
    Job *job = memory;
    job->tables = tables;
    job->question = question;
    job->answer = answer;
    job->spare = (unsigned char *)memory + own;
    job->end = (unsigned char *)memory + size;
    job->chance = 0;
    job->nodes = job->gave_up_at = job->turn = 0;
    job->turn_ends = (int64_t)question->turn * (question->method == ONTO_DISCARD ? LONG_HEAD_START : HEAD_START);
    job->within = question->within;
    job->short_of_memory = false;
    job->foresight.self = NULL;
    bool narrow = tables->cards <= NARROW;
    start_rollouts(job);
    if (question->method == IN_PLACE) {
        (narrow ? start_in_place_narrow : start_in_place_wide)(job);
    } else {
        if (question->foresees)
            (narrow ? start_foresight_narrow : start_foresight_wide)(job);
        bool few_piles = tables->stock + 1 + tables->wastes <= NARROW;
        (few_piles ? start_walking_piles_narrow : start_walking_piles_wide)(job);
        if (question->method == OVER_PILES)
            (few_piles ? start_over_piles_narrow : start_over_piles_wide)(job);
        else
            (narrow ? start_onto_discard_narrow : start_onto_discard_wide)(job);
    }
    return job->short_of_memory ? OUT_OF_MEMORY : core_resume(memory, until);
}
