/* The legal moves of a position over piles. */

typedef struct {
    uint8_t count, target; /* no cards make the stock action, and a target of NO_CARD a removal */
    uint8_t promise;       /* how good it looks at a glance */
    uint8_t cards[GROUP], piles[GROUP];
} Play;

/* The free cards, in the engine's order, and the moves found among them. */
typedef struct {
    const Board *board;
    const Position *at;
    Play *first, *end, *limit;
    bool overflowed;
    Set free;
    int count;
    uint8_t cards[CARDS + 1], piles[CARDS + 1], kinds[CARDS + 1], by_kind[CARDS + 1];
} Hand;

static inline void hold(Hand *hand, int pile, int card) {
    hand->cards[hand->count] = (uint8_t)card;
    hand->piles[hand->count] = (uint8_t)pile;
    hand->kinds[hand->count++] = hand->board->kind[card];
}

static inline void take_up(Hand *hand) {
    const Board *b = hand->board;
    const Position *at = hand->at;
    const Tables *t = b->tables;
    hand->count = 0;
    hand->free = free_piles(b, at);
    FOR_EACH(pile, hand->free)
        hold(hand, pile, at->piles[pile].top);
    for (int card = at->piles[t->stock].top, shown = 0; card != NO_CARD && shown < t->open;
         card = at->under[card], shown++)
        hold(hand, t->stock, card);
    FOR_EACH(pile, b->wastes & at->filled) {
        int card = at->piles[pile].top;
        hold(hand, pile, card);
        while (t->bottom_free && at->under[card] != NO_CARD)
            card = at->under[card];
        if (card != at->piles[pile].top)
            hold(hand, pile, card);
    }
}

static inline Play *add_play(Hand *hand, int target) {
    if (hand->end == hand->limit) {
        hand->overflowed = true;
        hand->end--;
    }
    hand->end->count = 0;
    hand->end->target = (uint8_t)target;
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
    Set in_line = set_of(b->layout->same_row[pile]) | set_of(b->layout->same_column[pile]);
    return (places & TOUCHING ? set_of(b->layout->touching[pile]) : 0) | (places & SAME_LINE ? in_line : 0);
}

/* The place conditions that two piles meet. */
static inline int reach_of(const Board *b, int one, int other) {
    const Layout *layout = b->layout;
    int stock = b->tables->stock;
    if (one > stock || other > stock)
        return has(set_of(layout->waste_reaches), least(one, other)) ? ANYWHERE : 0;
    return ANYWHERE | has(placed_for(b, one, TOUCHING), other) * TOUCHING |
           has(placed_for(b, one, SAME_LINE), other) * SAME_LINE;
}

/* Two cards that match, in the engine's order. Under a `lower` clause just one of them leaves. */
static inline void add_pair(Hand *hand, const Groups *groups, int pile, int card, int other_pile, int other) {
    const Tables *t = hand->board->tables;
    int kind = hand->board->kind[card], other_kind = hand->board->kind[other];
    if (groups == &t->together) {
        Play *play = add_play(hand, NO_CARD);
        add_card(play, pile, card);
        add_card(play, other_pile, other);
    } else if (t->beats[kind] >> other_kind & 1) {
        add_single(hand, NO_CARD, other_pile, other);
    } else if (t->beats[other_kind] >> kind & 1) {
        add_single(hand, NO_CARD, pile, card);
    }
}

static inline void add_with_cover(Hand *hand, const Groups *groups, int top, int pile, int card) {
    int places = groups->pairs[hand->kinds[top]][hand->board->kind[card]];
    if (!(places & (ANYWHERE | reach_of(hand->board, pile, hand->piles[top]))) ||
        (hand->board->minds_down && is_down(hand->at, card)))
        return;
    if (pile < hand->piles[top])
        add_pair(hand, groups, pile, card, hand->piles[top], hand->cards[top]);
    else
        add_pair(hand, groups, hand->piles[top], hand->cards[top], pile, card);
}

static inline void add_pairs(Hand *hand, const Groups *groups) {
    const Board *b = hand->board;
    const Position *at = hand->at;
    Set with_cover = set_of(b->layout->pair_with_cover);
    Set lying[KINDS];
    uint64_t kinds = 0;
    int in_layout = count(hand->free);
    for (int one = 0; one < in_layout; one++)
        lying[hand->kinds[one]] = 0;
    for (int one = 0; one < in_layout; one++) {
        lying[hand->kinds[one]] |= bit(hand->piles[one]);
        kinds |= (uint64_t)1 << hand->kinds[one];
    }
    for (int one = 0; one < hand->count; one++) {
        const uint8_t *pairs = groups->pairs[hand->kinds[one]];
        int pile = hand->piles[one], card = hand->cards[one];
        FOR_EACH(kind, one < in_layout ? groups->partners[hand->kinds[one]] & kinds : 0) {
            Set partners = lying[kind] & ~below(pile + 1);
            FOR_EACH(other, pairs[kind] & ANYWHERE ? partners : partners & placed_for(b, pile, pairs[kind])) {
                add_pair(hand, groups, pile, card, other, at->piles[other].top);
            }
        }
        for (int other = most(one + 1, in_layout); other < hand->count; other++) {
            int places = pairs[hand->kinds[other]];
            if (places && places & reach_of(b, pile, hand->piles[other]))
                add_pair(hand, groups, pile, card, hand->piles[other], hand->cards[other]);
        }
        if (!with_cover && !b->tables->beneath)
            continue;
        if (at->piles[pile].height > 1) {
            bool beneath = pile > b->tables->stock && b->tables->beneath && card == at->piles[pile].top;
            if (beneath || has(with_cover, pile))
                add_with_cover(hand, groups, one, pile, at->under[card]);
            continue;
        }
        FOR_EACH(under, with_cover & b->covered & at->filled & ~hand->free) {
            if ((set_of(b->layout->covers[under]) & at->filled) == bit(pile))
                add_with_cover(hand, groups, one, under, at->piles[under].top);
        }
    }
}

/* `picked` holds positions in the hand. The one at `count`, if it is there, stands for the discard's top. */
static void add_group(Hand *hand, const uint8_t *picked, int size, int places, bool onto) {
    const Board *b = hand->board;
    uint8_t sorted[GROUP] = {0};
    Set piles = 0;
    for (int one = 0; one < size; one++) {
        int at = one;
        for (; at && sorted[at - 1] > picked[one]; at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = picked[one];
    }
    if (onto && sorted[--size] != hand->count)
        return;
    for (int one = 0; one < size; one++) {
        piles |= bit(hand->piles[sorted[one]]);
        for (int other = 0; other < one && hand->piles[sorted[one]] > b->tables->stock; other++)
            if (!reach_of(b, hand->piles[sorted[one]], hand->piles[sorted[other]]))
                return;
    }
    if (!lies_well(piles, places, b->layout->touching, b->layout->same_row, b->layout->same_column))
        return;
    Play *play = add_play(hand, NO_CARD);
    for (int one = 0; one < size; one++)
        add_card(play, hand->piles[sorted[one]], hand->cards[sorted[one]]);
}

static void grow_group(Hand *hand, const Groups *groups, int from, int row, uint8_t *picked, int size) {
    bool onto = groups == &hand->board->tables->onto;
    for (int at = from; at < hand->count + onto && !hand->overflowed; at++) {
        int next = groups->trie[row + hand->kinds[hand->by_kind[at]]];
        if (!next)
            continue;
        picked[size] = hand->by_kind[at];
        if (groups->trie[next + hand->board->tables->kinds])
            add_group(hand, picked, size + 1, groups->trie[next + hand->board->tables->kinds], onto);
        if (size + 1 < groups->largest)
            grow_group(hand, groups, at + 1, next, picked, size + 1);
    }
}

static void add_large_groups(Hand *hand, const Groups *groups, int size) {
    uint8_t picked[GROUP];
    for (int one = 0; one < size; one++) {
        int at = one;
        for (; at && hand->kinds[hand->by_kind[at - 1]] > hand->kinds[one]; at--)
            hand->by_kind[at] = hand->by_kind[at - 1];
        hand->by_kind[at] = (uint8_t)one;
    }
    grow_group(hand, groups, 0, 0, picked, 0);
}

static inline void add_onto_discard(Hand *hand) {
    const Tables *t = hand->board->tables;
    int top = hand->at->discard_top;
    for (int one = 0; one < hand->count; one++) {
        int kind = hand->kinds[one];
        if (top == NO_CARD ? t->onto_empty >> kind & 1 : t->onto.pairs[hand->board->kind[top]][kind] != 0)
            add_single(hand, NO_CARD, hand->piles[one], hand->cards[one]);
    }
    if (top != NO_CARD && t->onto.largest > 2) {
        hand->kinds[hand->count] = hand->board->kind[top];
        add_large_groups(hand, &t->onto, hand->count + 1);
    }
}

static inline void add_shifts(Hand *hand, const Shift *shift) {
    const Board *b = hand->board;
    const Position *at = hand->at;
    uint64_t kinds = shift->kinds;
    Set open = ((hand->free | b->wastes) & at->filled) | (shift->onto_empty ? ~at->filled : 0);
    Set targets = set_of(shift->targets) & open;
    FOR_EACH(pile, shift->gathers ? set_of(b->layout->gathering) & at->filled : 0) {
        for (int card = at->piles[pile].top; card != NO_CARD; card = at->under[card])
            kinds &= b->layout->gathers_with[b->kind[card]];
    }
    for (int one = 0; targets && one < hand->count; one++) {
        int kind = hand->kinds[one], source = hand->piles[one], last = -1;
        FOR_EACH(target, kinds >> kind & 1 && has(set_of(shift->sources), source) ? targets & ~bit(source) : 0) {
            const Pile *pile = &at->piles[target];
            if (pile->height && !(shift->onto[kind] >> b->kind[pile->top] & 1))
                continue;
            /* Of like piles that hold like cards, one will do. */
            if (last >= 0 && b->places[last] == b->places[target] &&
                (pile->height && at->piles[last].height && has(b->top_only, target)
                     ? b->names[at->piles[last].top] == b->names[pile->top]
                     : at->piles[last].print == pile->print))
                continue;
            add_single(hand, last = target, source, hand->cards[one]);
        }
    }
}

static inline bool is_paused(const Board *b, const Position *at) {
    return b->tables->gathering_pauses && at->filled & set_of(b->layout->gathering);
}

/* Whether the steps of `gaps` would change anything. Until one does, each meets the position as it is. */
static inline bool has_gaps(const Board *b, const Position *at) {
    const Tables *t = b->tables;
    Set tableau = set_of(b->layout->tableau), held = at->filled & tableau;
    for (int step = 0; step < t->gap_count; step++) {
        int kind = t->gap_steps[step];
        if (kind == SLIDE && held & (held + 1))
            return true;
        FOR_EACH(pile, kind == SLIDE_UP ? tableau & ~held : 0) {
            if (set_of(b->layout->below[pile]) & held)
                return true;
        }
        Set sources = kind == FROM_STOCK ? bit(t->stock) : kind == FROM_WASTE ? b->wastes : 0;
        if (sources & at->filled && set_of(b->layout->refilled) & ~at->filled)
            return true;
    }
    return false;
}

static inline bool can_use_stock(const Board *b, const Position *at) {
    const Tables *t = b->tables;
    Set dealt_to = set_of(b->layout->dealt_to);
    if (is_paused(b, at))
        return false;
    if (t->spare_pile >= 0)
        return at->spares && has(at->filled, t->stock) && !has(at->filled, t->spare_pile);
    if (t->gaps_on_stock)
        return has_gaps(b, at);
    if (has(at->filled, t->stock))
        return dealt_to || t->onto_discard;
    return at->redeals < b->job->question->redeals_left && at->filled & dealt_to;
}

/* Removals that dig into the tallest piles and use fewest spare cards look best; then shifts; the stock last. */
static inline void rate(const Hand *hand, Play *play) {
    int promise = !play->count ? 0 : play->target == NO_CARD ? 128 : 32;
    for (int one = 0; one < play->count; one++) {
        bool wanted = has(set_of(hand->board->layout->to_clear), play->piles[one]);
        promise += wanted ? 2 + least(hand->at->piles[play->piles[one]].height, 6) : -1;
    }
    play->promise = (uint8_t)promise;
}

/* Fills the hand's room, which must have space for one. With `eager`, a card that may as well go now is the only move.
 */
static void list_plays(Hand *hand, bool eager) {
    const Board *b = hand->board;
    const Tables *t = b->tables;
    hand->end = hand->first;
    hand->overflowed = false;
    take_up(hand);
    for (int one = 0; t->together.any_alone && one < hand->count; one++) {
        if (!t->together.alone[hand->kinds[one]])
            continue;
        bool goes_now = eager && t->lone >> hand->kinds[one] & 1 && has(set_of(b->layout->eager), hand->piles[one]);
        hand->end = goes_now ? hand->first : hand->end;
        add_single(hand, NO_CARD, hand->piles[one], hand->cards[one]);
        if (goes_now) {
            rate(hand, hand->first);
            return;
        }
    }
    if (t->together.largest > 1)
        add_pairs(hand, &t->together);
    if (t->together.largest > 2)
        add_large_groups(hand, &t->together, hand->count);
    if (t->onto.largest)
        add_onto_discard(hand);
    if (t->lower.largest)
        add_pairs(hand, &t->lower);
    for (int shift = 0; shift < t->shift_count; shift++)
        add_shifts(hand, &t->shifts[shift]);
    if (can_use_stock(b, hand->at))
        add_play(hand, NO_CARD);
    for (Play *play = hand->first; play < hand->end; play++)
        rate(hand, play);
}

static inline void write_play(Job *job, const Play *play) {
    uint8_t *items = write_move(job, play->count, play->target);
    for (int one = 0; one < play->count; one++)
        items[one] = play->cards[one];
}
