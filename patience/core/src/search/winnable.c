/* The first deal of a seed's series that can be won, as `solver/winnable.py` finds it. */
#include "../rules/chance.h"
#include "job.h"

enum { SERIES = 1000, SERIES_SEEDS = 1000000000, NODES_A_DEAL = 2000000, MOST_UNDECIDED = 50 };

typedef struct {
    const pt_game *game;
    int64_t size;         /* of the memory after this struct */
    Rng rng;              /* which draws the series */
    int tried, undecided; /* deals so far */
    pt_position deal;
    pt_answer answer;
} Quest;

static pt_code try_deal(Quest *quest, uint64_t seed) {
    const pt_question question = {.most_nodes = NODES_A_DEAL};
    pt_code code = pt_deal(quest->game, seed, &quest->deal);
    quest->tried++;
    return code ? code : pt_search(quest->game, &quest->deal, &question, &quest->answer, quest + 1, quest->size);
}

pt_code pt_find_winnable(const pt_game *game, uint64_t seed, void *memory, int64_t size) {
    Quest *quest = (Quest *)(void *)aligned(memory);
    if (size < (int64_t)sizeof(Quest) + 64)
        return PT_NO_ROOM;
    quest->game = game;
    quest->size = size - (int64_t)sizeof(Quest) - 64;
    quest->rng = (Rng){seed};
    quest->tried = quest->undecided = 0;
    return try_deal(quest, seed);
}

pt_code pt_find_winnable_on(void *memory, pt_position *position) {
    Quest *quest = (Quest *)(void *)aligned(memory);
    if (pt_search_on(quest + 1) == PT_BUSY)
        return PT_BUSY;
    if (quest->answer.verdict == PT_WIN) {
        *position = quest->deal;
        return PT_OK;
    }
    quest->undecided += quest->answer.verdict == PT_UNKNOWN;
    if (quest->tried == SERIES || quest->undecided >= MOST_UNDECIDED)
        return PT_NO_WINNABLE_DEAL;
    try_deal(quest, (uint64_t)number_below(&quest->rng, SERIES_SEEDS));
    return PT_BUSY;
}
