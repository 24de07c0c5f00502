/* All that works over piles, for games with fewer than 64 places and no more kinds. */
#define WORDS 1
#include "search/over_piles.h"

void start_walking_piles_narrow(Job *job) { start_walking_piles(job); }
void start_over_piles_narrow(Job *job) { start_over_piles(job); }
