/* What a move does by itself, and the gaps, points and flips that follow. */
#ifndef EFFECTS_H
#define EFFECTS_H

#include "forced.h"

static inline void note_step(const Board *b, int card, int source, int depth, int target) {
    if (b->trail && b->trail->length < STEPS)
        b->trail->steps[b->trail->length++] = (Step){(uint8_t)card, (uint8_t)source, (uint8_t)target, (uint8_t)depth};
}

/* Takes a card on its way to `target`, where it will lie face up unless that is the stock. */
static ALWAYS_INLINE void pick_up(const Board *b, Position *at, int card, int source, int target) {
    int depth = at->piles[source].height - 1;
    if (card == at->piles[source].top)
        lift(b, at, source);
    else
        depth = pull_out(b, at, source, card);
    if (!b->minds_down)
        return;
    mask_drop(&at->down, card);
    if (b->watches && target != b->stock)
        mask_drop(&at->sight.unseen, card);
    note_step(b, card, source, depth, target);
}

static inline void carry(const Board *b, Position *at, int card, int source, int target) {
    pick_up(b, at, card, source, target);
    put(b, at, target, card);
}

static inline void carry_top(const Board *b, Position *at, int source, int target) {
    carry(b, at, at->piles[source].top, source, target);
}

static inline void lay_on_discard(const Board *b, Position *at, int card, int source) {
    pick_up(b, at, card, source, b->discard);
    at->under[card] = at->discard_top;
    at->discard_top = (uint8_t)card;
    at->left--;
    mask_drop(&at->in_play, card);
    mask_drop(&at->down, card);
}

static inline void draw_onto_discard(const Board *b, Position *at, int card, int source) {
    if (b->minds_drawn)
        mask_add(&at->sight.drawn, card);
    lay_on_discard(b, at, card, source);
}

/* The cards that an entry of the supply still has. */
static inline Mask waiting_in(const Board *b, const Position *at, int entry) {
    Mask cards = {{0}};
    int first = first_of_entry(b->rules, entry), end = first_of_entry(b->rules, entry + 1);
    for (int card = at->piles[supply_of(b->rules)].top; card != PT_NONE; card = at->under[card])
        if (first <= card && card < end)
            mask_add(&cards, card);
    return cards;
}

/* Brings up to so many of them in, and says how many it could not. */
static inline int bring_in(const Board *b, Position *at, int entry, int target, int wanted) {
    Mask cards = waiting_in(b, at, entry);
    for (int card = next_in(&cards, 0); wanted > 0 && card < ROOM; card = next_in(&cards, card + 1), wanted--) {
        if (target == b->discard)
            draw_onto_discard(b, at, card, supply_of(b->rules));
        else
            carry(b, at, card, supply_of(b->rules), target);
    }
    return wanted;
}

static inline void remove_card(const Board *b, Position *at, int card, int source) {
    lay_on_discard(b, at, card, source);
    at->score += b->rules->points.card[kinds_of(b, at)[card]];
    count_removed(b, at, card);
}

/* They stop at 0. `uncounted` says that a move is under way, and will take one more. */
static inline void grant_moves(const Board *b, Position *at, int32_t more, bool uncounted) {
    int32_t left = moves_left(b, at) - uncounted;
    if (b->moves_left != PT_NO_LIMIT)
        at->more_moves += least(most(more, -left), PT_NO_LIMIT - 2 - left);
}

static inline void grant_redeals(const Board *b, Position *at, int32_t more) {
    int32_t left = redeals_left(b, at);
    if (b->redeals_left != PT_NO_LIMIT)
        at->more_redeals += least(most(more, -left), PT_NO_LIMIT - 1 - left);
}

/* The player loses track of this face-down card. */
static inline void hide(Position *at, int card) {
    if (!mask_has(&at->sight.unseen, card))
        mask_add(&at->sight.known, card);
    mask_add(&at->sight.veiled, card);
    mask_add(&at->sight.unseen, card);
}

static inline void empty_pile(Position *at, int number) {
    at->piles[number] = (Pile){0, PT_NONE, 0};
    at->filled = less(at->filled, number);
}

/* The whole pile, with no card turned. */
static inline void slide(const Board *b, Position *at, int source, int target) {
    uint8_t cards[ROOM];
    for (int one = 0, size = b->trail ? cards_of(at, source, cards) : 0; one < size; one++)
        note_step(b, cards[one], source, 0, target);
    at->piles[target] = at->piles[source];
    at->filled = with(at->filled, target);
    empty_pile(at, source);
}

static inline void slide_along(const Board *b, Position *at) {
    Set tableau = set_of(&b->layout->tableau), empty = without(tableau, at->filled);
    if (!any(empty))
        return;
    int gap = lowest(empty);
    FOR_EACH(pile, from(both(tableau, at->filled), gap))
        slide(b, at, pile, gap++);
}

static inline void slide_up(const Board *b, Position *at) {
    const uint8_t *order = b->rules->gaps.by_column;
    int size = count(set_of(&b->layout->tableau));
    for (int one = 0; one < size; one++) {
        Set later = when(!has(at->filled, order[one]), both(at->filled, set_of(&b->layout->below[order[one]])));
        for (int other = one + 1; any(later) && other < size; other++) {
            if (has(later, order[other])) {
                slide(b, at, order[other], order[one]);
                break;
            }
        }
    }
}

static inline void close_gaps(const Board *b, Position *at) {
    const Gaps *gaps = &b->rules->gaps;
    for (const int32_t *step = gaps->steps; step < gaps->steps + gaps->step_count; step++) {
        Set sources = gap_sources(b, *step);
        if (*step == SLIDE)
            slide_along(b, at);
        if (*step == SLIDE_UP)
            slide_up(b, at);
        FOR_EACH(gap, when(meet(sources, at->filled), without(set_of(&b->layout->refilled), at->filled))) {
            if (meet(sources, at->filled))
                carry_top(b, at, lowest(both(sources, at->filled)), gap);
        }
    }
}

static inline void shuffle_stock(const Board *b, Position *at) {
    int32_t redeals = b->given->redeals_made + at->redeals;
    uint8_t *order = b->orders->cards[redeals % ORDERS];
    if (b->orders->redeals[redeals % ORDERS] != redeals) {
        b->orders->redeals[redeals % ORDERS] = redeals;
        order_after(b->rules, b->given, redeals, order);
    }
    Mask held = {{0}};
    for (int card = at->piles[b->stock].top; card != PT_NONE; card = at->under[card])
        mask_add(&held, card);
    empty_pile(at, b->stock);
    for (int place = b->rules->cards - 1; place >= 0; place--) {
        if (!mask_has(&held, order[place]))
            continue;
        put(b, at, b->stock, order[place]);
        if (b->watches)
            hide(at, order[place]);
    }
}

static inline void take_back_drawn(const Board *b, Position *at) {
    int depth = b->rules->cards - at->left - 1;
    for (int above = at->discard_top, card; above != PT_NONE && (card = at->under[above]) != PT_NONE;) {
        depth--;
        if (!mask_has(&at->sight.drawn, card)) {
            above = card;
            continue;
        }
        at->under[above] = at->under[card];
        at->left++;
        mask_add(&at->in_play, card);
        mask_drop(&at->sight.drawn, card);
        mask_drop(&at->down, card);
        note_step(b, card, b->discard, depth, b->stock);
        put(b, at, b->stock, card);
    }
}

static inline void redeal(const Board *b, Position *at) {
    at->redeals++;
    for (int word = 0; b->watches && word < 4; word++)
        at->sight.veiled.words[word] &= at->down.words[word];
    FOR_EACH(pile, set_of(&b->rules->stock.dealt_to)) {
        while (at->piles[pile].height)
            carry_top(b, at, pile, b->stock);
    }
    if (b->rules->stock.onto_discard)
        take_back_drawn(b, at);
    if (b->rules->stock.shuffle)
        shuffle_stock(b, at);
}

static inline void draw(const Board *b, Position *at) {
    const Stock *rules = &b->rules->stock;
    const Pile *stock = &at->piles[b->stock];
    int cards = rules->draws[least(b->given->redeals_made + at->redeals, rules->draw_count - 1)];
    FOR_EACH(pile, set_of(&rules->dealt_to)) {
        for (int drawn = 0; drawn < cards && stock->height; drawn++)
            carry_top(b, at, b->stock, pile);
    }
    for (int drawn = 0; rules->onto_discard && drawn < cards && stock->height; drawn++)
        draw_onto_discard(b, at, stock->top, b->stock);
}

static inline void deal_last_cards(const Board *b, Position *at) {
    Set empty = without(set_of(&b->layout->last_cards), at->filled);
    FOR_EACH(pile, when(any(empty) && at->piles[b->stock].height <= count(empty), empty)) {
        if (has(at->filled, b->stock))
            carry_top(b, at, b->stock, pile);
    }
}

static inline void use_stock(const Board *b, Position *at) {
    const Rules *rules = b->rules;
    int64_t points = rules->points.draw;
    if (rules->stock.spare_pile != PT_NONE) {
        carry_top(b, at, b->stock, rules->stock.spare_pile);
        at->spare_draws++;
    } else if (rules->gaps.on_stock) {
        close_gaps(b, at);
    } else if (has(at->filled, b->stock)) {
        draw(b, at);
    } else {
        points = rules->points.redeal;
        redeal(b, at);
        if (rules->stock.redeal_draws)
            draw(b, at);
    }
    deal_last_cards(b, at);
    at->score += points;
    at->streak = 0;
}

/* After a shift to a place of `gather`: their cards leave, if that has made up the number. */
static inline void send_off(const Board *b, Position *at) {
    Set gathering = set_of(&b->layout->gathering);
    FOR_EACH(pile, when(cards_in(at, gathering) == count(gathering), gathering)) {
        uint8_t cards[ROOM];
        for (int one = 0, size = cards_of(at, pile, cards); one < size; one++)
            remove_card(b, at, cards[one], pile);
    }
}

static inline void turn_up(const Board *b, Position *at) {
    bool has_sides = any(set_of(&b->layout->flanked));
    FOR_EACH(pile, !mask_any(&at->down) ? nothing() : has_sides ? uncovered_piles(b, at) : free_piles(b, at)) {
        if (!is_down(at, at->piles[pile].top))
            continue;
        int card = lift(b, at, pile);
        mask_drop(&at->down, card);
        put(b, at, pile, card);
        if (b->watches)
            mask_drop(&at->sight.unseen, card);
    }
    int card = at->piles[b->stock].top;
    for (int shown = 0; b->watches && card != PT_NONE && shown < b->rules->stock.open; shown++, card = at->under[card])
        mask_drop(&at->sight.unseen, card);
}

/* What follows every move and every edit. `filled` holds the piles that had cards before it. */
static inline void settle(const Board *b, Position *at, Set filled) {
    const Rules *rules = b->rules;
    if (rules->gaps.step_count && !rules->gaps.on_stock && !is_paused(b, at))
        close_gaps(b, at);
    for (int row = 0; b->minds_score && row < rules->row_count && !inside(filled, at->filled); row++) {
        Set piles = set_of(&b->layout->rows[row]);
        if (meet(filled, piles) && !meet(at->filled, piles))
            at->score += rules->points.rows[row];
    }
    if (b->minds_down)
        turn_up(b, at);
}

/* Bit n of `staying` keeps a removal's card number n where it lies. */
static ALWAYS_INLINE void make_play(const Board *b, Position *at, const Play *play, unsigned staying) {
    const Points *points = &b->rules->points;
    if (!play->count) {
        use_stock(b, at);
    } else if (play->target == PT_NONE) {
        for (int one = 0; one < play->count; one++)
            if (!(staying >> one & 1))
                remove_card(b, at, play->cards[one], play->piles[one]);
        at->score += points->removal + points->streak * at->streak++;
    } else {
        carry(b, at, play->cards[0], play->piles[0], play->target);
        if (has(set_of(&b->layout->gathering), play->target))
            send_off(b, at);
        at->score += points->shift;
    }
}

#endif
