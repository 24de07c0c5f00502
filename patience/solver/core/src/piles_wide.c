/* The searches over piles, for up to 127 of them. */
#define WIDE 1
#include "over_piles.h"

void start_walking_piles_wide(Job *job) { start_walking_piles(job); }
void start_over_piles_wide(Job *job) { start_over_piles(job); }
