/* The searches over sets of cards, for up to 127 of them. */
#define WORDS 2
#include "foresight.h"
#include "in_place.h"
#include "onto_discard.h"

void start_in_place_wide(Job *job) { start_in_place(job); }
void start_onto_discard_wide(Job *job) { start_onto_discard(job); }
void start_foresight_wide(Job *job) { start_foresight(job); }
