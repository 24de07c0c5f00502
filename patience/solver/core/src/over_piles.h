/* The searches for any game that the tables can say, whether its cards stay in place or not.
 * They are compiled once for each width of a set of piles. */
#include "set.h"

typedef uint64_t Key;
static inline uint64_t fold_key(Key key) { return key; }

/* Each builds on those before it. */
#include "memo.h"
#include "position.h"
#include "plays.h"
#include "effects.h"
#include "prospects.h"
#include "descent.h"
#include "walk.h"
