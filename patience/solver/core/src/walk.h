/* One line of play over piles, for the rollouts. */

enum { RECENT = 256, MOST_IDLE = 300 };

typedef struct {
    Board board;
    bool ready, won;
    int idle; /* moves since it was last nearer to the win */
    int64_t nearest, best_score;
    uint64_t walks, recent[RECENT];
    Position at, next;
    Hand hand;
    Play plays[CHOICES];
} Walk;

static void begin_walk(void *self) {
    Walk *s = self;
    if (!s->ready) {
        s->ready = true;
        read_board(s->board.job, &s->board);
        s->hand = (Hand){.board = &s->board, .at = &s->at, .first = s->plays, .limit = s->plays + CHOICES};
        s->walks = 0;
        for (int slot = 0; slot < RECENT; slot++)
            s->recent[slot] = 0;
    }
    copy_position(&s->board, &s->at, &s->board.start);
    s->walks++;
    s->won = false;
    s->idle = 0;
    s->nearest = distance(&s->board, &s->at);
    s->best_score = s->at.score;
    begin_line(s->board.job);
}

static int walk_choices(void *self, uint32_t *codes, float *leanings) {
    Walk *s = self;
    const Board *b = &s->board;
    list_plays(&s->hand, !b->minds_score && b->job->within == NO_LIMIT);
    int choices = (int)(s->hand.end - s->plays);
    b->job->nodes += choices / 64;
    uint64_t time = (uint64_t)s->at.piles[b->tables->stock].height << 8 | (uint64_t)(s->at.redeals & 255);
    /* Where cards arrive from the stock onto others, a move is a good or a bad one only for a time. */
    bool timely = b->tables->onto_discard || set_of(b->layout->dealt_to) & b->in_layout;
    for (int choice = 0; choice < choices; choice++) {
        const Play *play = &s->plays[choice];
        uint64_t code = play->count && !timely ? (uint64_t)play->target << 32 : (uint64_t)play->target << 32 | time;
        for (int one = 0; one < play->count; one++)
            code += scramble(play->cards[one] + 1u);
        codes[choice] = (uint32_t)scramble(code);
        leanings[choice] = !play->count ? 0.3f : play->target != NO_CARD ? 1 : 3;
    }
    return choices;
}

static Played walk_on(void *self, int choice) {
    Walk *s = self;
    const Board *b = &s->board;
    Job *job = b->job;
    copy_position(b, &s->next, &s->at);
    carry_out(b, &s->next, &s->plays[choice]);
    s->won = has_won(b, &s->next);
    bool for_score = job->question->aim == BEST_SCORE;
    if (!s->won && !for_score && b->tables->keeps_columns && is_cut_off(b, &s->next))
        return REFUSED;
    if (!s->won && s->next.left != s->at.left && is_foreseen_lost(b, &s->next))
        return REFUSED;
    if (!s->won && b->tables->can_repeat) {
        uint64_t key = fingerprint(b, &s->next, false).key + s->walks;
        if (s->recent[key % RECENT] == key)
            return REFUSED;
        s->recent[key % RECENT] = key;
    }
    copy_position(b, &s->at, &s->next);
    write_play(job, &s->plays[choice]);
    int64_t score = final_score(b, &s->at, s->won), to_go = distance(b, &s->at);
    if (s->won || for_score)
        offer_line(job, score);
    s->best_score = score > s->best_score ? score : s->best_score;
    s->idle = to_go < s->nearest ? 0 : s->idle + 1;
    s->nearest = to_go < s->nearest ? to_go : s->nearest;
    return s->won || s->at.moves >= job->within || s->idle > MOST_IDLE ? OVER : PLAYED;
}

static int64_t walk_worth(void *self) {
    const Walk *s = self;
    if (s->board.job->question->aim == BEST_SCORE)
        return s->best_score;
    return s->won ? NO_LIMIT - s->at.moves : -s->nearest;
}

static void start_walking_piles(Job *job) {
    Walk *s = take(job, sizeof(Walk));
    if (!s)
        return;
    s->board.job = job;
    s->ready = false; /* most deals are decided before any rollout */
    job->walker = (Walker){s, begin_walk, walk_choices, walk_on, walk_worth};
}
