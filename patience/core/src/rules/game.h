/* An open game, and what can be read off a position as the caller holds it. None of it depends on the width of a set.
 */
#ifndef GAME_H
#define GAME_H

#include "portable.h"
#include "rules.h"

struct pt_game {
    Rules rules;
    int32_t pool[]; /* the tables whose size varies */
};

static inline bool mask_has(const Mask *mask, int member) { return mask->words[member >> 6] >> (member & 63) & 1; }

static inline void mask_add(Mask *mask, int member) { mask->words[member >> 6] |= (uint64_t)1 << (member & 63); }

static inline void mask_drop(Mask *mask, int member) { mask->words[member >> 6] &= ~((uint64_t)1 << (member & 63)); }

static inline bool mask_any(const Mask *mask) {
    return mask->words[0] | mask->words[1] | mask->words[2] | mask->words[3];
}

/* The lowest member from `first` on, or ROOM. */
static inline int next_in(const Mask *mask, int first) {
    for (int word = first >> 6; word < 4; word++) {
        uint64_t rest = mask->words[word] & (word == first >> 6 ? ~(uint64_t)0 << (first & 63) : ~(uint64_t)0);
        if (rest)
            return 64 * word + lowest_bit(rest);
    }
    return ROOM;
}

#define FOR_EACH_CARD(card, mask) for (int card = next_in(&(mask), 0); card < ROOM; card = next_in(&(mask), card + 1))

/* A row has a number for each kind: where the row is that follows on it, or 0. Its last number holds the conditions on
 * places under which the kinds that led to it, in order, are a group. */
static inline const int32_t *trie_of(const pt_game *game, const Groups *groups) { return game->pool + groups->trie; }

/* The pile after the wastes, which in a game without a supply is the discard. */
static inline int supply_of(const Rules *rules) { return rules->stock_pile + 1 + rules->wastes; }

/* It is also the number of piles. */
static inline int discard_of(const Rules *rules) { return supply_of(rules) + (rules->entry_count > 0); }

static inline bool is_supply(const Rules *rules, int place) { return rules->entry_count && place == supply_of(rules); }

/* The index of the first card of an entry of the supply; for `entry_count`, the number of cards. */
static inline int first_of_entry(const Rules *rules, int entry) {
    int first = rules->cards;
    for (int later = entry; later < rules->entry_count; later++)
        first -= (int)rules->deck.entries[later].size;
    return first;
}

/* Whether it is on the table. */
static inline bool is_place(const Rules *rules, int place) {
    return place >= 0 && place <= discard_of(rules) && rules->place_names[place][0] && !is_supply(rules, place);
}

/* Whether 64 bits hold a set of its piles, and one of its kinds. */
static inline bool has_few_piles(const Rules *rules) { return discard_of(rules) < 64 && rules->kinds <= 64; }

/* Where a place's cards begin in `cards`. */
static inline int first_at(const pt_position *position, int place) {
    int first = 0;
    for (int earlier = 0; earlier < place; earlier++)
        first += position->heights[earlier];
    return first;
}

typedef struct {
    int place, depth;
} Whereabouts;

static inline Whereabouts find_card(const pt_position *position, int card) {
    Whereabouts found = {0, 0};
    while (position->cards[found.depth] != card)
        found.depth++;
    while (found.depth >= position->heights[found.place])
        found.depth -= position->heights[found.place++];
    return found;
}

static inline bool lies_face_up(const Rules *rules, const pt_position *position, int card) {
    Whereabouts found = find_card(position, card);
    if (found.place == rules->stock_pile)
        return found.depth >= position->heights[found.place] - rules->stock.open;
    return !(position->sight[card] & PT_DOWN);
}

static inline int dealt_face(const pt_position *position, int card) {
    return position->turned_from[card] ? position->turned_from[card] - 1 : position->faces[card];
}

static inline bool selects(const Selection *selection, const pt_position *position, int card) {
    return mask_has(&selection->cards, card) && mask_has(&selection->faces, dealt_face(position, card));
}

static inline bool is_real(const Rules *rules, const pt_position *position, pt_token held) {
    return !held.unsure || selects(&rules->tokens[held.token].holders, position, held.card);
}

/* Whether a token there would give no face-down card away. */
static inline bool shows(const Rules *rules, const pt_position *position, pt_token held) {
    return !rules->tokens[held.token].by_face || lies_face_up(rules, position, held.card);
}

static inline int order_of_token(pt_token held) { return held.token * ROOM + held.card; }

/* Adds a card to a refusal, if the player can see it and it is not there yet. `concerned` may be NULL. */
static inline void concern(const Rules *rules, const pt_position *position, pt_concerned *concerned, int card) {
    if (!concerned || !lies_face_up(rules, position, card))
        return;
    for (int one = 0; one < concerned->count; one++)
        if (concerned->cards[one] == card)
            return;
    concerned->cards[concerned->count++] = (uint8_t)card;
}

/* The order in which moves name cards: place by place, each from the top. */
static inline int naming_order(const pt_position *position, int card) {
    Whereabouts found = find_card(position, card);
    return found.place * ROOM + PT_MOST - found.depth;
}

/* One change of place. */
typedef struct {
    uint8_t card, source, target;
    uint8_t depth; /* where in the source it lay */
} Step;

enum { STEPS = 4096 }; /* more than any move or edit takes */

typedef struct {
    int length;
    Step steps[STEPS];
    Mask fired[TOKEN_NAMES]; /* by token: the cards on which it has, with PT_NONE for the game */
} Trail;

/* In open.c. */
bool fits_game(const Rules *rules, const pt_position *position);

/* In events.c. */
int tokens_in_sight(const Rules *rules, const pt_position *position, pt_token *tokens);
/* Puts the face-down cards of each veiled pile in order of index, as the player is shown them. */
void list_in_view(const Rules *rules, pt_position *position);
void tell_events(const Rules *rules, const pt_position *before, const pt_position *after, Trail *trail,
                 pt_events *events);

/* In wide.c. */
pt_code open_deal(const pt_game *game, const uint8_t *faces, pt_position *position);
pt_code why_over(const pt_game *game, const pt_position *position);

#endif
