/* Tokens in play, as in `engine/tokens.py`, and so the whole of a move. */
#ifndef TOKENS_H
#define TOKENS_H

#include "effects.h"

/* The tokens through one move or one edit. Each is known by its position in the board's list. */
typedef struct {
    const Board *board;
    Position *at;
    bool in_move;
    Mask face_up, free;      /* cards, before it began; each only if some token asks */
    Mask unnoticed;          /* the cards whose leaving has yet to have its ticks */
    int all_due;             /* the sum of `due` */
    uint16_t due[PT_TOKENS]; /* how often it has reached 0, and is yet to fire */
} Ticking;

static inline const Token *rule_of(const Board *b, int held) { return &b->rules->tokens[b->tokens[held].token]; }

static inline bool is_in_play(const Position *at, int card) { return card == PT_NONE || mask_has(&at->in_play, card); }

static inline void begin_ticking(Ticking *t, const Board *b, Position *at, bool in_move) {
    t->board = b;
    t->at = at;
    t->in_move = in_move;
    t->unnoticed = at->in_play;
    t->all_due = 0;
    fill_bytes(t->due, 0, (size_t)b->token_count * sizeof *t->due);
    if (b->token_conditions & WHILE_FACE_UP) {
        for (int word = 0; word < 4; word++)
            t->face_up.words[word] = ~at->down.words[word];
        for (int card = b->tokens_lie_out ? PT_NONE : at->piles[b->stock].top, above = 0; card != PT_NONE;
             card = at->under[card])
            if (above++ >= b->rules->stock.open)
                mask_drop(&t->face_up, card);
    }
    if (b->token_conditions & WHILE_FREE) {
        Hand hand;
        hand.board = b;
        hand.at = at;
        hand.first = NULL;
        take_up(&hand);
        t->free = (Mask){{0}};
        for (int one = 0; one < hand.count; one++)
            mask_add(&t->free, hand.cards[one]);
    }
}

static inline bool ticks_on(const Ticking *t, int held, int events) {
    const Token *rule = rule_of(t->board, held);
    return rule->ticks & events && is_live(t->board, t->at, held) &&
           (!rule->only_while ||
            mask_has(rule->only_while == WHILE_FREE ? &t->free : &t->face_up, t->board->tokens[held].card));
}

static inline void count_to(Ticking *t, int held, int number) {
    const Board *b = t->board;
    if (number <= 0 && is_real(b->rules, b->given, b->tokens[held])) {
        t->due[held]++;
        t->all_due++;
    }
    const Token *rule = rule_of(b, held);
    set_count(b, t->at, held, number > 0 ? least(number, TOKEN_COUNT) : rule->repeats ? rule->count : 0);
}

static inline void tick(Ticking *t, int held) { count_to(t, held, count_of(t->board, t->at, held) - 1); }

static inline void turn_card(const Board *b, Position *at, int card, const Token *rule) {
    bool is_removed = !is_in_play(at, card) && !mask_has(&at->sight.drawn, card);
    at->score -= is_removed ? b->rules->points.card[kinds_of(b, at)[card]] : 0;
    set_face(b, at, card, rule->turns[faces_of(b, at)[card]]);
    if (!is_removed)
        return;
    at->score += b->rules->points.card[kinds_of(b, at)[card]];
    fill_bytes(at->removed, 0, sizeof at->removed);
    for (int other = at->discard_top; other != PT_NONE; other = at->under[other])
        if (!mask_has(&at->sight.drawn, other))
            count_removed(b, at, other);
}

/* It goes under a top card that is in play. */
static inline void take_card(const Board *b, Position *at, int card) {
    int pile = is_in_play(at, card) ? pile_of(at, card) : PT_NONE, top = at->discard_top;
    if (pile == PT_NONE || is_supply(b->rules, pile))
        return;
    remove_card(b, at, card, pile);
    if (top != PT_NONE && (b->rules->onto.largest || b->rules->stock.onto_discard)) {
        at->under[card] = at->under[top];
        at->under[top] = (uint8_t)card;
        at->discard_top = (uint8_t)top;
    }
}

static inline void fire(Ticking *t, int held) {
    const Board *b = t->board;
    const Token *rule = rule_of(b, held);
    Position *at = t->at;
    int card = b->tokens[held].card;
    if (b->trail)
        mask_add(&b->trail->fired[b->tokens[held].token], card);
    at->score += rule->score;
    grant_moves(b, at, rule->moves, t->in_move);
    grant_redeals(b, at, rule->redeals);
    if (rule->rank)
        turn_card(b, at, card, rule);
    Selection taken = {rule->removes_row ? b->layout->row_of[card] : rule->removes.cards, rule->removes.faces};
    FOR_EACH_CARD(other, taken.cards) {
        if (selects(&taken, b->given, other))
            take_card(b, at, other);
    }
    if (rule->add_count)
        bring_in(b, at, rule->add_entry, rule->add_to, rule->add_count);
    if (rule->loses) {
        set_count(b, at, held, WENT_OFF);
        at->lost = true;
    }
}

static inline void notice_leaving(Ticking *t) {
    const Board *b = t->board;
    Mask left;
    for (int word = 0; word < 4; word++)
        left.words[word] = t->unnoticed.words[word] & ~t->at->in_play.words[word] & ~t->at->sight.drawn.words[word];
    t->unnoticed = t->at->in_play;
    FOR_EACH_CARD(card, left) {
        for (int held = 0; held < b->token_count; held++) {
            int own = b->tokens[held].card;
            if (own == card ? ticks_on(t, held, ON_LEAVES)
                            : ticks_on(t, held, ON_GONE) && is_in_play(t->at, own) &&
                                  selects(&rule_of(b, held)->gone, b->given, card))
                tick(t, held);
        }
    }
}

static inline void fire_all(Ticking *t) {
    const Board *b = t->board;
    for (;;) {
        if (b->token_events & (ON_LEAVES | ON_GONE))
            notice_leaving(t);
        if (!t->all_due)
            return;
        int held = 0;
        while (!t->due[held])
            held++;
        t->due[held]--;
        t->all_due--;
        if (is_in_play(t->at, b->tokens[held].card) || rule_of(b, held)->ticks & (ON_PLAYED | ON_LEAVES))
            fire(t, held);
    }
}

/* Cards on the discard drop their tokens, and those that have been seen are sure of theirs. */
static inline void settle_tokens(const Board *b, Position *at) {
    for (int one = 0; one < b->token_count; one++) {
        pt_token held = b->tokens[one];
        bool is_false = b->watches && !is_real(b->rules, b->given, held) && !is_never_seen(at, held.card);
        if ((is_false || !is_in_play(at, held.card)) && is_live(b, at, one))
            set_count(b, at, one, 0);
    }
}

static inline bool have_same_cards(const Play *one, const Play *other) {
    int shared = 0;
    for (int first = 0; first < one->count; first++)
        for (int second = 0; second < other->count; second++)
            shared += one->cards[first] == other->cards[second];
    return shared == one->count && shared == other->count;
}

static inline void look_for_play(Hand *hand) {
    Play *wanted = hand->sink;
    for (const Play *play = hand->first; play < hand->end; play++)
        if (have_same_cards(play, wanted))
            wanted->rule = BY_DISCARD;
}

/* Whichever rule offered it. */
static inline bool goes_onto_discard(const Board *b, const Position *at, Play play) {
    if (play.rule != BY_DISCARD && b->rules->onto.largest)
        each_of(add_onto_discard, b, at, look_for_play, &play);
    return play.rule == BY_DISCARD;
}

/* Ticks `played` for a removal, and gives a bit for each of its cards that stays. */
static inline unsigned play_cards(Ticking *t, const Play *play) {
    const Board *b = t->board;
    Position *at = t->at;
    unsigned staying = 0;
    for (int held = 0; held < b->token_count; held++)
        for (int one = 0; one < play->count; one++)
            if (b->tokens[held].card == play->cards[one] && ticks_on(t, held, ON_PLAYED))
                staying |= (unsigned)(count_of(b, at, held) > 1) << one;
    if (staying + 1 == 1u << play->count && at->discard_top != PT_NONE && goes_onto_discard(b, at, *play))
        mask_add(&at->down, at->discard_top);
    for (int held = 0; held < b->token_count; held++)
        for (int one = 0; one < play->count; one++)
            if (b->tokens[held].card == play->cards[one] && ticks_on(t, held, ON_PLAYED))
                tick(t, held);
    return staying;
}

static NEVER_INLINE void carry_out_with_tokens(const Board *b, Position *at, const Play *play) {
    int events = ON_MOVE | (!play->count ? ON_DRAW : play->target == PT_NONE ? ON_REMOVAL : 0);
    Set filled = at->filled;
    Ticking t;
    begin_ticking(&t, b, at, true);
    make_play(b, at, play, events & ON_REMOVAL && b->token_events & ON_PLAYED ? play_cards(&t, play) : 0);
    for (int held = 0; b->token_events & events && held < b->token_count; held++)
        if (ticks_on(&t, held, events) && is_in_play(at, b->tokens[held].card))
            tick(&t, held);
    fire_all(&t);
    for (int held = 0; b->token_events & events && held < b->token_count; held++)
        if (rule_of(b, held)->resets & events && is_live(b, at, held))
            set_count(b, at, held, rule_of(b, held)->count);
    settle(b, at, filled);
    settle_tokens(b, at);
}

static inline void carry_out(const Board *b, Position *at, const Play *play) {
    if (b->rules->token_count) {
        carry_out_with_tokens(b, at, play);
    } else {
        Set filled = at->filled;
        make_play(b, at, play, 0);
        settle(b, at, filled);
    }
    at->moves++;
}

/* Whether the stock action would tick a token. */
static inline bool draw_ticks(const Board *b, Position *at) {
    Ticking t;
    begin_ticking(&t, b, at, true);
    for (int held = 0; held < b->token_count; held++)
        if (ticks_on(&t, held, ON_MOVE | ON_DRAW))
            return true;
    return false;
}

#endif
