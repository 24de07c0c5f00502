/* The search for games whose whole stock is to be laid on the layout from the waste, in one pass, and in which each
 * kind of card goes on only one kind.
 *
 * While a card waits in the waste, those that come after it must all be laid before it is, and what lies under it is of
 * no account. So the search works out once, for each card and each set of top cards, how far the cards from there on
 * can be laid with none left waiting. Cards are numbered as they come: the waste from its bottom, then the stock. */
#define WORDS 4
#include "memo.h"

typedef struct {
    Job *job;
    int cards, drawn;      /* how many there are, and how many of them lie in the waste */
    uint8_t order[ROOM];   /* by number: the card */
    uint8_t kind[ROOM];    /* by number */
    uint8_t goes_on[ROOM]; /* by number: a kind, or PT_NONE */
    int tops[ROOM];        /* by kind: how many piles show it */
    uint64_t key, tag;     /* two hashes of `tops` */
    uint8_t showing[ROOM]; /* by pile: the kind of its top card, as the win is written */
    int64_t until;         /* the job's `nodes` at which to break off */
    Progress progress;     /* FINISHED, unless it has broken off */
    Memo known;            /* of places in `answers` */
    Set *answers;
    int32_t answer_count, most_answers;
} Laying;

/* Lays the card, or with -1 takes it back. */
static void lay(Laying *s, int number, int times) {
    uint64_t kind = s->kind[number], under = s->goes_on[number];
    s->tops[kind] += times;
    s->tops[under] -= times;
    s->key += (uint64_t)times * (scramble(kind + 1) - scramble(under + 1));
    s->tag += (uint64_t)times * (scramble(kind + 1000) - scramble(under + 1000));
}

/* Whether, once the cards between these two are laid, the first can be. */
static bool can_follow(const Laying *s, int first, int end) {
    return end >= s->drawn && s->tops[s->goes_on[first]] > 0;
}

static int32_t *memo_of(Laying *s, int first) {
    return look_up(&s->known, s->key + scramble((uint64_t)first + 2000), (uint32_t)(s->tag >> 32) | 1);
}

/* Each number such that the cards from `first` up to it can be laid. What it has worked out outlasts breaking off. */
static Set ends_from(Laying *s, int first) {
    int32_t *known = memo_of(s, first);
    if (known && *known != NEW)
        return s->answers[*known];
    if (s->job->nodes >= s->until)
        s->progress = RUNNING;
    Set ends = bit(first);
    if (s->progress != FINISHED || first == s->cards)
        return ends;
    Set inner = ends_from(s, first + 1);
    int last = highest(inner), asked = 1;
    for (int end = first + 1; end <= last; end++) {
        if (has(inner, end) && !has(ends, end) && can_follow(s, first, end)) {
            lay(s, first, 1);
            add(&ends, ends_from(s, end));
            lay(s, first, -1);
            asked++;
        }
        if (end < last)
            lay(s, end, 1);
    }
    for (int number = first + 1; number < last; number++)
        lay(s, number, -1);
    if (s->progress != FINISHED)
        return ends;
    s->job->nodes += asked;
    if (!(known = memo_of(s, first)) || s->answer_count == s->most_answers) {
        s->progress = OUT_OF_MEMORY;
    } else {
        *known = s->answer_count++;
        s->answers[*known] = ends;
    }
    return ends;
}

/* Where the first card's wait may end, on a way from it to `goal`. */
static int end_of_wait(Laying *s, int first, int goal) {
    Set inner = ends_from(s, first + 1);
    int end = first + 1;
    for (; end < goal; lay(s, end++, 1)) {
        if (!has(inner, end) || !can_follow(s, first, end))
            continue;
        lay(s, first, 1);
        bool leads_there = has(ends_from(s, end), goal);
        lay(s, first, -1);
        if (leads_there)
            break;
    }
    for (int number = first + 1; number < end; number++)
        lay(s, number, -1);
    return end;
}

static void write_laying(Laying *s, int first, int goal) {
    while (first < goal) {
        int end = end_of_wait(s, first, goal), pile = 0;
        if (first >= s->drawn)
            write_move(s->job, 0, PT_NONE);
        write_laying(s, first + 1, end);
        while (pile < PT_MOST && s->showing[pile] != s->goes_on[first])
            pile++;
        *write_move(s->job, 1, pile) = s->order[first];
        s->showing[pile] = s->kind[first];
        lay(s, first, 1);
        first = end;
    }
}

static Progress prove_from_waste(void *self, int64_t until) {
    Laying *s = self;
    s->until = until;
    s->progress = FINISHED;
    if (has(ends_from(s, 0), s->cards) && s->progress == FINISHED) {
        s->until = INT64_MAX;
        begin_line(s->job);
        write_laying(s, 0, s->cards);
        if (s->progress == FINISHED)
            offer_line(s->job, 0);
    }
    return s->progress;
}

void start_from_waste(Job *job) {
    const Rules *rules = job->rules;
    const pt_position *at = &job->start;
    size_t share = spare_bytes(job) / 4 < (size_t)INT32_MAX ? spare_bytes(job) / 4 : (size_t)INT32_MAX;
    Laying *s = take(job, sizeof(Laying));
    if (!s)
        return;
    *s = (Laying){.job = job, .answers = take(job, share), .most_answers = (int32_t)(share / sizeof(Set))};
    make_memo(job, &s->known, share);
    if (job->short_of_memory)
        return;
    forget(&s->known);
    const uint8_t *card = at->cards;
    fill_bytes(s->showing, PT_NONE, ROOM);
    for (int pile = 0; pile < rules->stock_pile; pile++) {
        card += at->heights[pile];
        if (at->heights[pile])
            s->tops[s->showing[pile] = rules->deck.by_face[at->faces[card[-1]]].kind]++;
    }
    int undrawn = at->heights[rules->stock_pile];
    s->drawn = at->heights[rules->stock_pile + 1];
    s->cards = s->drawn + undrawn;
    for (int number = 0; number < s->cards; number++) {
        s->order[number] = number < s->drawn ? card[undrawn + number] : card[s->cards - 1 - number];
        s->kind[number] = rules->deck.by_face[at->faces[s->order[number]]].kind;
        Set under = set_of(&rules->shifts[0].onto[s->kind[number]]);
        s->goes_on[number] = (uint8_t)(any(under) ? lowest(under) : PT_NONE);
    }
    job->special = (Search){s, prove_from_waste, NULL, NULL};
}
