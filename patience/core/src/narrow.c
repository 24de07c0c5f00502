/* All that works over piles, for games with fewer than 64 places and no more kinds. */
#define WORDS 1
#include "players/player.h"
#include "search/depth_first_piles.h"
#include "search/walk_piles.h"

void start_walking_piles_narrow(Job *job) { start_walking_piles(job); }
void start_over_piles_narrow(Job *job) { start_over_piles(job); }

void play_out_narrow(const pt_game *game, const pt_position *position, int player, uint64_t seed, int32_t plays,
                     pt_outcome *outcomes) {
    play_out(game, position, player, seed, plays, outcomes);
}
