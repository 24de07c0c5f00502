/* Whether one move is legal, and why it is not. No reason depends on a card that lies face down. */
#ifndef REFUSALS_H
#define REFUSALS_H

#include "goal.h"

/* A move under judgement, in the position that its board was read from. */
typedef struct {
    const Board *board;
    const pt_move *move;
    pt_concerned *concerned; /* or NULL */
    uint8_t piles[PT_GROUP]; /* of its cards */
    Hand hand;               /* the free cards */
    bool is_legal;
    Play play; /* if it is */
} Trial;

static inline void blame(const Trial *t, int card) {
    if (card != PT_NONE)
        concern(t->board->rules, t->board->given, t->concerned, card);
}

static inline pt_code blame_move(const Trial *t, pt_code code) {
    for (int one = 0; one < t->move->count; one++)
        blame(t, t->move->cards[one]);
    return code;
}

static inline int times_among(int card, const uint8_t *cards, int size) {
    int times = 0;
    for (int one = 0; one < size; one++)
        times += cards[one] == card;
    return times;
}

static inline void look_for_move(Hand *hand) {
    Trial *t = hand->sink;
    for (const Play *play = hand->first; play < hand->end && !t->is_legal; play++) {
        t->is_legal = play->count == t->move->count && (!play->count || play->target == t->move->to);
        for (int one = 0; t->is_legal && one < play->count; one++)
            t->is_legal = times_among(play->cards[one], t->move->cards, play->count) > 0;
        t->play = *play;
    }
}

static inline pt_code out_of_play(Trial *t) {
    const Board *b = t->board;
    const pt_move *move = t->move;
    pt_code code = PT_OK;
    for (int one = 0; one < move->count; one++) {
        int card = move->cards[one];
        if (card >= b->rules->cards || !lies_face_up(b->rules, b->given, card))
            return PT_NOT_SHOWING;
        if ((t->piles[one] = (uint8_t)pile_of(&b->start, card)) == PT_NONE) {
            blame(t, card);
            return PT_REMOVED;
        }
    }
    for (int one = 0; one < move->count; one++) {
        if (times_among(move->cards[one], move->cards, move->count) > 1) {
            blame(t, move->cards[one]);
            code = PT_NAMED_TWICE;
        }
    }
    return code;
}

/* Whether the card would be free, but for its tokens. */
static inline bool is_within_reach(const Trial *t, int card, int pile) {
    const Board *b = t->board;
    const Position *at = &b->start;
    if (card == at->piles[pile].top)
        return pile >= b->stock || has(free_piles(b, at), pile);
    return pile == b->stock || (pile > b->stock && b->rules->stock.bottom_free && at->under[card] == PT_NONE);
}

/* What keeps the first of the cards that is not free from being so. */
static inline pt_code in_the_way(const Trial *t) {
    const Board *b = t->board;
    const Position *at = &b->start;
    for (int one = 0; one < t->move->count; one++) {
        int card = t->move->cards[one], pile = t->piles[one];
        if (times_among(card, t->hand.cards, t->hand.count))
            continue;
        blame(t, card);
        if (pile < b->stock && !mask_has(&b->layout->matches, pile))
            return PT_NOT_PLAYABLE;
        if (is_within_reach(t, card, pile))
            return PT_BLOCKED;
        for (int above = at->piles[pile].top; above != card; above = at->under[above])
            blame(t, above);
        if (card != at->piles[pile].top)
            return PT_COVERED;
        bool is_uncovered = has(uncovered_piles(b, at), pile);
        FOR_EACH(other, set_of(is_uncovered ? &b->layout->left[pile] : &b->layout->covers[pile]))
            blame(t, at->piles[other].top);
        FOR_EACH(other, when(is_uncovered, set_of(&b->layout->right[pile])))
            blame(t, at->piles[other].top);
        return is_uncovered ? PT_BLOCKED : PT_COVERED;
    }
    return PT_OK;
}

/* Whether the move is of a free card and one that may pair only with it. */
static inline bool is_with_cover(const Trial *t) {
    for (int top = 0; t->move->count == 2 && top < t->hand.count; top++) {
        FOR_EACH(pile, when(times_among(t->hand.cards[top], t->move->cards, 2), piles_under(&t->hand, top))) {
            if (times_among(card_under(&t->hand, top, pile), t->move->cards, 2))
                return true;
        }
    }
    return false;
}

static inline void sort_bytes(uint8_t *items, int size) {
    for (int one = 1; one < size; one++) {
        uint8_t kept = items[one];
        int at = one;
        for (; at && items[at - 1] > kept; at--)
            items[at] = items[at - 1];
        items[at] = kept;
    }
}

/* The conditions on places under which the move's cards are one of these groups. */
static inline int places_for(const Trial *t, const Groups *groups) {
    const int32_t *trie = trie_of(t->board->game, groups);
    uint8_t kinds[PT_GROUP] = {0};
    int size = t->move->count, row = 0;
    for (int one = 0; one < size; one++)
        kinds[one] = t->board->kind[t->move->cards[one]];
    if (size < 3)
        return size == 1 ? groups->alone[kinds[0]] : groups->pairs[kinds[0]][kinds[1]];
    sort_bytes(kinds, size);
    for (int one = 0; one < size; one++)
        if (!(row = trie[row + kinds[one]]))
            return 0;
    return trie[row + t->board->rules->kinds];
}

/* Whether each face can have an item of its own, with `face` looking for one. */
static inline bool give_item(const Clause *clause, int face, int *holders, unsigned *tried) {
    for (int item = 0; item < clause->item_count; item++) {
        if (!mask_has(&clause->items[item], face) || *tried >> item & 1)
            continue;
        *tried |= 1u << item;
        if (!holders[item] || give_item(clause, holders[item] - 1, holders, tried)) {
            holders[item] = face + 1;
            return true;
        }
    }
    return false;
}

static inline bool fits_faces(const pt_game *game, const Clause *clause, const uint8_t *faces, int size) {
    uint8_t ranks[PT_GROUP];
    int holders[PT_GROUP] = {0};
    for (int one = 0; one < size; one++) {
        unsigned tried = 0;
        if (!mask_has(&clause->faces, faces[one]) ||
            (clause->item_count && !give_item(clause, faces[one], holders, &tried)))
            return false;
        ranks[one] = game->rules.deck.by_face[faces[one]].rank;
    }
    sort_bytes(ranks, size);
    const int32_t *groups = game->pool + clause->groups;
    for (const int32_t *group = groups; group < groups + clause->groups_size; group += 1 + *group) {
        int alike = 0;
        while (*group == size && alike < size && group[1 + alike] == ranks[alike])
            alike++;
        if (alike == size)
            return true;
    }
    return clause->any_from <= size && size < clause->any_below;
}

/* The conditions on suits that these faces meet. */
static inline int suits_met(const Deck *deck, const uint8_t *faces, int size) {
    Mask suits = {{0}};
    int different = 0, red = 0;
    for (int one = 0; one < size; one++) {
        const Face *face = &deck->by_face[faces[one]];
        different += !mask_has(&suits, face->suit);
        mask_add(&suits, face->suit);
        red += face->red != 0;
    }
    if (size == 1)
        return ONE_SUIT | ALL_SUITS_DIFFER | ONE_COLOUR | BOTH_COLOURS;
    return (different == 1 ? ONE_SUIT : 0) | (different == size ? ALL_SUITS_DIFFER : 0) |
           (red == 0 || red == size ? ONE_COLOUR : BOTH_COLOURS);
}

/* Why the move's faces are no group. If a clause admits them, a plugin must have forbidden them. */
static inline pt_code mismatch(const Trial *t) {
    const Rules *rules = t->board->rules;
    uint8_t faces[PT_GROUP];
    int size = t->move->count;
    pt_code code = size == 1 ? PT_NEEDS_PARTNER : PT_NO_MATCH;
    for (int one = 0; one < size; one++) {
        faces[one] = t->board->given->faces[t->move->cards[one]];
        if (size > 1 && rules->deck.by_face[faces[one]].wild)
            return PT_NO_MATCH;
    }
    for (const Clause *clause = rules->clauses; clause < rules->clauses + rules->clause_count; clause++) {
        if (!fits_faces(t->board->game, clause, faces, size))
            continue;
        if (!(clause->suits & ~suits_met(&rules->deck, faces, size)))
            return PT_PLUGIN;
        code = PT_WRONG_SUITS;
    }
    return code;
}

static inline pt_code removal_refusal(const Trial *t) {
    const Rules *rules = t->board->rules;
    bool with_cover = is_with_cover(t), is_single = t->move->count == 1;
    pt_code code = with_cover ? PT_OK : in_the_way(t);
    if (code)
        return code;
    blame_move(t, code);
    if (rules->onto.largest && (is_single || !rules->together.largest)) {
        blame(t, t->board->start.discard_top);
        return PT_NO_MATCH;
    }
    if (rules->lower.largest && (is_single || places_for(t, &rules->lower)))
        return is_single ? PT_NOT_LOWER : PT_LOWER_ONLY;
    int places = places_for(t, &rules->together);
    if (!places)
        return mismatch(t);
    code = with_cover && places & ANYWHERE ? PT_OK : misplaced(t->board, t->piles, t->move->count, places);
    return code ? code : PT_ILLEGAL;
}

static inline pt_code gather_refusal(const Trial *t) {
    const Board *b = t->board;
    const Rules *rules = b->rules;
    int kind = b->kind[t->move->cards[0]];
    pt_code code = PT_OK;
    if (!mask_has(&b->layout->gathering, t->move->to))
        return PT_OK;
    if (!mask_has(&rules->shifts[rules->shift_count - 1].kinds, kind))
        return PT_CANNOT_GATHER;
    FOR_EACH(pile, set_of(&b->layout->gathering)) {
        uint8_t cards[ROOM];
        for (int one = 0, size = cards_of(&b->start, pile, cards); one < size; one++) {
            if (!mask_has(&rules->gathers_with[kind], b->kind[cards[one]])) {
                blame(t, cards[one]);
                code = PT_CANNOT_GATHER;
            }
        }
    }
    return code;
}

static inline pt_code shift_refusal(const Trial *t) {
    if (!is_place(t->board->rules, t->move->to))
        return PT_NO_SUCH_PLACE;
    if (!t->board->rules->shift_count)
        return blame_move(t, PT_NO_SHIFTS);
    pt_code code = in_the_way(t);
    if (code)
        return code;
    blame_move(t, code);
    code = gather_refusal(t);
    return code ? code : PT_WRONG_PLACE;
}

/* PT_OK, with the move in `play`, if it is legal at the board's start. */
static inline pt_code judge(const Board *b, const pt_move *move, pt_concerned *concerned, Play *play) {
    Trial t = {.board = b, .move = move, .concerned = concerned, .hand = {.board = b, .at = &b->start}};
    *play = (Play){.target = PT_NONE};
    pt_code code = over_because(b, &b->start);
    if (code || (!move->count && (code = stock_refusal(b, &b->start))))
        return code;
    if (move->count > PT_GROUP)
        return PT_ILLEGAL;
    each_play(b, &b->start, look_for_move, &t);
    if (t.is_legal) {
        *play = t.play;
        return PT_OK;
    }
    each_of(add_offers, b, &b->start, look_for_move, &t);
    if (t.is_legal)
        return blame_move(&t, PT_FORCED);
    take_up(&t.hand);
    if ((code = out_of_play(&t)))
        return code;
    return move->to == PT_NONE ? removal_refusal(&t) : shift_refusal(&t);
}

#endif
