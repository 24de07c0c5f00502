/* The searches over piles, for up to 63 of them. */
#define WIDE 0
#include "over_piles.h"

void start_walking_piles_narrow(Job *job) { start_walking_piles(job); }
void start_over_piles_narrow(Job *job) { start_over_piles(job); }
