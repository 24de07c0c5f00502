/* Cheap proofs that a position is lost. Each plays an easier game, whose losses are losses of the real one. */
#ifndef BOUNDS_H
#define BOUNDS_H

#include "memo.h"
#include "removals.h"

enum {
    NEVER = 1 << 12,
    EASIER_NODES = 20000, /* positions of the easier game for one question, before it says "perhaps" */
    EASIER_MOVES = 4096,
};

/* For each set of one class, the fewest of the `must` cards that cannot leave, with all other cards out of the way. */
typedef struct {
    int8_t *fewest;      /* -1 until it is asked for */
    uint16_t must[BITS]; /* by class */
} Strands;

static inline void make_strands(const Deal *d, Strands *strands, Set must, int length) {
    strands->fewest = take(d->job, (size_t)length);
    if (strands->fewest)
        fill_bytes(strands->fewest, -1, (size_t)length);
    for (int number = 0; number < d->class_count; number++)
        strands->must[number] = (uint16_t)within_class(d, both(d->classes[number].cards, must));
}

static inline int strand(const Class *group, int8_t *fewest, unsigned must, unsigned members) {
    int best = count_bits(members & must);
    for (unsigned ones = members; ones && best; ones &= ones - 1) {
        int one = lowest_bit(ones);
        unsigned rest = members ^ 1u << one;
        /* A card that may leave alone is its own partner. */
        unsigned partners = group->above[one] & members ? 0 : (group->mates[one] & rest) | (group->alone & 1u << one);
        for (; partners && best; partners &= partners - 1) {
            unsigned after = rest & ~(partners & (0u - partners));
            if (!(group->above[lowest_bit(partners)] & rest))
                best = least(best, fewest[after] < 0 ? strand(group, fewest, must, after) : fewest[after]);
        }
    }
    fewest[members] = (int8_t)best;
    return best;
}

static inline int stranded_in(const Deal *d, const Strands *strands, int number, Set left) {
    const Class *group = &d->classes[number];
    int8_t *fewest = strands->fewest + group->start;
    unsigned members = members_left(group, left);
    return fewest[members] < 0 ? strand(group, fewest, strands->must[number], members) : fewest[members];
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
    bool has_easier_game;
    bool keeps_stock;     /* whether undealt cards must leave too */
    bool counts_removals; /* whether the fewest are wanted, and not just whether any will do */
    int64_t gives_up;     /* at so many of the job's nodes */
    Memo easier;
    Set firsts[2 * BITS]; /* kind by kind: none of its undealt cards, the first, the first two... */
    int first_of[BITS];   /* by kind: where that begins */
    Set undealt[BITS];    /* by kind: its undealt cards */
    Set takers[BITS];     /* by kind: the layout cards that it matches */
    Move moves[EASIER_MOVES];
} Bounds;

/* Whether too many cards are stranded, now that `gone` (cards of one class; none at the start) has left. */
static inline bool strands_cards(const Bounds *b, Set left, Set gone) {
    const Deal *d = b->deal;
    if (!any(gone) || d->leave)
        return stranded(d, &b->strands, left) > d->leave;
    int number = d->class_of[lowest(gone)];
    return number >= 0 && stranded_in(d, &b->strands, number, left);
}

static inline void make_bounds(const Deal *d, Bounds *b, int strands_length, bool counts_removals, size_t bytes) {
    b->deal = d;
    make_strands(d, &b->strands, d->must_leave, strands_length);
    b->counts_removals = counts_removals;
    b->forced = both(both(d->lone, d->alone), counts_removals ? when(!d->leave, d->to_clear) : d->layout);
    b->has_easier_game = d->largest < 3 && meet(d->start, d->stock);
    b->keeps_stock = meet(d->must_leave, d->stock);
    make_memo(d->job, &b->easier, bytes);
    if (!d->job->short_of_memory)
        forget(&b->easier);
    for (int kind = 0, at = 0; kind < d->kinds; kind++) {
        b->undealt[kind] = both(d->of_kind[kind], d->stock);
        b->takers[kind] = both(d->kind_mates[kind], d->layout);
        b->first_of[kind] = at;
        b->firsts[at++] = nothing();
        FOR_EACH(card, b->undealt[kind]) {
            b->firsts[at] = with(b->firsts[at - 1], card);
            at++;
        }
    }
}

/* Stock cards of one kind are all alike in the hand, and more than the layout can use are no better. */
static inline Set to_hand(const Bounds *b, Set left, int kind) {
    int held = count(both(left, b->undealt[kind]));
    if (!b->keeps_stock)
        held = least(held, count(both(left, b->takers[kind])));
    return b->firsts[b->first_of[kind] + held];
}

static inline Set without_spares(const Bounds *b, Set left, Set gone) {
    const Deal *d = b->deal;
    FOR_EACH(card, when(!b->keeps_stock, both(gone, d->layout))) {
        for (Set spare = both(both(d->mates[card], d->stock), left); any(spare);) {
            int kind = d->kind[lowest(spare)];
            left = either(without(left, b->undealt[kind]), to_hand(b, left, kind));
            drop(&spare, d->of_kind[kind]);
        }
    }
    return left;
}

static inline int easier_game(Bounds *b, Move *first, Set left, Set free, Set gone) {
    const Deal *d = b->deal;
    int32_t *known = look_up(&b->easier, key_of(left), 1);
    if (!known || *known != NEW)
        return known ? *known : 0;
    d->job->nodes++;
    if (!any(gone) && strands_cards(b, left, gone))
        return *known = NEVER;
    /* Where the moves might not fit, as where it has taken too long, the answer is "perhaps". */
    int cards = count(free);
    bool fits = b->moves + EASIER_MOVES - first > cards * (cards + d->kinds + 4);
    if (are_few_enough(d, both(left, d->to_clear)) || !fits)
        return *known = 0;
    Moves moves = {first, b->moves + EASIER_MOVES, d->job};
    Set safe = safe_move(d, d->mates, b->forced, left, free);
    if (any(safe))
        push(&moves, safe, 0);
    else
        layout_moves(d, d->mates, &moves, left, free, 0);
    FOR_EACH(card, when(!any(safe), free)) {
        for (Set hand = both(both(d->mates[card], left), d->stock); any(hand);
             drop(&hand, d->of_kind[d->kind[highest(hand)]]))
            push(&moves, with(bit(card), highest(hand)), 0);
    }
    int best = NEVER;
    for (const Move *move = first; move < moves.end && best > (b->counts_removals ? 0 : NEVER - 1); move++) {
        Set after = without_spares(b, without(left, move->cards), move->cards);
        if (d->job->nodes > b->gives_up)
            best = 0;
        else if (!strands_cards(b, after, move->cards))
            best =
                least(best, 1 + easier_game(b, moves.end, after, free_after(d, free, move->cards, after), move->cards));
    }
    return *look_up(&b->easier, key_of(left), 1) = best;
}

/* NEVER if the position is lost even with the whole stock to hand. If it `counts_removals`, a bound on those. */
static inline int removals_needed(Bounds *b, Set left, Set free) {
    const Deal *d = b->deal;
    if (!b->has_easier_game)
        return 0;
    Set hand = both(left, d->layout);
    for (int kind = 0; kind < d->kinds; kind++)
        add(&hand, to_hand(b, left, kind));
    b->gives_up = d->job->nodes + EASIER_NODES;
    return easier_game(b, b->moves, hand, free, nothing());
}

/* Cards that can never leave and, unless the waste `matters`, waste cards that are of no use. Sound on the last pass,
 * if groups are pairs and only the top of the waste is free.
 *
 * It plays on as if a partner could be used again and again, and every card not yet drawn were to hand. Only digging
 * into the waste uses partners up. Two waste cards can pair only as neighbours: those between cannot leave first. */
static inline Set out_of_reach(const Deal *d, const Set *open_mates, Set left, Set free, int cursor, bool matters) {
    Set waste = waste_of(d, left, cursor), undug = waste, partners = either(free, from(left, cursor));
    Set layout = both(left, d->layout), dug = nothing(), wanted = d->alone, found = partners;
    for (;;) {
        FOR_EACH(card, found)
            add(&wanted, open_mates[card]);
        FOR_EACH(card, when(any(d->may_pair_up), found)) {
            if (meet(both(d->mates[card], d->under[card]), both(d->may_pair_up, left)))
                wanted = with(wanted, card);
        }
        while (any(undug)) {
            int card = highest(undug);
            Set mates = open_mates[card], under = less(undug, card), neighbours = only_lowest(without(waste, undug));
            if (any(under))
                neighbours = with(neighbours, highest(under));
            add(&wanted, mates);
            if (!has(d->alone, card) && !(d->pairs_beneath && meet(mates, neighbours))) {
                if (!meet(mates, partners) ||
                    count(both(dug, d->of_kind[d->kind[card]])) >= count(both(d->mates[card], partners)))
                    break;
                dug = with(dug, card);
            }
            undug = under;
        }
        if (!any(undug))
            layout = nothing(); /* with the whole waste in reach, the easier game is the sharper test */
        Set gone = both(both(partners, layout), wanted);
        if (!any(gone))
            break;
        drop(&layout, gone);
        found = without(free_after(d, nothing(), gone, layout), partners);
        add(&partners, found);
    }
    /* Nor is it worth digging down to cards that the layout has no use for. */
    matters |= d->open && d->draw > 1; /* pairing with the stock's top shifts the beat */
    for (drop(&waste, undug); any(waste) && !matters && !meet(open_mates[lowest(waste)], both(left, d->layout));
         waste = but_lowest(waste))
        add(&undug, only_lowest(waste));
    return either(layout, undug);
}

#endif
