/* What the searches over sets work out once for a deal: which cards lie on which, and which could ever leave together.
 *
 * They take games whose layout cards stay where they are dealt. A position is the set of cards left, a cursor and a
 * count of redeals. The stock never changes its order, so of the undealt cards that are left, those below the cursor
 * are the waste and the rest are the stock. */
#ifndef DEAL_H
#define DEAL_H

#include "../rules/set.h"
#include "job.h"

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
    uint16_t alone, mates[LARGEST_CLASS], above[LARGEST_CLASS]; /* as in `Deal` */
} Class;

/* Sets are of cards. The fields with no comment are those of the rules. */
typedef struct {
    Job *job;
    const Rules *rules;
    Set layout, stock; /* the cards dealt to each */
    Set start;         /* those left when the search begins */
    Set free_when_any, waste_reaches;
    Set may_pair_up;                     /* may pair with their last cover */
    Set to_win;                          /* the layout cards that the win needs gone */
    Set to_clear;                        /* those that any line of interest takes, give or take `leave` */
    Set must_leave;                      /* and the undealt ones */
    Set alone, lone;                     /* may leave alone, and can leave in no other way */
    Set goal_cards[QUOTAS];              /* by set of `win.remove` */
    Set of_kind[BITS], kind_mates[BITS]; /* by kind: its cards, and those that they match anywhere */
    Set any_of[BITS];                    /* its covers, if the going of any one frees it */
    Set covers[BITS], under[BITS];       /* the cards that lie on it, and that it lies on */
    Set mates[BITS];                     /* those that it could ever leave with */
    Set above[BITS], beneath[BITS];      /* must leave before it does, or with it; and the reverse */
    int size;                            /* of the layout */
    int kinds, largest, leave;
    int draw;                      /* cards at a time; 0 if the stock is never drawn */
    int redeals;                   /* that are left, or worth making in a row */
    int cursor;                    /* at the start */
    int goals, goal_needs[QUOTAS]; /* how many sets, and how many more cards each asks for */
    int class_count;
    bool unlimited; /* whether redeals cannot run out */
    bool open, pairs_beneath, bottom_free, waste_with_stock, waste_with_waste, clear_stock, clear_waste;
    uint8_t kind[BITS];
    uint8_t beats[BITS];     /* what each number of cards leaves over from whole draws */
    int8_t class_of[BITS];   /* by card, or -1 */
    uint16_t in_class[BITS]; /* by card: its bit there */
    Class classes[BITS];
} Deal;

static inline Set set_in(const uint64_t *words) { return set_of(&(Mask){{words[0], words[1], 0, 0}}); }

static inline bool is_free(const Deal *d, int card, Set left) {
    bool uncovered = !meet(d->covers[card], left), opened = !inside(d->any_of[card], left);
    return uncovered | opened;
}

static inline Set free_among(const Deal *d, Set cards, Set left) {
    Set free = nothing();
    FOR_EACH(card, cards)
        add(&free, when(is_free(d, card, left), bit(card)));
    return free;
}

static inline Set free_after(const Deal *d, Set free, Set gone, Set left) {
    Set uncovered = nothing();
    FOR_EACH(card, gone)
        add(&uncovered, d->under[card]);
    return either(both(free, left), free_among(d, both(uncovered, left), left));
}

static inline int cursor_of(int time) { return time & (PASS - 1); }

static inline int pass_of(int time) { return (int)((unsigned)time / PASS); }

/* The stock's top card. */
static inline int cursor_at(Set left, int cursor) { return lowest(with(from(left, cursor), END)); }

static inline Set waste_of(const Deal *d, Set left, int cursor) { return before(both(left, d->stock), cursor); }

static inline int after_draw(const Deal *d, Set left, int cursor) {
    Set stock = from(left, cursor);
    for (int drawn = 0; drawn < d->draw; drawn++)
        stock = but_lowest(stock);
    return lowest(with(stock, END));
}

static inline bool meets_goals(const Deal *d, Set left) {
    for (int goal = 0; goal < d->goals; goal++)
        if (count(without(d->goal_cards[goal], left)) < d->goal_needs[goal])
            return false;
    return true;
}

/* Whether no more of these cards are there than may be left. */
static inline bool are_few_enough(const Deal *d, Set cards) {
    return d->leave ? count(cards) <= d->leave : !any(cards);
}

static inline bool is_won(const Deal *d, Set left, int cursor) {
    if (d->clear_stock && any(from(left, cursor)))
        return false;
    Set counted = d->clear_waste ? either(d->to_win, before(d->stock, cursor)) : d->to_win;
    return are_few_enough(d, both(left, counted)) && meets_goals(d, left);
}

static inline unsigned within_class(const Deal *d, Set cards) {
    unsigned members = 0;
    FOR_EACH(card, cards)
        members |= d->in_class[card];
    return members;
}

/* The same for one class, without a branch that depends on the cards. */
static inline unsigned members_left(const Class *group, Set left) {
    unsigned members = 0;
    for (int member = 0; member < 8; member++)
        members |= (unsigned)has(left, group->members[member]) << member;
    for (int member = 8; member < group->size; member++)
        members |= (unsigned)has(left, group->members[member]) << member;
    return members;
}

static inline void read_position(Deal *d) {
    const Rules *rules = d->rules;
    const pt_position *at = &d->job->start;
    int in_play = first_at(at, discard_of(rules));
    d->start = d->may_pair_up = nothing();
    d->cursor = at->heights[rules->stock_pile] ? at->cards[first_at(at, rules->stock_pile + 1) - 1] : END;
    for (int item = 0; item < in_play; item++) {
        d->start = with(d->start, at->cards[item]);
        add(&d->may_pair_up, when(!(at->sight[at->cards[item]] & PT_DOWN), bit(at->cards[item])));
    }
    d->may_pair_up = both(d->may_pair_up, set_of(&rules->fixed.pair_with_cover));
    /* Between two removals, a second redeal shows nothing new. */
    d->unlimited = at->redeals_left > rules->cards;
    d->redeals = d->unlimited ? 2 : at->redeals_left;
    for (int kind = 0; kind < d->kinds; kind++)
        d->of_kind[kind] = nothing();
    for (int card = 0; card < rules->cards; card++) {
        d->kind[card] = rules->deck.by_face[at->faces[card]].kind;
        add(&d->of_kind[d->kind[card]], both(bit(card), d->start));
    }
    for (int goal = 0; goal < rules->goal.quota_count; goal++) {
        d->goal_needs[goal] = rules->goal.quotas[goal];
        for (const uint8_t *card = at->cards + in_play; card < at->cards + rules->cards; card++)
            if (!(at->sight[*card] & PT_DRAWN) && mask_has(&rules->goal.quota_kinds[goal], d->kind[*card]))
                d->goal_needs[goal] = most(0, d->goal_needs[goal] - 1);
    }
}

static inline void find_stacks(Deal *d) {
    const Fixed *fixed = &d->rules->fixed;
    for (int card = 0; card < d->rules->cards; card++)
        d->covers[card] = d->any_of[card] = d->under[card] = d->above[card] = d->beneath[card] = nothing();
    for (int number = 0; number < d->size; number++) {
        int card = fixed->top_down[number];
        bool any_will_do = has(d->free_when_any, card);
        d->covers[card] = set_of(&fixed->covers[card]);
        d->any_of[card] = when(any_will_do, d->covers[card]);
        FOR_EACH(cover, d->covers[card])
            add(&d->under[cover], bit(card));
        if (is_free(d, card, d->start))
            continue;
        Set above = when(any_will_do, d->layout);
        FOR_EACH(cover, both(d->covers[card], d->start)) {
            Set chain = with(d->above[cover], cover);
            above = any_will_do ? both(above, chain) : either(above, chain);
        }
        d->above[card] = above;
        FOR_EACH(cover, above)
            add(&d->beneath[cover], bit(card));
    }
}

static inline void find_goal(Deal *d) {
    const Fixed *fixed = &d->rules->fixed;
    const Goal *goal = &d->rules->goal;
    Set needed = both(set_in(d->job->question.needed), d->layout);
    bool for_score = d->job->aim == PT_BEST_SCORE, own_aim = any(needed) && !for_score;
    d->to_win = own_aim ? needed : set_of(&fixed->to_clear);
    d->leave = own_aim ? 0 : goal->leave;
    d->goals = own_aim ? 0 : goal->quota_count;
    d->clear_stock = !own_aim && fixed->clear_stock;
    d->clear_waste = !own_aim && fixed->clear_waste;
    d->must_leave = for_score ? needed : d->to_win;
    add(&d->must_leave, when(fixed->stock_must_leave && !own_aim && !for_score, d->stock));
    for (int quota = 0; quota < d->goals; quota++) {
        d->goal_cards[quota] = nothing();
        FOR_EACH(kind, set_of(&goal->quota_kinds[quota]))
            add(&d->goal_cards[quota], d->of_kind[kind]);
        if (!d->leave && count(d->goal_cards[quota]) <= d->goal_needs[quota])
            add(&d->must_leave, d->goal_cards[quota]);
    }
    d->must_leave = both(d->must_leave, d->start);
    FOR_EACH(card, when(!d->leave, d->must_leave))
        add(&d->must_leave, d->above[card]);
    d->to_clear = both(d->must_leave, d->layout);
}

static inline Set matching(const Deal *d, const Groups *groups, int kind, int places) {
    Set cards = nothing();
    FOR_EACH(other, set_of(&groups->partners[kind]))
        add(&cards, when(groups->pairs[kind][other] & places, d->of_kind[other]));
    return cards;
}

/* Those of a layout card. */
static inline Set mates_in_place(const Deal *d, int card) {
    const Fixed *fixed = &d->rules->fixed;
    const Groups *groups = &d->rules->together;
    Set mates = d->kind_mates[d->kind[card]];
    if (any(set_of(&fixed->same_row[card]))) {
        Set in_line = either(set_of(&fixed->same_row[card]), set_of(&fixed->same_column[card]));
        add(&mates, both(matching(d, groups, d->kind[card], TOUCHING), set_of(&fixed->touching[card])));
        add(&mates, both(matching(d, groups, d->kind[card], SAME_LINE), in_line));
    }
    if (!mask_has(&fixed->stock_reaches, card))
        mates = both(mates, d->layout);
    drop(&mates, without(d->above[card], when(has(d->may_pair_up, card), d->covers[card])));
    return without(mates, without(d->beneath[card], both(d->under[card], d->may_pair_up)));
}

static inline void find_mates(Deal *d) {
    const Fixed *fixed = &d->rules->fixed;
    const Groups *groups = &d->rules->together;
    Set stuck = set_in(d->job->question.stuck);
    Set stock_reaches = either(set_of(&fixed->stock_reaches), when(fixed->stock_pairs, d->stock));
    d->alone = d->lone = nothing();
    for (int kind = 0; kind < d->kinds; kind++) {
        add(&d->alone, when(groups->alone[kind], without(d->of_kind[kind], stuck)));
        add(&d->lone, when(mask_has(&d->job->shortcuts->lone, kind), d->of_kind[kind]));
        d->kind_mates[kind] = matching(d, groups, kind, ANYWHERE);
    }
    for (int card = 0; card < d->rules->cards; card++) {
        Set mates = card < d->size ? mates_in_place(d, card) : both(d->kind_mates[d->kind[card]], stock_reaches);
        d->mates[card] = when(!has(stuck, card), without(less(mates, card), stuck));
    }
}

/* Returns how long a table of `Strands` must be. There are classes only if no group has more than two cards. */
static inline int find_classes(Deal *d) {
    int start = 0;
    d->class_count = 0;
    fill_bytes(d->class_of, -1, sizeof d->class_of);
    for (Set waiting = when(d->largest < 3, without(d->start, d->lone)); any(waiting);) {
        Set cards = nothing();
        for (Set found = only_lowest(waiting); any(found); drop(&found, cards)) {
            cards = with(cards, lowest(found));
            add(&found, both(d->mates[lowest(found)], waiting));
        }
        drop(&waiting, cards);
        if (count(cards) > LARGEST_CLASS)
            continue;
        Class *group = &d->classes[d->class_count];
        for (int member = 0; member < LARGEST_CLASS; member++)
            group->members[member] = END;
        int member = 0;
        FOR_EACH(card, cards) {
            group->members[member] = (uint8_t)card;
            d->class_of[card] = (int8_t)d->class_count;
            d->in_class[card] = (uint16_t)(1 << member++);
        }
        member = 0;
        FOR_EACH(card, cards) {
            group->mates[member] = (uint16_t)within_class(d, both(d->mates[card], cards));
            group->above[member++] = (uint16_t)within_class(d, both(d->above[card], cards));
        }
        group->cards = cards;
        group->alone = (uint16_t)within_class(d, both(cards, d->alone));
        group->start = start;
        group->size = member;
        start += 1 << member;
        d->class_count++;
    }
    return start;
}

static inline void read_deal(Job *job, Deal *d) {
    const Rules *rules = job->rules;
    const Stock *stock = &rules->stock;
    d->job = job;
    d->rules = rules;
    d->size = rules->fixed.size;
    d->kinds = rules->kinds;
    d->layout = below(d->size);
    d->stock = from(below(rules->cards), d->size);
    d->free_when_any = set_of(&rules->fixed.free_when_any);
    d->waste_reaches = set_of(&rules->fixed.waste_reaches);
    d->largest = most(2, rules->together.largest);
    d->draw = rules->wastes || stock->onto_discard ? least(stock->draws[0], BITS) : 0;
    for (int cards = 0; d->draw > 1 && cards < BITS; cards++)
        d->beats[cards] = (uint8_t)(cards < d->draw ? cards : d->beats[cards - d->draw]);
    d->open = stock->open;
    d->pairs_beneath = stock->beneath;
    d->bottom_free = stock->bottom_free;
    d->waste_with_stock = rules->fixed.waste_with_stock;
    d->waste_with_waste = rules->fixed.waste_with_waste;
    read_position(d);
    find_stacks(d);
    find_goal(d);
}

#endif
