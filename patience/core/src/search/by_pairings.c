/* The search for games with no stock, whose cards stay in place and must all leave in pairs. The idea is de Bondt's
 * (arXiv 1203.6559).
 *
 * Taking a pair never blocks a card, so all that matters is which card leaves with which. The search decides that a
 * pair at a time, first for the cards that have caused most trouble. After each decision it plays greedily, which may
 * win. It goes back if cards stay even when each undecided one may leave alone, once any mate of it has been free.
 *
 * Here a card is its index in the position's `cards`, so they need not lie as they were dealt. */
#include "job.h"

enum { BLOCKED, FREE, GONE };
enum { ON_LEFT = 1, ON_RIGHT = 1 << 8, ON_TOP = 1 << 16 }; /* three counts in one number */
enum { UNDECIDED = 0 };
enum { NOISE = 1000, HURRY = 400, LINGER = 800 };            /* for `haste` */
enum { STRANDED = 1, DEAD_END = 500, NO_MATE_WORKS = 2000 }; /* for `blame` */
enum { FIRST_RUN = 5, SHORT_RUNS = 300 };                    /* dead ends in the first run, and in all the short ones */

/* That one card is in the way of another. */
typedef struct {
    uint32_t way; /* ON_LEFT and the rest */
    int card;     /* the other */
} Block;

typedef struct {
    int left;                /* cards on the table */
    int fresh_count;         /* of `fresh` */
    uint8_t fresh[2 * ROOM]; /* free cards that are still to be looked at */
    uint8_t state[ROOM];     /* by card: BLOCKED, FREE or GONE */
    uint32_t in_way[ROOM];   /* by card: the sum of its blocks */
} Clearing;

typedef struct {
    uint8_t card, mate;
    Mask tried;  /* its mates so far */
    Mask blamed; /* the earlier decisions under which those have failed */
} Decision;

typedef struct {
    Job *job;
    int cards;
    Clearing start;
    Block *blocks[ROOM];    /* by card: its own, which end where the next card's begin */
    uint8_t *mates[ROOM];   /* likewise: the cards that it matches */
    uint8_t decision[ROOM]; /* by card: the number of the one that pairs it, or UNDECIDED */
    uint8_t went_at[ROOM];  /* by card: how many were left when it last went */
    int32_t haste[ROOM];    /* by card: how soon greedy play takes it */
    int64_t blame[ROOM];    /* by card: its part in the latest dead ends */
    int64_t dead_ends, restart_at;
    int depth;                    /* the latest decision's number, from 1; -1 once there is no win */
    Decision decisions[ROOM / 2]; /* by number */
} Pairings;

#define FOR_EACH_MATE(mate, card) for (const uint8_t *mate = s->mates[card]; mate < s->mates[(card) + 1]; mate++)

static bool may_pair(const Pairings *s, int card, int mate) { return s->decision[card] == s->decision[mate]; }

static bool lies_open(uint32_t in_way) { return (in_way < ON_RIGHT) | !(in_way & ~(uint32_t)(ON_TOP - ON_RIGHT)); }

/* No branch depends on the cards, as most of the time goes here. */
static inline void take_away(Pairings *s, Clearing *c, int card) {
    int fresh = c->fresh_count;
    c->state[card] = GONE;
    s->went_at[card] = (uint8_t)c->left--;
    for (const Block *block = s->blocks[card], *end = s->blocks[card + 1]; block < end; block++) {
        int other = block->card;
        bool freed = lies_open(c->in_way[other] -= block->way) & (c->state[other] == BLOCKED);
        c->state[other] += freed;
        c->fresh[fresh] = (uint8_t)other;
        fresh += freed;
    }
    c->fresh_count = fresh;
}

static void look_again(Clearing *c, int card) {
    c->fresh[c->fresh_count] = (uint8_t)card;
    c->fresh_count += c->state[card] == FREE;
}

/* ---- Greedy play ---- */

typedef struct {
    int card, mate, haste;
} Couple;

static void take_couple(Pairings *s, Clearing *c, Couple couple) {
    uint8_t *cards = write_move(s->job, 2, PT_NONE);
    cards[0] = s->job->start.cards[least(couple.card, couple.mate)];
    cards[1] = s->job->start.cards[most(couple.card, couple.mate)];
    take_away(s, c, couple.card);
    take_away(s, c, couple.mate);
}

/* A free card goes at once if no mate of it is still blocked. Otherwise, whether it has a couple that must wait. */
static bool must_wait(Pairings *s, Clearing *c, int card, Couple *couple) {
    int best = -1, spare = -1;
    bool more_to_come = false;
    FOR_EACH_MATE(mate, card) {
        if (!may_pair(s, card, *mate))
            continue;
        more_to_come |= c->state[*mate] == BLOCKED;
        if (c->state[*mate] == FREE) {
            bool is_best = best < 0 || s->haste[*mate] > s->haste[best];
            spare = is_best ? best : *mate;
            best = is_best ? *mate : best;
        }
    }
    if (best < 0)
        return false;
    *couple = (Couple){card, best, s->haste[card] + s->haste[best] + roll_below(s->job, NOISE)};
    if (!more_to_come) {
        take_couple(s, c, *couple);
        look_again(c, spare < 0 ? card : spare);
    }
    return more_to_come;
}

static void play_greedily(Pairings *s, Clearing *c) {
    Couple waiting[2 * ROOM];
    *c = s->start;
    begin_line(s->job);
    for (int count = 0; c->fresh_count || count;) {
        if (c->fresh_count) {
            int card = c->fresh[--c->fresh_count];
            count += c->state[card] == FREE && must_wait(s, c, card, &waiting[count]);
            continue;
        }
        int best = 0;
        for (int other = 1; other < count; other++)
            best = waiting[other].haste > waiting[best].haste ? other : best;
        Couple couple = waiting[best];
        waiting[best] = waiting[--count];
        if (c->state[couple.card] == FREE && c->state[couple.mate] == FREE)
            take_couple(s, c, couple);
        else
            look_again(c, couple.card);
    }
    s->job->nodes += 1 + s->job->line_length;
}

/* A card that is free but stuck should have gone in place of the mates that went without it. */
static void learn_from(Pairings *s, Clearing *stuck) {
    for (int card = 0; card < s->cards; card++)
        s->haste[card] -= s->haste[card] / 8;
    for (int card = 0; card < s->cards; card++)
        look_again(stuck, card);
    for (const uint8_t *card = stuck->fresh; card < stuck->fresh + stuck->fresh_count; card++) {
        FOR_EACH_MATE(mate, *card) {
            if (stuck->state[*mate] == GONE && may_pair(s, *card, *mate)) {
                s->haste[*card] += HURRY;
                s->haste[*mate] -= LINGER;
                s->blame[*mate] += STRANDED;
            }
        }
    }
}

/* ---- The proof ---- */

/* Goes on with the benefit of the doubt. What stays then stays in all play that keeps to the decisions. */
static void clear_loosely(Pairings *s, Clearing *c) {
    int left = c->left;
    while (c->fresh_count) {
        int card = c->fresh[--c->fresh_count];
        /* Also if it has gone since: the mate that took it need not match its other mates. */
        FOR_EACH_MATE(mate, card) {
            if ((c->state[*mate] == BLOCKED) | !may_pair(s, card, *mate))
                continue;
            if (c->state[*mate] == FREE)
                take_away(s, c, *mate);
            if (c->state[card] == FREE)
                take_away(s, c, card);
        }
    }
    s->job->nodes += 1 + (left - c->left) / 2;
}

static void mark(Pairings *s, int number, int as) {
    s->decision[s->decisions[number].card] = s->decision[s->decisions[number].mate] = (uint8_t)as;
}

static void add_blame(Pairings *s, int card, int amount) {
    s->blame[card] += amount;
    FOR_EACH_MATE(mate, card)
        s->blame[*mate] += amount;
}

/* As few and as early decisions as still leave cards stuck. The latest is always one. */
static Mask to_blame(Pairings *s, Clearing *stuck) {
    Mask blamed = {{0}};
    for (int number = s->depth; number > 0; number--) {
        const Decision *d = &s->decisions[number];
        if (number < s->depth) {
            Clearing further = *stuck;
            mark(s, number, UNDECIDED);
            FOR_EACH_MATE(mate, d->card)
                look_again(&further, *mate);
            FOR_EACH_MATE(mate, d->mate)
                look_again(&further, *mate);
            clear_loosely(s, &further);
            if (further.left) {
                *stuck = further;
                continue;
            }
            mark(s, number, number);
        }
        mask_add(&blamed, number);
        add_blame(s, d->card, DEAD_END);
    }
    for (int number = 1; number <= s->depth; number++)
        mark(s, number, number);
    return blamed;
}

/* The mate that went first is the likeliest. False if the latest decision has tried them all. */
static bool try_next_mate(Pairings *s) {
    Decision *d = &s->decisions[s->depth];
    int best = -1;
    FOR_EACH_MATE(mate, d->card) {
        if (s->decision[*mate] != UNDECIDED)
            mask_add(&d->blamed, s->decision[*mate]);
        else if (!mask_has(&d->tried, *mate) && (best < 0 || s->went_at[*mate] > s->went_at[best]))
            best = *mate;
    }
    if (best < 0)
        return false;
    d->mate = (uint8_t)best;
    mask_add(&d->tried, best);
    mark(s, s->depth, s->depth);
    return true;
}

/* Goes back to the latest decision that is to blame and has a mate left to try. */
static void back_up(Pairings *s, Mask blamed) {
    for (; s->depth > 0; s->depth--) {
        Decision *d = &s->decisions[s->depth];
        mark(s, s->depth, UNDECIDED);
        if (!mask_has(&blamed, s->depth))
            continue;
        mask_drop(&blamed, s->depth);
        for (int word = 0; word < 4; word++)
            d->blamed.words[word] |= blamed.words[word];
        if (try_next_mate(s))
            return;
        blamed = d->blamed;
        add_blame(s, d->card, NO_MATE_WORKS);
    }
    s->depth = -1;
}

static bool has_choice(const Pairings *s, int card) {
    int choices = 0;
    FOR_EACH_MATE(mate, card)
        choices += may_pair(s, card, *mate);
    return choices > 1;
}

static void decide(Pairings *s) {
    int best = -1;
    for (int card = 0; card < s->cards; card++)
        if ((best < 0 || s->blame[card] > s->blame[best]) && has_choice(s, card))
            best = card;
    if (best < 0) { /* only under damaged rules: with no choice, greedy play clears all that can be cleared */
        s->depth = -1;
        return;
    }
    s->decisions[++s->depth] = (Decision){.card = (uint8_t)best};
    try_next_mate(s);
}

/* So that the cards which have turned out to matter are decided first. Short runs find wins; proofs need long. */
static void restart(Pairings *s) {
    s->restart_at += s->restart_at < SHORT_RUNS ? FIRST_RUN + s->restart_at / 20 : s->restart_at;
    s->depth = 0;
    for (int card = 0; card < s->cards; card++) {
        s->decision[card] = UNDECIDED;
        s->blame[card] /= 2;
    }
}

static Progress prove_by_pairings(void *self, int64_t until) {
    Pairings *s = self;
    Clearing c;
    while (s->depth >= 0) {
        if (s->job->nodes >= until)
            return RUNNING;
        if (s->dead_ends == s->restart_at)
            restart(s);
        play_greedily(s, &c);
        if (!c.left) {
            offer_line(s->job, 0);
            break;
        }
        learn_from(s, &c);
        clear_loosely(s, &c);
        if (c.left) {
            s->dead_ends++;
            back_up(s, to_blame(s, &c));
        } else {
            decide(s);
        }
    }
    return FINISHED;
}

/* ---- The deal ---- */

/* How a pile's bottom card is in the way of the cards of another. */
static uint32_t way_to(const Layout *layout, int pile, int other) {
    return (mask_has(&layout->covers[other], pile) ? ON_TOP : 0u) +
           (mask_has(&layout->left[other], pile) ? ON_LEFT : 0u) +
           (mask_has(&layout->right[other], pile) ? ON_RIGHT : 0u);
}

static void read_table(Pairings *s, const uint8_t *kinds) {
    const Rules *rules = s->job->rules;
    uint8_t piles[ROOM];
    for (int pile = 0, first = 0; pile < rules->stock_pile; first += s->job->start.heights[pile++])
        fill_bytes(piles + first, pile, s->job->start.heights[pile]);
    for (int card = 0; card < s->cards; card++) {
        Block *block = s->blocks[card];
        uint8_t *mate = s->mates[card];
        bool is_bottom = !card || piles[card - 1] != piles[card];
        for (int other = 0; other < s->cards; other++) {
            uint32_t way = is_bottom           ? way_to(&rules->layout, piles[card], piles[other])
                           : other == card - 1 ? ON_TOP
                                               : 0;
            s->start.in_way[other] += way;
            if (way)
                *block++ = (Block){way, other};
            if (other != card && rules->together.pairs[kinds[card]][kinds[other]])
                *mate++ = (uint8_t)other;
        }
        s->blocks[card + 1] = block;
        s->mates[card + 1] = mate;
    }
    s->start.left = s->cards;
    for (int card = 0; card < s->cards; card++) {
        s->start.state[card] = lies_open(s->start.in_way[card]) ? FREE : BLOCKED;
        look_again(&s->start, card);
    }
}

/* Whether the cards that pair only among themselves come out even. For `sides`, see `runs_out_of_room`. */
static bool come_out_even(const Job *job, const uint8_t *kinds, int cards) {
    const int32_t *sides = job->shortcuts->sides;
    int held[ROOM + 1] = {0};
    for (int card = 0; card < cards; card++)
        held[most(sides[kinds[card]], -sides[kinds[card]])] += sides[kinds[card]] < 0 ? -1 : 1;
    for (int kind = 0; kind < job->rules->kinds; kind++)
        if (sides[kind] < 0 ? held[-sides[kind]] : held[sides[kind]] % 2)
            return false;
    return true;
}

void start_pairings(Job *job) {
    int cards = first_at(&job->start, job->rules->stock_pile);
    Pairings *s = take(job, sizeof(Pairings));
    Block *blocks = take(job, (size_t)(cards * cards) * sizeof(Block));
    uint8_t *mates = take(job, (size_t)(cards * cards)), kinds[ROOM];
    if (job->short_of_memory)
        return;
    fill_bytes(s, 0, offsetof(Pairings, decisions));
    s->job = job;
    s->cards = cards;
    s->blocks[0] = blocks;
    s->mates[0] = mates;
    s->restart_at = FIRST_RUN;
    for (int card = 0; card < cards; card++)
        kinds[card] = job->rules->deck.by_face[job->start.faces[job->start.cards[card]]].kind;
    read_table(s, kinds);
    if (cards / 2 > job->within || !come_out_even(job, kinds, cards))
        s->depth = -1;
    bool has_large_class = false;
    for (int card = 0; card < cards; card++)
        has_large_class |= s->mates[card + 1] - s->mates[card] > 3;
    if (!has_large_class) /* the search over piles would only slow it down */
        job->turn_ends = INT64_MAX;
    job->special = (Search){s, prove_by_pairings, NULL, NULL};
}
