/* The searches over sets of cards, for up to 63 of them. */
#define WIDE 0
#include "over_sets.h"

void start_in_place_narrow(Job *job) { start_in_place(job); }
void start_onto_discard_narrow(Job *job) { start_onto_discard(job); }
void start_foresight_narrow(Job *job) { start_foresight(job); }
