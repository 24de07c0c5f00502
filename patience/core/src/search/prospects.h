/* What can still be hoped for from a position over piles. Each bound errs only towards hope. */
#ifndef PROSPECTS_H
#define PROSPECTS_H

#include "choices.h"

static inline int64_t above_zero(int64_t points) { return points > 0 ? points : 0; }

/* The most that it can come to, before any points for a win. For games whose points are `bounded`. */
static inline int64_t score_ceiling(const Board *b, const Position *at) {
    const Rules *rules = b->rules;
    const Points *points = &rules->points;
    int64_t ceiling = at->score, cards = 0;
    bool only_drawn = rules->stock.onto_discard && !rules->stock.open && !rules->gaps.step_count &&
                      rules->stock.spare_pile == PT_NONE && !any(set_of(&b->layout->last_cards));
    FOR_EACH(pile, only_drawn ? less(at->filled, b->stock) : at->filled) {
        for (int card = at->piles[pile].top; card != PT_NONE; card = at->under[card], cards++)
            ceiling += above_zero(points->card[b->kind[card]]);
    }
    for (int row = 0; row < rules->row_count; row++)
        ceiling += meet(at->filled, set_of(&b->layout->rows[row])) ? above_zero(points->rows[row]) : 0;
    ceiling += above_zero(points->streak) * (cards * at->streak + cards * (cards - 1) / 2);
    return ceiling + above_zero(points->removal) * cards;
}

static inline int fewest_moves(const Job *job, const Board *b, const Position *at) {
    const Goal *goal = &b->rules->goal;
    int cards = cards_in(at, set_of(&job->shortcuts->counted)) - goal->leave;
    for (int quota = 0; quota < goal->quota_count; quota++)
        cards = most(cards, goal->quotas[quota] - at->removed[quota]);
    return goal->has_homes ? 1 : most(1, divided_up(cards, job->shortcuts->most_a_move));
}

/* Where pairs must touch and cards keep to their columns: whether one has no partner near, and none still to come. */
static inline bool is_cut_off(const Job *job, const Board *b, const Position *at) {
    const Rules *rules = b->rules;
    Set lying[BITS], placed = both(at->filled, set_of(&b->layout->tableau));
    Set to_come = nothing(); /* kinds off the tableau, or twice in one pile */
    for (int kind = 0; kind < rules->kinds; kind++)
        lying[kind] = nothing();
    FOR_EACH(pile, at->filled) {
        for (int card = at->piles[pile].top; card != PT_NONE; card = at->under[card]) {
            add(&to_come, when(!has(placed, pile) || has(lying[b->kind[card]], pile), bit(b->kind[card])));
            add(&lying[b->kind[card]], bit(pile));
        }
    }
    for (int kind = 0; kind < rules->kinds; kind++) {
        Set partners = set_of(&job->shortcuts->partners[kind]), others = nothing();
        if (rules->together.alone[kind] || meet(partners, to_come))
            continue;
        FOR_EACH(other, less(partners, kind))
            add(&others, lying[other]);
        FOR_EACH(pile, both(lying[kind], placed)) {
            Set twins = when(has(partners, kind), less(lying[kind], pile));
            if (!meet(either(others, twins), set_of(&job->shortcuts->near[pile])))
                return true;
        }
    }
    return false;
}

/* Whether some kind that must be cleared has more cards than there are partners for, to leave with or be laid on. */
static inline bool lacks_partners(const Job *job, const Board *b, const Position *at) {
    const Rules *rules = b->rules;
    const Mask *partners = job->shortcuts->partners;
    int must[BITS] = {0}, offered[BITS] = {0};
    FOR_EACH(pile, at->filled) {
        for (int card = at->piles[pile].top; card != PT_NONE; card = at->under[card]) {
            must[b->kind[card]] += mask_has(&rules->goal.to_clear, pile);
            offered[b->kind[card]] += card == at->piles[pile].top || !has(b->top_only, pile);
        }
    }
    /* Where cards are only ever laid on one another, each such chain begins with a card that is there now. */
    Set rooted = nothing();
    FOR_EACH(pile, both(at->filled, b->top_only))
        rooted = with(rooted, b->kind[at->piles[pile].top]);
    for (int round = 0; round < rules->kinds && !rules->together.largest; round++)
        FOR_EACH(kind, rooted)
            add(&rooted, set_of(&partners[kind]));
    FOR_EACH(kind, set_of(&job->shortcuts->needs_partner)) {
        int found = 0;
        FOR_EACH(other, set_of(&partners[kind]))
            found += rules->together.largest || has(rooted, other) ? offered[other] : 0;
        if (must[kind] - found > rules->goal.leave)
            return true;
    }
    return false;
}

/* Where the stock comes out only into gaps: whether at some point the cards that cannot yet have paired fill them all.
 *
 * Kinds that pair only among themselves share a number in `sides`. If each pair takes one card from each of two sides,
 * the number is negated for one of them. 0 stands for a kind that may leave by other means. */
static inline bool runs_out_of_room(const Job *job, const Board *b, const Position *at) {
    const int32_t *sides = job->shortcuts->sides;
    int held[BITS + 1] = {0}, coming[ROOM], count_coming = 0, stuck = 0;
    bool two_sided[BITS + 1] = {false};
    for (int kind = 0; kind < b->rules->kinds; kind++)
        two_sided[most(sides[kind], -sides[kind])] |= sides[kind] < 0 || !mask_any(&job->shortcuts->partners[kind]);
    FOR_EACH(pile, at->filled) {
        for (int card = at->piles[pile].top; card != PT_NONE; card = at->under[card])
            coming[count_coming++] = card;
        if (pile < b->stock && at->piles[pile].height > 1)
            return false;
    }
    for (int next = 0; next + 1 < count_coming; next++) {
        int side = sides[b->kind[coming[next]]], number = most(side, -side), earlier = held[number];
        held[number] = two_sided[number] ? earlier + (side < 0 ? -1 : 1) : !earlier;
        stuck += !side ? 0 : held[number] * held[number] > earlier * earlier ? 1 : -1;
        if (stuck >= b->stock)
            return true;
    }
    return false;
}

static inline bool is_foreseen_lost(const Job *job, const Board *b, const Position *at) {
    if (!job->foresight.self)
        return false;
    Mask left = at->in_play;
    for (int held = 0, first = b->rules->cards; held < b->token_count; first += copies_for(b->rules, b->tokens[held++]))
        for (int copy = 0; copy < least(copies_for(b->rules, b->tokens[held]), count_of(b, at, held) - 1); copy++)
            mask_add(&left, first + copy);
    return job->foresight.sees_a_loss(job->foresight.self, &left);
}

/* By a token, or by a limit on moves that tokens change, which `within` leaves aside. */
static inline bool is_ended(const Board *b, const Position *at) {
    return at->lost || (b->grants_moves && moves_left(b, at) <= 0);
}

/* For a position that is not won. */
static inline bool is_hopeless(const Job *job, const Board *b, const Position *at) {
    const Points *points = &b->rules->points;
    const Goal *goal = &b->rules->goal;
    bool bounded = job->shortcuts->bounded;
    if (job->aim == PT_BEST_SCORE) {
        int64_t for_win = above_zero(points->win) + above_zero(points->left_in_stock) * at->left;
        return at->moves >= job->within || (bounded && score_ceiling(b, at) + for_win <= job->answer->score);
    }
    return (job->within < PT_NO_LIMIT && at->moves + fewest_moves(job, b, at) > job->within) ||
           (goal->has_score && bounded && !goal->has_homes && score_ceiling(b, at) < goal->score) ||
           (job->shortcuts->keeps_columns && is_cut_off(job, b, at));
}

/* How far from the win it looks, for rollouts to compare their lines by. */
static inline int64_t distance(const Board *b, const Position *at) {
    const Rules *rules = b->rules;
    const Goal *goal = &rules->goal;
    int64_t cards = goal->has_homes ? cards_astray(b, at) : cards_in(at, set_of(&goal->to_clear));
    for (int quota = 0; quota < goal->quota_count; quota++)
        cards += 4 * least(goal->quotas[quota] - at->removed[quota], PT_MOST);
    if (goal->has_score && at->score < goal->score && b->start.score < goal->score) {
        int64_t short_by = goal->score - at->score, at_first = goal->score - b->start.score;
        return 256 * cards + 256 * rules->cards * (short_by < INT32_MAX ? short_by : INT32_MAX) / at_first;
    }
    return 256 * cards + (rules->stock.onto_discard || !rules->gaps.step_count ? 0 : at->piles[b->stock].height);
}

#endif
