/* What can still be hoped for from a position over piles. Each bound errs only towards hope. */

static inline int64_t above_zero(int64_t points) { return points > 0 ? points : 0; }

/* The most that it can come to, before any points for a win. For games whose points are `bounded`. */
static int64_t score_ceiling(const Board *b, const Position *at) {
    const Tables *t = b->tables;
    const Points *points = &t->points;
    int64_t ceiling = at->score, cards = 0;
    bool only_drawn =
        t->onto_discard && !t->open && !t->gap_count && t->spare_pile < 0 && !set_of(b->layout->last_cards);
    FOR_EACH(pile, only_drawn ? at->filled & ~bit(t->stock) : at->filled) {
        for (int card = at->piles[pile].top; card != NO_CARD; card = at->under[card], cards++)
            ceiling += above_zero(points->card[b->kind[card]]);
    }
    for (int row = 0; row < points->row_count; row++)
        ceiling += at->filled & set_of(b->layout->rows[row]) ? above_zero(points->rows[row]) : 0;
    ceiling += above_zero(points->streak) * (cards * at->streak + cards * (cards - 1) / 2);
    return ceiling + above_zero(points->removal) * cards;
}

static inline int fewest_moves(const Board *b, const Position *at) {
    const Tables *t = b->tables;
    int cards = cards_in(at, set_of(b->layout->counted)) - t->leave;
    for (int goal = 0; goal < t->goal_count; goal++)
        cards = most(cards, at->goal_needs[goal]);
    return t->has_homes ? 1 : most(1, divided_up(cards, t->most_a_move));
}

/* Where pairs must touch and cards keep to their columns: whether one has no partner near, and none still to come. */
static bool is_cut_off(const Board *b, const Position *at) {
    const Tables *t = b->tables;
    Set lying[KINDS], placed = at->filled & set_of(b->layout->tableau);
    uint64_t to_come = 0, doubled = 0;
    for (int kind = 0; kind < t->kinds; kind++)
        lying[kind] = 0;
    FOR_EACH(pile, at->filled) {
        for (int card = at->piles[pile].top; card != NO_CARD; card = at->under[card]) {
            uint64_t kind = (uint64_t)1 << b->kind[card];
            to_come |= has(placed, pile) ? 0 : kind;
            doubled |= has(lying[b->kind[card]], pile) ? kind : 0;
            lying[b->kind[card]] |= bit(pile);
        }
    }
    for (int kind = 0; kind < t->kinds; kind++) {
        if (t->together.alone[kind] || t->partners[kind] & (to_come | doubled))
            continue;
        Set others = 0;
        FOR_EACH(other, t->partners[kind] & ~((uint64_t)1 << kind))
            others |= lying[other];
        FOR_EACH(pile, lying[kind] & placed) {
            Set twins = t->partners[kind] >> kind & 1 ? lying[kind] ^ bit(pile) : 0;
            if (!((others | twins) & set_of(b->layout->near[pile])))
                return true;
        }
    }
    return false;
}

/* Whether some kind that must be cleared has more cards than there are partners for, to leave with or be laid on. */
static bool lacks_partners(const Board *b, const Position *at) {
    const Tables *t = b->tables;
    int must[KINDS] = {0}, offered[KINDS] = {0};
    FOR_EACH(pile, at->filled) {
        for (int card = at->piles[pile].top; card != NO_CARD; card = at->under[card]) {
            must[b->kind[card]] += has(set_of(b->layout->to_clear), pile);
            offered[b->kind[card]] += card == at->piles[pile].top || !has(b->top_only, pile);
        }
    }
    /* Where cards are only ever laid on one another, each such chain begins with a card that is there now. */
    uint64_t rooted = t->together.largest ? ~(uint64_t)0 : 0;
    FOR_EACH(pile, at->filled & b->top_only)
        rooted |= (uint64_t)1 << b->kind[at->piles[pile].top];
    for (int round = 0; round < t->kinds && ~rooted; round++)
        FOR_EACH(kind, rooted)
            rooted |= t->partners[kind];
    FOR_EACH(kind, t->needs_partner) {
        int partners = 0;
        FOR_EACH(other, t->partners[kind] & rooted)
            partners += offered[other];
        if (must[kind] - partners > t->leave)
            return true;
    }
    return false;
}

/* Where the stock comes out only into gaps: whether at some point the cards that cannot yet have paired fill them all.
 *
 * Kinds that pair only among themselves share a number in `sides`. If each pair takes one card from each of two sides,
 * the number is negated for one of them. 0 stands for a kind that may leave by other means. */
static bool runs_out_of_room(const Board *b, const Position *at) {
    const Tables *t = b->tables;
    int held[KINDS + 1] = {0}, coming[CARDS], count_coming = 0, stuck = 0;
    bool two_sided[KINDS + 1] = {false};
    for (int kind = 0; kind < t->kinds; kind++)
        two_sided[t->sides[kind] < 0 ? -t->sides[kind] : t->sides[kind]] |= t->sides[kind] < 0 || !t->partners[kind];
    FOR_EACH(pile, at->filled) {
        for (int card = at->piles[pile].top; card != NO_CARD; card = at->under[card])
            coming[count_coming++] = card;
        if (pile < t->stock && at->piles[pile].height > 1)
            return false;
    }
    for (int next = 0; next + 1 < count_coming; next++) {
        int side = t->sides[b->kind[coming[next]]], number = side < 0 ? -side : side, before = held[number];
        held[number] = two_sided[number] ? before + (side < 0 ? -1 : 1) : !before;
        stuck += !side ? 0 : held[number] * held[number] > before * before ? 1 : -1;
        if (stuck >= t->stock)
            return true;
    }
    return false;
}

static inline bool is_foreseen_lost(const Board *b, const Position *at) {
    const Foresight *foresight = &b->job->foresight;
    return foresight->self && foresight->sees_a_loss(foresight->self, (Mask){at->cards[0], at->cards[1]});
}

/* For a position that is not won. */
static inline bool is_hopeless(const Board *b, const Position *at) {
    const Job *job = b->job;
    const Points *points = &b->tables->points;
    if (job->question->aim == BEST_SCORE) {
        int64_t for_win = above_zero(points->win) + above_zero(points->left_in_stock) * at->left;
        return at->moves >= job->within || (points->bounded && score_ceiling(b, at) + for_win <= job->answer->score);
    }
    return (job->within < NO_LIMIT && at->moves + fewest_moves(b, at) > job->within) ||
           (points->has_goal && points->bounded && !b->tables->has_homes && score_ceiling(b, at) < points->goal) ||
           (b->tables->keeps_columns && is_cut_off(b, at));
}

/* How far from the win it looks, for rollouts to compare their lines by. */
static int64_t distance(const Board *b, const Position *at) {
    const Tables *t = b->tables;
    int64_t cards = t->has_homes ? cards_astray(b, at) : cards_in(at, set_of(b->layout->to_clear));
    for (int goal = 0; goal < t->goal_count; goal++)
        cards += 4 * at->goal_needs[goal];
    if (t->points.has_goal && at->score < t->points.goal && b->start.score < t->points.goal)
        return 256 * cards + 256 * t->cards * (t->points.goal - at->score) / (t->points.goal - b->start.score);
    return 256 * cards + (t->onto_discard ? 0 : at->piles[t->stock].height * (t->gap_count > 0));
}
