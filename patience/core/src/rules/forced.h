/* Removals that come first, and so the moves that are legal. */
#ifndef FORCED_H
#define FORCED_H

#include "moves.h"

/* What the removals on offer are. */
typedef struct {
    bool any;
    Mask lone;             /* the cards that leave alone */
    uint8_t pile_of[ROOM]; /* by such card */
    uint8_t rule_of[ROOM]; /* likewise: the first rule that offers it */
} Removals;

static inline void note_removals(Hand *hand) {
    Removals *found = hand->sink;
    for (const Play *play = hand->first; play < hand->end; play++) {
        found->any = true;
        if (play->count == 1 && !mask_has(&found->lone, play->cards[0])) {
            mask_add(&found->lone, play->cards[0]);
            found->pile_of[play->cards[0]] = play->piles[0];
            found->rule_of[play->cards[0]] = play->rule;
        }
    }
}

/* Those of the cards that are of these kinds. */
static inline Mask of_kinds(const Hand *hand, Mask cards, const Mask *kinds) {
    FOR_EACH_CARD(card, cards) {
        if (!mask_has(kinds, hand->kind_of[card]))
            mask_drop(&cards, card);
    }
    return cards;
}

/* The removals are listed twice, as the room may have to be drained before the last is known. */
static NEVER_INLINE void add_forced_plays(Hand *hand) {
    const Rules *rules = hand->board->rules;
    void (*drain)(Hand *) = hand->drain;
    void *sink = hand->sink;
    Removals found;
    found.any = false;
    found.lone = (Mask){{0}};
    hand->drain = note_removals;
    hand->sink = &found;
    add_removals(hand);
    make_room(hand);
    hand->drain = drain;
    hand->sink = sink;
    bool only_lone = false, shifts = true, stock = true;
    for (const Forced *rule = rules->forced; found.any && rule < rules->forced + rules->forced_count; rule++) {
        Mask first = of_kinds(hand, found.lone, &rule->alone);
        if (!rule->any_removal && !mask_any(&first))
            continue;
        shifts &= !rule->shift;
        stock &= !rule->stock;
        if (rule->remove && !rule->any_removal) {
            only_lone = true;
            found.lone = first;
        }
    }
    if (only_lone) {
        FOR_EACH_CARD(card, found.lone) {
            hand->rule = found.rule_of[card];
            add_single(hand, PT_NONE, found.pile_of[card], card);
        }
    } else if (found.any) {
        add_removals(hand);
    }
    add_others(hand, shifts, stock);
}

/* For a hand that has been taken up: the moves before `forced` has its say. */
static inline void add_offers(Hand *hand) {
    add_removals(hand);
    add_others(hand, true, true);
}

static inline void add_plays(Hand *hand) {
    if (hand->board->rules->forced_count)
        add_forced_plays(hand);
    else
        add_offers(hand);
}

/* Gives `drain` every move that `adding` finds, some at a time, in no order to rely on. */
static inline void each_of(void (*adding)(Hand *), const Board *b, const Position *at, void (*drain)(Hand *),
                           void *sink) {
    Play room[32];
    Hand hand;
    hand.board = b;
    hand.at = at;
    hand.first = room;
    hand.limit = room + sizeof room / sizeof *room;
    hand.drain = drain;
    hand.sink = sink;
    take_up(&hand);
    adding(&hand);
    drain(&hand);
}

static inline void each_play(const Board *b, const Position *at, void (*drain)(Hand *), void *sink) {
    each_of(add_plays, b, at, drain, sink);
}

#endif
