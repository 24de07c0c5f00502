/* The legal moves of a position that is not over. One that several rules offer is listed by each. */
#ifndef MOVES_H
#define MOVES_H

#include "stock.h"

/* The rule that offers a move. Python lists moves of one size in this order. */
enum { BY_GROUP, BY_COVER, BY_DISCARD, BY_LOWER, BY_SHIFT };

typedef struct {
    uint8_t count;   /* of `cards`; none make the stock action */
    uint8_t target;  /* the pile that a shift goes to; PT_NONE for a removal */
    uint8_t rule;    /* BY_GROUP and the rest; for a shift, BY_SHIFT plus its number */
    uint8_t promise; /* the searches' own: how good it looks at a glance */
    uint8_t cards[PT_GROUP];
    uint8_t piles[PT_GROUP]; /* where each of them lies */
} Play;

/* The free cards, in Python's order, and the moves found among them. */
typedef struct Hand {
    const Board *board;
    const Position *at;
    Play *first, *end, *limit;        /* the room for moves, which must hold one, and how much of it is used */
    void (*drain)(struct Hand *hand); /* takes the moves so far when the room is full; without it, some are lost */
    void *sink;                       /* for `drain` */
    bool overflowed;                  /* whether some were lost */
    uint8_t rule;                     /* the one being asked */
    const uint8_t *kind_of;           /* by card */
    Mask blocked;                     /* the cards that tokens keep from being free, if the board `blocks` */
    Set free;                         /* the free piles of the layout */
    int count;                        /* of `cards` */
    uint8_t cards[ROOM], piles[ROOM], kinds[ROOM];
    uint8_t by_kind[ROOM]; /* positions in the hand, in order of kind */
} Hand;

static inline bool is_blocked(const Hand *hand, int card) {
    return hand->board->blocks && mask_has(&hand->blocked, card);
}

static inline void hold(Hand *hand, int pile, int card) {
    hand->cards[hand->count] = (uint8_t)card;
    hand->piles[hand->count] = (uint8_t)pile;
    hand->kinds[hand->count++] = hand->kind_of[card];
}

static NEVER_INLINE void drop_blocked(Hand *hand) {
    const Board *b = hand->board;
    hand->blocked = (Mask){{0}};
    for (int one = 0; one < b->token_count; one++)
        if (b->rules->tokens[b->tokens[one].token].blocks && is_live(b, hand->at, one))
            mask_add(&hand->blocked, b->tokens[one].card);
    int size = hand->count;
    hand->count = 0;
    for (int one = 0; one < size; one++) {
        if (!is_blocked(hand, hand->cards[one]))
            hold(hand, hand->piles[one], hand->cards[one]);
        else
            hand->free = less(hand->free, hand->piles[one]);
    }
}

/* Finds the free cards, and empties the room. */
static inline void take_up(Hand *hand) {
    const Board *b = hand->board;
    const Position *at = hand->at;
    const Stock *stock = &b->rules->stock;
    hand->end = hand->first;
    hand->overflowed = false;
    hand->rule = BY_GROUP;
    hand->count = 0;
    hand->kind_of = kinds_of(b, at);
    hand->free = free_piles(b, at);
    FOR_EACH(pile, hand->free)
        hold(hand, pile, at->piles[pile].top);
    for (int card = at->piles[b->stock].top, shown = 0; card != PT_NONE && shown < stock->open;
         card = at->under[card], shown++)
        hold(hand, b->stock, card);
    FOR_EACH(pile, both(b->wastes, at->filled)) {
        int card = at->piles[pile].top;
        hold(hand, pile, card);
        while (stock->bottom_free && at->under[card] != PT_NONE)
            card = at->under[card];
        if (card != at->piles[pile].top)
            hold(hand, pile, card);
    }
    if (b->blocks)
        drop_blocked(hand);
}

static inline void make_room(Hand *hand) {
    if (hand->drain) {
        hand->drain(hand);
        hand->end = hand->first;
    } else {
        hand->overflowed = true;
        hand->end--;
    }
}

static inline Play *add_play(Hand *hand, int target) {
    if (hand->end == hand->limit)
        make_room(hand);
    hand->end->count = 0;
    hand->end->target = (uint8_t)target;
    hand->end->rule = hand->rule;
    return hand->end++;
}

static inline void add_card(Play *play, int pile, int card) {
    play->piles[play->count] = (uint8_t)pile;
    play->cards[play->count++] = (uint8_t)card;
}

static inline void add_single(Hand *hand, int target, int pile, int card) {
    add_card(add_play(hand, target), pile, card);
}

/* The piles that lie as `places` asks beside this one, other than by lying anywhere. */
static inline Set placed_for(const Board *b, int pile, int places) {
    Set in_line = either(set_of(&b->layout->same_row[pile]), set_of(&b->layout->same_column[pile]));
    return either(when(places & TOUCHING, set_of(&b->layout->touching[pile])), when(places & SAME_LINE, in_line));
}

/* The conditions on places that two piles meet. */
static inline int reach_of(const Board *b, int one, int other) {
    if (one > b->stock || other > b->stock)
        return mask_has(&b->rules->stock.waste_reaches, least(one, other)) ? ANYWHERE : 0;
    return ANYWHERE | (has(placed_for(b, one, TOUCHING), other) ? TOUCHING : 0) |
           (has(placed_for(b, one, SAME_LINE), other) ? SAME_LINE : 0);
}

/* Two cards that match, in Python's order. Under a `lower` clause just one of them leaves. */
static inline void add_pair(Hand *hand, const Groups *groups, int pile, int card, int other_pile, int other) {
    const Rules *rules = hand->board->rules;
    int kind = hand->kind_of[card], other_kind = hand->kind_of[other];
    if (groups == &rules->together) {
        Play *play = add_play(hand, PT_NONE);
        add_card(play, pile, card);
        add_card(play, other_pile, other);
    } else if (mask_has(&rules->beats[kind], other_kind)) {
        add_single(hand, PT_NONE, other_pile, other);
    } else if (mask_has(&rules->beats[other_kind], kind)) {
        add_single(hand, PT_NONE, pile, card);
    }
}

/* The piles that hold a card which may pair only with this free one, as it lies on it: its own pile, or others. */
static inline Set piles_under(const Hand *hand, int one) {
    const Board *b = hand->board;
    const Position *at = hand->at;
    Set with_cover = set_of(&b->layout->pair_with_cover), found = nothing();
    int pile = hand->piles[one];
    if (at->piles[pile].height > 1) {
        bool beneath = pile > b->stock && b->rules->stock.beneath && hand->cards[one] == at->piles[pile].top;
        return when(beneath || has(with_cover, pile), bit(pile));
    }
    FOR_EACH(under, without(both(both(with_cover, b->covered), at->filled), hand->free)) {
        if (under != pile && same(both(set_of(&b->layout->covers[under]), at->filled), bit(pile)) &&
            !is_flanked(b, at, under))
            found = with(found, under);
    }
    return found;
}

/* That card, or PT_NONE if it lies face down or is blocked. */
static inline int card_under(const Hand *hand, int one, int pile) {
    const Position *at = hand->at;
    int card = pile == hand->piles[one] ? at->under[hand->cards[one]] : at->piles[pile].top;
    return (hand->board->minds_down && is_down(at, card)) || is_blocked(hand, card) ? PT_NONE : card;
}

static inline void add_with_cover(Hand *hand, const Groups *groups, int top) {
    FOR_EACH(pile, piles_under(hand, top)) {
        int card = card_under(hand, top, pile);
        int places = card == PT_NONE ? 0 : groups->pairs[hand->kinds[top]][hand->kind_of[card]];
        if (!(places && places & (ANYWHERE | reach_of(hand->board, pile, hand->piles[top]))))
            continue;
        uint8_t rule = hand->rule;
        hand->rule = rule == BY_GROUP ? BY_COVER : rule;
        if (pile < hand->piles[top])
            add_pair(hand, groups, pile, card, hand->piles[top], hand->cards[top]);
        else
            add_pair(hand, groups, hand->piles[top], hand->cards[top], pile, card);
        hand->rule = rule;
    }
}

static inline void add_pairs(Hand *hand, const Groups *groups) {
    const Board *b = hand->board;
    const Position *at = hand->at;
    bool with_cover = any(set_of(&b->layout->pair_with_cover)) || b->rules->stock.beneath;
    Set lying[BITS], kinds = nothing();
    int in_layout = 0;
    for (; in_layout < hand->count && hand->piles[in_layout] < b->stock; in_layout++)
        lying[hand->kinds[in_layout]] = nothing();
    for (int one = 0; one < in_layout; one++) {
        add(&lying[hand->kinds[one]], bit(hand->piles[one]));
        kinds = with(kinds, hand->kinds[one]);
    }
    for (int one = 0; one < hand->count; one++) {
        const uint8_t *pairs = groups->pairs[hand->kinds[one]];
        int pile = hand->piles[one], card = hand->cards[one];
        FOR_EACH(kind, when(one < in_layout, both(set_of(&groups->partners[hand->kinds[one]]), kinds))) {
            Set partners = from(lying[kind], pile + 1);
            FOR_EACH(other, pairs[kind] & ANYWHERE ? partners : both(partners, placed_for(b, pile, pairs[kind])))
                add_pair(hand, groups, pile, card, other, at->piles[other].top);
        }
        for (int other = most(one + 1, in_layout); other < hand->count; other++) {
            int places = pairs[hand->kinds[other]];
            if (places && places & reach_of(b, pile, hand->piles[other]))
                add_pair(hand, groups, pile, card, hand->piles[other], hand->cards[other]);
        }
        if (with_cover)
            add_with_cover(hand, groups, one);
    }
}

/* Why cards in these piles pass the waste's limits on partners, or meet none of the conditions in `places`. */
static inline pt_code misplaced(const Board *b, const uint8_t *piles, int size, int places) {
    Set group = nothing();
    for (int one = 0; one < size; one++) {
        group = with(group, piles[one]);
        for (int other = 0; piles[one] > b->stock && other < size; other++)
            if (other != one && !reach_of(b, piles[one], piles[other]))
                return PT_WASTE_PARTNER;
    }
    if (lies_well(group, places, b->layout->touching, b->layout->same_row, b->layout->same_column))
        return PT_OK;
    return places & TOUCHING ? PT_NOT_TOUCHING : PT_NOT_IN_LINE;
}

/* `picked` holds positions in the hand. The one at `count`, if it is there, stands for the discard's top. */
static inline void add_group(Hand *hand, const uint8_t *picked, int size, int places, bool onto) {
    uint8_t sorted[PT_GROUP] = {0}, piles[PT_GROUP];
    for (int one = 0; one < size; one++) {
        int at = one;
        for (; at && sorted[at - 1] > picked[one]; at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = picked[one];
    }
    if (onto && (sorted[--size] != hand->count || !size ||
                 !(places >> hand->board->rules->top_of[hand->kinds[hand->count]] & 1)))
        return;
    for (int one = 0; one < size; one++)
        piles[one] = hand->piles[sorted[one]];
    if (misplaced(hand->board, piles, size, onto ? ANYWHERE : places))
        return;
    Play *play = add_play(hand, PT_NONE);
    for (int one = 0; one < size; one++)
        add_card(play, piles[one], hand->cards[sorted[one]]);
}

static inline void grow_group(Hand *hand, const Groups *groups, int first, int row, uint8_t *picked, int size) {
    const Rules *rules = hand->board->rules;
    const int32_t *trie = trie_of(hand->board->game, groups);
    bool onto = groups == &rules->onto;
    for (int at = first; at < hand->count + onto && !hand->overflowed; at++) {
        int next = trie[row + hand->kinds[hand->by_kind[at]]];
        if (!next)
            continue;
        picked[size] = hand->by_kind[at];
        if (trie[next + rules->kinds])
            add_group(hand, picked, size + 1, trie[next + rules->kinds], onto);
        if (size + 1 < groups->largest)
            grow_group(hand, groups, at + 1, next, picked, size + 1);
    }
}

static inline void add_large_groups(Hand *hand, const Groups *groups, int size) {
    uint8_t picked[PT_GROUP];
    for (int one = 0; one < size; one++) {
        int at = one;
        for (; at && hand->kinds[hand->by_kind[at - 1]] > hand->kinds[one]; at--)
            hand->by_kind[at] = hand->by_kind[at - 1];
        hand->by_kind[at] = (uint8_t)one;
    }
    grow_group(hand, groups, 0, 0, picked, 0);
}

/* Whether the discard's top card has turned over, as one that was played on it has stayed where it lay. */
static inline bool is_spent(const Board *b, const Position *at) {
    return b->token_events & ON_PLAYED && at->discard_top != PT_NONE && is_down(at, at->discard_top);
}

static inline void add_onto_discard(Hand *hand) {
    const Rules *rules = hand->board->rules;
    int top = hand->at->discard_top;
    if (is_spent(hand->board, hand->at))
        return;
    const Mask *fitting = top == PT_NONE ? &rules->starts_discard : &rules->onto.partners[hand->kind_of[top]];
    for (int one = 0; one < hand->count; one++)
        if (has(set_of(fitting), hand->kinds[one]))
            add_single(hand, PT_NONE, hand->piles[one], hand->cards[one]);
    if (top != PT_NONE && rules->onto.largest > 2) {
        hand->kinds[hand->count] = hand->kind_of[top];
        add_large_groups(hand, &rules->onto, hand->count + 1);
    }
}

/* Whether two piles hold what comes to the same, so that a search need try only one of them. */
static inline bool are_alike(const Board *b, const Position *at, int one, int other) {
    const Pile *first = &at->piles[one], *second = &at->piles[other];
    if (b->places[one] != b->places[other])
        return false;
    if (first->height && second->height && has(b->top_only, other))
        return b->names[first->top] == b->names[second->top];
    return first->print == second->print;
}

static inline void add_shifts(Hand *hand, const Shift *shift) {
    const Board *b = hand->board;
    const Position *at = hand->at;
    Set kinds = set_of(&shift->kinds), targets = set_of(&shift->targets);
    Set topped = both(either(hand->free, b->wastes), at->filled);
    targets = either(both(targets, topped), when(shift->onto_empty, without(targets, at->filled)));
    FOR_EACH(pile, when(shift->gathers, both(set_of(&b->layout->gathering), at->filled))) {
        for (int card = at->piles[pile].top; card != PT_NONE; card = at->under[card])
            kinds = both(kinds, set_of(&b->rules->gathers_with[hand->kind_of[card]]));
    }
    for (int one = 0; any(targets) && one < hand->count; one++) {
        int kind = hand->kinds[one], source = hand->piles[one], last = -1;
        if (!has(kinds, kind) || !has(set_of(&shift->sources), source) || at->piles[source].height <= shift->keep)
            continue;
        FOR_EACH(target, less(targets, source)) {
            const Pile *pile = &at->piles[target];
            if (pile->height &&
                (!has(set_of(&shift->onto[kind]), hand->kind_of[pile->top]) || is_blocked(hand, pile->top)))
                continue;
            if (last < 0 || !are_alike(b, at, last, target))
                add_single(hand, last = target, source, hand->cards[one]);
        }
    }
}

static inline void add_removals(Hand *hand) {
    const Rules *rules = hand->board->rules;
    hand->rule = BY_GROUP;
    for (int one = 0; rules->together.any_alone && one < hand->count; one++)
        if (rules->together.alone[hand->kinds[one]])
            add_single(hand, PT_NONE, hand->piles[one], hand->cards[one]);
    if (rules->together.largest > 1)
        add_pairs(hand, &rules->together);
    if (rules->together.largest > 2)
        add_large_groups(hand, &rules->together, hand->count);
    hand->rule = BY_DISCARD;
    if (rules->onto.largest)
        add_onto_discard(hand);
    hand->rule = BY_LOWER;
    if (rules->lower.largest)
        add_pairs(hand, &rules->lower);
}

static inline void add_others(Hand *hand, bool shifts, bool stock) {
    const Rules *rules = hand->board->rules;
    for (int shift = 0; shifts && shift < rules->shift_count; shift++) {
        hand->rule = (uint8_t)(BY_SHIFT + shift);
        add_shifts(hand, &rules->shifts[shift]);
    }
    if (stock && !stock_refusal(hand->board, hand->at))
        add_play(hand, PT_NONE);
}

#endif
