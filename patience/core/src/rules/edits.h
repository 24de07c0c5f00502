/* A host's changes to a position, on a board that watches. */
#ifndef EDITS_H
#define EDITS_H

#include "goal.h"

enum { MOST_POINTS_ADDED = 1000000000, MOST_TURNS_ADDED = 1000 };

typedef struct {
    Board *board; /* its limits on moves and redeals change */
    Position *at;
    Mask restocked; /* the cards that have been put on the stock */
    bool strays;    /* whether it did more to cards than remove them, or shuffle the stock or a waste */
} Edit;

static inline pt_code move_card(Edit *e, int card, int source, int target) {
    const Board *b = e->board;
    Position *at = e->at;
    if (target == b->discard) {
        remove_card(b, at, card, source);
        return PT_OK;
    }
    bool from_within = card != at->piles[source].top && at->under[card] != PT_NONE;
    carry(b, at, card, source, target);
    e->strays = true;
    if (target != b->stock)
        return PT_OK;
    mask_add(&e->restocked, card);
    mask_add(&at->sight.veiled, card);
    /* A player can follow a pile that is turned over, but not cards picked from within one. */
    for (int other = card; (source == target || from_within) && other != PT_NONE; other = at->under[other])
        if (mask_has(&e->restocked, other))
            hide(at, other);
    return PT_OK;
}

static inline pt_code flip_card(Edit *e, int card, int pile, bool face_up) {
    const Board *b = e->board;
    Position *at = e->at;
    if (pile >= b->stock) {
        int above = 0;
        for (int other = at->piles[pile].top; other != card; other = at->under[other])
            above++;
        return face_up == (pile > b->stock || above < b->rules->stock.open) ? PT_OK : PT_BAD_EDIT;
    }
    if (face_up) {
        mask_drop(&at->down, card);
        mask_drop(&at->sight.unseen, card);
    } else if (!is_down(at, card)) {
        mask_add(&at->sight.known, card);
        mask_add(&at->sight.unseen, card);
        mask_add(&at->down, card);
        e->strays = true;
    }
    return PT_OK;
}

/* As many lie face down as before, at the same depths. */
static inline void shuffle_pile(Edit *e, int pile) {
    const Board *b = e->board;
    Position *at = e->at;
    uint8_t old[ROOM], cards[ROOM];
    int size = cards_of(at, pile, old);
    if (size < 2 && pile != b->stock)
        return;
    Rng rng = luck_for_shuffle(b->rules, b->given, old, size);
    Mask was_down = at->down;
    copy_bytes(cards, old, (size_t)size);
    shuffle_bytes(&rng, cards, size);
    empty_pile(at, pile);
    for (int depth = 0; depth < size; depth++) {
        int card = cards[depth];
        bool goes_down = mask_has(&was_down, old[depth]);
        mask_drop(&at->down, card);
        if (goes_down)
            mask_add(&at->down, card);
        if (goes_down || pile == b->stock)
            hide(at, card);
        else
            mask_drop(&at->sight.unseen, card);
        put(b, at, pile, card);
    }
    e->strays |= pile < b->stock;
}

static inline pt_code add_turns(int32_t *left, int32_t more) {
    if (more < -MOST_TURNS_ADDED || more > MOST_TURNS_ADDED)
        return PT_BAD_EDIT;
    if (*left != PT_NO_LIMIT)
        *left = least(most(0, *left + more), PT_NO_LIMIT - 1);
    return PT_OK;
}

static inline pt_code make_change(Edit *e, const pt_change *change) {
    Board *b = e->board;
    bool names_card = change->kind == PT_MOVE_CARD || change->kind == PT_FLIP_CARD;
    if ((change->kind == PT_MOVE_CARD || change->kind == PT_SHUFFLE) && !is_place(b->rules, change->place))
        return PT_NO_SUCH_PLACE;
    if (names_card && (change->card < 0 || change->card >= b->rules->cards))
        return PT_BAD_EDIT;
    int pile = names_card ? pile_of(e->at, change->card) : 0;
    if (pile == PT_NONE)
        return PT_REMOVED;
    switch (change->kind) {
    case PT_MOVE_CARD:
        return move_card(e, change->card, pile, change->place);
    case PT_FLIP_CARD:
        return flip_card(e, change->card, pile, change->number != 0);
    case PT_SHUFFLE:
        if (change->place == b->discard)
            return PT_BAD_EDIT;
        shuffle_pile(e, change->place);
        return PT_OK;
    case PT_ADD_SCORE:
        e->at->score += change->number;
        return change->number < -MOST_POINTS_ADDED || change->number > MOST_POINTS_ADDED ? PT_BAD_EDIT : PT_OK;
    case PT_ADD_REDEALS:
        return mask_any(&b->rules->stock.dealt_to) ? add_turns(&b->redeals_left, change->number) : PT_BAD_EDIT;
    case PT_ADD_MOVES:
        return add_turns(&b->moves_left, change->number);
    default:
        return PT_BAD_EDIT;
    }
}

#endif
