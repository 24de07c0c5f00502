/* What is worked out once for a deal: which cards lie on which, and which could ever leave together. */

enum {
    END = BITS - 1, /* the cursor once the stock is empty */
    PASS = 128,     /* a time is PASS * redeals + cursor */
    LARGEST_CLASS = 16,
};

/* Cards that pair only among themselves, such as the sixes and sevens. Within it, a set is a bit for each member. */
typedef struct {
    Set cards;
    int start; /* of its part of a table of `Strands` */
    int size;
    uint8_t members[LARGEST_CLASS]; /* padded with END, which is never among the cards left */
    uint16_t alone, mates[LARGEST_CLASS], above[LARGEST_CLASS];
} Class;

typedef struct {
    Job *job;
    const Tables *tables;
    Set layout, stock, start, free_when_any, may_pair_up, waste_reaches;
    Set to_win;      /* the layout cards that the win needs gone */
    Set to_clear;    /* those that any line of interest takes, give or take `leave` */
    Set must_leave;  /* and the undealt ones */
    Set alone, lone; /* may leave alone, and can leave in no other way */
    Set goal_cards[GOALS], of_kind[KINDS], kind_mates[KINDS];
    Set any_of[BITS]; /* its covers, if the going of any one frees it */
    Set covers[BITS], under[BITS], mates[BITS];
    Set above[BITS], beneath[BITS]; /* must leave before it does, or with it; and the reverse */
    int size, kinds, largest, leave, draw, redeals, cursor, goals, class_count;
    bool open, pairs_beneath, bottom_free, unlimited, waste_with_stock, waste_with_waste, clear_stock, clear_waste;
    uint8_t kind[BITS], beats[BITS]; /* `beats`: what each number of cards leaves over from whole draws */
    int8_t class_of[BITS];
    uint16_t in_class[BITS];
    Class classes[BITS];
} Deal;

static inline bool is_free(const Deal *d, int card, Set left) {
    return !(d->covers[card] & left) | ((d->any_of[card] & ~left) != 0);
}

static inline Set free_among(const Deal *d, Set cards, Set left) {
    Set free = 0;
    FOR_EACH(card, cards)
        free |= (Set)is_free(d, card, left) << card;
    return free;
}

static inline Set free_after(const Deal *d, Set free, Set gone, Set left) {
    Set uncovered = 0;
    FOR_EACH(card, gone)
        uncovered |= d->under[card];
    return (free & left) | free_among(d, uncovered & left, left);
}

static inline int cursor_of(int time) { return time & (PASS - 1); }

static inline int pass_of(int time) { return (int)((unsigned)time / PASS); }

/* The stock's top card. */
static inline int cursor_at(Set left, int cursor) { return lowest((left & ~below(cursor)) | bit(END)); }

static inline int after_draw(const Deal *d, Set left, int cursor) {
    Set stock = left & ~below(cursor);
    for (int drawn = 0; drawn < d->draw; drawn++)
        stock = but_lowest(stock);
    return lowest(stock | bit(END));
}

static inline bool meets_goals(const Deal *d, Set left) {
    for (int goal = 0; goal < d->goals; goal++)
        if (count(d->goal_cards[goal] & ~left) < d->job->question->goal_needs[goal])
            return false;
    return true;
}

static inline bool is_won(const Deal *d, Set left, int cursor) {
    if (d->clear_stock && left & ~below(cursor))
        return false;
    Set counted = left & (d->clear_waste ? d->to_win | (d->stock & below(cursor)) : d->to_win);
    return (d->leave ? count(counted) <= d->leave : !counted) && meets_goals(d, left);
}

static inline unsigned within_class(const Deal *d, Set cards) {
    unsigned members = 0;
    FOR_EACH(card, cards)
        members |= d->in_class[card];
    return members;
}

/* The same for one class, without a branch that depends on the cards. */
static inline unsigned members_left(const Class *class, Set left) {
    unsigned members = 0;
    for (int member = 0; member < 8; member++)
        members |= (unsigned)has(left, class->members[member]) << member;
    for (int member = 8; member < class->size; member++)
        members |= (unsigned)has(left, class->members[member]) << member;
    return members;
}

static void read_position(Deal *d) {
    const Tables *t = d->tables;
    const Question *q = d->job->question;
    int item = 0;
    d->start = d->may_pair_up = 0;
    d->cursor = END;
    for (int pile = 0; pile <= t->stock + t->wastes; pile++) {
        for (int depth = 0; depth < q->heights[pile]; depth++, item++) {
            d->start |= bit(q->cards[item]);
            d->may_pair_up |= (Set)!q->down[q->cards[item]] << q->cards[item];
        }
        if (pile == t->stock && q->heights[pile])
            d->cursor = q->cards[item - 1];
    }
    d->may_pair_up &= set_of(t->fixed.pair_with_cover);
    /* Between two removals, a second redeal shows nothing new. */
    d->unlimited = q->redeals_left > t->cards;
    d->redeals = d->unlimited ? 2 : q->redeals_left;
    for (int kind = 0; kind < d->kinds; kind++)
        d->of_kind[kind] = 0;
    for (int card = 0; card < t->cards; card++) {
        d->kind[card] = t->kind[q->faces[card]];
        d->of_kind[d->kind[card]] |= bit(card) & d->start;
    }
}

static void find_stacks(Deal *d) {
    const Fixed *fixed = &d->tables->fixed;
    for (int card = 0; card < d->tables->cards; card++)
        d->covers[card] = d->under[card] = d->above[card] = d->beneath[card] = 0;
    for (int number = 0; number < d->size; number++) {
        int card = fixed->top_down[number];
        d->covers[card] = set_of(fixed->covers[card]);
        d->any_of[card] = has(d->free_when_any, card) ? d->covers[card] : 0;
        FOR_EACH(cover, d->covers[card])
            d->under[cover] |= bit(card);
        if (is_free(d, card, d->start))
            continue;
        bool any_will_do = has(d->free_when_any, card);
        Set above = any_will_do ? ~(Set)0 : 0;
        FOR_EACH(cover, d->covers[card] & d->start) {
            Set chain = d->above[cover] | bit(cover);
            above = any_will_do ? above & chain : above | chain;
        }
        d->above[card] = above;
        FOR_EACH(cover, above)
            d->beneath[cover] |= bit(card);
    }
}

static void find_goal(Deal *d) {
    const Tables *t = d->tables;
    const Question *q = d->job->question;
    Set needed = set_of(q->needed);
    bool own_aim = needed && q->aim != BEST_SCORE;
    d->to_win = own_aim ? needed : set_of(t->fixed.to_clear);
    d->leave = own_aim ? 0 : t->leave;
    d->goals = own_aim ? 0 : t->goal_count;
    d->clear_stock = !own_aim && t->fixed.clear_stock;
    d->clear_waste = !own_aim && t->fixed.clear_waste;
    d->must_leave = q->aim == BEST_SCORE ? needed : d->to_win;
    if (t->fixed.stock_must_leave && !own_aim && q->aim != BEST_SCORE)
        d->must_leave |= d->stock;
    for (int goal = 0; goal < d->goals; goal++) {
        d->goal_cards[goal] = 0;
        FOR_EACH(kind, t->goal_kinds[goal])
            d->goal_cards[goal] |= d->of_kind[kind];
        if (!d->leave && count(d->goal_cards[goal]) <= q->goal_needs[goal])
            d->must_leave |= d->goal_cards[goal];
    }
    d->must_leave &= d->start;
    FOR_EACH(card, d->leave ? 0 : d->must_leave)
        d->must_leave |= d->above[card];
    d->to_clear = d->must_leave & d->layout;
}

static Set matching(const Deal *d, const Groups *groups, int kind, int places) {
    Set cards = 0;
    for (int other = 0; other < d->kinds; other++)
        cards |= groups->pairs[kind][other] & places ? d->of_kind[other] : 0;
    return cards;
}

static void find_mates(Deal *d) {
    const Fixed *fixed = &d->tables->fixed;
    const Groups *groups = &d->tables->together;
    Set stock_reaches = set_of(fixed->stock_reaches), stuck = set_of(d->job->question->stuck);
    d->alone = d->lone = 0;
    for (int kind = 0; kind < d->kinds; kind++) {
        d->alone |= groups->alone[kind] ? d->of_kind[kind] & ~stuck : 0;
        d->lone |= d->tables->lone >> kind & 1 ? d->of_kind[kind] : 0;
        d->kind_mates[kind] = matching(d, groups, kind, ANYWHERE);
    }
    for (int card = 0; card < d->tables->cards; card++) {
        Set mates = d->kind_mates[d->kind[card]];
        if (card >= d->size) {
            mates &= fixed->stock_pairs ? stock_reaches | d->stock : stock_reaches;
        } else {
            if (set_of(fixed->same_row[card])) {
                Set in_line = set_of(fixed->same_row[card]) | set_of(fixed->same_column[card]);
                mates |= matching(d, groups, d->kind[card], TOUCHING) & set_of(fixed->touching[card]);
                mates |= matching(d, groups, d->kind[card], SAME_LINE) & in_line;
            }
            if (!has(stock_reaches, card))
                mates &= d->layout;
            mates &= ~(has(d->may_pair_up, card) ? d->above[card] & ~d->covers[card] : d->above[card]);
            mates &= ~(d->beneath[card] & ~(d->under[card] & d->may_pair_up));
        }
        d->mates[card] = has(stuck, card) ? 0 : mates & ~bit(card) & ~stuck;
    }
}

/* Returns how long a table of `Strands` must be. There are classes only if no group has more than two cards. */
static int find_classes(Deal *d) {
    int start = 0;
    d->class_count = 0;
    for (int card = 0; card < d->tables->cards; card++)
        d->class_of[card] = -1;
    for (Set waiting = d->largest < 3 ? d->start & ~d->lone : 0; waiting;) {
        Set cards = 0;
        for (Set found = bit(lowest(waiting)); found; found &= ~cards) {
            cards |= bit(lowest(found));
            found |= d->mates[lowest(found)];
        }
        waiting &= ~cards;
        if (count(cards) > LARGEST_CLASS)
            continue;
        Class *class = &d->classes[d->class_count];
        for (int member = 0; member < LARGEST_CLASS; member++)
            class->members[member] = END;
        int member = 0;
        FOR_EACH(card, cards) {
            class->members[member] = (uint8_t)card;
            d->class_of[card] = (int8_t)d->class_count;
            d->in_class[card] = (uint16_t)(1 << member++);
        }
        member = 0;
        FOR_EACH(card, cards) {
            class->mates[member] = (uint16_t)within_class(d, d->mates[card]);
            class->above[member++] = (uint16_t)within_class(d, d->above[card] & cards);
        }
        class->cards = cards;
        class->alone = (uint16_t)within_class(d, cards & d->alone);
        class->start = start;
        class->size = member;
        start += 1 << member;
        d->class_count++;
    }
    return start;
}

static void read_deal(Job *job, Deal *d) {
    const Tables *t = job->tables;
    d->job = job;
    d->tables = t;
    d->size = t->fixed.size;
    d->kinds = t->kinds;
    d->layout = below(d->size);
    d->stock = below(t->cards) & ~d->layout;
    d->free_when_any = set_of(t->fixed.free_when_any);
    d->waste_reaches = set_of(t->fixed.waste_reaches);
    d->largest = most(2, t->together.largest);
    d->draw = t->wastes || t->onto_discard ? least(t->draws[0], BITS) : 0;
    for (int cards = 0; d->draw > 1 && cards < BITS; cards++)
        d->beats[cards] = (uint8_t)(cards < d->draw ? cards : d->beats[cards - d->draw]);
    d->open = t->open;
    d->pairs_beneath = t->beneath;
    d->bottom_free = t->bottom_free;
    d->waste_with_stock = t->fixed.waste_with_stock;
    d->waste_with_waste = t->fixed.waste_with_waste;
    read_position(d);
    find_stacks(d);
    find_goal(d);
}
