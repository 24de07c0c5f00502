/* A win, or the best score: depth first over removals, with the draws that lead to each folded into it. */

enum { DIVE_MOVES = 1 << 18, IN_CACHE = 1 << 13 };

typedef struct {
    Set left, free;
    Move *first, *next, *end;
} Frame;

typedef struct {
    const Deal *deal;
    Bounds *bounds;
    const Purse *purse; /* NULL unless the aim is a score */
    bool shuffles, seals;
    int depth;
    Set skipped, need_partners;
    Set open_mates[BITS]; /* less the pairs that have been ruled out */
    Memo seen;
    Move *moves, *limit;
    Frame frames[BITS + 2];
} Dive;

static void make_dive(Dive *s, const Deal *d, Bounds *bounds, const Purse *purse, size_t bytes) {
    size_t moves = bytes / 8 / sizeof(Move) < DIVE_MOVES ? bytes / 8 / sizeof(Move) : DIVE_MOVES;
    s->deal = d;
    s->bounds = bounds;
    s->purse = purse;
    s->shuffles = false;
    s->need_partners = d->largest < 3 ? (d->leave ? d->to_clear : d->must_leave) & ~d->alone : 0;
    s->depth = -1;
    s->moves = take(d->job, moves * sizeof(Move));
    s->limit = s->moves ? s->moves + moves : NULL;
    make_memo(d->job, &s->seen, bytes - bytes / 8);
    /* With single draws, a stock card that only ever leaves alone goes as it shows, as if it had never been there. */
    s->skipped = d->draw == 1 && !purse ? d->lone & ~below(d->cursor) : 0;
    for (int goal = 0; goal < d->goals; goal++)
        s->skipped &= ~d->goal_cards[goal];
    s->seals =
        d->draw && d->largest < 3 && !(d->bottom_free || d->unlimited || d->goals || (d->clear_waste && d->leave));
}

static void begin_dive(Dive *s) {
    const Deal *d = s->deal;
    for (int card = 0; card < d->tables->cards; card++)
        s->open_mates[card] = d->mates[card];
    forget(&s->seen);
    s->moves[0] = (Move){0, d->cursor};
    s->frames[0] = (Frame){d->start & ~s->skipped, free_among(d, d->start & d->layout, d->start), s->moves, s->moves,
                           s->moves + 1};
    s->depth = strands_cards(s->bounds, d->start, 0) ? -1 : 0;
}

/* Plays the folded moves out on the real position, putting back the draws and the skipped cards. */
static void write_dive(const Dive *s) {
    const Deal *d = s->deal;
    Set left = d->start;
    int cursor = d->cursor;
    begin_line(d->job);
    for (int step = 0; step <= s->depth + !s->purse; step++) {
        const Move *move = s->frames[least(step, s->depth)].next - 1;
        int wanted = step <= s->depth ? cursor_at(left & ~s->skipped, cursor_of(move->time)) : -1;
        while (!is_won(d, left, cursor) && d->job->line.moves <= NO_LIMIT) {
            Set cards = s->skipped & left & below(least(cursor + d->open, END));
            bool arrived = !cards && cursor_at(left & ~s->skipped, cursor) == wanted;
            cards = arrived ? move->cards : cards;
            if (cards || !arrived)
                write_cards(d, cards);
            left &= ~cards;
            if (cards || arrived)
                cursor = cursor_at(left, cursor);
            else
                cursor = cursor == END ? cursor_at(left, d->size) : after_draw(d, left, cursor);
            if (arrived)
                break;
        }
    }
}

/* Rules a pair out once it has been tried, or back in.
 *
 * If removing it now loses, so does every line that removes it later, since that line could have removed it now.
 * This holds for a stock card too with single draws, where its absence changes no other move. */
static inline void toggle(Dive *s, Set pair) {
    if (count(pair) == 2 && (s->deal->draw == 1 || !(pair & s->deal->stock)) &&
        !(s->purse && pair & s->purse->may_end)) {
        s->open_mates[lowest(pair)] ^= but_lowest(pair);
        s->open_mates[highest(pair)] ^= pair & -pair;
    }
}

/* With several cards to a draw, how far the waste is from a whole number of draws. A new pass is on beat 0. */
static inline int beat_of(const Deal *d, Set left, int time) {
    return d->draw > 1 ? d->beats[count(left & d->stock & below(cursor_of(time)))] : 0;
}

static inline uint32_t tag_of(int beat, int time) { return (uint32_t)(beat ? 1 + beat + time - cursor_of(time) : 1); }

/* The earliest time at which these cards were met before on this beat, or NEW. This time is noted too.
 *
 * A position is no better than one that leads to it by draws, which any earlier time on the same beat does. Off
 * beat 0, that holds only within a pass. With unlimited redeals, all times on beat 0 lead to one another. */
static inline int first_met(Dive *s, Set left, int time) {
    int beat = beat_of(s->deal, left, time);
    int32_t *met = look_up(&s->seen, left, tag_of(beat, time));
    if (!met) {
        s->deal->job->short_of_memory |= !s->shuffles;
        return 0;
    }
    int earliest = *met;
    *met = s->deal->unlimited && !beat ? 0 : least(earliest, time);
    return earliest;
}

/* The removals from here to the time `met`, from which on they have been tried, or for one whole round. */
static inline void draw_on(Dive *s, Moves *moves, Set left, Set free, int time, int met) {
    const Deal *d = s->deal;
    int beat = beat_of(d, left, time), stop = least(met, time + PASS);
    bool nearly_won = count(left & d->to_win) <= d->leave;
    for (bool drawn = false; time >= 0 && time < stop; drawn = true) {
        int cursor = cursor_of(time);
        if (nearly_won && drawn && is_won(d, left, cursor)) {
            push(moves, 0, time);
            return;
        }
        stock_moves(d, s->open_mates, moves, left, free, time, drawn);
        if (s->purse && d->draw == 1 && d->open && has(d->lone, cursor))
            return; /* it is better removed than drawn */
        time = next_time(d, left, time);
        if (cursor == END && beat && met == NEW && time >= 0) {
            beat = 0;
            stop = least(first_met(s, left, time), time + PASS);
        }
    }
}

/* Whether too many of these cards must leave, and have no partner left that is not ruled out. */
static inline bool lack_partners(const Dive *s, Set cards, Set left) {
    const Deal *d = s->deal;
    int single = 0;
    FOR_EACH(card, (d->leave ? left : cards & left) & s->need_partners)
        single += !(s->open_mates[card] & left);
    return single > d->leave;
}

/* Offers the line that ends here, and says whether any that goes on could be better. */
static bool is_worth_more(Dive *s, Set left, bool won) {
    const Deal *d = s->deal;
    int64_t score = score_at(d, s->purse, left, won);
    if (score > d->job->answer->score) {
        write_dive(s);
        offer_line(d->job, score);
    }
    return !won && !cannot_beat(d, s->purse, stranded(d, &s->purse->strands, left) * s->purse->cheapest);
}

/* Makes a move. If the position is worth searching, it goes on the stack. */
static inline void enter(Dive *s, const Frame *from, Set gone, int time) {
    const Deal *d = s->deal;
    Set left = from->left & ~gone;
    int redeals = d->unlimited ? 0 : pass_of(time), cursor = cursor_at(left, cursor_of(time));
    bool won = is_won(d, left, cursor);
    d->job->nodes++;
    if (won && !s->purse) {
        write_dive(s);
        offer_line(d->job, 0);
        s->depth = -1;
        return;
    }
    if ((gone && strands_cards(s->bounds, left, gone)) || (s->purse && !is_worth_more(s, left, won)))
        return;
    Set bereft = gone ? d->mates[lowest(gone)] | d->mates[highest(gone)] : left;
    if (lack_partners(s, bereft, left))
        return;
    time = PASS * redeals + cursor;
    int met = first_met(s, left, time);
    if (met <= time)
        return;
    Set free = free_after(d, from->free, gone, left);
    if (s->seals && redeals == d->redeals) {
        Set stuck = out_of_reach(d, s->open_mates, left, free, cursor, d->clear_waste || s->purse);
        if (count(stuck & d->to_clear) > d->leave)
            return;
        if (s->purse ? cannot_beat(d, s->purse, forgone(d, s->purse, stuck, true)) : d->clear_waste && stuck & d->stock)
            return;
        if (!s->purse && stuck & d->stock) {
            left &= ~(stuck & d->stock);
            if ((met = first_met(s, left, time)) <= time)
                return;
        }
    }
    Moves moves = {from->end, s->limit, d->job};
    Set safe = safe_move(d, s->open_mates, s->bounds->forced, left, free);
    if (safe && !(s->purse && safe & s->purse->may_end)) {
        push(&moves, safe, time);
    } else if (removals_needed(s->bounds, left, free) == NEVER) {
        return;
    } else {
        layout_moves(d, s->open_mates, &moves, left, free, time);
        if (d->start & d->stock || d->largest > 2)
            draw_on(s, &moves, left, free, time, met);
    }
    /* Most moves lead to positions met before, so it pays to fetch them all from memory at once. */
    for (const Move *move = from->end; s->seen.size > IN_CACHE && move < moves.end; move++) {
        int tag_time = d->unlimited ? cursor_of(move->time) : move->time;
        Set after = left & ~move->cards;
        __builtin_prefetch(home_of(&s->seen, after, tag_of(beat_of(d, after, tag_time), tag_time)));
    }
    /* A gamble trades moves with their near neighbours, which keeps early draws early. */
    for (Move *move = from->end; s->shuffles && move + 1 < moves.end; move++) {
        int others = (int)(moves.end - move);
        Move *other = move + roll_below(d->job, d->draw ? least(others, 3) : others), kept = *move;
        *move = *other;
        *other = kept;
    }
    s->frames[++s->depth] = (Frame){left, free, from->end, from->end, moves.end};
}

static Status dive(Dive *s, int64_t until) {
    Job *job = s->deal->job;
    while (s->depth >= 0) {
        if (job->nodes >= until)
            return RUNNING;
        if (job->short_of_memory && !s->shuffles)
            return OUT_OF_MEMORY;
        Frame *frame = &s->frames[s->depth];
        if (frame->next == frame->end) {
            for (const Move *move = frame->first; move + 1 < frame->end; move++)
                toggle(s, move->cards);
            s->depth--;
            continue;
        }
        if (frame->next > frame->first && frame->next[-1].cards) {
            toggle(s, frame->next[-1].cards);
            if (lack_partners(s, frame->next[-1].cards, frame->left)) {
                toggle(s, frame->next[-1].cards);
                frame->end = frame->next;
                continue;
            }
        }
        Move *move = frame->next++;
        if (count(move->cards) == 2 && !(s->open_mates[lowest(move->cards)] & move->cards))
            move->cards = 0; /* it is ruled out already, and not this position's to rule back in */
        else
            enter(s, frame, move->cards, move->time);
    }
    return FINISHED;
}
