/* The solver's calls, and the turns that the searches take. Turns are counted in positions, so results repeat.
 *
 * A question has up to two stages. The first seeks any win, which is far quicker to find or rule out than a short one.
 * The second seeks a shorter win, if that was asked for or the first win takes more moves than are left. */
#include "job.h"

enum {
    SLICE = 10000,         /* positions between returns to the caller */
    TURN = 4000,           /* positions that each search gets at a time */
    MOST_NODES = 20000000, /* unless the question says */
    PROBE = 200000,        /* for a first stage that leaves a limit on moves aside */
    HEAD_START = 16,       /* most deals are decided by the complete search alone, within this many turns */
    LONG_HEAD_START = 500, /* onto the discard and by pairings, it is several times as fast as a rollout */
};
typedef enum { PROVE, GAMBLE, ROLL_OUT, SPECIAL } Turn;
enum { ROUND = 8 };
static const Turn EVEN_SHARES[ROUND] = {PROVE, ROLL_OUT, PROVE, GAMBLE, PROVE, ROLL_OUT, PROVE, ROLL_OUT};
/* For one deck in place the bounds are sharp, and for the best line of all only a proof will do. */
static const Turn MOSTLY_PROOF[ROUND] = {PROVE, ROLL_OUT, PROVE, PROVE, PROVE, GAMBLE, PROVE, PROVE};
/* Where many cards match, a crowded table may have far fewer positions than pairings. */
static const Turn MOSTLY_PAIRINGS[ROUND] = {SPECIAL, PROVE, SPECIAL, SPECIAL, SPECIAL, PROVE, SPECIAL, SPECIAL};
/* Most wins from the waste are quickly found over piles. */
static const Turn PILES_FIRST[ROUND] = {PROVE, SPECIAL, SPECIAL, SPECIAL, SPECIAL, SPECIAL, SPECIAL, SPECIAL};

static bool has_few_cards(const Rules *rules) { return rules->cards < 64 && rules->kinds <= 64; }

static Turn turn_of(const Job *job) {
    bool by_proof = job->aim != PT_ANY_WIN || job->shortcuts->stays_put ||
                    (job->question.method == PT_IN_PLACE && has_few_cards(job->rules));
    const Turn *shares = job->question.method == PT_BY_PAIRINGS  ? MOSTLY_PAIRINGS
                         : job->question.method == PT_FROM_WASTE ? PILES_FIRST
                         : by_proof                              ? MOSTLY_PROOF
                                                                 : EVEN_SHARES;
    Turn turn = shares[job->turn % ROUND];
    bool idle = turn == GAMBLE    ? !job->search.gamble
                : turn == SPECIAL ? !job->special.self
                                  : turn == PROVE && job->gave_up_at;
    return idle ? ROLL_OUT : turn;
}

static Progress take_turns(Job *job, int64_t until) {
    if (!job->search.self)
        return OUT_OF_MEMORY;
    while (job->nodes < until && !job->search.tend(job->search.self)) {
        if (job->nodes >= job->turn_ends) {
            job->turn++;
            job->turn_ends = job->nodes + job->question.turn;
        }
        int64_t stop = job->turn_ends < until ? job->turn_ends : until;
        Turn turn = turn_of(job);
        if (turn == PROVE) {
            Progress progress = job->search.prove(job->search.self, stop);
            if (progress == FINISHED && !job->short_of_memory)
                return FINISHED;
            if (progress != RUNNING)
                job->gave_up_at = job->nodes + 1;
        } else if (turn == SPECIAL) {
            Progress progress = job->special.prove(job->special.self, stop);
            if (progress == FINISHED)
                return FINISHED;
            if (progress == OUT_OF_MEMORY)
                job->special.self = NULL;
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

/* Whether each pile of the layout holds only cards that were dealt to it, in their order. */
static bool is_layout_as_dealt(const Rules *rules, const pt_position *at) {
    const uint8_t *card = at->cards;
    int first = 0;
    for (int pile = 0; pile < rules->stock_pile; first += rules->deck.dealt[pile++]) {
        for (int depth = 0; depth < at->heights[pile]; depth++, card++)
            if (*card < (depth ? card[-1] + 1 : first) || *card >= first + rules->deck.dealt[pile])
                return false;
    }
    for (; card < at->cards + first_at(at, discard_of(rules)); card++)
        if (*card < first)
            return false;
    return true;
}

/* Whether the waste and then the stock hold their cards in the order of the deal; with a discard in play, all of them.
 */
static bool is_stock_as_dealt(const Rules *rules, const pt_position *at) {
    const uint8_t *stock = at->cards + first_at(at, rules->stock_pile);
    int height = at->heights[rules->stock_pile], waste = rules->wastes ? at->heights[rules->stock_pile + 1] : 0;
    int last = -1;
    for (int one = 0; one < waste + height; one++) {
        int card = one < waste ? stock[height + one] : stock[waste + height - 1 - one];
        if (card <= last || (rules->onto.largest && card != rules->cards - height + one))
            return false;
        last = card;
    }
    return rules->wastes < 2;
}

static void begin_stage(Job *job, int aim, int within) {
    const Rules *rules = job->rules;
    int method = job->question.method;
    job->earlier_nodes += job->nodes;
    job->most_nodes = job->question.most_nodes - job->earlier_nodes;
    job->aim = aim;
    job->within = within;
    job->spare = job->first;
    job->chance = 0;
    job->nodes = job->gave_up_at = job->turn = 0;
    bool is_swift = method == PT_ONTO_DISCARD || method == PT_BY_PAIRINGS || job->shortcuts->draws_wait ||
                    (job->shortcuts->only_lower && job->shortcuts->lower_first);
    job->turn_ends = (int64_t)job->question.turn * (is_swift ? LONG_HEAD_START : HEAD_START);
    job->short_of_memory = false;
    job->foresight.self = NULL;
    start_rollouts(job);
    if (method == PT_BY_PAIRINGS)
        start_pairings(job);
    if (method == PT_FROM_WASTE)
        start_from_waste(job);
    if (method == PT_IN_PLACE) {
        (has_few_cards(rules) ? start_in_place_narrow : start_in_place_wide)(job);
    } else {
        if (rules->fixed.foresees && aim != PT_BEST_SCORE && !job->start.strayed &&
            is_layout_as_dealt(rules, &job->start))
            (has_few_cards(rules) ? start_foresight_narrow : start_foresight_wide)(job);
        (has_few_piles(rules) ? start_walking_piles_narrow : start_walking_piles_wide)(job);
        if (method != PT_ONTO_DISCARD)
            (has_few_piles(rules) ? start_over_piles_narrow : start_over_piles_wide)(job);
        else
            (has_few_cards(rules) ? start_onto_discard_narrow : start_onto_discard_wide)(job);
    }
    if (job->short_of_memory)
        job->search.self = NULL;
}

/* In place, counting moves is a far slower search, so a loss or a first win is sought without. */
static bool sets_limit_aside(const Job *job) {
    return job->question.method == PT_IN_PLACE && job->moves_left != PT_NO_LIMIT;
}

static int method_for(const Job *job) {
    const Rules *rules = job->rules;
    const pt_question *q = &job->question;
    int method = rules->fixed.method;
    if (method == PT_OVER_PILES || (q->method != PT_BEST_METHOD && q->method != method))
        return PT_OVER_PILES;
    /* Only the caller can know that the cards left tell the score. */
    if (q->aim == PT_BEST_SCORE && (q->method != PT_IN_PLACE || sets_limit_aside(job)))
        return PT_OVER_PILES;
    if (rules->stock.onto_discard && job->start.redeals_left)
        return PT_OVER_PILES;
    if (method == PT_FROM_WASTE)
        return rules->wastes == 1 && !job->start.redeals_left ? method : PT_OVER_PILES;
    if (method == PT_BY_PAIRINGS) {
        bool all_in_layout = first_at(&job->start, rules->stock_pile) == first_at(&job->start, supply_of(rules));
        return all_in_layout ? method : PT_OVER_PILES;
    }
    bool as_dealt =
        !job->start.strayed && is_layout_as_dealt(rules, &job->start) && is_stock_as_dealt(rules, &job->start);
    return as_dealt ? method : PT_OVER_PILES;
}

/* Reading a position in full takes as long as solving an easy deal, so its heights are looked at first. */
static bool is_won_already(const pt_game *game, const pt_position *position) {
    const Goal *goal = &game->rules.goal;
    int waiting = 0;
    for (int pile = 0; pile < discard_of(&game->rules); pile++)
        waiting += mask_has(&goal->to_clear, pile) ? position->heights[pile] : 0;
    return (waiting <= goal->leave || goal->has_homes) && why_over(game, position) == PT_WON;
}

pt_code pt_search(const pt_game *game, const pt_position *position, const pt_question *question, pt_answer *answer,
                  void *memory, int64_t size) {
    const Rules *rules = &game->rules;
    Job *job = (Job *)(void *)aligned(memory);
    if (size < (int64_t)sizeof(Job) + 128)
        return PT_NO_ROOM;
    if (!fits_game(rules, position))
        return PT_BAD_POSITION;
    fill_bytes(answer, 0, offsetof(pt_answer, line));
    answer->score = question->to_beat;
    job->game = game;
    job->rules = rules;
    job->answer = answer;
    job->start = *position;
    job->question = *question;
    job->moves_left = position->moves_left;
    for (int token = 0; token < rules->token_count; token++)
        if (rules->tokens[token].moves)
            job->moves_left = PT_NO_LIMIT;
    job->first = aligned(job + 1);
    job->end = (unsigned char *)memory + size;
    job->nodes = job->earlier_nodes = 0;
    bool redealt =
        position->redeals_left != PT_NO_LIMIT && position->redeals_left + position->redeals_made > rules->stock.redeals;
    job->shortcuts = &rules->shortcuts[position->strayed || redealt];
    pt_question *q = &job->question;
    q->method = method_for(job);
    q->turn = q->turn > 0 ? q->turn : TURN;
    q->most_nodes = q->most_nodes > 0 ? q->most_nodes : MOST_NODES;
    job->is_last_stage = q->aim == PT_BEST_SCORE || (q->aim == PT_SHORTEST_WIN && q->method == PT_ONTO_DISCARD);
    if (is_won_already(game, position)) {
        answer->verdict = PT_WIN;
        answer->nodes = answer->found = 1;
    } else if (job->is_last_stage) {
        begin_stage(job, q->aim, job->moves_left);
    } else if (sets_limit_aside(job)) {
        begin_stage(job, PT_ANY_WIN, PT_NO_LIMIT);
        job->most_nodes = q->most_nodes / 2 < PROBE ? q->most_nodes / 2 + 1 : PROBE;
    } else {
        begin_stage(job, PT_ANY_WIN, job->moves_left);
    }
    return PT_OK;
}

/* Whether there is a second stage, after a first that has ended so. */
static bool begin_last_stage(Job *job, Progress progress) {
    pt_answer *answer = job->answer;
    bool fits = answer->found && answer->move_count <= job->moves_left;
    /* A limit on moves may be just what makes a hard game small. */
    bool goes_on =
        answer->found ? !fits || job->question.aim == PT_SHORTEST_WIN : progress != FINISHED && sets_limit_aside(job);
    if (job->is_last_stage || !goes_on)
        return false;
    job->is_last_stage = true;
    if (!fits)
        answer->found = answer->move_count = 0;
    begin_stage(job, job->question.aim, fits ? answer->move_count - 1 : job->moves_left);
    return true;
}

pt_code pt_search_on(void *memory) {
    Job *job = (Job *)(void *)aligned(memory);
    pt_answer *answer = job->answer;
    if (answer->verdict || answer->stopped)
        return PT_OK;
    Progress progress = take_turns(job, job->nodes + SLICE < job->most_nodes ? job->nodes + SLICE : job->most_nodes);
    answer->nodes = job->earlier_nodes + job->nodes;
    if ((progress == RUNNING && job->nodes < job->most_nodes) || begin_last_stage(job, progress))
        return PT_BUSY;
    if (progress == FINISHED)
        answer->verdict = answer->found ? PT_WIN : PT_LOSS;
    else
        answer->stopped = progress == RUNNING ? PT_BY_NODES : PT_BY_MEMORY;
    return PT_OK;
}
