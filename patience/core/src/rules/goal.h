/* Whether a game is won or lost. */
#ifndef GOAL_H
#define GOAL_H

#include "tokens.h"

static const Play STOCK_ACTION = {.target = PT_NONE};

/* Those that do not lie on one of their homes. */
static inline int cards_astray(const Board *b, const Position *at) {
    int astray = 0;
    FOR_EACH(pile, before(at->filled, supply_of(b->rules))) {
        for (int card = at->piles[pile].top; card != PT_NONE; card = at->under[card])
            astray += !mask_has(&b->rules->goal.at_home[pile], kinds_of(b, at)[card]);
    }
    return astray;
}

static ALWAYS_INLINE bool has_won(const Board *b, const Position *at) {
    const Goal *goal = &b->rules->goal;
    Set waiting = both(at->filled, set_of(&goal->to_clear));
    if (goal->has_homes && !has(at->filled, b->stock) && !cards_astray(b, at))
        return true;
    if (any(waiting) && (!goal->leave || has(waiting, b->stock) || cards_in(at, waiting) > goal->leave))
        return false;
    for (int quota = 0; quota < goal->quota_count; quota++)
        if (at->removed[quota] < goal->quotas[quota])
            return false;
    return !goal->has_score || at->score >= goal->score;
}

static inline int64_t final_score(const Board *b, const Position *at, bool won) {
    const Points *points = &b->rules->points;
    return at->score + (won ? points->win + points->left_in_stock * at->piles[b->stock].height : 0);
}

/* Why no move at all is legal, whatever cards are free. */
static inline pt_code over_because(const Board *b, const Position *at) {
    return has_won(b, at) ? PT_WON : at->lost ? PT_LOST : moves_left(b, at) <= 0 ? PT_NO_MOVES_LEFT : PT_OK;
}

typedef enum { NO_MOVE, ONLY_THE_STOCK, OTHER_MOVES } Offer;

static inline void note_offer(Hand *hand) {
    Offer *offer = hand->sink;
    if (hand->first < hand->end)
        *offer = hand->first->count || *offer == OTHER_MOVES ? OTHER_MOVES : ONLY_THE_STOCK;
}

static inline Offer on_offer(const Board *b, const Position *at) {
    Offer offer = NO_MOVE;
    if (!over_because(b, at))
        each_play(b, at, note_offer, &offer);
    return offer;
}

static inline bool has_unseen_stock(const Board *b, const Position *at) {
    for (int card = at->piles[b->stock].top; card != PT_NONE; card = at->under[card])
        if (mask_has(&at->sight.unseen, card))
            return true;
    return false;
}

/* Whether the same cards lie in the same places, with the same draws to come. */
static inline bool is_same_table(const Board *b, const Position *one, const Position *other) {
    int last_pass = b->rules->stock.draw_count - 1 - b->given->redeals_made;
    if (one->left != other->left || one->spare_draws != other->spare_draws || one->discard_top != other->discard_top ||
        least(one->redeals, last_pass) != least(other->redeals, last_pass))
        return false;
    for (int pile = 0; pile < b->discard; pile++)
        if (one->piles[pile].top != other->piles[pile].top)
            return false;
    for (int card = 0; card < b->rules->cards; card++)
        if (one->under[card] != other->under[card])
            return false;
    return true;
}

/* On a board that watches. A game is lost if the stock action, made again and again, shows nothing new and leads to no
 * other move. The position is held against one that is marked ever more seldom, which finds a round of any length. */
static inline pt_status status_of(const Board *b, const Position *start) {
    enum { LONGEST_CYCLE = 20000 };
    const Goal *goal = &b->rules->goal;
    if (has_won(b, start))
        return PT_IS_WON;
    Position at, mark;
    bool was_short = false; /* of the points that the goal asks for, since the mark */
    copy_position(b, &at, start);
    for (int step = 0; step < LONGEST_CYCLE; step++) {
        Offer offer = on_offer(b, &at);
        if (offer == NO_MOVE)
            return PT_IS_LOST;
        if (offer == OTHER_MOVES || has_unseen_stock(b, &at) || (b->token_count && draw_ticks(b, &at)))
            return PT_PLAYING;
        bool is_short = goal->has_score && at.score < goal->score;
        was_short |= is_short;
        if (step && is_same_table(b, &at, &mark) && (!was_short || at.score <= mark.score))
            return PT_IS_LOST;
        if (!(step & (step - 1))) {
            copy_position(b, &mark, &at);
            was_short = is_short;
        }
        Mask unseen = at.sight.unseen;
        int32_t redeals = at.redeals;
        carry_out(b, &at, &STOCK_ACTION);
        for (int word = 0; word < 4; word++)
            unseen.words[word] ^= at.sight.unseen.words[word];
        /* What a shuffle will bring is not the player's to know, even if all its cards then show. */
        if (mask_any(&unseen) || (b->rules->stock.shuffle && at.redeals != redeals) || has_won(b, &at))
            return PT_PLAYING;
    }
    return PT_PLAYING;
}

#endif
