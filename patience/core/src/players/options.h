/* The moves that a player considers. Each draws a lot, and their order is that of their lots, so it does not matter
 * in what order or how often the rules list them. */
#ifndef OPTIONS_H
#define OPTIONS_H

#include "../rules/goal.h"

enum { MOST_OPTIONS = 64 }; /* at a time */

typedef struct {
    Play play;
    uint64_t code, lot; /* the first stays the same from turn to turn */
    int64_t worth;
} Option;

typedef struct {
    uint64_t luck;   /* of this turn */
    uint64_t lowest; /* lots below this are left out */
    int count;       /* of `items` */
    int64_t listed;  /* moves in all */
    Option items[MOST_OPTIONS];
} Options;

static inline uint64_t mixed(uint64_t number) { return next_number(&(Rng){number}); }

static inline uint64_t code_of(const Play *play) {
    uint64_t code = play->target == PT_NONE ? 0 : 1 + (uint64_t)play->target;
    for (int one = 0; one < play->count; one++)
        code += mixed(play->cards[one]);
    return code;
}

static inline void add_options(Hand *hand) {
    Options *options = hand->sink;
    for (const Play *play = hand->first; play < hand->end; play++, options->listed++) {
        uint64_t code = code_of(play), lot = mixed(options->luck + code);
        int place = options->count;
        while (place && options->items[place - 1].lot > lot)
            place--;
        if (lot < options->lowest || place == MOST_OPTIONS || (place && options->items[place - 1].lot == lot))
            continue;
        options->count = least(options->count + 1, MOST_OPTIONS);
        for (int later = options->count - 1; later > place; later--)
            options->items[later] = options->items[later - 1];
        options->items[place] = (Option){*play, code, lot, 0};
    }
}

/* Those with the lowest lots, from `lowest` up. */
static inline void find_options(const Board *b, const Position *at, uint64_t luck, uint64_t lowest, Options *options) {
    options->luck = luck;
    options->lowest = lowest;
    options->count = 0;
    options->listed = 0;
    if (!over_because(b, at))
        each_play(b, at, add_options, options);
}

static inline bool is_removal(const Play *play) { return play->count && play->target == PT_NONE; }

static inline bool is_shift(const Play *play) { return play->target != PT_NONE; }

static inline void look_ahead(const Board *b, const Position *at, const Play *play, Position *after) {
    copy_position(b, after, at);
    carry_out(b, after, play);
}

#endif
