/* Whether the stock action can be made. */
#ifndef STOCK_H
#define STOCK_H

#include "position.h"

static inline bool is_paused(const Board *b, const Position *at) {
    return b->rules->gather_pauses && meet(at->filled, set_of(&b->layout->gathering));
}

static inline Set gap_sources(const Board *b, int step) {
    return step == FROM_STOCK ? bit(b->stock) : when(step == FROM_WASTE, b->wastes);
}

/* Whether the steps of `gaps` would change anything. Until one does, each meets the position as it is. */
static inline bool has_gaps(const Board *b, const Position *at) {
    const Gaps *gaps = &b->rules->gaps;
    Set tableau = set_of(&b->layout->tableau), held = both(at->filled, tableau), empty = without(tableau, held);
    for (const int32_t *step = gaps->steps; step < gaps->steps + gaps->step_count; step++) {
        if (*step == SLIDE && any(empty) && any(from(held, lowest(empty))))
            return true;
        FOR_EACH(pile, when(*step == SLIDE_UP, empty)) {
            if (meet(set_of(&b->layout->below[pile]), held))
                return true;
        }
        if (meet(gap_sources(b, *step), at->filled) && !inside(set_of(&b->layout->refilled), at->filled))
            return true;
    }
    return false;
}

static inline pt_code stock_refusal(const Board *b, const Position *at) {
    const Stock *stock = &b->rules->stock;
    Set dealt_to = set_of(&stock->dealt_to);
    if (is_paused(b, at))
        return PT_PAUSED;
    if (stock->spare_pile != PT_NONE) {
        if (at->spare_draws >= stock->spare_draws || !has(at->filled, b->stock))
            return PT_NO_SPARE_DRAWS;
        return has(at->filled, stock->spare_pile) ? PT_SPARE_TAKEN : PT_OK;
    }
    if (b->rules->gaps.on_stock)
        return has_gaps(b, at) ? PT_OK : PT_NO_GAPS;
    if (!b->rules->deck.dealt[b->stock])
        return PT_NO_STOCK;
    if (has(at->filled, b->stock))
        return any(dealt_to) || stock->onto_discard ? PT_OK : PT_NO_DRAW;
    if (redeals_left(b, at) <= 0 || !(any(dealt_to) || stock->onto_discard))
        return PT_NO_REDEALS;
    bool has_cards = stock->onto_discard ? drawn_under(at, at->discard_top) != PT_NONE : meet(at->filled, dealt_to);
    return has_cards ? PT_OK : PT_NOTHING_TO_REDEAL;
}

#endif
