/* A position as piles of cards, and its fingerprint. */

typedef struct {
    uint64_t print; /* of its cards, by name and depth */
    uint8_t top, height;
} Pile;

typedef struct {
    Set filled;
    uint64_t cards[4]; /* those left */
    int64_t score;
    int32_t moves, redeals, streak, spares;
    uint8_t discard_top, left, goal_needs[GOALS];
    uint64_t down[4];
    uint8_t under[CARDS + 1]; /* each pile is a chain from its top */
    Pile piles[PILES];        /* only those of the game are there */
} Position;

typedef struct {
    Job *job;
    const Tables *tables;
    const Layout *layout;
    size_t position_bytes;
    int pile_count;
    bool minds_down, minds_score; /* whether a face-down card could have paired; whether points are counted */
    Set in_layout, wastes, covered, top_only;
    uint8_t kind[CARDS + 1];
    uint64_t names[CARDS + 1], depths[CARDS + 1], places[PILES];
    Position start;
} Board;

static inline void copy_position(const Board *b, Position *to, const Position *from) {
    __builtin_memcpy(to, from, b->position_bytes);
}

static inline bool is_down(const Position *at, int card) { return at->down[card / 64] >> card % 64 & 1; }

static inline uint64_t print_of(const Board *b, const Position *at, int card, int depth) {
    return (b->minds_down && is_down(at, card) ? ~b->names[card] : b->names[card]) * b->depths[depth];
}

static inline void put(const Board *b, Position *at, int number, int card) {
    Pile *pile = &at->piles[number];
    at->under[card] = pile->top;
    pile->top = (uint8_t)card;
    pile->print += print_of(b, at, card, pile->height++);
    at->filled |= bit(number);
}

/* Takes the top card, and turns it up. */
static inline int lift(const Board *b, Position *at, int number) {
    Pile *pile = &at->piles[number];
    int card = pile->top;
    pile->top = at->under[card];
    pile->print -= print_of(b, at, card, --pile->height);
    if (b->minds_down)
        at->down[card / 64] &= ~((uint64_t)1 << card % 64);
    at->filled ^= (Set)!pile->height << number;
    return card;
}

/* Those above the card are face up, or it could not be taken. */
static inline void pull_out(const Board *b, Position *at, int number, int card) {
    uint8_t above[CARDS];
    int lifted = 0;
    while ((above[lifted] = (uint8_t)lift(b, at, number)) != card)
        lifted++;
    while (lifted)
        put(b, at, number, above[--lifted]);
}

static inline Set free_piles(const Board *b, const Position *at) {
    Set free = at->filled & set_of(b->layout->matches);
    FOR_EACH(pile, free & b->covered) {
        Set covers = set_of(b->layout->covers[pile]);
        if (covers & at->filled && !(covers & ~at->filled && has(set_of(b->layout->free_when_any), pile)))
            free ^= bit(pile);
    }
    return free;
}

typedef struct {
    Key key;
    uint32_t tag;
} Print;

/* 95 bits, the same for positions that differ only by cards of one kind or by piles that could swap their cards. */
static inline Print fingerprint(const Board *b, const Position *at, bool with_moves) {
    const Tables *t = b->tables;
    const Question *q = b->job->question;
    int passes = q->redeals_left < NO_LIMIT ? at->redeals : least(q->passes_made + at->redeals, t->draw_count - 1);
    int top = t->onto.largest && at->discard_top != NO_CARD ? b->kind[at->discard_top] + 1 : 0;
    uint64_t key = scramble((uint64_t)passes << 40 ^ (uint64_t)at->spares << 8 ^ (uint64_t)top);
    for (int goal = 0; goal < t->goal_count; goal++)
        key = scramble(key + at->goal_needs[goal] + 1);
    if (b->minds_score && t->points.streak)
        key = scramble(key + (uint64_t)at->streak + 1);
    if (t->points.has_goal)
        key = scramble(key + (uint64_t)at->score + 1);
    if (with_moves)
        key = scramble(key + (uint64_t)at->moves + 1);
    uint64_t tag = scramble(key + 1);
    for (int number = 0; number < b->pile_count; number++) {
        const Pile *pile = &at->piles[number];
        uint64_t x = b->places[number] + (pile->height && has(b->top_only, number) ? b->names[pile->top] : pile->print);
        x = (x ^ x >> 32) * 0xD6E8FEB86659FD93u;
        key += x ^ x >> 29;
        tag += (x ^ x >> 35) * 0x9E3779B97F4A7C15u;
    }
    return (Print){key, (uint32_t)(tag >> 32) | 1};
}

static void read_board(Job *job, Board *b) {
    const Tables *t = job->tables;
    const Question *q = job->question;
    Position *at = &b->start;
    b->job = job;
    b->tables = t;
    b->layout = &t->layout;
    b->pile_count = t->stock + 1 + t->wastes;
    b->position_bytes = (offsetof(Position, piles) + sizeof(Pile) * (size_t)b->pile_count + 15) & ~(size_t)15;
    b->in_layout = below(t->stock);
    b->wastes = below(b->pile_count) & ~below(t->stock + 1);
    b->top_only = set_of(t->layout.top_only);
    b->minds_score = t->points.has_goal || q->aim == BEST_SCORE;
    b->minds_down = false;
    b->covered = 0;
    __builtin_memset(at, 0, b->position_bytes);
    at->score = q->score;
    at->streak = q->streak;
    at->spares = q->spares_left;
    at->discard_top = (uint8_t)q->discard_top;
    for (int goal = 0; goal < t->goal_count; goal++)
        at->goal_needs[goal] = (uint8_t)least(q->goal_needs[goal], CARDS);
    for (int card = 0; card < t->cards; card++) {
        b->kind[card] = t->kind[q->faces[card]];
        /* A shuffle tells cards of one kind apart. */
        b->names[card] = scramble(1 + (uint64_t)(t->shuffle && q->redeals_left ? card : b->kind[card]));
        b->depths[card] = scramble(1000 + (uint64_t)card) | 1;
        at->down[card / 64] |= (uint64_t)q->down[card] << card % 64;
        b->minds_down |= q->down[card] && set_of(t->layout.pair_with_cover);
    }
    for (int number = 0; number < b->pile_count; number++) {
        b->places[number] = scramble(2000 + (uint64_t)t->layout.alike[number]);
        b->covered |= (Set)(set_of(t->layout.covers[number]) != 0) << number;
        at->piles[number].top = NO_CARD;
        for (int depth = 0; depth < q->heights[number]; depth++) {
            at->cards[q->cards[at->left] / 64] |= (uint64_t)1 << q->cards[at->left] % 64;
            put(b, at, number, q->cards[at->left++]);
        }
    }
}
