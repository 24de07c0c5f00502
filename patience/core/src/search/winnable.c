/* The first deal of a seed's series that can be won, as `solver/winnable.py` finds it; or else one that is built to be,
 * as by `solver/building.py`. */
#define WORDS 4
#include "../rules/position.h"
#include "job.h"

enum { SERIES = 1000, SERIES_SEEDS = 1000000000, NODES_A_DEAL = 2000000, MOST_UNDECIDED = 50 };
enum { SERIES_WITH_NO_STOCK = 100, UNDECIDED_WITH_NO_STOCK = 2, ATTEMPTS = 200, HEAVIEST = 1 << 20 };

typedef struct {
    const pt_game *game;
    int64_t size; /* of the memory after this struct */
    uint64_t seed;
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

typedef struct {
    Board board;
    Position at; /* the layout, as it is taken apart */
    Rng rng;
    int weights[ROOM];   /* by pile */
    int loose_count;     /* of `loose` */
    uint8_t loose[DECK]; /* faces that are not yet laid */
    uint8_t faces[ROOM]; /* by card */
} Building;

/* Takes the top card of one of these piles, which gets this one of the loose faces. */
static void lay(Building *s, Set *free, int loose) {
    int total = 0, pile = 0;
    FOR_EACH(other, *free)
        total += s->weights[other];
    int left = number_below(&s->rng, total);
    for (Set rest = *free; left >= 0; rest = but_lowest(rest))
        left -= s->weights[pile = lowest(rest)];
    *free = less(*free, pile);
    s->faces[lift(&s->board, &s->at, pile)] = s->loose[loose];
    move_bytes(s->loose + loose, s->loose + loose + 1, (size_t)(--s->loose_count - loose));
}

static void lay_groups(Building *s) {
    const Rules *rules = s->board.rules;
    const Face *by_face = rules->deck.by_face;
    for (int first = 0; first < s->loose_count;) {
        Set free = free_piles(&s->board, &s->at);
        int kind = by_face[s->loose[first]].kind, mate = first + 1;
        while (mate < s->loose_count && !(rules->together.pairs[kind][by_face[s->loose[mate]].kind] & ANYWHERE))
            mate++;
        if (mate < s->loose_count && several(free)) {
            lay(s, &free, mate);
            lay(s, &free, first);
        } else if (rules->together.alone[kind] && any(free)) {
            lay(s, &free, first);
        } else {
            first++;
        }
    }
}

static pt_code build_deal(const Quest *quest, pt_position *position) {
    const Rules *rules = &quest->game->rules;
    Building s = {.rng = {quest->seed}};
    read_board(&s.board, quest->game, &quest->deal, NULL);
    for (int pile = 0; pile < rules->stock_pile; pile++)
        s.weights[pile] = 1;
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        copy_bytes(s.loose, rules->deck.faces, DECK);
        shuffle_bytes(&s.rng, s.loose, s.loose_count = rules->deck.size);
        copy_position(&s.board, &s.at, &s.board.start);
        lay_groups(&s);
        if (!meet(s.at.filled, s.board.in_layout)) {
            int undealt = rules->deck.dealt[rules->stock_pile];
            copy_bytes(s.faces + first_of_entry(rules, 0) - undealt, s.loose, (size_t)undealt);
            if (rules->entry_count)
                deal_supply(rules, s.faces);
            return open_deal(quest->game, s.faces, position);
        }
        FOR_EACH(pile, both(s.at.filled, s.board.in_layout))
            s.weights[pile] = least(2 * s.weights[pile], HEAVIEST);
    }
    return PT_NO_WINNABLE_DEAL;
}

pt_code pt_find_winnable(const pt_game *game, uint64_t seed, void *memory, int64_t size) {
    Quest *quest = (Quest *)(void *)aligned(memory);
    if (size < (int64_t)sizeof(Quest) + 64)
        return PT_NO_ROOM;
    quest->game = game;
    quest->size = size - (int64_t)sizeof(Quest) - 64;
    quest->seed = seed;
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
    const Rules *rules = &quest->game->rules;
    bool soon = rules->can_be_built && !rules->deck.dealt[rules->stock_pile];
    if (quest->tried == (soon ? SERIES_WITH_NO_STOCK : SERIES) ||
        quest->undecided >= (soon ? UNDECIDED_WITH_NO_STOCK : MOST_UNDECIDED))
        return rules->can_be_built ? build_deal(quest, position) : PT_NO_WINNABLE_DEAL;
    try_deal(quest, (uint64_t)number_below(&quest->rng, SERIES_SEEDS));
    return PT_BUSY;
}
