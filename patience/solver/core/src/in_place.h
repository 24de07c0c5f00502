/* The portfolio's members for a game in which groups leave a layout that stays in place. */

enum { FIRST_GAMBLE = 1000, GAMBLE_BYTES = 1 << 22 };

/* One line of play, for the rollouts. */
typedef struct {
    Set left, free;
    int time, idle_redeals;
    bool won;
    Move moves[CHOICES];
} Stroll;

typedef struct {
    Deal deal;
    Bounds bounds;
    Purse purse;
    Dive proof, gamble;
    Star star;
    Stroll stroll;
    bool counts_moves;
    int64_t gambles, stake;
} InPlace;

static Status prove_in_place(void *self, int64_t until) {
    InPlace *s = self;
    return s->counts_moves ? follow_star(&s->star, until) : dive(&s->proof, until);
}

static void gamble_in_place(void *self, int64_t until) {
    InPlace *s = self;
    Job *job = s->deal.job;
    while (job->nodes < until && !settled(job)) {
        if (s->stake <= 0 || s->gamble.depth < 0) {
            s->gambles++;
            s->stake = FIRST_GAMBLE * (s->gambles & -s->gambles); /* 1, 2, 1, 4, 1, 2, 1, 8... */
            begin_dive(&s->gamble);
        }
        int64_t before = job->nodes++;
        dive(&s->gamble, before + s->stake < until ? before + s->stake : until);
        s->stake -= job->nodes - before;
    }
}

static bool tend_in_place(void *self) {
    InPlace *s = self;
    return tend_memo(&s->bounds.easier) || tend_memo(s->counts_moves ? &s->star.seen : &s->proof.seen);
}

static void begin_stroll(void *self) {
    InPlace *s = self;
    const Deal *d = &s->deal;
    s->stroll.left = d->start;
    s->stroll.free = free_among(d, d->start & d->layout, d->start);
    s->stroll.time = d->cursor;
    s->stroll.idle_redeals = 0;
    s->stroll.won = false;
    begin_line(d->job);
}

static int stroll_choices(void *self, uint32_t *codes, float *leanings) {
    InPlace *s = self;
    const Deal *d = &s->deal;
    Stroll *at = &s->stroll;
    Job *job = d->job;
    bool was_short = job->short_of_memory, for_score = job->question->aim == BEST_SCORE;
    Moves moves = {at->moves, at->moves + CHOICES - 1, job};
    Set safe = for_score ? 0 : safe_move(d, d->mates, s->bounds.forced, at->left, at->free);
    if (job->line.moves >= job->within)
        return 0;
    if (safe) {
        push(&moves, safe, 0);
    } else {
        layout_moves(d, d->mates, &moves, at->left, at->free, 0);
        stock_moves(d, d->mates, &moves, at->left, at->free, at->time, false);
        if (next_time(d, at->left, at->time) >= 0 && at->idle_redeals < 3)
            *moves.end++ = (Move){0, at->time};
    }
    job->short_of_memory = was_short; /* a rollout may pass moves over */
    int choices = (int)(moves.end - at->moves);
    for (int choice = 0; choice < choices; choice++) {
        const Move *move = &at->moves[choice];
        codes[choice] = (uint32_t)scramble(move->cards ? folded(move->cards) : ~(uint64_t)move->time);
        leanings[choice] = move->cards ? (float)(1 + 2 * count(move->cards & d->to_win)) : 0.5f;
    }
    return choices;
}

static Played stroll_on(void *self, int choice) {
    InPlace *s = self;
    const Deal *d = &s->deal;
    Stroll *at = &s->stroll;
    Set gone = at->moves[choice].cards, left = at->left & ~gone;
    if (gone && strands_cards(&s->bounds, left, gone))
        return REFUSED;
    int cursor = cursor_of(at->time),
        time = gone ? at->time - cursor + cursor_at(left, cursor) : next_time(d, left, at->time);
    at->idle_redeals = gone ? 0 : at->idle_redeals + (cursor == END);
    at->time = d->unlimited ? cursor_of(time) : time;
    at->free = free_after(d, at->free, gone, left);
    at->left = left;
    write_cards(d, gone);
    at->won = is_won(d, left, cursor_of(time));
    return at->won ? OVER : PLAYED;
}

/* Also offers the line, if it is an answer. */
static int64_t stroll_worth(void *self) {
    InPlace *s = self;
    const Deal *d = &s->deal;
    const Stroll *at = &s->stroll;
    bool for_score = d->job->question->aim == BEST_SCORE;
    int64_t score = for_score ? score_at(d, &s->purse, at->left, at->won) : 0;
    if (at->won || for_score)
        offer_line(d->job, score);
    if (for_score)
        return score;
    int to_go = count(at->left & (d->must_leave | d->to_win));
    for (int goal = 0; goal < d->goals; goal++)
        to_go += 2 * most(0, d->job->question->goal_needs[goal] - count(d->goal_cards[goal] & ~at->left));
    return at->won ? NO_LIMIT - d->job->line.moves : -to_go;
}

static void start_in_place(Job *job) {
    InPlace *s = take(job, sizeof(InPlace));
    if (!s)
        return;
    const Deal *d = &s->deal;
    bool for_score = job->question->aim == BEST_SCORE;
    read_deal(job, &s->deal);
    find_mates(&s->deal);
    int strands_length = find_classes(&s->deal);
    s->counts_moves = job->within < NO_LIMIT;
    s->gambles = s->stake = 0;
    if (for_score)
        make_purse(d, &s->purse, strands_length);
    make_bounds(d, &s->bounds, strands_length, s->counts_moves, spare_bytes(job) / 6);
    job->search = (Search){s, prove_in_place, s->counts_moves || for_score ? NULL : gamble_in_place, tend_in_place};
    job->walker = (Walker){s, begin_stroll, stroll_choices, stroll_on, stroll_worth};
    if (s->counts_moves) {
        make_star(&s->star, d, &s->bounds);
        return;
    }
    make_dive(&s->gamble, d, &s->bounds, NULL,
              spare_bytes(job) / 4 < GAMBLE_BYTES ? spare_bytes(job) / 4 : GAMBLE_BYTES);
    s->gamble.shuffles = true;
    make_dive(&s->proof, d, &s->bounds, for_score ? &s->purse : NULL, spare_bytes(job) - spare_bytes(job) / 64);
    if (!job->short_of_memory)
        begin_dive(&s->proof);
}
