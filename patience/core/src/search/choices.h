/* A position over piles as a search sees it: its fingerprint, and the moves that are worth trying. */
#ifndef CHOICES_H
#define CHOICES_H

#include "../rules/goal.h"
#include "job.h"

static inline void read_job(const Job *job, Board *b) {
    read_board(b, job->game, &job->start, job->shortcuts);
    b->minds_score |= job->aim == PT_BEST_SCORE;
}

typedef struct {
    uint64_t key;
    uint32_t tag; /* never 0 */
} Print;

/* All that tokens have made of a position. */
static inline uint64_t with_tokens(const Board *b, const Position *at, uint64_t key) {
    key = scramble(key + (uint64_t)(b->grants_moves ? moves_left(b, at) : 0) * 2 + is_spent(b, at)) +
          (uint32_t)at->more_redeals;
    for (int held = 0; held < b->token_count; held++) {
        int card = b->tokens[held].card;
        bool may_show = b->faces_at && card != PT_NONE && (is_in_play(at, card) || mask_has(&at->sight.drawn, card));
        key = (key ^ key >> 29) * 0xD6E8FEB86659FD93u +
              (uint64_t)(count_of(b, at, held) << 8 | (may_show ? faces_of(b, at)[card] : 0));
    }
    return scramble(key);
}

static inline Print with_cards(const Board *b, const Mask *cards, uint64_t key) {
    uint64_t tag = key;
    for (int word = 0; 64 * word < b->rules->cards; word++) {
        tag = (tag ^ tag >> 29) * 0x9E3779B97F4A7C15u + cards->words[word];
        key = scramble(key) ^ cards->words[word];
    }
    return (Print){key, (uint32_t)(tag * 0xD6E8FEB86659FD93u >> 32) | 1};
}

/* 95 bits, the same for positions that differ only by cards of one kind or by piles that could swap their cards. */
static inline Print fingerprint(const Board *b, const Position *at, bool with_moves) {
    const Rules *rules = b->rules;
    int passes = at->redeals;
    if (b->redeals_left == PT_NO_LIMIT)
        passes = least(b->given->redeals_made + at->redeals, rules->stock.draw_count - 1);
    int top = rules->onto.largest && at->discard_top != PT_NONE ? kinds_of(b, at)[at->discard_top] + 1 : 0;
    uint64_t key = scramble((uint64_t)passes << 32 ^ (uint64_t)at->spare_draws << 9 ^ (uint64_t)top);
    for (int quota = 0; quota < rules->goal.quota_count; quota++)
        key = scramble(key + at->removed[quota] + 1);
    if (b->minds_score && rules->points.streak)
        key = scramble(key + (uint64_t)at->streak + 1);
    if (rules->goal.has_score)
        key = scramble(key + (uint64_t)at->score + 1);
    if (rules->token_count)
        key = with_tokens(b, at, key);
    if (rules->stock.onto_discard && at->discard_top != PT_NONE &&
        (b->grants_redeals || at->redeals < b->redeals_left)) {
        int card = at->discard_top;
        key = scramble(key + (mask_has(&at->sight.drawn, card) ? b->names[card] : 1));
        while ((card = drawn_under(at, card)) != PT_NONE)
            key = scramble(key + b->names[card]);
    }
    if (with_moves)
        key = scramble(key + (uint64_t)at->moves + 1);
    if (b->stays_put)
        return with_cards(b, &at->in_play, key + at->piles[b->stock].height);
    uint64_t tag = scramble(key + 1);
    for (int number = 0; number < b->discard; number++) {
        const Pile *pile = &at->piles[number];
        uint64_t x = b->places[number] + (has(b->top_only, number) && pile->height ? b->names[pile->top] : pile->print);
        x = (x ^ x >> 32) * 0xD6E8FEB86659FD93u;
        key += x ^ x >> 29;
        tag += (x ^ x >> 35) * 0x9E3779B97F4A7C15u;
    }
    return (Print){key, (uint32_t)(tag >> 32) | 1};
}

/* Removals that dig into the tallest piles and use fewest spare cards look best; then shifts; the stock last. */
static inline void rate(const Hand *hand, Play *play) {
    Set to_clear = set_of(&hand->board->rules->goal.to_clear);
    int promise = !play->count ? 0 : play->target == PT_NONE ? 128 : 32;
    for (int one = 0; one < play->count; one++)
        promise += has(to_clear, play->piles[one]) ? 2 + least(hand->at->piles[play->piles[one]].height, 6) : -1;
    play->promise = (uint8_t)promise;
}

/* Fills the hand's room. Where neither points nor moves count, a card that may as well go now is the only move. */
static inline void list_choices(const Job *job, Hand *hand) {
    Set eager = when(!hand->board->minds_score && job->within == PT_NO_LIMIT, set_of(&job->shortcuts->eager));
    Set lone = set_of(&job->shortcuts->lone);
    take_up(hand);
    for (int one = 0; any(eager) && any(lone) && one < hand->count && hand->end == hand->first; one++)
        if (has(lone, hand->kinds[one]) && has(eager, hand->piles[one]))
            add_single(hand, PT_NONE, hand->piles[one], hand->cards[one]);
    if (hand->end == hand->first)
        add_plays(hand);
    for (Play *play = hand->first; play < hand->end; play++)
        rate(hand, play);
}

static inline void write_play(Job *job, const Play *play) {
    uint8_t *cards = write_move(job, play->count, play->target);
    for (int one = 0; one < play->count; one++)
        cards[one] = play->cards[one];
}

/* ---- Removals that need no choosing, where cards leave `only_lower` ---- */

static inline Set outranked_by(const Rules *rules, int kind) {
    return both(set_of(&rules->lower.partners[kind]), set_of(&rules->beats[kind]));
}

static inline bool outranks_any_left(const Board *b, const Position *at, int kind) {
    Set lower = outranked_by(b->rules, kind);
    FOR_EACH(pile, at->filled) {
        for (int card = at->piles[pile].top; card != PT_NONE; card = at->under[card])
            if (has(lower, b->kind[card]))
                return true;
    }
    return false;
}

/* The piles whose top card can go. */
static inline Set outranked_piles(const Board *b, const Position *at) {
    Set free = free_piles(b, at), outranked = nothing(), piles = nothing();
    FOR_EACH(pile, free)
        add(&outranked, outranked_by(b->rules, b->kind[at->piles[pile].top]));
    FOR_EACH(pile, free)
        add(&piles, when(has(outranked, b->kind[at->piles[pile].top]), bit(pile)));
    return piles;
}

/* Where removals are forced, any order of them ends alike. Elsewhere a card may be worth keeping to outrank another. */
static inline Set sure_to_go(const Job *job, const Board *b, const Position *at, Set piles) {
    FOR_EACH(pile, when(!job->shortcuts->lower_first, piles)) {
        if (!mask_has(&job->shortcuts->eager, pile) || outranks_any_left(b, at, b->kind[at->piles[pile].top]))
            piles = less(piles, pile);
    }
    return piles;
}

/* Where there are `plain_rows`: whether, from a table with no gap, taking every removal, and dealing when there is
 * none, ends in a loss with no pile ever empty. Most choices do, so this tries them on the cards alone, with no branch
 * for each. */
static inline bool runs_aground(Job *job, const Board *b, const Position *at) {
    const Mask *partners = b->rules->lower.partners, *beats = b->rules->beats;
    uint8_t under[ROOM], tops[BITS], next = at->piles[b->stock].top;
    int left = at->left, draws = 0, piles = b->stock;
    copy_bytes(under, at->under, ROOM);
    for (int pile = 0; pile < piles; pile++)
        tops[pile] = at->piles[pile].top;
    for (;;) {
        uint64_t showing = 0, outranked = 0;
        for (int pile = 0; pile < piles; pile++) {
            int kind = b->kind[tops[pile]];
            showing |= (uint64_t)1 << (kind & 63);
            outranked |= partners[kind].words[0] & beats[kind].words[0];
        }
        if (showing & outranked) {
            for (int pile = 0; pile < piles; pile++) {
                int card = tops[pile], goes = outranked >> (b->kind[card] & 63) & 1;
                if ((tops[pile] = (uint8_t)(card ^ ((card ^ under[card]) & -goes))) == PT_NONE)
                    return false;
                left -= goes;
            }
            continue;
        }
        if (next == PT_NONE)
            break;
        for (int pile = 0; pile < piles && next != PT_NONE; pile++, next = at->under[next]) {
            under[next] = tops[pile];
            tops[pile] = next;
        }
        draws++;
    }
    job->nodes += draws;
    return left > b->rules->goal.leave;
}

/* How a choice is made. A hasty search takes every removal at once, and so proves nothing. */
enum { HASTY = 1, WRITTEN = 2 };

/* Carries the move out, and then any that need no choosing. False if that is seen to leave no move, and no win. */
static inline bool make_choice(Job *job, const Board *b, Position *at, const Play *play, int how) {
    carry_out(b, at, play);
    if (how & WRITTEN)
        write_play(job, play);
    if (!job->shortcuts->only_lower || b->minds_score || job->within != PT_NO_LIMIT)
        return true;
    if (job->shortcuts->plain_rows && (job->shortcuts->lower_first || how & HASTY) &&
        inside(b->in_layout, at->filled) && runs_aground(job, b, at))
        return false;
    while (!has_won(b, at)) {
        Set outranked = outranked_piles(b, at), going = how & HASTY ? outranked : sure_to_go(job, b, at, outranked);
        if (any(going)) {
            FOR_EACH(pile, how & WRITTEN ? only_lowest(going) : going) { /* a line must end at the win */
                if (how & WRITTEN)
                    *write_move(job, 1, PT_NONE) = at->piles[pile].top;
                remove_card(b, at, at->piles[pile].top, pile);
            }
            if (b->minds_down)
                turn_up(b, at);
        } else if (any(outranked) || !inside(b->in_layout, at->filled)) {
            return true;
        } else if (stock_refusal(b, at)) {
            return false;
        } else if (has(at->filled, b->stock)) {
            if (how & WRITTEN)
                write_play(job, &STOCK_ACTION);
            job->nodes++;
            carry_out(b, at, &STOCK_ACTION);
        } else {
            return true;
        }
    }
    return true;
}

#endif
