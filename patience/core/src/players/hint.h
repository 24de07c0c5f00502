/* The `fair` player's move, one search at a time. `survey/players.py` does the same with any solver.
 *
 * It deals the unseen cards at random many times, and takes the move that wins most of those deals. With every card
 * seen, it follows the solver. Where nothing that it tries can be won, it plays as `greedy` does. */
#ifndef HINT_H
#define HINT_H

#include "../rules/listing.h"
#include "../search/job.h"
#include "player.h"

enum {
    SAMPLES = 48,             /* deals at most... */
    ENOUGH_SAMPLES = 10,      /* ...or until so many could be won */
    MOVES_TRIED = 8,          /* the best at a glance, in each of those */
    SAMPLE_NODES = 20000,     /* for each search... */
    USUAL_MOVES = 32,         /* ...but fewer where there are more moves than this, as each position then costs more */
    SEARCH_MEMORY = 32000000, /* bytes */
};

typedef enum { SAMPLING, TRYING_A_MOVE, SEEKING_A_WIN, SEEKING_THE_SHORTEST, DECIDED } Stage;

typedef struct {
    pt_position position;
    Board real;
    Mind mind;
    Position sample;
    Options options; /* best at a glance first. Their `worth` counts the samples that they win */
    Rng rng;
    Stage stage;
    int64_t nodes;    /* for each search */
    int samples, won; /* so far */
    int tried;        /* the option that is being tried */
    int winning;      /* the one that the sample's own win begins with, or -1 */
    pt_move best;
    pt_answer answer;
} Hint;

_Static_assert(sizeof(Hint) + 128 + SEARCH_MEMORY <= PT_HINT_MEMORY, "a hint fits in its memory");

static void ask_about(Hint *hint, const Position *at, Stage stage) {
    pt_question question = {.aim = stage == SEEKING_THE_SHORTEST ? PT_SHORTEST_WIN : PT_ANY_WIN};
    question.most_nodes = stage == SAMPLING || stage == TRYING_A_MOVE ? hint->nodes : hint->nodes * SAMPLES;
    pt_position position;
    write_position(&hint->mind.guess.board, at, &position);
    pt_code code = pt_search(hint->real.game, &position, &question, &hint->answer, aligned(hint + 1), SEARCH_MEMORY);
    hint->stage = code ? DECIDED : stage;
}

static void take_a_sample(Hint *hint) {
    hint->stage = DECIDED;
    if (hint->samples++ == SAMPLES || hint->won == ENOUGH_SAMPLES)
        return;
    guess_at(&hint->mind.guess, &hint->real.start, &hint->rng, &hint->sample);
    ask_about(hint, &hint->sample, SAMPLING);
}

/* The option with which the answer's line begins, or -1. */
static int first_of_line(const Hint *hint) {
    const pt_move *move = hint->answer.line;
    Play play = {.count = move->count, .target = move->to};
    copy_bytes(play.cards, move->cards, move->count);
    for (int one = 0; one < hint->options.count; one++)
        if (hint->options.items[one].code == code_of(&play))
            return one;
    return -1;
}

static void try_next_move(Hint *hint) {
    const Options *options = &hint->options;
    if (++hint->tried == hint->winning)
        hint->tried++;
    if (hint->tried < options->count) {
        Position after;
        look_ahead(&hint->mind.guess.board, &hint->sample, &options->items[hint->tried].play, &after);
        ask_about(hint, &after, TRYING_A_MOVE);
        return;
    }
    const Option *best = options->items;
    for (const Option *option = options->items; option < options->items + options->count; option++)
        if (option->worth > best->worth)
            best = option;
    hint->best = move_of(&best->play);
    hint->won++;
    take_a_sample(hint);
}

static void use_answer(Hint *hint) {
    bool wins = hint->answer.verdict == PT_WIN;
    if (hint->stage == SAMPLING && !wins) {
        take_a_sample(hint);
    } else if (hint->stage == SAMPLING) {
        hint->tried = -1;
        hint->winning = first_of_line(hint);
        if (hint->winning >= 0)
            hint->options.items[hint->winning].worth++;
        try_next_move(hint);
    } else if (hint->stage == TRYING_A_MOVE) {
        hint->options.items[hint->tried].worth += wins;
        try_next_move(hint);
    } else {
        /* A line may wander, and hints that each start a new one would shift a card to and fro. */
        bool may_wander = hint->stage == SEEKING_A_WIN && hint->real.rules->shift_count;
        if (wins && (!may_wander || first_of_line(hint) >= 0))
            hint->best = hint->answer.line[0];
        hint->stage = DECIDED;
        if (wins && may_wander)
            ask_about(hint, &hint->sample, SEEKING_THE_SHORTEST);
    }
}

pt_code pt_hint(const pt_game *game, const pt_position *position, uint64_t luck, void *memory, int64_t size) {
    Hint *hint = (Hint *)(void *)aligned(memory);
    if (size < PT_HINT_MEMORY)
        return PT_NO_ROOM;
    const Board *b = &hint->real;
    Options *options = &hint->options;
    hint->position = *position;
    if (!watch(&hint->real, game, &hint->position))
        return PT_BAD_POSITION;
    pt_status status = status_of(b, &b->start);
    if (status != PT_PLAYING)
        return status == PT_IS_WON ? PT_WON : PT_LOST;
    begin_mind(&hint->mind, b);
    guess_at(&hint->mind.guess, &b->start, NULL, &hint->sample);
    find_options(b, &b->start, luck, 0, options);
    int64_t moves = options->listed;
    hint->nodes = 1 + (SAMPLE_NODES - 1) * USUAL_MOVES / (moves > USUAL_MOVES ? moves : USUAL_MOVES);
    keep_favourites(&hint->mind.guess.board, &hint->sample, &hint->mind.aims, 0, MOVES_TRIED, options);
    hint->best = move_of(&options->items[0].play);
    hint->stage = DECIDED;
    if (moves == 1 || options->items[0].worth >= WINNING)
        return PT_OK;
    for (int one = 0; one < options->count; one++)
        options->items[one].worth = 0;
    hint->rng = (Rng){luck};
    hint->samples = hint->won = 0;
    if (!mask_any(&b->start.sight.unseen) && !(game->rules.stock.shuffle && position->redeals_left))
        ask_about(hint, &hint->sample, SEEKING_A_WIN);
    else if (options->count > 1)
        take_a_sample(hint);
    return PT_OK;
}

pt_code pt_hint_on(void *memory, pt_move *move) {
    Hint *hint = (Hint *)(void *)aligned(memory);
    if (hint->stage != DECIDED && pt_search_on(aligned(hint + 1)) != PT_BUSY)
        use_answer(hint);
    *move = hint->best;
    return hint->stage == DECIDED ? PT_OK : PT_BUSY;
}

#endif
