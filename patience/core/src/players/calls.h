/* The calls of patience.h that have a player play. */
#ifndef PLAYERS_CALLS_H
#define PLAYERS_CALLS_H

#include "../rules/listing.h"
#include "player.h"

static int nearest_player(int32_t player) { return most(PT_RANDOM, least(player, PT_FULL_SKILL)); }

pt_code pt_choose(const pt_game *game, const pt_position *position, int32_t player, uint64_t luck, pt_move *move) {
    Board real;
    Mind mind;
    Options options;
    if (!watch(&real, game, position))
        return PT_BAD_POSITION;
    find_options(&real, &real.start, luck, 0, &options);
    if (!options.count)
        return has_won(&real, &real.start) ? PT_WON : PT_LOST;
    begin_mind(&mind, &real);
    Play play = choose(&mind, &real.start, nearest_player(player), &options);
    *move = move_of(&play);
    return PT_OK;
}

pt_code pt_play_out(const pt_game *game, const pt_position *position, int32_t player, uint64_t seed, int32_t plays,
                    pt_outcome *outcomes) {
    if (!fits_game(&game->rules, position))
        return PT_BAD_POSITION;
    (has_few_piles(&game->rules) ? play_out_narrow : play_out)(game, position, nearest_player(player), seed, plays,
                                                               outcomes);
    return PT_OK;
}

#endif
