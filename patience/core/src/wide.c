/* All that works over piles, for any game; and the calls that play. */
#define WORDS 4
#include "players/calls.h"
#include "players/hint.h"
#include "rules/play.h"
#include "search/depth_first_piles.h"
#include "search/walk_piles.h"

void start_walking_piles_wide(Job *job) { start_walking_piles(job); }
void start_over_piles_wide(Job *job) { start_over_piles(job); }
