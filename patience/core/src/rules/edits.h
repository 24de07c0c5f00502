/* A host's changes to a position, on a board that watches. */
#ifndef EDITS_H
#define EDITS_H

#include "goal.h"

enum { MOST_POINTS_ADDED = 1000000000, MOST_TURNS_ADDED = 1000 };

typedef struct {
    Board *board; /* its list of tokens may grow */
    Position *at;
    Mask restocked; /* the cards that have been put on the stock */
    bool strays;    /* whether it did more to cards than remove them, or shuffle the stock or a waste */
    Ticking ticking;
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

/* The cards of the piles from `first` to `last` change places. Face-down cards lie where some did. */
static inline void shuffle_piles(Edit *e, int first, int last) {
    const Board *b = e->board;
    Position *at = e->at;
    uint8_t old[ROOM], cards[ROOM];
    Whereabouts lay[ROOM];
    int size = 0;
    for (int pile = first; pile <= last; pile++)
        for (int depth = 0, height = cards_of(at, pile, old + size); depth < height; depth++)
            lay[old[size++]] = (Whereabouts){pile, depth};
    if (size < 2 && first != b->stock)
        return;
    Rng rng = luck_for_shuffle(b->rules, b->given, old, size);
    Mask was_down = at->down;
    copy_bytes(cards, old, (size_t)size);
    shuffle_bytes(&rng, cards, size);
    for (int pile = first; pile <= last; pile++)
        empty_pile(at, pile);
    for (int slot = 0; slot < size; slot++) {
        int card = cards[slot], pile = lay[old[slot]].place;
        bool goes_down = mask_has(&was_down, old[slot]);
        mask_drop(&at->down, card);
        if (goes_down)
            mask_add(&at->down, card);
        if (goes_down || pile == b->stock)
            hide(at, card);
        else
            mask_drop(&at->sight.unseen, card);
        put(b, at, pile, card);
        if (lay[card].place != pile)
            note_step(b, card, lay[card].place, lay[card].depth, pile);
    }
    e->strays |= first < b->stock || first < last;
}

static inline bool are_one_zone(const Board *b, int first, int32_t more) {
    if (first == b->discard || more < 0 || more >= b->discard - first)
        return false;
    Set piles = from(below(first + more + 1), first), tableau = set_of(&b->layout->tableau);
    return !more || inside(piles, tableau) || inside(piles, without(b->in_layout, tableau)) || inside(piles, b->wastes);
}

static inline bool is_within(int32_t number, int32_t most_either_way) {
    return -most_either_way <= number && number <= most_either_way;
}

/* Where a token is in the board's list, or would be put. */
static inline int place_in_list(const Board *b, pt_token wanted) {
    int held = 0;
    while (held < b->token_count && order_of_token(b->tokens[held]) < order_of_token(wanted))
        held++;
    return held;
}

static inline void make_place(Edit *e, int held) {
    Board *b = e->board;
    for (int later = b->token_count++; later > held; later--) {
        b->tokens[later] = b->tokens[later - 1];
        e->ticking.due[later] = e->ticking.due[later - 1];
        set_count(b, e->at, later, count_of(b, e->at, later - 1));
    }
    e->ticking.due[held] = 0;
    size_positions(b);
}

/* Its card may have left only if the token has lost the game. */
static inline pt_code change_token(Edit *e, int token, int card, bool takes_off, int32_t more) {
    Board *b = e->board;
    Position *at = e->at;
    if (token < 0 || token >= b->rules->token_count || !is_within(more, TOKEN_COUNT) ||
        (b->rules->tokens[token].of_game ? card != PT_NONE : card < 0 || card >= b->rules->cards))
        return PT_BAD_EDIT;
    pt_token wanted = {(uint8_t)token, (uint8_t)card, 0, false};
    int held = place_in_list(b, wanted);
    bool is_listed = held < b->token_count && order_of_token(b->tokens[held]) == order_of_token(wanted);
    int now = is_listed && is_real(b->rules, b->given, b->tokens[held]) ? count_of(b, at, held) : 0;
    if (!is_in_play(at, card) && now != WENT_OFF)
        return PT_REMOVED;
    if (card != PT_NONE && is_supply(b->rules, pile_of(at, card)))
        return PT_BAD_EDIT;
    if (takes_off || (more > 0 && !is_in_play(at, card))) {
        if (is_listed)
            set_count(b, at, held, 0);
    } else if (more > 0 || (more && now && now != WENT_OFF)) {
        if (!is_listed && b->token_count == PT_TOKENS)
            return PT_BAD_EDIT;
        if (!is_listed)
            make_place(e, held);
        b->tokens[held] = wanted;
        count_to(&e->ticking, held, (now == WENT_OFF ? 0 : now) + more);
    }
    at->lost = false;
    for (int other = 0; other < b->token_count; other++)
        at->lost |= count_of(b, at, other) == WENT_OFF;
    return PT_OK;
}

static inline pt_code make_change(Edit *e, const pt_change *change) {
    Board *b = e->board;
    bool names_card = change->kind == PT_MOVE_CARD || change->kind == PT_FLIP_CARD;
    bool names_place = change->kind == PT_MOVE_CARD || change->kind == PT_SHUFFLE || change->kind == PT_ADD_CARDS;
    if (names_place && !is_place(b->rules, change->place))
        return PT_NO_SUCH_PLACE;
    if (names_card && (change->card < 0 || change->card >= b->rules->cards))
        return PT_BAD_EDIT;
    int pile = names_card ? pile_of(e->at, change->card) : 0;
    if (pile == PT_NONE)
        return PT_REMOVED;
    if (is_supply(b->rules, pile))
        return PT_BAD_EDIT;
    switch (change->kind) {
    case PT_MOVE_CARD:
        return move_card(e, change->card, pile, change->place);
    case PT_FLIP_CARD:
        return flip_card(e, change->card, pile, change->number != 0);
    case PT_SHUFFLE:
        if (!are_one_zone(b, change->place, change->number))
            return PT_BAD_EDIT;
        shuffle_piles(e, change->place, change->place + change->number);
        return PT_OK;
    case PT_ADD_SCORE:
        e->at->score += change->number;
        return is_within(change->number, MOST_POINTS_ADDED) ? PT_OK : PT_BAD_EDIT;
    case PT_ADD_REDEALS:
        if (!mask_any(&b->rules->stock.dealt_to) && !b->rules->stock.onto_discard)
            return PT_BAD_EDIT;
        grant_redeals(b, e->at, change->number);
        return is_within(change->number, MOST_TURNS_ADDED) ? PT_OK : PT_BAD_EDIT;
    case PT_ADD_MOVES:
        grant_moves(b, e->at, change->number, false);
        return is_within(change->number, MOST_TURNS_ADDED) ? PT_OK : PT_BAD_EDIT;
    case PT_ADD_TOKEN:
    case PT_REMOVE_TOKEN:
        return change_token(e, change->place, change->card, change->kind == PT_REMOVE_TOKEN, change->number);
    case PT_ADD_CARDS:
        if (change->card < 0 || change->card >= b->rules->entry_count || change->number < 1)
            return PT_BAD_EDIT;
        e->strays = true;
        return bring_in(b, e->at, change->card, change->place, change->number) ? PT_BAD_EDIT : PT_OK;
    default:
        return PT_BAD_EDIT;
    }
}

#endif
