/* Compiled rules, as `pt_open` unpacks them. Python fills these very structs, by reading this file.
 *
 * They hold no pointers and no padding, so they are the same on every platform. Any change here but to a comment makes
 * a new version. `open.c` checks each field that is used as an index or a bound.
 *
 * A pile is a place other than the discard. Faces that no rule tells apart, such as the sixes, are of one kind. */
#ifndef RULES_H
#define RULES_H

#include "../patience.h"

enum {
    ROOM = 256,      /* in a table by card, pile, face or kind */
    SET_CARDS = 127, /* in a game that is searched over sets of cards */
    DECK = 512,      /* cards in the deck, dealt or not */
    QUOTAS = 8,      /* sets under `win.remove` */
    SHIFTS = 32,
    CLAUSES = 64,
    PASSES = 32,
    GAP_STEPS = 8,
    FORCED = 8,
    TOKEN_NAMES = 32,
    TOKEN_NAME = 168, /* bytes, with the closing 0 */
    TOKEN_COUNT = 9999,
    ENTRIES = 16,   /* of `supply` */
    TOPS = 30,      /* different sets of clauses that the discard's top card may be open to */
    FACE_NAME = 64, /* bytes, with the closing 0 */
    PLACE_NAME = 8,
};
enum { ANYWHERE = 1, TOUCHING = 2, SAME_LINE = 4 }; /* conditions on the places of a group */
enum { ONE_SUIT = 1, ALL_SUITS_DIFFER = 2, ONE_COLOUR = 4, BOTH_COLOURS = 8 };
enum { ON_MOVE = 1, ON_DRAW = 2, ON_REMOVAL = 4, ON_PLAYED = 8, ON_LEAVES = 16, ON_GONE = 32 }; /* what ticks a token */
enum { WHILE_FACE_UP = 1, WHILE_FREE = 2 };
enum { SLIDE, SLIDE_UP, FROM_STOCK, FROM_WASTE };

/* A set of cards, piles, faces or kinds. */
typedef struct {
    uint64_t words[4];
} Mask;

typedef struct {
    uint8_t kind, rank, suit;
    uint8_t red, wild; /* each 0 or 1 */
    uint8_t unused[3];
    char name[FACE_NAME];
} Face;

typedef struct {
    Mask faces;   /* those that each of its cards may have */
    int64_t size; /* in cards */
} Entry;

typedef struct {
    int32_t size;           /* of `faces` */
    int32_t needs_python;   /* whether a plugin rearranges each seeded deal */
    int32_t twins;          /* whether two cards may have one face */
    int32_t face_count;     /* of `by_face` */
    Face by_face[ROOM];     /* what each face is */
    uint8_t faces[DECK];    /* of each card, sorted */
    uint8_t named[ROOM];    /* by card: the face that `deal` fixes, or PT_NONE */
    uint8_t dealt[ROOM];    /* by pile: how many cards it is dealt */
    Mask face_down;         /* piles that are dealt so */
    Mask distinct_ranks;    /* piles in which the deal avoids two of a rank */
    Entry entries[ENTRIES]; /* of `supply`, whose cards come last */
} Deck;

/* The groups of one effect: those that leave together, go onto the discard, or lose their lower card. */
typedef struct {
    int32_t largest;           /* cards in a group; 0 if the game has no such clause */
    int32_t any_alone;         /* whether `alone` has any */
    int32_t trie;              /* where in the pool the groups of three or more begin; see `trie_of` */
    int32_t trie_size;         /* in numbers */
    Mask partners[ROOM];       /* by kind: the kinds that it pairs with */
    uint8_t alone[ROOM];       /* by kind: whether it leaves alone */
    uint8_t pairs[ROOM][ROOM]; /* the conditions on places under which two kinds match */
} Groups;

/* A clause that may refuse cards of the right ranks. It serves only to say why. */
typedef struct {
    Mask faces;           /* those that may take part */
    Mask items[PT_GROUP]; /* of a `group` that tells cards of one rank apart: the faces that each card may have */
    int32_t item_count;   /* of `items` */
    int32_t suits;        /* its conditions: ONE_SUIT and the rest */
    int32_t any_from;     /* any ranks will do for groups of this many cards... */
    int32_t any_below;    /* ...up to, but not including, this many */
    int32_t groups;       /* where in the pool its groups begin: each is its size, then its ranks in order */
    int32_t groups_size;  /* in numbers */
} Clause;

typedef struct {
    Mask sources, targets; /* piles */
    Mask kinds;            /* those that may move */
    Mask onto[ROOM];       /* by kind: the kinds that it may be laid on */
    int32_t onto_empty;    /* whether it may go to an empty pile */
    int32_t gathers;       /* whether it is the shift of `gather` */
    int32_t keep;          /* cards that its pile must keep */
    int32_t unused;
} Shift;

typedef struct {
    Mask alone;                   /* the kinds whose lone removal comes first... */
    int32_t any_removal;          /* ...unless any removal does */
    int32_t remove, shift, stock; /* whether each kind of move waits */
} Forced;

/* The cards that were dealt at some indexes, with some faces. */
typedef struct {
    Mask cards, faces;
} Selection;

/* The fields are named as in a variant, or in `rules/tokens.py`. */
typedef struct {
    Selection holders, gone, removes;
    int32_t of_game, by_face, count, blocks, repeats;
    int32_t ticks, resets; /* ON_MOVE and the rest, or 0 */
    int32_t only_while;    /* WHILE_FACE_UP, WHILE_FREE or 0 */
    int32_t score, moves, redeals, rank, removes_row, add_entry, add_to, add_count, loses, unused;
    uint8_t turns[ROOM]; /* by face: the one that `rank` makes of it */
    char name[TOKEN_NAME];
} Token;

/* Sets of piles. */
typedef struct {
    Mask covers[ROOM];            /* by pile: those that cover it */
    Mask touching[ROOM];          /* by pile: itself, and those that it touches */
    Mask same_row[ROOM];          /* by pile, within its shape */
    Mask same_column[ROOM];       /* likewise */
    Mask below[ROOM];             /* by pile: those further down its column of the tableau */
    Mask left[ROOM], right[ROOM]; /* by pile: its neighbours under `open_side` */
    Mask row_of[ROOM];            /* by card: the cards dealt to its row, if a token removes those */
    Mask rows[ROOM];              /* by row of `scoring.rows` */
    Mask tableau;                 /* always the first piles */
    Mask matches;                 /* whose top card can be free */
    Mask free_when_any;           /* uncovered by the going of any one cover */
    Mask pair_with_cover;         /* whose card may pair with its last cover */
    Mask refilled;                /* by `gaps` */
    Mask gathering;               /* those of `gather` */
    Mask last_cards;              /* those of `stock.last_cards` */
    Mask flanked;                 /* with neighbours on both sides */
} Layout;

typedef struct {
    Mask dealt_to;         /* the piles that a draw goes to */
    Mask waste_reaches;    /* the piles whose cards may leave with a waste card */
    int32_t draws[PASSES]; /* cards to a draw, pass by pass; the last number repeats */
    int32_t draw_count;    /* of `draws` */
    int32_t redeals;       /* or PT_NO_LIMIT */
    int32_t onto_discard;  /* whether a draw goes there */
    int32_t open;          /* cards from the top that are face up and free */
    int32_t shuffle;       /* whether each redeal is shuffled */
    int32_t opening_draw;  /* whether the deal makes the first draw */
    int32_t beneath;       /* whether a waste's top card pairs with the one under it */
    int32_t bottom_free;   /* whether a waste's bottom card is free */
    int32_t spare_pile;    /* of `stock.spare`, or PT_NONE */
    int32_t spare_draws;   /* how many there are in a game */
    int32_t redeal_draws;  /* whether a redeal goes on to a draw */
    int32_t unused;
} Stock;

typedef struct {
    int32_t steps[GAP_STEPS]; /* SLIDE and the rest */
    int32_t step_count;       /* of `steps` */
    int32_t on_stock;         /* whether they are the stock action, and not taken after every move */
    uint8_t by_column[ROOM];  /* the tableau's piles, column by column from the top */
} Gaps;

typedef struct {
    Mask to_clear;            /* piles */
    Mask quota_kinds[QUOTAS]; /* by set of `win.remove` */
    Mask at_home[ROOM];       /* by pile: the kinds whose home it is */
    int64_t score;            /* to reach */
    int32_t quotas[QUOTAS];   /* how many cards each set asks for */
    int32_t quota_count;      /* of `quotas` */
    int32_t has_score;        /* whether `score` counts */
    int32_t has_homes;        /* whether `at_home` does */
    int32_t leave;            /* cards that may stay in `to_clear` */
    int32_t within;           /* moves, or PT_NO_LIMIT */
    int32_t unused;
} Goal;

/* Points, named as under `scoring`. */
typedef struct {
    int64_t card[ROOM]; /* by kind, with those of `cards` */
    int64_t rows[ROOM]; /* by row */
    int64_t removal, streak, draw, redeal, shift, win, left_in_stock;
} Points;

/* What the searches may take for granted. Wrong ones make wrong answers, but play never reads them. */
typedef struct {
    Mask near[ROOM];       /* by pile: where its card's partner must lie, if it `keeps_columns` */
    Mask eager;            /* piles from which a `lone` card may as well go at once */
    Mask top_only;         /* piles in which no card is ever uncovered */
    Mask counted;          /* piles to be cleared, and by no more than `most_a_move` cards a move */
    Mask partners[ROOM];   /* by kind: those that it pairs with, or is laid on */
    Mask lone;             /* kinds that leave alone, and in no other way */
    Mask needs_partner;    /* kinds that are cleared only by using up a partner */
    int32_t alike[ROOM];   /* by pile: a number shared by those that could swap their cards */
    int32_t sides[ROOM];   /* by kind; see `runs_out_of_room` */
    int32_t most_a_move;   /* cards that one move clears */
    int32_t keeps_columns; /* pairs must touch, and cards leave from the column that they came to */
    int32_t fills_up;      /* the stock must come out, a card to each gap */
    int32_t buries_rows;   /* the stock must come out once, in rows that hide all that is under them */
    int32_t only_lower;    /* cards are dealt in rows, shift only to gaps, and leave only when outranked */
    int32_t lower_first;   /* and such removals are forced */
    int32_t plain_rows;    /* every pile gets a card of each row, is always free, and counts for the win */
    int32_t unused;
    int32_t can_repeat; /* a position may come round again */
    int32_t bounded;    /* points come only as cards leave, so that those left set a ceiling */
    int32_t stays_put;  /* the cards left and the stock's height tell where each card lies */
    int32_t draws_wait; /* see `is_better_early` */
} Shortcuts;

/* The layout card by card, for the searches over sets. The fields are those of `Layout`, `Stock` and `Goal`. */
typedef struct {
    Mask covers[SET_CARDS], touching[SET_CARDS], same_row[SET_CARDS], same_column[SET_CARDS], rows[SET_CARDS];
    Mask free_when_any, pair_with_cover, waste_reaches, to_clear;
    Mask stock_reaches;          /* the cards that an undealt one may leave with */
    int32_t top_down[SET_CARDS]; /* each card comes after all that cover it */
    int32_t size;                /* cards in the layout */
    int32_t method;              /* the pt_method that suits the game while its cards lie as dealt */
    int32_t foresees;            /* whether the bounds of the search in place hold over piles too */
    int32_t stock_pairs;         /* whether two undealt cards can leave together */
    int32_t stock_must_leave;    /* whether the win needs every undealt card gone */
    int32_t clear_stock;         /* whether it needs the stock empty */
    int32_t clear_waste;         /* and the waste */
    int32_t waste_with_stock;    /* whether a waste card may leave with one of the stock */
    int32_t waste_with_waste;    /* and with another of the waste */
} Fixed;

typedef struct {
    int32_t cards, kinds;  /* how many of each */
    int32_t stock_pile;    /* its number, and so how many piles the layout has */
    int32_t wastes;        /* how many; they follow the stock */
    int32_t shift_count;   /* of `shifts` */
    int32_t clause_count;  /* of `clauses` */
    int32_t row_count;     /* of `scoring.rows` */
    int32_t gather_pauses; /* whether the stock and the gaps wait while a card does */
    int32_t forced_count;  /* of `forced` */
    int32_t entry_count;   /* of the supply, which is a pile after the wastes if it has any */
    int32_t token_count;   /* of `tokens` */
    int32_t can_be_built;  /* whether a deal that clears the layout by removals alone is won */
    Deck deck;
    Layout layout;
    Groups together, onto, lower;
    Mask starts_discard;     /* kinds that may go on the empty discard */
    uint8_t top_of[ROOM];    /* by kind on top of the discard: its bit in the last number of a row of `onto`'s trie */
    Mask beats[ROOM];        /* by kind: those of lower value, for `lower` */
    Mask gathers_with[ROOM]; /* by kind: those that it may be gathered with */
    Clause clauses[CLAUSES];
    Shift shifts[SHIFTS];
    Forced forced[FORCED];
    Stock stock;
    Gaps gaps;
    Goal goal;
    Points points;
    Token tokens[TOKEN_NAMES];
    Shortcuts shortcuts[2]; /* for play by the rules, and once a host has moved a card or given a redeal */
    Fixed fixed;
    char place_names[ROOM][PLACE_NAME]; /* empty for the stock of a game that has none */
} Rules;

#endif
