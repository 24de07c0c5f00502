/* Cheap proofs that a position is lost. Each plays an easier game, whose losses are losses of the real one. */

enum {
    NEVER = 1 << 12,
    PATIENCE = 20000, /* positions of the easier game for one question, before it says "perhaps" */
    EASIER_MOVES = 4096,
};

/* For each set of one class, the fewest of the `must` cards that cannot leave, with all other cards out of the way. */
typedef struct {
    int8_t *fewest; /* -1 until it is asked for */
    uint16_t must[BITS];
} Strands;

static void make_strands(const Deal *d, Strands *strands, Set must, int length) {
    strands->fewest = take(d->job, (size_t)length);
    if (strands->fewest)
        __builtin_memset(strands->fewest, -1, (size_t)length);
    for (int number = 0; number < d->class_count; number++)
        strands->must[number] = (uint16_t)within_class(d, d->classes[number].cards & must);
}

static int strand(const Class *class, int8_t *fewest, unsigned must, unsigned members) {
    int best = __builtin_popcount(members & must);
    for (unsigned ones = members; ones && best; ones &= ones - 1) {
        int one = __builtin_ctz(ones);
        unsigned rest = members ^ 1u << one;
        /* A card that may leave alone is its own partner. */
        unsigned partners = class->above[one] & members ? 0 : (class->mates[one] & rest) | (class->alone & 1u << one);
        for (; partners && best; partners &= partners - 1) {
            unsigned after = rest & ~(partners & -partners);
            if (!(class->above[__builtin_ctz(partners)] & rest))
                best = least(best, fewest[after] < 0 ? strand(class, fewest, must, after) : fewest[after]);
        }
    }
    fewest[members] = (int8_t)best;
    return best;
}

static inline int stranded_in(const Deal *d, const Strands *strands, int number, Set left) {
    const Class *class = &d->classes[number];
    int8_t *fewest = strands->fewest + class->start;
    unsigned members = members_left(class, left);
    return fewest[members] < 0 ? strand(class, fewest, strands->must[number], members) : fewest[members];
}

static inline int stranded(const Deal *d, const Strands *strands, Set left) {
    int cards = 0;
    for (int number = 0; number < d->class_count; number++)
        cards += stranded_in(d, strands, number, left);
    return cards;
}

typedef struct {
    const Deal *deal;
    Strands strands;
    Set forced; /* cards that only ever leave alone, and are worth a move */
    /* The easier game has the whole stock to hand. It needs a stock to differ from the real one, and pairs only. */
    bool has_easier_game, keeps_stock, counts_removals;
    int64_t gives_up;
    Memo easier;
    Set firsts[KINDS + BITS]; /* kind by kind: none of its undealt cards, the first, the first two... */
    int first_of[KINDS];
    Move moves[EASIER_MOVES];
} Bounds;

/* Whether too many cards are stranded, now that `gone` (cards of one class; none at the start) has left. */
static inline bool strands_cards(const Bounds *b, Set left, Set gone) {
    const Deal *d = b->deal;
    if (!gone || d->leave)
        return stranded(d, &b->strands, left) > d->leave;
    int number = d->class_of[lowest(gone)];
    return number >= 0 && stranded_in(d, &b->strands, number, left);
}

static void make_bounds(const Deal *d, Bounds *b, int strands_length, bool counts_removals, size_t bytes) {
    b->deal = d;
    make_strands(d, &b->strands, d->must_leave, strands_length);
    b->counts_removals = counts_removals;
    b->forced = d->lone & d->alone & (!counts_removals ? d->layout : d->leave ? 0 : d->to_clear);
    b->has_easier_game = d->largest < 3 && d->start & d->stock;
    b->keeps_stock = d->must_leave & d->stock;
    make_memo(d->job, &b->easier, bytes);
    if (!d->job->short_of_memory)
        forget(&b->easier);
    for (int kind = 0, at = 0; kind < d->kinds; kind++) {
        b->first_of[kind] = at;
        b->firsts[at++] = 0;
        FOR_EACH(card, d->of_kind[kind] & d->stock) {
            b->firsts[at] = b->firsts[at - 1] | bit(card);
            at++;
        }
    }
}

/* Stock cards of one kind are all alike in the hand, and more than the layout can use are no better. */
static inline Set to_hand(const Bounds *b, Set left, int kind) {
    const Deal *d = b->deal;
    int held = count(left & d->of_kind[kind] & d->stock);
    if (!b->keeps_stock)
        held = least(held, count(left & d->kind_mates[kind] & d->layout));
    return b->firsts[b->first_of[kind] + held];
}

static inline Set without_spares(const Bounds *b, Set left, Set gone) {
    const Deal *d = b->deal;
    FOR_EACH(card, b->keeps_stock ? 0 : gone & d->layout) {
        for (Set spare = d->mates[card] & d->stock & left; spare;) {
            int kind = d->kind[lowest(spare)];
            left = (left & ~(d->of_kind[kind] & d->stock)) | to_hand(b, left, kind);
            spare &= ~d->of_kind[kind];
        }
    }
    return left;
}

static int easier_game(Bounds *b, Move *first, Set left, Set free, Set gone) {
    const Deal *d = b->deal;
    int32_t *known = look_up(&b->easier, left, 1);
    if (!known || *known != NEW)
        return known ? *known : 0;
    d->job->nodes++;
    if (!gone && strands_cards(b, left, 0))
        return *known = NEVER;
    /* Where the moves might not fit, as where it has taken too long, the answer is "perhaps". */
    int cards = count(free);
    bool fits = b->moves + EASIER_MOVES - first > cards * (cards + d->kinds + 4);
    if (count(left & d->to_clear) <= d->leave || !fits)
        return *known = 0;
    Moves moves = {first, b->moves + EASIER_MOVES, d->job};
    Set safe = safe_move(d, d->mates, b->forced, left, free);
    if (safe)
        push(&moves, safe, 0);
    else
        layout_moves(d, d->mates, &moves, left, free, 0);
    FOR_EACH(card, safe ? 0 : free) {
        for (Set hand = d->mates[card] & left & d->stock; hand; hand &= ~d->of_kind[d->kind[highest(hand)]])
            push(&moves, bit(card) | bit(highest(hand)), 0);
    }
    int best = NEVER;
    for (const Move *move = first; move < moves.end && best > (b->counts_removals ? 0 : NEVER - 1); move++) {
        Set after = without_spares(b, left & ~move->cards, move->cards);
        if (d->job->nodes > b->gives_up)
            best = 0;
        else if (!strands_cards(b, after, move->cards))
            best =
                least(best, 1 + easier_game(b, moves.end, after, free_after(d, free, move->cards, after), move->cards));
    }
    return *look_up(&b->easier, left, 1) = best;
}

/* NEVER if the position is lost even with the whole stock to hand. If it `counts_removals`, a bound on those. */
static inline int removals_needed(Bounds *b, Set left, Set free) {
    const Deal *d = b->deal;
    if (!b->has_easier_game)
        return 0;
    Set hand = left & d->layout;
    for (int kind = 0; kind < d->kinds; kind++)
        hand |= to_hand(b, left, kind);
    b->gives_up = d->job->nodes + PATIENCE;
    return easier_game(b, b->moves, hand, free, 0);
}

/* Cards that can never leave and, unless the waste `matters`, waste cards that are of no use. Sound on the last pass,
 * if groups are pairs and only the top of the waste is free.
 *
 * It plays on as if a partner could be used again and again, and every card not yet drawn were to hand. Only digging
 * into the waste uses partners up. Two waste cards can pair only as neighbours: those between cannot leave first. */
static inline Set out_of_reach(const Deal *d, const Set *open_mates, Set left, Set free, int cursor, bool matters) {
    Set waste = left & d->stock & below(cursor), undug = waste, partners = free | (left & ~below(cursor));
    Set layout = left & d->layout, dug = 0, wanted = d->alone, found = partners;
    for (;;) {
        FOR_EACH(card, found)
            wanted |= open_mates[card];
        FOR_EACH(card, d->may_pair_up ? found : 0) {
            if (d->mates[card] & d->under[card] & d->may_pair_up & left)
                wanted |= bit(card);
        }
        while (undug) {
            int card = highest(undug);
            Set mates = open_mates[card], under = undug ^ bit(card), over = waste & ~undug;
            Set neighbours = (over & -over) | (under ? bit(highest(under)) : 0);
            wanted |= mates;
            if (!has(d->alone, card) && !(d->pairs_beneath && mates & neighbours)) {
                if (!(mates & partners) || count(dug & d->of_kind[d->kind[card]]) >= count(d->mates[card] & partners))
                    break;
                dug |= bit(card);
            }
            undug = under;
        }
        if (!undug)
            layout = 0; /* with the whole waste in reach, the easier game is the sharper test */
        Set gone = partners & layout & wanted;
        if (!gone)
            break;
        layout &= ~gone;
        found = free_after(d, 0, gone, layout) & ~partners;
        partners |= found;
    }
    /* Nor is it worth digging down to cards that the layout has no use for. */
    matters |= d->open && d->draw > 1; /* pairing with the stock's top shifts the beat */
    for (waste &= ~undug; waste && !matters && !(open_mates[lowest(waste)] & left & d->layout);
         waste = but_lowest(waste))
        undug |= bit(lowest(waste));
    return layout | undug;
}

/* The most that any line can score, and what a position has scored. Points are doubled, so a pair can share its own. */
typedef struct {
    Strands strands;
    Set rows[PILES], possible;
    Set may_end; /* layout cards that could be the last to go before the win, which ends the scoring */
    int64_t card[BITS], row_points[PILES], ceiling, cheapest, win;
    int row_count;
} Purse;

static void make_purse(const Deal *d, Purse *purse, int strands_length) {
    const Points *points = &d->tables->points;
    const Question *q = d->job->question;
    purse->possible = d->start & ~set_of(q->stuck);
    make_strands(d, &purse->strands, purse->possible, strands_length);
    purse->win = q->winless ? 0 : 2 * points->win;
    purse->ceiling = 2 * q->score + purse->win;
    purse->cheapest = INT32_MAX;
    purse->may_end = 0;
    FOR_EACH(card, purse->possible) {
        purse->card[card] = 2 * points->card[d->kind[card]] + points->removal * (1 + has(d->lone, card));
        purse->ceiling += purse->card[card];
        if (d->class_of[card] >= 0 && purse->card[card] < purse->cheapest)
            purse->cheapest = purse->card[card];
        if (has(d->to_win, card) && !(d->beneath[card] & d->to_win & d->start) && !q->winless)
            purse->may_end |= bit(card);
    }
    purse->row_count = 0;
    for (int row = 0; row < points->row_count; row++) {
        Set cards = set_of(d->tables->fixed.rows[row]) & d->start;
        if (cards && !has(set_of(q->lost_rows), row)) {
            purse->rows[purse->row_count] = cards;
            purse->ceiling += purse->row_points[purse->row_count++] = 2 * points->rows[row];
        }
    }
}

/* With these cards left for good. */
static inline int64_t forgone(const Deal *d, const Purse *purse, Set cards, bool won) {
    int64_t points = won ? 0 : purse->win;
    FOR_EACH(card, cards & purse->possible)
        points += purse->card[card];
    for (int row = 0; cards & d->layout && row < purse->row_count; row++)
        points += purse->rows[row] & cards ? purse->row_points[row] : 0;
    return points;
}

static inline int64_t score_at(const Deal *d, const Purse *purse, Set left, bool won) {
    return (purse->ceiling - forgone(d, purse, left, won)) / 2;
}

static inline bool cannot_beat(const Deal *d, const Purse *purse, int64_t lost) {
    return (purse->ceiling - lost) / 2 <= d->job->answer->score;
}
