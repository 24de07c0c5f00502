/* All that passes between Python and the core. `structs.py` mirrors it, and the two are compared on loading.
 *
 * The core is freestanding: it allocates nothing, keeps nothing between questions, and calls no library. It knows a
 * card by its index in the deal, and a face only by its kind. Faces of one kind are alike to every rule. */
#ifndef CORE_H
#define CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    CARDS = 255,
    NO_CARD = 255,
    PILES = 128,
    KINDS = 64,
    GOALS = 8,
    SHIFTS = 32,
    PASSES = 32,
    GROUP = 14,
    LINE = 1 << 15,
    NO_LIMIT = 1 << 30,
};
enum { ANYWHERE = 1, TOUCHING = 2, SAME_LINE = 4 };
enum { SLIDE, SLIDE_UP, FROM_STOCK, FROM_WASTE };
typedef enum { IN_PLACE, ONTO_DISCARD, OVER_PILES } Method;
typedef enum { ANY_WIN, SHORTEST, BEST_SCORE } Aim;
typedef enum { RUNNING, FINISHED, OUT_OF_MEMORY } Status;

/* A set of piles, or of cards. */
typedef struct {
    uint64_t low, high;
} Mask;

typedef struct {
    const int32_t *trie; /* groups of three or more: rows of the next row for each kind, then the place conditions */
    int32_t largest;     /* 0 if the game has no such clause */
    int32_t any_alone;
    uint64_t partners[KINDS];
    uint8_t alone[KINDS];
    uint8_t pairs[KINDS][KINDS]; /* the place conditions under which two kinds match */
} Groups;

typedef struct {
    Mask sources, targets;
    uint64_t kinds, onto[KINDS];
    int32_t onto_empty, gathers;
} Shift;

/* By pile. */
typedef struct {
    Mask covers[PILES], touching[PILES], same_row[PILES], same_column[PILES];
    Mask below[PILES]; /* further down its column of the tableau */
    Mask near[PILES];  /* where a card's partner must lie, if pairs touch and cards keep to their columns */
    Mask matches, free_when_any, pair_with_cover, waste_reaches, tableau, refilled, dealt_to, to_clear;
    Mask eager;    /* a card here that only ever leaves alone may as well go at once */
    Mask top_only; /* no card here is ever uncovered */
    Mask counted;  /* to be cleared, and by no more than `most_a_move` cards a move */
    Mask gathering, last_cards, rows[PILES];
    uint64_t at_home[PILES], gathers_with[KINDS];
    int32_t alike[PILES]; /* piles that could swap their cards share a number */
} Layout;

/* By card, for a game whose layout cards stay where they are dealt. */
typedef struct {
    Mask covers[PILES], touching[PILES], same_row[PILES], same_column[PILES], rows[PILES];
    Mask free_when_any, pair_with_cover, waste_reaches, stock_reaches, to_clear;
    int32_t top_down[PILES]; /* each card comes after all that cover it */
    int32_t size, stock_pairs, stock_must_leave, clear_stock, clear_waste, waste_with_stock, waste_with_waste;
} Fixed;

typedef struct {
    int64_t card[KINDS], rows[PILES], removal, streak, draw, redeal, shift, win, left_in_stock, goal;
    int32_t row_count, has_goal;
    int32_t bounded; /* points come only as cards leave, so that those left set a ceiling */
} Points;

typedef struct {
    Groups together, onto, lower;
    Shift shifts[SHIFTS];
    Layout layout;
    Fixed fixed;
    Points points;
    uint64_t goal_kinds[GOALS], lone, onto_empty, beats[KINDS];
    uint64_t partners[KINDS], needs_partner; /* kinds that are cleared only by pairing with, or lying on, a partner */
    int32_t cards, kinds, stock, wastes, shift_count, goal_count, leave, most_a_move;
    int32_t draws[PASSES], draw_count, open, shuffle, onto_discard, beneath, bottom_free;
    int32_t gap_steps[GOALS], gap_count, gaps_on_stock;
    int32_t keeps_columns, fills_up, buries_rows, can_repeat, has_homes, gathering_pauses, spare_pile;
    int32_t sides[KINDS]; /* see `runs_out_of_room` */
    uint8_t kind[KINDS];  /* by face */
} Tables;

typedef struct {
    int64_t score;   /* so far */
    int64_t to_beat; /* for BEST_SCORE */
    Mask needed; /* IN_PLACE: if any, cards whose leaving is the aim; for BEST_SCORE, those that a better line takes */
    Mask stuck;  /* IN_PLACE, BEST_SCORE: cards that are known never to leave */
    Mask lost_rows;   /* and rows that are never cleared */
    int32_t winless;  /* and whether there is no win */
    int32_t turn;     /* how many positions each search of the portfolio gets at a time */
    int32_t foresees; /* OVER_PILES: whether the bounds that rest on `fixed` hold */
    int32_t method, aim, within, passes_made, redeals_left, streak, spares_left, discard_top, goal_needs[GOALS];
    uint8_t faces[CARDS + 1], down[CARDS + 1];
    uint8_t heights[PILES], cards[CARDS + 1]; /* pile by pile, bottom first, without the discard */
    uint8_t orders[PASSES][CARDS + 1];        /* how the cards come out after each shuffled redeal to come */
} Question;

/* Each move is its number of cards (0 for the stock action), the pile that it shifts to or NO_CARD, then the cards. */
typedef struct {
    int32_t size, moves;
    uint8_t items[LINE];
} Line;

typedef struct {
    int64_t nodes, score;
    int32_t found; /* whether `line` holds a win, or for BEST_SCORE a line that beats `to_beat` */
    int32_t lap;   /* BEST_SCORE: if not 0, so many moves at the end of `line` gain points and can be made for ever */
    Line line;
} Answer;

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT __attribute__((visibility("default")))
#endif

/* The sizes of the structs above, and a digest of this file, which the build passes in as HEADER_DIGEST. */
EXPORT int64_t core_abi(void);
EXPORT int64_t core_digest(void);

/* Search until `until` positions have been met. `memory` is aligned to 64 bytes, and its contents do not matter. */
EXPORT int32_t core_start(const Tables *tables, const Question *question, Answer *answer, void *memory, int64_t size,
                          int64_t until);

/* Go on with a search that is RUNNING. It may come back before `until`, so that no call takes long. */
EXPORT int32_t core_resume(void *memory, int64_t until);

#endif
