/* A table that the player cannot tell from the real one, as `blind` in `engine/sight.py` makes it. All thinking is
 * done on such a table, so no rule can give a hidden card away. */
#ifndef GUESS_H
#define GUESS_H

#include "../rules/position.h"

typedef struct {
    const Board *real;
    Board board;       /* positions of the real board fit it too */
    pt_position given; /* what `board` is read from: the faces and the secret are the guess's own */
    bool is_sorted;    /* whether the faces are those of a guess with no chance in it... */
    Mask refaced;      /* ...at these cards */
} Guess;

static inline void begin_guess(Guess *guess, const Board *real) {
    guess->real = real;
    guess->given = *real->given;
    guess->is_sorted = false;
    read_board(&guess->board, real->game, &guess->given, NULL);
}

/* The cards never seen get the faces that are left in the deck: sorted, then shuffled if there is an `rng`. */
static inline void reface(Guess *guess, const Mask *never_seen, Rng *rng) {
    const Rules *rules = guess->real->rules;
    const uint8_t *faces = guess->real->given->faces;
    uint8_t seen[ROOM] = {0}, pool[DECK];
    int size = 0;
    for (int card = 0; card < rules->cards; card++)
        seen[faces[card]] = (uint8_t)(seen[faces[card]] + !mask_has(never_seen, card));
    for (int card = 0; card < rules->deck.size; card++) {
        if (seen[rules->deck.faces[card]])
            seen[rules->deck.faces[card]]--;
        else
            pool[size++] = rules->deck.faces[card];
    }
    if (rng)
        shuffle_bytes(rng, pool, size);
    for (int card = 0, next = 0; card < rules->cards; card++) {
        guess->given.faces[card] = mask_has(never_seen, card) && next < size ? pool[next++] : faces[card];
        guess->board.kind[card] = rules->deck.by_face[guess->given.faces[card]].kind;
    }
}

static inline void guess_secret(Guess *guess, Rng *rng) {
    uint64_t number = 0;
    if (rng) {
        Rng copy = *rng;
        number = next_number(guess->real->rules->stock.shuffle ? rng : &copy);
    }
    guess->given.secret_size = rng ? 8 : 1;
    for (int byte = 0; byte < 8; byte++)
        guess->given.secret[byte] = (uint8_t)(number >> (56 - 8 * byte));
    for (int order = 0; order < ORDERS; order++)
        guess->board.own_orders.redeals[order] = -1;
}

static inline bool is_veiled(const Board *b, const Position *at, int pile) {
    int depth = 0;
    for (int card = at->piles[pile].top; card != PT_NONE; card = at->under[card], depth++) {
        bool is_hidden = pile == b->stock ? depth >= b->rules->stock.open : is_down(at, card);
        if (is_hidden && mask_has(&at->sight.veiled, card))
            return true;
    }
    return false;
}

/* Another order for the cards of a pile that the player has lost track of. */
static inline void remix(const Board *b, Position *at, int pile, Rng *rng) {
    uint8_t cards[ROOM], hidden[ROOM];
    int height = cards_of(at, pile, cards), size = 0;
    Mask held = {{0}};
    while (at->piles[pile].height)
        mask_add(&held, lift(b, at, pile));
    for (int card = 0; card < b->rules->cards; card++)
        if (mask_has(&held, card) && mask_has(&at->sight.unseen, card))
            hidden[size++] = (uint8_t)card;
    if (rng)
        shuffle_bytes(rng, hidden, size);
    for (int depth = 0, next = 0; depth < height; depth++)
        put(b, at, pile, mask_has(&at->sight.unseen, cards[depth]) ? hidden[next++] : cards[depth]);
}

static inline bool same_mask(const Mask *one, const Mask *other) {
    return !((one->words[0] ^ other->words[0]) | (one->words[1] ^ other->words[1]) | (one->words[2] ^ other->words[2]) |
             (one->words[3] ^ other->words[3]));
}

/* Makes the guess's board, and `at` on it, stand for `real`. `rng` may be NULL. */
static inline void guess_at(Guess *guess, const Position *real, Rng *rng, Position *at) {
    Mask never_seen;
    for (int word = 0; word < 4; word++)
        never_seen.words[word] = real->sight.unseen.words[word] & ~real->sight.known.words[word];
    if (rng || !guess->is_sorted)
        guess_secret(guess, rng);
    if (rng || !guess->is_sorted || !same_mask(&never_seen, &guess->refaced))
        reface(guess, &never_seen, rng);
    guess->is_sorted = !rng;
    guess->refaced = never_seen;
    copy_position(&guess->board, at, real);
    FOR_EACH(pile, when(mask_any(&at->sight.veiled), at->filled)) {
        if (is_veiled(&guess->board, at, pile))
            remix(&guess->board, at, pile, rng);
    }
}

#endif
