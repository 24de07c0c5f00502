/* The searches over sets of cards, for up to 63 of them. */
#define WORDS 1
#include "foresight.h"
#include "in_place.h"
#include "onto_discard.h"

void start_in_place_narrow(Job *job) { start_in_place(job); }
void start_onto_discard_narrow(Job *job) { start_onto_discard(job); }
void start_foresight_narrow(Job *job) { start_foresight(job); }
