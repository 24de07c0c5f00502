/* Carrying a move out over piles, as the engine does: the move itself, gaps, points, flips. */

static inline void discard(const Board *b, Position *at, int card) {
    const Tables *t = b->tables;
    at->discard_top = (uint8_t)card;
    at->left--;
    at->cards[card / 64] ^= (uint64_t)1 << card % 64;
    at->score += t->points.card[b->kind[card]];
    for (int goal = 0; goal < t->goal_count; goal++)
        if (at->goal_needs[goal] && t->goal_kinds[goal] >> b->kind[card] & 1)
            at->goal_needs[goal]--;
}

static inline void carry(const Board *b, Position *at, int source, int target) {
    put(b, at, target, lift(b, at, source));
}

static inline void slide(Position *at, int source, int target) {
    at->piles[target] = at->piles[source];
    at->piles[source] = (Pile){0, NO_CARD, 0};
    at->filled ^= bit(source) | bit(target);
}

static inline void close_gaps(const Board *b, Position *at) {
    const Tables *t = b->tables;
    Set tableau = set_of(b->layout->tableau);
    for (int step = 0; step < t->gap_count; step++) {
        int kind = t->gap_steps[step];
        if (kind == SLIDE || kind == SLIDE_UP) {
            FOR_EACH(pile, tableau) {
                Set later = at->filled & (kind == SLIDE ? tableau & ~below(pile) : set_of(b->layout->below[pile]));
                if (later && !has(at->filled, pile))
                    slide(at, lowest(later), pile);
            }
            continue;
        }
        Set sources = kind == FROM_STOCK ? bit(t->stock) : b->wastes;
        FOR_EACH(gap, set_of(b->layout->refilled) & ~at->filled) {
            if (sources & at->filled)
                carry(b, at, lowest(sources & at->filled), gap);
        }
    }
}

static void redeal(const Board *b, Position *at) {
    const Tables *t = b->tables;
    uint64_t gathered[4] = {0};
    FOR_EACH(pile, set_of(b->layout->dealt_to)) {
        while (at->piles[pile].height) {
            int card = lift(b, at, pile);
            gathered[card / 64] |= (uint64_t)1 << card % 64;
            if (!t->shuffle)
                put(b, at, t->stock, card);
        }
    }
    for (int place = t->cards - 1; t->shuffle && place >= 0; place--) {
        int card = b->job->question->orders[at->redeals][place];
        if (gathered[card / 64] >> card % 64 & 1)
            put(b, at, t->stock, card);
    }
    at->redeals++;
}

static inline void draw(const Board *b, Position *at) {
    const Tables *t = b->tables;
    const Pile *stock = &at->piles[t->stock];
    int cards = t->draws[least(b->job->question->passes_made + at->redeals, t->draw_count - 1)];
    FOR_EACH(pile, set_of(b->layout->dealt_to)) {
        for (int drawn = 0; drawn < cards && stock->height; drawn++)
            carry(b, at, t->stock, pile);
    }
    for (int drawn = 0; t->onto_discard && drawn < cards && stock->height; drawn++, at->left--)
        at->discard_top = (uint8_t)lift(b, at, t->stock);
}

static inline void use_stock(const Board *b, Position *at) {
    const Tables *t = b->tables;
    bool redeals = t->spare_pile < 0 && !t->gaps_on_stock && !has(at->filled, t->stock);
    if (redeals)
        redeal(b, at);
    if (t->spare_pile >= 0) {
        carry(b, at, t->stock, t->spare_pile);
        at->spares--;
    } else if (t->gaps_on_stock) {
        close_gaps(b, at);
    } else if (!redeals || t->wastes != 1) {
        draw(b, at);
    }
    Set empty = set_of(b->layout->last_cards) & ~at->filled;
    FOR_EACH(pile, at->piles[t->stock].height <= count(empty) ? empty : 0) {
        if (has(at->filled, t->stock))
            carry(b, at, t->stock, pile);
    }
    at->score += redeals ? t->points.redeal : t->points.draw;
    at->streak = 0;
}

static inline int cards_in(const Position *at, Set piles) {
    int cards = 0;
    FOR_EACH(pile, piles & at->filled)
        cards += at->piles[pile].height;
    return cards;
}

static inline void carry_out(const Board *b, Position *at, const Play *play) {
    const Tables *t = b->tables;
    Set before = at->filled, gathering = set_of(b->layout->gathering);
    if (!play->count) {
        use_stock(b, at);
    } else if (play->target == NO_CARD) {
        for (int one = 0; one < play->count; one++) {
            pull_out(b, at, play->piles[one], play->cards[one]);
            discard(b, at, play->cards[one]);
        }
        at->score += t->points.removal + t->points.streak * at->streak++;
    } else {
        pull_out(b, at, play->piles[0], play->cards[0]);
        put(b, at, play->target, play->cards[0]);
        FOR_EACH(pile, has(gathering, play->target) && cards_in(at, gathering) == count(gathering) ? gathering : 0) {
            for (int top = at->piles[pile].top; at->piles[pile].height; at->discard_top = (uint8_t)top)
                discard(b, at, lift(b, at, pile));
        }
        at->score += t->points.shift;
    }
    if (t->gap_count && !t->gaps_on_stock && !is_paused(b, at))
        close_gaps(b, at);
    for (int row = 0; b->minds_score && row < t->points.row_count; row++) {
        Set piles = set_of(b->layout->rows[row]);
        at->score += before & piles && !(at->filled & piles) ? t->points.rows[row] : 0;
    }
    FOR_EACH(pile, b->minds_down ? free_piles(b, at) : 0)
        carry(b, at, pile, pile);
    at->moves++;
}

static inline int cards_astray(const Board *b, const Position *at) {
    int astray = at->piles[b->tables->stock].height;
    FOR_EACH(pile, at->filled & ~bit(b->tables->stock)) {
        for (int card = at->piles[pile].top; card != NO_CARD; card = at->under[card])
            astray += !(b->layout->at_home[pile] >> b->kind[card] & 1);
    }
    return astray;
}

static inline bool has_won(const Board *b, const Position *at) {
    const Tables *t = b->tables;
    Set to_clear = set_of(b->layout->to_clear);
    if (t->has_homes && !has(at->filled, t->stock) && !cards_astray(b, at))
        return true;
    if (at->filled & to_clear &&
        (!t->leave || has(at->filled & to_clear, t->stock) || cards_in(at, to_clear) > t->leave))
        return false;
    for (int goal = 0; goal < t->goal_count; goal++)
        if (at->goal_needs[goal])
            return false;
    return !t->points.has_goal || at->score >= t->points.goal;
}

static inline int64_t final_score(const Board *b, const Position *at, bool won) {
    const Points *points = &b->tables->points;
    return at->score + (won ? points->win + points->left_in_stock * at->piles[b->tables->stock].height : 0);
}
