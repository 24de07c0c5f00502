/* A position in the form that play and search work on, and the board that stays the same through one deal. */
#ifndef POSITION_H
#define POSITION_H

#include "chance.h"
#include "set.h"

typedef struct {
    uint64_t print; /* a hash of its cards, by name and depth */
    uint8_t top;    /* or PT_NONE */
    uint8_t height;
} Pile;

/* Sets of cards, named as PT_UNSEEN and the rest. They are kept only on a board that `watches`. */
typedef struct {
    Mask unseen, known, veiled, drawn;
} Sight;

typedef struct {
    Sight sight;
    Set filled;                       /* the piles that have cards */
    Mask in_play;                     /* the cards that are not on the discard */
    Mask down;                        /* those that lie face down outside the stock, on a board that `minds_down` */
    int64_t score;                    /* without the points for a win; rows count only on a board that `minds_score` */
    int32_t moves, redeals;           /* made since the board was read */
    int32_t more_moves, more_redeals; /* granted since then */
    int32_t streak;                   /* removals since the last stock action */
    int32_t spare_draws;              /* made in the game */
    uint8_t discard_top;              /* or PT_NONE */
    bool lost;                        /* whether a token has lost the game */
    uint8_t left;                     /* how many cards are `in_play` */
    uint8_t removed[QUOTAS];          /* by set of `win.remove`: how many have been, up to its quota */
    uint8_t under[ROOM];              /* by card: the next one down in its pile or on the discard, or PT_NONE */
    Pile piles[ROOM];                 /* only the game's own are there... */
    unsigned char more[2 * ROOM + 2 * PT_TOKENS]; /* ...and right after those, what tokens change; see `Board` */
} Position;

enum { ORDERS = 4 };

/* The latest shuffles, as each takes a hash to work out. */
typedef struct {
    int32_t redeals[ORDERS];
    uint8_t cards[ORDERS][ROOM];
} Orders;

typedef struct {
    Set filled, free; /* piles of the layout */
} Uncovered;

typedef struct {
    const pt_game *game;
    const Rules *rules;
    const Layout *layout;
    const pt_position *given; /* what it was read from */
    Orders *orders;           /* points at `own_orders`, which a move may fill though the board stays as it is */
    Uncovered *uncovered;     /* likewise, at `own_uncovered` */
    Trail *trail;             /* where each change of place is noted, or NULL */
    bool watches;             /* whether it keeps all that a host or a player may ask; a search needs less */
    bool minds_down;          /* whether it keeps `down` */
    bool minds_drawn;         /* whether it keeps `sight.drawn`, which tokens and a redeal from the discard need */
    bool stays_put;           /* a search's shortcut of that name */
    bool minds_score;         /* whether it counts every point */
    int stock, discard;       /* their numbers */
    int32_t moves_left, redeals_left; /* when it was read */
    size_t copy_from, position_bytes; /* the part of a position that is in use */
    Set in_layout, wastes;            /* piles */
    Set covered;                      /* piles that have covers */
    Set top_only;                     /* piles whose print is that of their top card */
    uint8_t kind[ROOM];               /* by card */
    uint64_t names[ROOM];             /* by card: a hash, shared by those that could change places */
    uint64_t depths[ROOM];            /* by depth: an odd hash */
    uint64_t places[ROOM];            /* by pile: a hash, shared by those that could swap their cards */
    size_t faces_at;  /* where in a position its faces are, by card, and then its kinds; 0 if they never change */
    size_t counts_at; /* and the count of each of `tokens`, in two bytes */
    int token_count;
    int token_events, token_conditions;        /* all that tick or reset one, and all of their `only_while` */
    bool tokens_lie_out;                       /* whether no card with one can ever be in the stock */
    bool blocks, grants_moves, grants_redeals; /* whether any does */
    pt_token tokens[PT_TOKENS];                /* those of `given`; their counts there are of no use */
    Orders own_orders;
    Uncovered own_uncovered[16];
    Position start;
} Board;

static inline void copy_position(const Board *b, Position *to, const Position *at) {
    copy_bytes((char *)to + b->copy_from, (const char *)at + b->copy_from, b->position_bytes - b->copy_from);
}

enum { WENT_OFF = 0xFFFF }; /* as a count. One of 0 is gone */

static inline int count_of(const Board *b, const Position *at, int held) {
    const unsigned char *bytes = (const unsigned char *)at + b->counts_at + 2 * held;
    return bytes[0] | bytes[1] << 8;
}

static inline void set_count(const Board *b, Position *at, int held, int number) {
    unsigned char *bytes = (unsigned char *)at + b->counts_at + 2 * held;
    bytes[0] = (unsigned char)number;
    bytes[1] = (unsigned char)(number >> 8);
}

static inline bool is_live(const Board *b, const Position *at, int held) {
    return count_of(b, at, held) && count_of(b, at, held) != WENT_OFF;
}

static inline const uint8_t *faces_of(const Board *b, const Position *at) {
    return b->faces_at ? (const uint8_t *)at + b->faces_at : b->given->faces;
}

static inline const uint8_t *kinds_of(const Board *b, const Position *at) {
    return b->faces_at ? (const uint8_t *)at + b->faces_at + b->rules->cards : b->kind;
}

/* On a board whose faces change. */
static inline void set_face(const Board *b, Position *at, int card, int face) {
    uint8_t *faces = (uint8_t *)at + b->faces_at;
    faces[card] = (uint8_t)face;
    faces[b->rules->cards + card] = b->rules->deck.by_face[face].kind;
}

static inline int32_t still_left(int32_t limit, int32_t used) { return limit == PT_NO_LIMIT ? limit : limit - used; }

static inline int32_t moves_left(const Board *b, const Position *at) {
    return still_left(b->moves_left, at->moves - at->more_moves);
}

static inline int32_t redeals_left(const Board *b, const Position *at) {
    return still_left(b->redeals_left, at->redeals - at->more_redeals);
}

static inline bool is_down(const Position *at, int card) { return mask_has(&at->down, card); }

static inline bool is_never_seen(const Position *at, int card) {
    return mask_has(&at->sight.unseen, card) && !mask_has(&at->sight.known, card);
}

static inline uint64_t print_of(const Board *b, const Position *at, int card, int depth) {
    return (b->minds_down && is_down(at, card) ? ~b->names[card] : b->names[card]) * b->depths[depth];
}

static inline void put(const Board *b, Position *at, int number, int card) {
    Pile *pile = &at->piles[number];
    at->under[card] = pile->top;
    pile->top = (uint8_t)card;
    pile->print += print_of(b, at, card, pile->height++);
    at->filled = with(at->filled, number);
}

/* Takes the top card off. */
static inline int lift(const Board *b, Position *at, int number) {
    Pile *pile = &at->piles[number];
    int card = pile->top;
    pile->top = at->under[card];
    pile->print -= print_of(b, at, card, --pile->height);
    drop(&at->filled, when(!pile->height, bit(number)));
    return card;
}

/* Takes a card out from any depth, and says which. */
static NEVER_INLINE int pull_out(const Board *b, Position *at, int number, int card) {
    uint8_t above[ROOM];
    int lifted = 0;
    while ((above[lifted] = (uint8_t)lift(b, at, number)) != card)
        lifted++;
    int depth = at->piles[number].height;
    while (lifted)
        put(b, at, number, above[--lifted]);
    return depth;
}

/* A pile's cards from the bottom, and how many there are. */
static inline int cards_of(const Position *at, int number, uint8_t *cards) {
    for (int card = at->piles[number].top, depth = at->piles[number].height; depth; card = at->under[card])
        cards[--depth] = (uint8_t)card;
    return at->piles[number].height;
}

static inline int cards_in(const Position *at, Set piles) {
    int cards = 0;
    FOR_EACH(pile, both(piles, at->filled))
        cards += at->piles[pile].height;
    return cards;
}

/* PT_NONE for a card on the discard. */
static inline int pile_of(const Position *at, int card) {
    FOR_EACH(pile, at->filled) {
        for (int other = at->piles[pile].top; other != PT_NONE; other = at->under[other])
            if (other == card)
                return pile;
    }
    return PT_NONE;
}

/* The piles of the layout whose top card could be played, were it not blocked. */
static inline Set uncovered_piles(const Board *b, const Position *at) {
    Set free = both(at->filled, set_of(&b->layout->matches));
    FOR_EACH(pile, both(free, b->covered)) {
        Set covers = set_of(&b->layout->covers[pile]);
        if (meet(covers, at->filled) && (inside(covers, at->filled) || !mask_has(&b->layout->free_when_any, pile)))
            free = less(free, pile);
    }
    return free;
}

static inline bool is_flanked(const Board *b, const Position *at, int pile) {
    return meet(set_of(&b->layout->left[pile]), at->filled) && meet(set_of(&b->layout->right[pile]), at->filled);
}

static inline Set with_an_open_side(const Board *b, const Position *at, Set piles) {
    FOR_EACH(pile, both(piles, set_of(&b->layout->flanked)))
        drop(&piles, when(is_flanked(b, at, pile), bit(pile)));
    return piles;
}

/* A player meets one layout again and again, and so does a search with tokens: those keep the latest answers. */
static inline Set free_piles(const Board *b, const Position *at) {
    if (!b->watches && !b->token_count)
        return with_an_open_side(b, at, uncovered_piles(b, at));
    Set filled = both(at->filled, b->in_layout);
    Uncovered *known = &b->uncovered[folded(filled) * 0x9E3779B97F4A7C15u >> 60];
    if (!same(known->filled, filled))
        *known = (Uncovered){filled, with_an_open_side(b, at, uncovered_piles(b, at))};
    return known->free;
}

/* The next drawn card under this one on the discard, or PT_NONE. */
static inline int drawn_under(const Position *at, int card) {
    while (card != PT_NONE && (card = at->under[card]) != PT_NONE && !mask_has(&at->sight.drawn, card)) {
    }
    return card;
}

static inline void count_removed(const Board *b, Position *at, int card) {
    const Goal *goal = &b->rules->goal;
    for (int quota = 0; quota < goal->quota_count; quota++)
        if (at->removed[quota] < goal->quotas[quota] && mask_has(&goal->quota_kinds[quota], kinds_of(b, at)[card]))
            at->removed[quota]++;
}

static inline void read_sight(const Board *b, Position *at) {
    Mask *const masks[] = {&at->down, &at->sight.unseen, &at->sight.known, &at->sight.veiled, &at->sight.drawn};
    for (int card = 0; card < b->rules->cards; card++)
        for (unsigned flags = b->given->sight[card] & (2u * PT_DRAWN - 1); flags; flags &= flags - 1)
            mask_add(masks[lowest_bit(flags)], card);
}

static inline void read_cards(const Board *b, Position *at) {
    const uint8_t *card = b->given->cards;
    for (int pile = 0; pile < b->discard; pile++) {
        at->piles[pile].top = PT_NONE;
        for (int depth = 0; depth < b->given->heights[pile]; depth++, at->left++) {
            mask_add(&at->in_play, *card);
            put(b, at, pile, *card++);
        }
    }
    at->discard_top = PT_NONE;
    for (; card < b->given->cards + b->rules->cards; card++) {
        at->under[*card] = at->discard_top;
        at->discard_top = *card;
        if (!(b->given->sight[*card] & PT_DRAWN))
            count_removed(b, at, *card);
    }
}

static inline void size_positions(Board *b) {
    b->position_bytes = (b->counts_at + 2 * (size_t)b->token_count + 7) & ~(size_t)7;
}

/* A search sees every face, so it keeps only the tokens that are there. */
static inline void list_tokens(Board *b) {
    const Rules *rules = b->rules;
    size_t end = offsetof(Position, piles) + sizeof(Pile) * (size_t)b->discard;
    b->faces_at = 0;
    b->token_count = b->token_events = b->token_conditions = 0;
    b->blocks = b->grants_moves = b->grants_redeals = false;
    for (const Token *token = rules->tokens; token < rules->tokens + rules->token_count; token++) {
        if (token->rank)
            b->faces_at = end;
        b->token_events |= token->ticks | token->resets;
        b->token_conditions |= token->only_while;
        b->blocks |= token->blocks != 0;
        b->grants_moves |= token->moves && b->moves_left != PT_NO_LIMIT;
        b->grants_redeals |= token->redeals && b->redeals_left != PT_NO_LIMIT;
    }
    for (const pt_token *held = b->given->tokens; held < b->given->tokens + b->given->token_count; held++)
        if (b->watches || is_real(rules, b->given, *held))
            b->tokens[b->token_count++] = *held;
    b->tokens_lie_out = b->stays_put;
    for (int one = 0; b->tokens_lie_out && one < b->token_count; one++)
        b->tokens_lie_out = b->tokens[one].card == PT_NONE || find_card(b->given, b->tokens[one].card).place < b->stock;
    b->counts_at = end + (b->faces_at ? 2 * (size_t)rules->cards : 0);
    size_positions(b);
}

static inline void read_tokens(const Board *b, Position *at) {
    for (int one = 0; one < b->token_count; one++) {
        set_count(b, at, one, b->tokens[one].count ? b->tokens[one].count : WENT_OFF);
        at->lost |= !b->tokens[one].count;
    }
    for (int card = 0; b->faces_at && card < b->rules->cards; card++)
        set_face(b, at, card, b->given->faces[card]);
}

/* Reads a position that fits the game into `start`. With no `shortcuts` the board watches; with them it is a search's,
 * on which cards of one kind, and piles that are alike, have the same prints. */
static inline void read_board(Board *b, const pt_game *game, const pt_position *given, const Shortcuts *shortcuts) {
    const Rules *rules = &game->rules;
    Position *at = &b->start;
    b->game = game;
    b->rules = rules;
    b->layout = &rules->layout;
    b->given = given;
    b->orders = &b->own_orders;
    b->uncovered = b->own_uncovered;
    fill_bytes(b->own_uncovered, 0, sizeof b->own_uncovered);
    b->trail = NULL;
    b->watches = !shortcuts;
    b->stays_put = shortcuts && shortcuts->stays_put;
    b->minds_score = b->watches || rules->goal.has_score;
    b->stock = rules->stock_pile;
    b->discard = discard_of(rules);
    b->moves_left = given->moves_left;
    b->redeals_left = given->redeals_left;
    b->minds_drawn = b->watches || rules->token_count || (rules->stock.onto_discard && given->redeals_left);
    b->copy_from = b->watches ? 0 : b->minds_drawn ? offsetof(Sight, drawn) : sizeof(Sight);
    list_tokens(b);
    b->in_layout = below(b->stock);
    b->wastes = from(below(supply_of(rules)), b->stock + 1);
    b->top_only = shortcuts ? set_of(&shortcuts->top_only) : nothing();
    b->covered = nothing();
    for (int order = 0; order < ORDERS; order++)
        b->own_orders.redeals[order] = -1;
    for (int pile = 0; pile < b->discard; pile++) {
        b->places[pile] = scramble(2000 + (uint64_t)(shortcuts ? shortcuts->alike[pile] : pile));
        add(&b->covered, when(mask_any(&b->layout->covers[pile]), bit(pile)));
    }
    /* Tokens tell cards of one kind apart, and so does a shuffle. */
    bool by_kind = shortcuts && !rules->token_count && !(rules->stock.shuffle && given->redeals_left);
    for (int card = 0; card < rules->cards; card++) {
        b->kind[card] = rules->deck.by_face[given->faces[card]].kind;
        b->names[card] = scramble(1 + (uint64_t)(by_kind ? b->kind[card] : card));
        b->depths[card] = scramble(1000 + (uint64_t)card) | 1;
    }
    fill_bytes(at, 0, b->position_bytes);
    at->score = given->points;
    at->streak = given->streak;
    at->spare_draws = given->spare_draws;
    read_sight(b, at);
    read_tokens(b, at);
    b->minds_down = b->watches || b->token_conditions & WHILE_FACE_UP ||
                    (mask_any(&at->down) && mask_any(&b->layout->pair_with_cover));
    read_cards(b, at);
}

/* Reads a board that watches, if the position fits the game. */
static inline bool watch(Board *b, const pt_game *game, const pt_position *position) {
    if (!fits_game(&game->rules, position))
        return false;
    read_board(b, game, position, NULL);
    return true;
}

static inline void write_tokens(const Board *b, const Position *at, pt_position *out) {
    fill_bytes(out->tokens, 0, (size_t)out->token_count * sizeof(pt_token));
    out->token_count = 0;
    for (int one = 0; one < b->token_count; one++) {
        pt_token held = b->tokens[one];
        held.count = (uint16_t)(is_live(b, at, one) ? count_of(b, at, one) : 0);
        held.unsure = held.unsure && held.count && is_never_seen(at, held.card);
        if (count_of(b, at, one))
            out->tokens[out->token_count++] = held;
    }
    for (int card = 0; b->faces_at && card < b->rules->cards; card++) {
        int dealt = dealt_face(b->given, card);
        out->faces[card] = faces_of(b, at)[card];
        out->turned_from[card] = (uint8_t)(out->faces[card] == dealt ? 0 : 1 + dealt);
    }
}

/* The reverse, for a board that watches. `out` is not the position that the board was read from. */
static inline void write_position(const Board *b, const Position *at, pt_position *out) {
    const Mask *const masks[] = {&at->down, &at->sight.unseen, &at->sight.known, &at->sight.veiled, &at->sight.drawn};
    *out = *b->given;
    out->points = at->score;
    out->moves_left = moves_left(b, at);
    out->redeals_left = redeals_left(b, at);
    write_tokens(b, at, out);
    out->redeals_made += at->redeals;
    out->streak = at->streak;
    out->spare_draws = at->spare_draws;
    for (int card = 0; card < b->rules->cards; card++) {
        out->sight[card] = 0;
        for (int flag = 0; flag < 5; flag++)
            out->sight[card] |= (uint8_t)(mask_has(masks[flag], card) << flag);
    }
    for (int pile = 0, first = 0; pile < b->discard; first += out->heights[pile++])
        out->heights[pile] = (uint8_t)cards_of(at, pile, out->cards + first);
    out->heights[b->discard] = (uint8_t)(b->rules->cards - at->left);
    for (int card = at->discard_top, item = b->rules->cards; card != PT_NONE; card = at->under[card])
        out->cards[--item] = (uint8_t)card;
}

#endif
