/* The most that any line in place can score, and what a position has scored. */
#ifndef CEILING_H
#define CEILING_H

#include "bounds.h"

/* Points are doubled, so that the cards of a pair can share those for their removal. */
typedef struct {
    Strands strands;
    Set possible;   /* the cards that may leave */
    Set may_end;    /* layout cards that could be the last to go before the win, which ends the scoring */
    Set rows[BITS]; /* the cards of each row that may be cleared */
    int64_t row_points[BITS];
    int row_count;
    int64_t card[BITS]; /* points, by card */
    int64_t cheapest;   /* of a card that may be stranded */
    int64_t win;
    int64_t total; /* if all that is possible comes about */
} Ceiling;

static inline void make_ceiling(const Deal *d, Ceiling *c, int strands_length) {
    const Points *points = &d->rules->points;
    const pt_question *q = &d->job->question;
    c->possible = without(d->start, set_in(q->stuck));
    make_strands(d, &c->strands, c->possible, strands_length);
    c->win = q->winless ? 0 : 2 * points->win;
    c->total = 2 * d->job->start.points + c->win;
    c->cheapest = INT32_MAX;
    c->may_end = nothing();
    FOR_EACH(card, c->possible) {
        c->card[card] = 2 * points->card[d->kind[card]] + points->removal * (1 + has(d->lone, card));
        c->total += c->card[card];
        if (d->class_of[card] >= 0 && c->card[card] < c->cheapest)
            c->cheapest = c->card[card];
        if (has(d->to_win, card) && !meet(d->beneath[card], both(d->to_win, d->start)) && !q->winless)
            c->may_end = with(c->may_end, card);
    }
    c->row_count = 0;
    for (int row = 0; row < least(d->rules->row_count, BITS); row++) {
        Set cards = both(set_of(&d->rules->fixed.rows[row]), d->start);
        if (any(cards) && !has(set_in(q->lost_rows), row)) {
            c->rows[c->row_count] = cards;
            c->total += c->row_points[c->row_count++] = 2 * points->rows[row];
        }
    }
}

/* With these cards left for good. */
static inline int64_t forgone(const Deal *d, const Ceiling *c, Set cards, bool won) {
    int64_t points = won ? 0 : c->win;
    FOR_EACH(card, both(cards, c->possible))
        points += c->card[card];
    for (int row = 0; meet(cards, d->layout) && row < c->row_count; row++)
        points += meet(c->rows[row], cards) ? c->row_points[row] : 0;
    return points;
}

static inline int64_t score_at(const Deal *d, const Ceiling *c, Set left, bool won) {
    return (c->total - forgone(d, c, left, won)) / 2;
}

static inline bool cannot_beat(const Deal *d, const Ceiling *c, int64_t lost) {
    return (c->total - lost) / 2 <= d->job->answer->score;
}

#endif
