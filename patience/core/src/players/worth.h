/* What a move is worth at a glance. `survey/worth.py` is its twin, and says why. */
#ifndef WORTH_H
#define WORTH_H

#include "options.h"
#include "weights.h"

enum { FARTHEST = 1 << 24 }; /* from the goal, so that sums and squares fit */
enum { WINNING = 1 << 30 };

/* What the goal wants, and what lies over it. */
typedef struct {
    Set wanted;            /* piles of the layout */
    Set matter;            /* those, and the piles over them */
    uint8_t beneath[ROOM]; /* by pile: how many of those it lies over */
} Aims;

static inline int64_t shortfall(const Board *b, const Position *at) {
    const Goal *goal = &b->rules->goal;
    int64_t total = TO_CLEAR * most(0, cards_in(at, set_of(&goal->to_clear)) - goal->leave);
    for (int quota = 0; quota < goal->quota_count; quota++)
        total += TO_REMOVE * (int64_t)(goal->quotas[quota] - at->removed[quota]);
    if (goal->has_score && at->score < goal->score) {
        int64_t whole = goal->score > 0 ? goal->score : 1 - goal->score;
        total += ((goal->score - at->score) * TO_CLEAR * b->rules->cards + whole - 1) / whole;
    }
    return total < FARTHEST ? total : FARTHEST;
}

static inline bool may_be_asked_for(const Board *b, const Position *at, int card) {
    const Goal *goal = &b->rules->goal;
    for (int quota = 0; quota < goal->quota_count; quota++)
        if (at->removed[quota] < goal->quotas[quota] &&
            (mask_has(&at->sight.unseen, card) || mask_has(&goal->quota_kinds[quota], kinds_of(b, at)[card])))
            return true;
    return false;
}

/* `aims` are those of any earlier position, or all zeros. */
static inline void take_aim(const Board *b, const Position *at, Aims *aims) {
    Set wanted = b->rules->goal.has_score ? b->in_layout : both(set_of(&b->rules->goal.to_clear), b->in_layout);
    FOR_EACH(pile, when(b->rules->goal.quota_count, without(both(at->filled, b->in_layout), wanted))) {
        for (int card = at->piles[pile].top; card != PT_NONE; card = at->under[card])
            add(&wanted, when(may_be_asked_for(b, at, card), bit(pile)));
    }
    if (same(wanted, aims->wanted))
        return;
    FOR_EACH(pile, toggled(wanted, aims->wanted)) {
        Set over = nothing(), found = set_of(&b->layout->covers[pile]);
        while (any(found)) {
            int next = lowest(found);
            aims->beneath[next] = (uint8_t)(aims->beneath[next] + (has(wanted, pile) ? 1 : -1));
            over = with(over, next);
            found = without(either(found, set_of(&b->layout->covers[next])), over);
        }
    }
    aims->wanted = aims->matter = wanted;
    FOR_EACH(pile, b->in_layout)
        add(&aims->matter, when(aims->beneath[pile], bit(pile)));
}

/* All that stands between the player and a win. */
static inline int64_t burden(const Board *b, const Position *at, const Aims *aims) {
    Set matter = both(at->filled, aims->matter);
    int free = count(both(free_piles(b, at), matter)), buried = -free, in_the_way = 0, stacked = 0;
    FOR_EACH(pile, matter) {
        int height = at->piles[pile].height;
        buried += height;
        in_the_way += height * aims->beneath[pile];
        stacked += height * (height - 1) / 2;
    }
    return shortfall(b, at) + BURIED * buried + IN_THE_WAY * in_the_way + STACKED * stacked - FREE * free;
}

static inline int wild_cards(const Board *b, const Position *at, const Play *play) {
    int wild = 0;
    for (int one = 0; one < play->count; one++)
        wild += b->rules->deck.by_face[faces_of(b, at)[play->cards[one]]].wild;
    return wild;
}

static inline bool is_seen_removal(const Play *play, const Mask *unseen) {
    for (int one = 0; one < play->count; one++)
        if (mask_has(unseen, play->cards[one]))
            return false;
    return is_removal(play);
}

static inline bool is_among(const Option *option, const Options *options) {
    for (int one = 0; one < options->count; one++)
        if (options->items[one].code == option->code)
            return true;
    return false;
}

/* The most removals that can follow, each made possible by the last, of cards that are not `unseen`. */
static inline int longest_run(const Board *b, const Position *at, const Options *earlier, const Mask *unseen,
                              int breadth, int further) {
    Options options;
    find_options(b, at, 0, 0, &options);
    uint8_t fresh[MOST_OPTIONS];
    int size = 0, longest = 0, step = 1;
    for (int one = 0; options.count < MOST_OPTIONS && one < options.count; one++) {
        if (!is_seen_removal(&options.items[one].play, unseen))
            continue;
        if (is_among(&options.items[one], earlier))
            step = NO_HURRY;
        else if (size < breadth)
            fresh[size++] = (uint8_t)one;
    }
    for (int one = 0; one < size && further > step; one++) {
        Position after;
        look_ahead(b, at, &options.items[fresh[one]].play, &after);
        longest = most(longest, longest_run(b, &after, &options, unseen, breadth / size, further - step));
    }
    return size ? 1 + longest : 0;
}

/* The one move besides the stock action, if it is a removal that costs nothing; or NULL. */
static inline Option *obvious_option(const Board *b, const Position *at, Options *options) {
    if (options->count != 2 || b->moves_left != PT_NO_LIMIT)
        return NULL;
    for (int one = 0; one < 2; one++) {
        const Play *play = &options->items[one].play;
        if (is_removal(play) && !options->items[!one].play.count && !wild_cards(b, at, play))
            return &options->items[one];
    }
    return NULL;
}

static inline void weigh(const Board *b, const Position *at, Aims *aims, Options *options) {
    take_aim(b, at, aims);
    int64_t before = burden(b, at, aims);
    int breadth = RUN_BREADTH / options->count;
    for (Option *option = options->items; option < options->items + options->count; option++) {
        const Play *play = &option->play;
        Position after;
        look_ahead(b, at, play, &after);
        if (has_won(b, &after)) {
            option->worth = WINNING;
        } else if (play->count) {
            option->worth = before - burden(b, &after, aims) - 1;
            if (is_removal(play))
                option->worth +=
                    (b->moves_left == PT_NO_LIMIT ? REMOVAL / play->count : 0) - WILD * wild_cards(b, at, play);
            if (breadth)
                option->worth += RUN * longest_run(b, &after, options, &at->sight.unseen, breadth, LONGEST_RUN);
        }
    }
}

/* A card that the move turns up may save the game, unless it is over whatever that card is. */
static inline bool is_seen_to_lose(const Board *b, const Position *at, const Play *play) {
    Position after;
    look_ahead(b, at, play, &after);
    pt_code over = over_because(b, &after);
    if (over)
        return over != PT_WON;
    bool shuffled = b->rules->stock.shuffle && after.redeals != at->redeals;
    for (int word = 0; word < 4; word++)
        if (at->sight.unseen.words[word] & ~after.sight.unseen.words[word])
            return false;
    if (shuffled || (!stock_refusal(b, &after) && has_unseen_stock(b, &after))) /* the second only saves time */
        return false;
    return status_of(b, &after) == PT_IS_LOST;
}

#endif
