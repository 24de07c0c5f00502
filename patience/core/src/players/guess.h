/* A table that the player cannot tell from the real one, as `blind` in `engine/sight.py` makes it. All thinking is
 * done on such a table, so no rule can give a hidden card away. */
#ifndef GUESS_H
#define GUESS_H

#include "../rules/position.h"

typedef struct {
    const Board *real;
    Board board;        /* positions of the real board fit it too */
    pt_position given;  /* what `board` is read from: the faces and the secret are the guess's own */
    bool by_chance;     /* whether the latest guess had chance in it, or there has been none */
    Mask never_seen;    /* the cards for which `pool` was made */
    int size;           /* of `pool` */
    uint8_t pool[DECK]; /* the deck but for the cards seen, sorted */
} Guess;

static inline void fill_pool(Guess *guess) {
    const Rules *rules = guess->real->rules;
    guess->never_seen = (Mask){{0}};
    for (int card = 0; card < rules->cards; card++)
        mask_add(&guess->never_seen, card);
    guess->size = rules->deck.size;
    copy_bytes(guess->pool, rules->deck.faces, (size_t)guess->size);
}

static inline void begin_guess(Guess *guess, const Board *real) {
    guess->real = real;
    guess->given = *real->given;
    guess->by_chance = true;
    fill_pool(guess);
    read_board(&guess->board, real->game, &guess->given, NULL);
}

static inline void give_face(Guess *guess, int card, uint8_t face) {
    guess->given.faces[card] = face;
    guess->given.turned_from[card] = 0;
    guess->board.kind[card] = guess->real->rules->deck.by_face[face].kind;
}

/* Takes the faces of the cards that have been seen since out of the pool. */
static inline void update_pool(Guess *guess, const Mask *never_seen) {
    uint8_t seen[ROOM] = {0};
    int from_deck = first_of_entry(guess->real->rules, 0);
    for (int word = 0; word < 4; word++) {
        for (uint64_t rest = guess->never_seen.words[word] & ~never_seen->words[word]; rest; rest &= rest - 1) {
            int card = 64 * word + lowest_bit(rest);
            give_face(guess, card, guess->real->given->faces[card]);
            guess->given.turned_from[card] = guess->real->given->turned_from[card];
            if (card < from_deck)
                seen[dealt_face(&guess->given, card)]++;
        }
    }
    int kept = 0;
    for (int one = 0, size = guess->size; one < size; one++) {
        uint8_t face = guess->pool[one], goes = seen[face] > 0;
        seen[face] = (uint8_t)(seen[face] - goes);
        guess->pool[kept] = face;
        kept += !goes;
    }
    guess->size = kept;
    guess->never_seen = *never_seen;
}

/* The cards never seen get the faces of the pool, shuffled if there is an `rng`; the supply's get their own. */
static inline void reface(Guess *guess, Rng *rng) {
    uint8_t shuffled[DECK];
    if (rng) {
        copy_bytes(shuffled, guess->pool, (size_t)guess->size);
        shuffle_bytes(rng, shuffled, guess->size);
    }
    const Rules *rules = guess->real->rules;
    const uint8_t *face = rng ? shuffled : guess->pool, *end = face + guess->size;
    for (int word = 0; word < 4; word++)
        for (uint64_t rest = guess->never_seen.words[word]; rest && face < end; rest &= rest - 1)
            give_face(guess, 64 * word + lowest_bit(rest), *face++);
    for (int entry = 0; entry < rules->entry_count; entry++) {
        const Mask *faces = &rules->deck.entries[entry].faces;
        for (int card = first_of_entry(rules, entry); card < first_of_entry(rules, entry + 1); card++)
            if (mask_has(&guess->never_seen, card))
                give_face(guess, card, (uint8_t)(rng ? any_member(rng, faces) : next_in(faces, 0)));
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

/* Makes the guess's board, and `at` on it, stand for `real`. `rng` may be NULL. */
static inline void guess_at(Guess *guess, const Position *real, Rng *rng, Position *at) {
    Mask never_seen;
    uint64_t changed = 0, more = 0;
    for (int word = 0; word < 4; word++) {
        never_seen.words[word] = real->sight.unseen.words[word] & ~real->sight.known.words[word];
        changed |= never_seen.words[word] ^ guess->never_seen.words[word];
        more |= never_seen.words[word] & ~guess->never_seen.words[word];
    }
    if (more) /* another play has begun */
        fill_pool(guess);
    if (changed)
        update_pool(guess, &never_seen);
    if (rng || guess->by_chance)
        guess_secret(guess, rng);
    if (rng || guess->by_chance || changed)
        reface(guess, rng);
    guess->by_chance = rng != NULL;
    copy_position(&guess->board, at, real);
    if (guess->board.faces_at) {
        FOR_EACH_CARD(card, never_seen)
            set_face(&guess->board, at, card, guess->given.faces[card]);
    }
    FOR_EACH(pile, when(mask_any(&at->sight.veiled), at->filled)) {
        if (is_veiled(&guess->board, at, pile))
            remix(&guess->board, at, pile, rng);
    }
}

#endif
