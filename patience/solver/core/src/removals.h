/* The removals of a position whose cards stay in place. Each is a set of cards, and the time at which it is made. */

typedef struct {
    Set cards;
    int time;
} Move;

/* Moves are pushed at `end`. One that finds no room marks the job, which can then prove nothing. */
typedef struct {
    Move *end, *limit;
    Job *job;
} Moves;

static inline void push(Moves *moves, Set cards, int time) {
    if (moves->end < moves->limit)
        *moves->end++ = (Move){cards, time};
    else
        moves->job->short_of_memory = true;
}

static inline void push_pairs(Moves *moves, int card, Set partners, int time) {
    FOR_EACH(partner, partners)
        push(moves, bit(card) | bit(partner), time);
}

/* A removal from the layout that no win is the worse for making now, or none.
 *
 * An emptied place never refills, so removing early only frees cards sooner. That covers a card with no use but to
 * leave alone. It covers a card that must leave and has one possible partner, if groups are pairs and `leave` is 0. */
static inline Set safe_move(const Deal *d, const Set *mates_of, Set forced, Set left, Set free) {
    if (free & forced)
        return bit(lowest(free & forced));
    FOR_EACH(card, d->largest < 3 && !d->leave ? free & d->must_leave & ~d->alone : 0) {
        Set mates = mates_of[card] & left;
        if (mates & free && !but_lowest(mates))
            return bit(card) | mates;
    }
    return 0;
}

/* Lone cards and pairs within the layout. */
static inline void layout_moves(const Deal *d, const Set *mates_of, Moves *moves, Set left, Set free, int time) {
    FOR_EACH(card, free) {
        if (has(d->alone, card))
            push(moves, bit(card), time);
        Set partners = mates_of[card] & free & ~below(card);
        FOR_EACH(under, mates_of[card] & d->under[card] & d->may_pair_up & left & ~free) {
            if ((d->covers[under] & left) == bit(card))
                partners |= bit(under);
        }
        push_pairs(moves, card, partners, time);
    }
}

typedef struct {
    const Deal *deal;
    Moves *moves;
    Set waste, wanted; /* a group is pushed only if it has a `wanted` card */
    int time, size;
    uint8_t cards[BITS]; /* in order of kind */
} Hand;

static bool may_leave(const Hand *hand, Set group, int places) {
    const Deal *d = hand->deal;
    const Fixed *fixed = &d->tables->fixed;
    Set waste = group & hand->waste;
    if (waste && (group & d->layout & ~d->waste_reaches || (group & d->stock & ~waste && !d->waste_with_stock) ||
                  (but_lowest(waste) && !d->waste_with_waste)))
        return false;
    return lies_well(group, places, fixed->touching, fixed->same_row, fixed->same_column);
}

static void grow_groups(const Hand *hand, int from, int row, Set group) {
    const Deal *d = hand->deal;
    const int32_t *trie = d->tables->together.trie;
    for (int at = from; at < hand->size && hand->moves->end < hand->moves->limit; at++) {
        int next = trie[row + d->kind[hand->cards[at]]];
        if (!next)
            continue;
        Set grown = group | bit(hand->cards[at]);
        if (trie[next + d->kinds] && grown & hand->wanted && may_leave(hand, grown, trie[next + d->kinds]))
            push(hand->moves, grown, hand->time);
        grow_groups(hand, at + 1, next, grown);
    }
}

static void large_groups(const Deal *d, Moves *moves, Set cards, Set waste, int time, bool drawn) {
    Hand hand = {d, moves, waste, drawn ? d->stock : cards, time, 0, {0}};
    for (int kind = 0; kind < d->kinds; kind++)
        FOR_EACH(card, cards & d->of_kind[kind])
            hand.cards[hand.size++] = (uint8_t)card;
    grow_groups(&hand, 0, 0, 0);
    d->job->short_of_memory |= moves->end == moves->limit;
}

/* Removals that use the stock or the waste, and groups of three or more. `drawn`: the last draw was looked at. */
static ALWAYS_INLINE void stock_moves(const Deal *d, const Set *mates_of, Moves *moves, Set left, Set free, int time,
                                      bool drawn) {
    int cursor = cursor_of(time);
    Set waste = left & d->stock & below(cursor), showing = d->open && cursor != END ? bit(cursor) : 0, ends = 0;
    if (waste) {
        int top = highest(waste), bottom = lowest(waste);
        Set beside = d->waste_with_stock ? showing : 0, partners = beside;
        /* A card that came off an open stock had these same moves there, with the same results. */
        if (!(drawn && d->open && d->draw == 1)) {
            partners |= free & d->waste_reaches;
            if (has(d->alone, top))
                push(moves, bit(top), time);
        }
        ends = bit(top);
        if (d->pairs_beneath && top != bottom)
            partners |= bit(highest(waste ^ ends));
        if (d->bottom_free && top != bottom) {
            ends |= bit(bottom);
            partners |= d->waste_with_waste ? ends : 0;
            if (has(d->alone, bottom))
                push(moves, bit(bottom), time);
            push_pairs(moves, bottom, mates_of[bottom] & (beside | (free & d->waste_reaches)), time);
        }
        push_pairs(moves, top, mates_of[top] & partners, time);
    }
    if (showing) {
        if (d->alone & showing)
            push(moves, showing, time);
        push_pairs(moves, cursor, mates_of[cursor] & free, time);
    }
    if (d->largest > 2)
        large_groups(d, moves, free | ends | showing, ends, time, drawn);
}

/* The time after the stock action, or -1 if there is none. */
static inline int next_time(const Deal *d, Set left, int time) {
    int cursor = cursor_of(time);
    if (d->draw && cursor != END)
        return time - cursor + after_draw(d, left, cursor);
    return d->draw && left & d->stock && pass_of(time) < d->redeals ? time - END + PASS + cursor_at(left, d->size) : -1;
}

/* In the engine's order: the layout, the stock, then the waste from its top. No cards make a draw. */
static void write_cards(const Deal *d, Set cards) {
    for (uint8_t *item = write_move(d->job, count(cards), NO_CARD); cards; cards ^= bit(*item++))
        *item = (uint8_t)(cards & d->layout ? lowest(cards) : highest(cards));
}
