/* The core of pairing patience: it deals, plays and solves any game that `patience export` has compiled.
 *
 *     pt_game *game = malloc(pt_game_size(rules, size));
 *     pt_position now;
 *     pt_move move;
 *     if (pt_open(game, pt_game_size(rules, size), rules, size) == PT_OK && pt_deal(game, 7, &now) == PT_OK &&
 *         pt_read_move(game, &now, "6d+7h", &move, NULL) == PT_OK)
 *         pt_play(game, &now, &move, NULL);
 *
 * The core allocates nothing, keeps nothing between calls and uses no library but memcpy, memmove and memset. All
 * memory is the caller's. An open game never changes, so threads may share it. A position is plain bytes: copy it to
 * keep it, and undo is an earlier copy. A call that does not give PT_OK leaves its position as it was.
 *
 * A card is its index in the deal. A place is its number: the tableau, the reserve, the stock, the wastes, any supply
 * (which is not drawn), the discard. A face is a number with a name, such as `6d`. Text is UTF-8. It is C11, for
 * little-endian machines. */
#ifndef PATIENCE_H
#define PATIENCE_H

#include <stdint.h>

#ifndef PT_API
#if defined(_WIN32)
#define PT_API __declspec(dllexport)
#elif defined(__GNUC__)
#define PT_API __attribute__((visibility("default")))
#else
#define PT_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

enum {
    PT_MOST = 255,         /* cards in a deal, places in a game, and faces in a deck */
    PT_NONE = 255,         /* no card, no place, or a face that is not showing */
    PT_GROUP = 14,         /* cards in one move */
    PT_GOALS = 10,         /* conditions for a win */
    PT_TOKENS = 1024,      /* on the table at once */
    PT_CHANGES = 1024,     /* in one edit */
    PT_EVENTS = 8000,      /* from one move or edit */
    PT_TEXT = 1100,        /* bytes in a move's text, with the closing 0 */
    PT_LINE = 8192,        /* moves in an answer */
    PT_NO_LIMIT = 1 << 30, /* of moves, or of redeals */
};

/* Why a call did nothing. Up to PT_ILLEGAL they are the refusals of docs/refusals.md. */
typedef enum {
    PT_OK,
    PT_WON,
    PT_LOST,
    PT_NO_MOVES_LEFT,
    PT_NOT_SHOWING,
    PT_REMOVED,
    PT_NAMED_TWICE,
    PT_COVERED,
    PT_BLOCKED,
    PT_NOT_PLAYABLE,
    PT_NO_MATCH,
    PT_NEEDS_PARTNER,
    PT_WRONG_SUITS,
    PT_NOT_TOUCHING,
    PT_NOT_IN_LINE,
    PT_WASTE_PARTNER,
    PT_NOT_LOWER,
    PT_LOWER_ONLY,
    PT_NO_SUCH_PLACE,
    PT_NO_SHIFTS,
    PT_WRONG_PLACE,
    PT_CANNOT_GATHER,
    PT_FORCED,
    PT_PAUSED,
    PT_NO_SPARE_DRAWS,
    PT_SPARE_TAKEN,
    PT_NO_STOCK,
    PT_NO_DRAW,
    PT_NO_REDEALS,
    PT_NOTHING_TO_REDEAL,
    PT_NO_GAPS,
    PT_PLUGIN,
    PT_UNREADABLE,
    PT_ILLEGAL,
    PT_NOT_RULES,        /* the bytes are not compiled rules */
    PT_OTHER_VERSION,    /* they were compiled for another version of the core: export the game again */
    PT_DAMAGED,          /* they are cut short, altered or out of bounds */
    PT_NO_ROOM,          /* the memory given is too small, or not aligned as by malloc */
    PT_BAD_POSITION,     /* it is not a position of this game */
    PT_BAD_CARDS,        /* they are not a deal of this game */
    PT_BAD_EDIT,         /* a change that cannot be made, such as a redeal for a game with no stock */
    PT_NEEDS_PYTHON,     /* a plugin rearranges this game's seeded deals: deal it by its cards */
    PT_NO_WINNABLE_DEAL, /* the game is never won, or its wins are too rare or too hard to find */
    PT_BUSY,             /* not done yet: call again */
} pt_code;

/* A code's name, which never changes: `no-match` for PT_NO_MATCH. */
PT_API const char *pt_code_name(pt_code code);

/* ---- Games ---- */

typedef struct pt_game pt_game;

/* How many bytes `pt_open` needs for these compiled rules. Never 0, so that bad rules get their code from it. */
PT_API int32_t pt_game_size(const uint8_t *rules, int32_t size);

/* Checks the compiled rules, and unpacks them into `game`, which has `room` bytes. `rules` is not needed after. */
PT_API pt_code pt_open(pt_game *game, int32_t room, const uint8_t *rules, int32_t size);

PT_API int32_t pt_card_count(const pt_game *game);
PT_API int32_t pt_place_count(const pt_game *game);

/* `6d`, `t3` or `ice`; NULL if the game has no such face, place or token. The text lives as long as the game. */
PT_API const char *pt_face_name(const pt_game *game, int32_t face);
PT_API const char *pt_place_name(const pt_game *game, int32_t place);
PT_API const char *pt_token_name(const pt_game *game, int32_t token);

/* ---- Positions ---- */

/* What the player knows of a card, as bits. */
enum {
    PT_DOWN = 1,   /* it lies face down, outside the stock */
    PT_UNSEEN = 2, /* it has not been face up since it was last shuffled */
    PT_KNOWN = 4,  /* it was seen, and then hidden again */
    PT_VEILED = 8, /* its depth in its pile is a secret while it is face down */
    PT_DRAWN = 16, /* it was drawn onto the discard, and so has not been removed */
};

/* A token on a card, or on the game. Lists of them are in order of `token`, then of `card`. */
typedef struct {
    uint8_t token;   /* a number with a name */
    uint8_t card;    /* PT_NONE for the game's */
    uint16_t count;  /* in a position, 0 for one that has lost the game */
    uint16_t unsure; /* in a position: its card has not been seen, and it is there only if the face fits */
} pt_token;

/* It holds every card, hidden or not: draw from `pt_look`. */
typedef struct {
    int64_t points;                   /* without those for a win */
    int32_t moves_left;               /* or PT_NO_LIMIT */
    int32_t redeals_left;             /* or PT_NO_LIMIT */
    int32_t redeals_made;             /* since the deal */
    int32_t streak;                   /* removals since the last stock action */
    int32_t spare_draws;              /* those of `stock.spare` made so far */
    int32_t token_count;              /* of `tokens` */
    uint8_t strayed;                  /* whether an edit has left a card as the rules never would */
    uint8_t secret_size;              /* the bytes of `secret` that count */
    uint8_t unused[6];                /* always 0 */
    uint8_t secret[PT_MOST + 1];      /* it decides every shuffle in play: the faces as they were dealt */
    uint8_t faces[PT_MOST + 1];       /* by card: the one that it shows */
    uint8_t turned_from[PT_MOST + 1]; /* by card: 0, or if a token has changed its face, 1 more than the one dealt */
    uint8_t sight[PT_MOST + 1];       /* by card: PT_DOWN and the rest */
    uint8_t heights[PT_MOST + 1];     /* by place: how many cards lie there */
    uint8_t cards[PT_MOST + 1];       /* place by place, each from the bottom */
    pt_token tokens[PT_TOKENS];
} pt_position;

/* The opening position for a seed, which is Python's for that seed. */
PT_API pt_code pt_deal(const pt_game *game, uint64_t seed, pt_position *position);

/* The same for faces in deal order, with spaces between: `6d 7h Kc ...`. Those of a supply may be left out. */
PT_API pt_code pt_deal_cards(const pt_game *game, const char *cards, pt_position *position);

typedef enum { PT_PLAYING, PT_IS_WON, PT_IS_LOST } pt_status;

typedef struct {
    uint8_t place;
    uint8_t depth; /* 0 at the bottom. Cards in a secret order are listed by index */
    uint8_t face;  /* PT_NONE while it is face down */
    uint8_t free;  /* whether nothing keeps it from being played */
} pt_card;

/* One condition for a win: the places to clear if there are any, each set of `win.remove`, then any score. */
typedef struct {
    int64_t done, needed;
} pt_goal;

/* What the player can see, and nothing else. */
typedef struct {
    int64_t score;        /* with the points for a win, once it is won */
    int32_t status;       /* a pt_status */
    int32_t moves_left;   /* or PT_NO_LIMIT */
    int32_t redeals_left; /* or PT_NO_LIMIT */
    int32_t goal_count;   /* of `goals` */
    int32_t token_count;  /* of `tokens` */
    int32_t went_off;     /* the token that has lost the game, or PT_NONE */
    pt_goal goals[PT_GOALS];
    pt_card cards[PT_MOST + 1]; /* by card */
    pt_token tokens[PT_TOKENS]; /* all that give no face-down card away */
} pt_view;

PT_API pt_code pt_look(const pt_game *game, const pt_position *position, pt_view *view);

/* ---- Moves ---- */

/* The stock action has no cards. A removal has cards and `to` is PT_NONE. A shift has one card and a place. */
typedef struct {
    uint8_t count;
    uint8_t to;
    uint8_t cards[PT_GROUP];
    uint32_t order; /* the core's own, for sorting a list */
} pt_move;

/* The legal moves, in Python's order, and their number in `count`. If that is more than `room`, the code is
 * PT_NO_ROOM: call again with room for so many. */
PT_API pt_code pt_moves(const pt_game *game, const pt_position *position, pt_move *moves, int32_t room, int32_t *count);

/* The face-up cards that a refusal is about. */
typedef struct {
    uint8_t count;
    uint8_t cards[PT_MOST];
} pt_concerned;

/* PT_OK if the move is legal, and otherwise why it is not. `concerned` may be NULL. */
PT_API pt_code pt_check(const pt_game *game, const pt_position *position, const pt_move *move, pt_concerned *concerned);

/* A move's one text, into PT_TEXT bytes: `6d+7h`, `draw`, `5c>t3`; in a deck with twins, `6d@t21+7h@w0`. */
PT_API pt_code pt_write_move(const pt_game *game, const pt_position *position, const pt_move *move, char *text);

/* The legal move that has this text, or else why there is none, as from `pt_check`. */
PT_API pt_code pt_read_move(const pt_game *game, const pt_position *position, const char *text, pt_move *move,
                            pt_concerned *concerned);

typedef enum {
    PT_MOVED,   /* `card` goes from `source` to `target`, where it is put in at `depth` */
    PT_FLIPPED, /* `card` turns over at `source`, or changes rank, and now shows `face` */
    PT_STATUS,  /* the pt_status changes from `source` to `target` */
    PT_TOKEN, /* `token` on `card` at `source` now has `count`, and may have `fired`. Both are PT_NONE for the game's */
} pt_event_kind;

typedef struct {
    uint8_t kind; /* a pt_event_kind */
    uint8_t card, source, target, depth, face, token, fired;
    uint16_t count;
} pt_event;

/* What to animate, in order: every move, every flip, every token, then any change of status. */
typedef struct {
    int32_t backwards; /* yours to set: if not 0, the events lead from the new position to the old, as for an undo */
    int32_t count;
    pt_event items[PT_EVENTS];
} pt_events;

/* Plays a move if it is legal. `events` may be NULL. */
PT_API pt_code pt_play(const pt_game *game, pt_position *position, const pt_move *move, pt_events *events);

/* ---- A host's edits, such as a hammer or extra moves ---- */

typedef enum {
    PT_MOVE_CARD,    /* `card` goes on top of `place`; to remove it, that is the discard */
    PT_FLIP_CARD,    /* `card` turns face up if `number` is 1, and face down if it is 0 */
    PT_SHUFFLE,      /* the cards at `place` and at the `number` places after it, which are of one zone */
    PT_ADD_SCORE,    /* `number` points, up to a billion either way */
    PT_ADD_REDEALS,  /* `number`, up to a thousand either way */
    PT_ADD_MOVES,    /* likewise */
    PT_ADD_CARDS,    /* `number` cards of the supply's entry number `card` go on top of `place` */
    PT_ADD_TOKEN,    /* `number` is added to the count of token number `place` on `card`, or on the game for PT_NONE */
    PT_REMOVE_TOKEN, /* that token is taken off unfired */
} pt_change_kind;

typedef struct {
    int32_t kind; /* a pt_change_kind */
    int32_t card, place, number;
} pt_change;

/* Makes all the changes or none, then fires tokens, closes gaps and turns cards up. It spends no move. `events` may be
 * NULL. */
PT_API pt_code pt_edit(const pt_game *game, pt_position *position, const pt_change *changes, int32_t count,
                       pt_events *events);

/* ---- The solver, which sees every card ---- */

typedef enum { PT_ANY_WIN, PT_SHORTEST_WIN, PT_BEST_SCORE } pt_aim;
typedef enum { PT_BEST_METHOD, PT_IN_PLACE, PT_ONTO_DISCARD, PT_OVER_PILES, PT_BY_PAIRINGS, PT_FROM_WASTE } pt_method;

/* All zeros ask for any win, within 20 million positions. */
typedef struct {
    int32_t aim;        /* a pt_aim */
    int32_t method;     /* a pt_method. One that cannot take the position gives way to PT_OVER_PILES */
    int64_t most_nodes; /* positions to meet before giving up */
    int64_t to_beat;    /* PT_BEST_SCORE: only a line that ends with a higher score is found */
    /* The rest is for the search in place. Sets are bits, by card or by row of `scoring.rows`. */
    uint64_t needed[2];    /* if any, cards whose leaving is the aim; for a score, those that a better line takes */
    uint64_t stuck[2];     /* for a score: cards that are known never to leave */
    uint64_t lost_rows[2]; /* and rows that are never cleared */
    int32_t winless;       /* and whether there is no win */
    int32_t turn;          /* positions that each of a method's searches gets at a time */
} pt_question;

typedef enum { PT_UNKNOWN, PT_WIN, PT_LOSS } pt_verdict;
typedef enum { PT_NOT_STOPPED, PT_BY_NODES, PT_BY_MEMORY } pt_stop;

typedef struct {
    int64_t nodes;   /* positions met so far */
    int64_t score;   /* PT_BEST_SCORE: where the line ends */
    int32_t verdict; /* a pt_verdict. For a score, PT_WIN says that the line is the best, and PT_LOSS that none beats */
    int32_t stopped; /* a pt_stop: why the verdict stays unknown */
    int32_t found;   /* whether `line` holds a win or a score, though a better one may be unproved */
    int32_t lap;     /* PT_BEST_SCORE: if not 0, so many moves at the line's end gain points for ever */
    int32_t move_count; /* of `line` */
    int32_t unused;
    pt_move line[PT_LINE];
} pt_answer;

/* Begins a search, which works in `memory` until it ends: 40 MB decides most deals, and Python gives it 350. The
 * contents of `memory` do not matter. `game` and `answer` must stay where they are; nothing else need. */
PT_API pt_code pt_search(const pt_game *game, const pt_position *position, const pt_question *question,
                         pt_answer *answer, void *memory, int64_t size);

/* Goes on for a few milliseconds. PT_BUSY until the search has ended, then PT_OK. To give up, just stop calling. */
PT_API pt_code pt_search_on(void *memory);

/* Begins to look for Python's `deal_winnable` of this seed, with `memory` as for a search. */
PT_API pt_code pt_find_winnable(const pt_game *game, uint64_t seed, void *memory, int64_t size);

/* Goes on for a few milliseconds: PT_BUSY, PT_NO_WINNABLE_DEAL, or PT_OK with the deal in `position`. */
PT_API pt_code pt_find_winnable_on(void *memory, pt_position *position);

/* ---- Players, who use no card that they have not seen ---- */

/* A player is one of these, or the skill of a `casual` one: from 0 to PT_FULL_SKILL. */
enum { PT_RANDOM = -2, PT_GREEDY = -1, PT_FULL_SKILL = 1000 };

/* The player's next move, for which `luck` is any number. If there is none, the code is PT_WON or PT_LOST. */
PT_API pt_code pt_choose(const pt_game *game, const pt_position *position, int32_t player, uint64_t luck,
                         pt_move *move);

/* How one play ended. All of it counts from the position where that play began. */
typedef struct {
    int64_t score;     /* with the points for a win */
    int32_t won;       /* 0 or 1 */
    int32_t moves;     /* made */
    int32_t closeness; /* how much of the way to the goal it came, in thousandths */
    int32_t unused;
} pt_outcome;

/* Has the player play the position out `count` times, with the seeds from `seed` up. Each play is Python's. */
PT_API pt_code pt_play_out(const pt_game *game, const pt_position *position, int32_t player, uint64_t seed,
                           int32_t count, pt_outcome *outcomes);

enum { PT_HINT_MEMORY = 33000000 }; /* bytes. A hint uses no more, so that it is the same everywhere */

/* Begins to look for the `fair` player's move, with `memory` as for a search. With a `luck` of 0 it is Python's
 * `hint`. If the game is over, the code is PT_WON or PT_LOST. */
PT_API pt_code pt_hint(const pt_game *game, const pt_position *position, uint64_t luck, void *memory, int64_t size);

/* Goes on for a few milliseconds: PT_BUSY, then PT_OK. Either way `move` is the best so far, so you may stop early. */
PT_API pt_code pt_hint_on(void *memory, pt_move *move);

#ifdef __cplusplus
}
#endif

#endif
