/* The legal moves as Python lists them: lone cards, pairs, larger groups, shifts, the stock; and each just once. */
#ifndef LISTING_H
#define LISTING_H

#include "goal.h"

typedef struct {
    const Board *board;
    pt_move *moves;
    int32_t room, length;  /* `length` counts on past the room */
    uint16_t naming[ROOM]; /* by card: its `naming_order` */
} Listing;

static inline pt_move move_of(const Play *play) {
    pt_move move = {play->count, play->target, {0}, 0};
    for (int one = 0; one < play->count; one++)
        move.cards[one] = play->cards[one];
    return move;
}

/* Its sort, its size and its rule; then, for two rules, where its cards lie. Moves alike in that go by their cards. */
static inline uint32_t order_of(const Board *b, const Play *play) {
    uint32_t sort = !play->count ? 2 : play->target != PT_NONE, where = 0;
    if (play->rule == BY_COVER) {
        int top = play->piles[0] != play->piles[1] && mask_has(&b->layout->covers[play->piles[0]], play->piles[1]);
        where = (uint32_t)play->piles[top] << 8 | play->piles[!top];
    } else if (play->rule == BY_LOWER && play->count) {
        where = (uint32_t)play->piles[0] << 8 | play->cards[0];
    }
    return sort << 30 | (uint32_t)play->count << 24 | (uint32_t)play->rule << 16 | where;
}

static inline void add_to_listing(Hand *hand) {
    Listing *listing = hand->sink;
    for (const Play *play = hand->first; play < hand->end; play++, listing->length++) {
        if (listing->length < listing->room) {
            listing->moves[listing->length] = move_of(play);
            listing->moves[listing->length].order = order_of(hand->board, play);
        }
    }
}

/* Below 0 if `one` comes first, by its cards and where they go. */
static inline int by_cards(const Listing *listing, const pt_move *one, const pt_move *other) {
    if (one->count != other->count)
        return one->count - other->count;
    for (int card = 0; card < one->count; card++)
        if (one->cards[card] != other->cards[card])
            return listing->naming[one->cards[card]] - listing->naming[other->cards[card]];
    return one->to - other->to;
}

static inline bool comes_before(const Listing *listing, const pt_move *one, const pt_move *other, bool cards_first) {
    int cards = by_cards(listing, one, other);
    return one->order == other->order || (cards_first && cards) ? cards < 0 : one->order < other->order;
}

static inline void sift_down(Listing *listing, int32_t parent, int32_t length, bool cards_first) {
    pt_move *moves = listing->moves, kept = moves[parent];
    for (int32_t child; (child = 2 * parent + 1) < length; parent = child) {
        child += child + 1 < length && comes_before(listing, &moves[child], &moves[child + 1], cards_first);
        if (!comes_before(listing, &kept, &moves[child], cards_first))
            break;
        moves[parent] = moves[child];
    }
    moves[parent] = kept;
}

/* A heapsort, as there may be a hundred thousand moves and there is no memory to spare. */
static inline void sort_listing(Listing *listing, bool cards_first) {
    for (int32_t parent = listing->length / 2; parent--;)
        sift_down(listing, parent, listing->length, cards_first);
    for (int32_t last = listing->length - 1; last > 0; last--) {
        pt_move latest = listing->moves[0];
        listing->moves[0] = listing->moves[last];
        listing->moves[last] = latest;
        sift_down(listing, 0, last, cards_first);
    }
}

/* How many moves there are at the board's start, or more than `room` if they do not fit. */
static inline int32_t list_moves(const Board *b, pt_move *moves, int32_t room) {
    Listing listing = {b, moves, room, 0, {0}};
    if (!over_because(b, &b->start))
        each_play(b, &b->start, add_to_listing, &listing);
    if (listing.length > room)
        return listing.length;
    for (int card = 0; card < b->rules->cards; card++)
        listing.naming[card] = (uint16_t)naming_order(b->given, card);
    sort_listing(&listing, true);
    int32_t kept = 0;
    for (int32_t one = 0; one < listing.length; one++)
        if (!kept || by_cards(&listing, &moves[kept - 1], &moves[one]))
            moves[kept++] = moves[one];
    listing.length = kept;
    sort_listing(&listing, false);
    return kept;
}

#endif
