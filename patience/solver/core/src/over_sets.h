/* The searches for games whose layout cards stay where they are dealt. They are compiled once for each width of set.
 *
 * A position is the set of cards left, a cursor and a count of redeals. The stock never changes its order, so of the
 * undealt cards that are left, those below the cursor are the waste and the rest are the stock. */
#include "set.h"

typedef Set Key;
static inline uint64_t fold_key(Key key) { return folded(key); }

/* Each builds on those before it. */
#include "memo.h"
#include "deal.h"
#include "removals.h"
#include "bounds.h"
#include "depth_first.h"
#include "shortest.h"
#include "in_place.h"
#include "onto_discard.h"
#include "foresight.h"
