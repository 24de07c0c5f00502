/* The model of a player. `survey/model.py` is its twin, move for move. */
#ifndef PLAYER_H
#define PLAYER_H

#include "guess.h"
#include "worth.h"

enum {
    LONGEST_GAME = 3000, /* moves */
    MOVES_PLANNED = 3,   /* the best at a glance, which are played on in the mind... */
    HORIZON = 600,       /* ...until so many options have been met */
    LEAST_PATIENCE = 16, /* draws */
    VAIN_SHIFT = 2,      /* a shift tries the patience as much as so many draws */
};

typedef struct {
    Guess guess;
    Aims aims;
} Mind;

/* How a game stood when the player last took stock, and the patience spent since. */
typedef struct {
    int64_t shortfall;
    int left, spent;
} Patience;

static inline void begin_mind(Mind *mind, const Board *real) {
    begin_guess(&mind->guess, real);
    fill_bytes(&mind->aims, 0, sizeof mind->aims);
}

static inline Patience fresh_patience(const Board *b, const Position *at) {
    return (Patience){shortfall(b, at), at->left, 0};
}

/* After a move that has led to `at`. Every so often the player asks whether anything has been gained. */
static inline bool gives_up(const Board *b, const Position *at, const Play *play, Patience *patience) {
    patience->spent += is_shift(play) ? VAIN_SHIFT : 1;
    if (patience->spent < (b->rules->stock.draw_count + 1) * b->rules->cards + LEAST_PATIENCE)
        return false;
    Patience before = *patience;
    *patience = fresh_patience(b, at);
    return patience->left >= before.left && patience->shortfall >= before.shortfall;
}

static inline void sort_by_worth(Options *options) {
    for (int one = 1; one < options->count; one++) {
        Option option = options->items[one];
        int place = one;
        for (; place && options->items[place - 1].worth < option.worth; place--)
            options->items[place] = options->items[place - 1];
        options->items[place] = option;
    }
}

/* Leaves up to `wanted` of the options, best first, and none that is seen to lose unless all are. With no `aims` it
 * does not weigh them. It misjudges each, but for the stock action, by up to `blur`. */
static inline void keep_favourites(const Board *b, const Position *at, Aims *aims, int blur, int wanted,
                                   Options *options) {
    Option last_resort = options->items[0];
    while (options->count) {
        int size = options->count, kept = 0;
        uint64_t last_lot = options->items[size - 1].lot;
        Option *obvious = aims && wanted == 1 ? obvious_option(b, at, options) : NULL;
        if (obvious)
            obvious->worth = REMOVAL;
        else if (aims)
            weigh(b, at, aims, options);
        for (Option *option = options->items; option < options->items + size; option++)
            if (blur && option->worth > 0)
                option->worth += (int64_t)((uint32_t)option->lot % (uint32_t)blur);
        sort_by_worth(options);
        if (!options->lowest)
            last_resort = options->items[0];
        for (int one = 0; one < size && kept < wanted; one++) {
            const Option *option = &options->items[one];
            bool is_vain = is_shift(&option->play) && option->worth < 0;
            if (kept && (is_vain || options->items[0].worth >= WINNING))
                continue;
            if (!is_seen_to_lose(b, at, &option->play))
                options->items[kept++] = *option;
        }
        options->count = kept;
        if (kept)
            return;
        if (size == MOST_OPTIONS && last_lot < UINT64_MAX)
            find_options(b, at, options->luck, last_lot + 1, options);
    }
    options->items[options->count++] = last_resort;
}

/* How well a game ends that is played on greedily from `at`, on the guess's board. */
static inline int64_t imagined_end(Mind *mind, Position *at, Rng rng) {
    const Board *b = &mind->guess.board;
    Patience patience = fresh_patience(b, at);
    Options options;
    for (int met = 0; met < HORIZON;) {
        find_options(b, at, next_number(&rng), 0, &options);
        if (!options.count)
            break;
        met += options.count;
        if (options.count > 1)
            keep_favourites(b, at, &mind->aims, 0, 1, &options);
        carry_out(b, at, &options.items[0].play);
        if (gives_up(b, at, &options.items[0].play, &patience))
            break;
    }
    return has_won(b, at) ? TO_CLEAR * b->rules->cards / 2 : -shortfall(b, at);
}

/* The first option, unless another ends better by more than luck would explain. */
static inline Play planned(Mind *mind, const Position *real, const Options *options, Rng *rng) {
    int64_t leads[MOVES_PLANNED] = {0}, squares[MOVES_PLANNED] = {0};
    for (int tried = 0; tried < TRIES; tried++) {
        Position imagined, after;
        guess_at(&mind->guess, real, rng, &imagined);
        Rng luck = {next_number(rng)};
        int64_t ends[MOVES_PLANNED];
        for (int one = 0; one < options->count; one++) {
            look_ahead(&mind->guess.board, &imagined, &options->items[one].play, &after);
            ends[one] = imagined_end(mind, &after, luck);
            leads[one] += ends[one] - ends[0];
            squares[one] += (ends[one] - ends[0]) * (ends[one] - ends[0]);
        }
    }
    int best = 0;
    for (int one = 1; one < options->count; one++)
        if (leads[one] > leads[best] && leads[one] * leads[one] >= DOUBT * squares[one])
            best = one;
    return options->items[best].play;
}

/* Among the options of a real position, of which there is at least one. */
static inline Play choose(Mind *mind, const Position *real, int player, Options *options) {
    if (options->count == 1 || player == PT_RANDOM)
        return options->items[0].play;
    Rng rng = {mixed(~options->luck)};
    int64_t lack = player == PT_GREEDY ? 0 : PT_FULL_SKILL - player, slip = PT_FULL_SKILL;
    for (int power = 0; power < 5; power++)
        slip = slip * lack / PT_FULL_SKILL;
    int foresight = 2 * player - PT_FULL_SKILL;
    bool slips = number_below(&rng, PT_FULL_SKILL) < slip;
    bool plans = number_below(&rng, PT_FULL_SKILL) < foresight && !slips;
    Position at;
    guess_at(&mind->guess, real, NULL, &at);
    keep_favourites(&mind->guess.board, &at, slips ? NULL : &mind->aims, (int)(BLUR * lack / PT_FULL_SKILL),
                    plans ? MOVES_PLANNED : 1, options);
    if (options->count == 1)
        return options->items[0].play;
    return planned(mind, real, options, &rng);
}

static inline pt_outcome play_to_the_end(Mind *mind, int player, uint64_t seed) {
    const Board *b = mind->guess.real;
    Rng rng = {player == PT_GREEDY ? 0 : mixed(~seed)};
    Patience patience = fresh_patience(b, &b->start);
    Position at;
    Options options;
    copy_position(b, &at, &b->start);
    pt_outcome outcome = {0};
    while (outcome.moves < LONGEST_GAME) {
        find_options(b, &at, next_number(&rng), 0, &options);
        if (!options.count)
            break;
        Play play = choose(mind, &at, player, &options);
        carry_out(b, &at, &play);
        outcome.moves++;
        if (gives_up(b, &at, &play, &patience))
            break;
    }
    int64_t whole = shortfall(b, &b->start), done = whole - shortfall(b, &at);
    outcome.won = has_won(b, &at);
    outcome.score = final_score(b, &at, outcome.won) - final_score(b, &b->start, has_won(b, &b->start));
    outcome.closeness = outcome.won ? 1000 : done > 0 ? (int32_t)(1000 * done / whole) : 0;
    return outcome;
}

static inline void play_out(const pt_game *game, const pt_position *position, int player, uint64_t seed, int32_t plays,
                            pt_outcome *outcomes) {
    Board real;
    Mind mind;
    read_board(&real, game, position, NULL);
    begin_mind(&mind, &real);
    for (int32_t one = 0; one < plays; one++)
        outcomes[one] = play_to_the_end(&mind, player, seed + (uint64_t)one);
}

/* In narrow.c. */
void play_out_narrow(const pt_game *game, const pt_position *position, int player, uint64_t seed, int32_t plays,
                     pt_outcome *outcomes);

#endif
