/* A win, or the best score: depth first over removals, with the draws that lead to each folded into it. */
#ifndef DEPTH_FIRST_SETS_H
#define DEPTH_FIRST_SETS_H

#include "ceiling.h"

enum { STACKED_MOVES = 1 << 18, IN_CACHE = 1 << 13 };

/* A position on the line being tried, with its moves. */
typedef struct {
    Set left, free;
    Move *first, *next, *end;
} Level;

typedef struct {
    const Deal *deal;
    Bounds *bounds;
    const Ceiling *ceiling; /* NULL unless the aim is a score */
    bool shuffles;          /* whether it tries moves in a random order, and so proves nothing */
    bool seals;             /* whether `out_of_reach` is sound */
    int depth;
    Set skipped;          /* stock cards that are taken to go as they show */
    Set need_partners;    /* cards that must leave, and only in pairs */
    Set open_mates[BITS]; /* less the pairs that have been ruled out */
    Memo seen;
    Move *moves, *limit;
    Level levels[BITS + 2];
} DepthFirst;

static inline void make_depth_first(DepthFirst *s, const Deal *d, Bounds *bounds, const Ceiling *ceiling,
                                    size_t bytes) {
    size_t moves = bytes / 8 / sizeof(Move) < STACKED_MOVES ? bytes / 8 / sizeof(Move) : STACKED_MOVES;
    s->deal = d;
    s->bounds = bounds;
    s->ceiling = ceiling;
    s->shuffles = false;
    s->need_partners = when(d->largest < 3, without(d->leave ? d->to_clear : d->must_leave, d->alone));
    s->depth = -1;
    s->moves = take(d->job, moves * sizeof(Move));
    s->limit = s->moves ? s->moves + moves : NULL;
    make_memo(d->job, &s->seen, bytes - bytes / 8);
    /* With single draws, a stock card that only ever leaves alone goes as it shows, as if it had never been there. */
    s->skipped = when(d->draw == 1 && !ceiling, from(d->lone, d->cursor));
    for (int goal = 0; goal < d->goals; goal++)
        drop(&s->skipped, d->goal_cards[goal]);
    s->seals =
        d->draw && d->largest < 3 && !(d->bottom_free || d->unlimited || d->goals || (d->clear_waste && d->leave));
}

static inline void begin_depth_first(DepthFirst *s) {
    const Deal *d = s->deal;
    for (int card = 0; card < d->rules->cards; card++)
        s->open_mates[card] = d->mates[card];
    forget(&s->seen);
    s->moves[0] = (Move){nothing(), d->cursor};
    Set free = free_among(d, both(d->start, d->layout), d->start);
    s->levels[0] = (Level){without(d->start, s->skipped), free, s->moves, s->moves, s->moves + 1};
    s->depth = strands_cards(s->bounds, d->start, nothing()) ? -1 : 0;
}

/* Plays the folded moves out on the real position, putting back the draws and the skipped cards. */
static inline void write_levels(const DepthFirst *s) {
    const Deal *d = s->deal;
    Set left = d->start;
    int cursor = d->cursor;
    begin_line(d->job);
    for (int step = 0; step <= s->depth + !s->ceiling; step++) {
        const Move *move = s->levels[least(step, s->depth)].next - 1;
        int wanted = step <= s->depth ? cursor_at(without(left, s->skipped), cursor_of(move->time)) : -1;
        while (!is_won(d, left, cursor) && d->job->line_length <= PT_NO_LIMIT) {
            Set cards = before(both(s->skipped, left), least(cursor + d->open, END));
            bool arrived = !any(cards) && cursor_at(without(left, s->skipped), cursor) == wanted;
            cards = arrived ? move->cards : cards;
            if (any(cards) || !arrived)
                write_cards(d, cards);
            drop(&left, cards);
            if (any(cards) || arrived)
                cursor = cursor_at(left, cursor);
            else
                cursor = cursor == END ? cursor_at(left, d->size) : after_draw(d, left, cursor);
            if (arrived)
                break;
        }
    }
}

static inline bool is_pair(Set cards) { return several(cards) && !several(but_lowest(cards)); }

/* Rules a pair out once it has been tried, or back in.
 *
 * If removing it now loses, so does every line that removes it later, since that line could have removed it now.
 * This holds for a stock card too with single draws, where its absence changes no other move. */
static inline void toggle(DepthFirst *s, Set pair) {
    if (is_pair(pair) && (s->deal->draw == 1 || !meet(pair, s->deal->stock)) &&
        !(s->ceiling && meet(pair, s->ceiling->may_end))) {
        Set *one = &s->open_mates[lowest(pair)], *other = &s->open_mates[highest(pair)];
        *one = toggled(*one, but_lowest(pair));
        *other = toggled(*other, only_lowest(pair));
    }
}

/* With several cards to a draw, how far the waste is from a whole number of draws. A new pass is on beat 0. */
static inline int beat_of(const Deal *d, Set left, int time) {
    return d->draw > 1 ? d->beats[count(waste_of(d, left, cursor_of(time)))] : 0;
}

static inline uint32_t tag_of(int beat, int time) { return (uint32_t)(beat ? 1 + beat + time - cursor_of(time) : 1); }

/* The earliest time at which these cards were met before on this beat, or NEW. This time is noted too.
 *
 * A position is no better than one that leads to it by draws, which any earlier time on the same beat does. Off
 * beat 0, that holds only within a pass. With unlimited redeals, all times on beat 0 lead to one another. */
static inline int first_met(DepthFirst *s, Set left, int time) {
    int beat = beat_of(s->deal, left, time);
    int32_t *met = look_up(&s->seen, key_of(left), tag_of(beat, time));
    if (!met) {
        s->deal->job->short_of_memory |= !s->shuffles;
        return 0;
    }
    int earliest = *met;
    *met = s->deal->unlimited && !beat ? 0 : least(earliest, time);
    return earliest;
}

/* The removals from here to the time `met`, from which on they have been tried, or for one whole round. */
static inline void draw_on(DepthFirst *s, Moves *moves, Set left, Set free, int time, int met) {
    const Deal *d = s->deal;
    int beat = beat_of(d, left, time), stop = least(met, time + PASS);
    bool nearly_won = are_few_enough(d, both(left, d->to_win));
    for (bool drawn = false; time >= 0 && time < stop; drawn = true) {
        int cursor = cursor_of(time);
        if (nearly_won && drawn && is_won(d, left, cursor)) {
            push(moves, nothing(), time);
            return;
        }
        stock_moves(d, s->open_mates, moves, left, free, time, drawn);
        if (s->ceiling && d->draw == 1 && d->open && has(d->lone, cursor))
            return; /* it is better removed than drawn */
        time = next_time(d, left, time);
        if (cursor == END && beat && met == NEW && time >= 0) {
            beat = 0;
            stop = least(first_met(s, left, time), time + PASS);
        }
    }
}

/* Whether too many of these cards must leave, and have no partner left that is not ruled out. */
static inline bool lack_partners(const DepthFirst *s, Set cards, Set left) {
    const Deal *d = s->deal;
    int single = 0;
    FOR_EACH(card, both(d->leave ? left : both(cards, left), s->need_partners))
        single += !meet(s->open_mates[card], left);
    return single > d->leave;
}

/* Offers the line that ends here, and says whether any that goes on could be better. */
static inline bool is_worth_more(DepthFirst *s, Set left, bool won) {
    const Deal *d = s->deal;
    int64_t score = score_at(d, s->ceiling, left, won);
    if (score > d->job->answer->score) {
        write_levels(s);
        offer_line(d->job, score);
    }
    return !won && !cannot_beat(d, s->ceiling, stranded(d, &s->ceiling->strands, left) * s->ceiling->cheapest);
}

/* Makes a move. If the position is worth searching, it goes on the stack. */
static inline void enter(DepthFirst *s, const Level *parent, Set gone, int time) {
    const Deal *d = s->deal;
    Set left = without(parent->left, gone);
    int redeals = d->unlimited ? 0 : pass_of(time), cursor = cursor_at(left, cursor_of(time));
    bool won = is_won(d, left, cursor);
    d->job->nodes++;
    if (won && !s->ceiling) {
        write_levels(s);
        offer_line(d->job, 0);
        s->depth = -1;
        return;
    }
    if ((any(gone) && strands_cards(s->bounds, left, gone)) || (s->ceiling && !is_worth_more(s, left, won)))
        return;
    Set bereft = any(gone) ? either(d->mates[lowest(gone)], d->mates[highest(gone)]) : left;
    if (lack_partners(s, bereft, left))
        return;
    time = PASS * redeals + cursor;
    int met = first_met(s, left, time);
    if (met <= time)
        return;
    Set free = free_after(d, parent->free, gone, left);
    if (s->seals && redeals == d->redeals) {
        Set stuck = out_of_reach(d, s->open_mates, left, free, cursor, d->clear_waste || s->ceiling);
        if (!are_few_enough(d, both(stuck, d->to_clear)))
            return;
        if (s->ceiling ? cannot_beat(d, s->ceiling, forgone(d, s->ceiling, stuck, true))
                       : d->clear_waste && meet(stuck, d->stock))
            return;
        if (!s->ceiling && meet(stuck, d->stock)) {
            drop(&left, both(stuck, d->stock));
            if ((met = first_met(s, left, time)) <= time)
                return;
        }
    }
    Moves moves = {parent->end, s->limit, d->job};
    Set safe = safe_move(d, s->open_mates, s->bounds->forced, left, free);
    if (any(safe) && !(s->ceiling && meet(safe, s->ceiling->may_end))) {
        push(&moves, safe, time);
    } else if (removals_needed(s->bounds, left, free) == NEVER) {
        return;
    } else {
        layout_moves(d, s->open_mates, &moves, left, free, time);
        if (meet(d->start, d->stock) || d->largest > 2)
            draw_on(s, &moves, left, free, time, met);
    }
    /* Most moves lead to positions met before, so it pays to fetch them all from memory at once. */
    for (const Move *move = parent->end; s->seen.size > IN_CACHE && move < moves.end; move++) {
        int tag_time = d->unlimited ? cursor_of(move->time) : move->time;
        Set after = without(left, move->cards);
        prefetch(home_of(&s->seen, key_of(after), tag_of(beat_of(d, after, tag_time), tag_time)));
    }
    /* A gamble trades moves with their near neighbours, which keeps early draws early. */
    for (Move *move = parent->end; s->shuffles && move + 1 < moves.end; move++) {
        int others = (int)(moves.end - move);
        Move *other = move + roll_below(d->job, d->draw ? least(others, 3) : others), kept = *move;
        *move = *other;
        *other = kept;
    }
    s->levels[++s->depth] = (Level){left, free, parent->end, parent->end, moves.end};
}

static inline Progress go_deeper(DepthFirst *s, int64_t until) {
    Job *job = s->deal->job;
    while (s->depth >= 0) {
        if (job->nodes >= until)
            return RUNNING;
        if (job->short_of_memory && !s->shuffles)
            return OUT_OF_MEMORY;
        Level *level = &s->levels[s->depth];
        if (level->next == level->end) {
            for (const Move *move = level->first; move + 1 < level->end; move++)
                toggle(s, move->cards);
            s->depth--;
            continue;
        }
        if (level->next > level->first && any(level->next[-1].cards)) {
            toggle(s, level->next[-1].cards);
            if (lack_partners(s, level->next[-1].cards, level->left)) {
                toggle(s, level->next[-1].cards);
                level->end = level->next;
                continue;
            }
        }
        Move *move = level->next++;
        if (is_pair(move->cards) && !meet(s->open_mates[lowest(move->cards)], move->cards))
            move->cards = nothing(); /* it is ruled out already, and not this position's to rule back in */
        else
            enter(s, level, move->cards, move->time);
    }
    return FINISHED;
}

#endif
