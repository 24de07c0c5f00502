/* transcript RULES...: plays and solves a few deals of each game, and prints all that the core says. */
#include <stdio.h>
#include <stdlib.h>

#include "../../patience/core/src/patience.h"

enum { MOST_MOVES = 20000, MEMORY = 40000000 };
static uint8_t rules[1 << 22];
static pt_move moves[MOST_MOVES];
static pt_events events;
static pt_answer answer;

static void print_position(const pt_game *game, const pt_position *position) {
    pt_view view;
    pt_look(game, position, &view);
    printf(" status %d score %lld:", view.status, (long long)view.score);
    for (int card = 0; card < pt_card_count(game); card++)
        printf(" %d.%d.%d", view.cards[card].place, view.cards[card].depth, view.cards[card].face);
    for (const pt_event *event = events.items; event < events.items + events.count; event++)
        printf(" (%d %d %d %d %d)", event->kind, event->card, event->source, event->target, event->depth);
    printf("\n");
}

static void play(const pt_game *game, uint64_t seed, void *memory) {
    pt_position position;
    pt_question question = {.aim = (int32_t)(seed % 3), .most_nodes = 3000};
    char text[PT_TEXT];
    int32_t count;
    if (pt_deal(game, seed, &position))
        return;
    pt_search(game, &position, &question, &answer, memory, MEMORY);
    while (pt_search_on(memory) == PT_BUSY) {
    }
    printf("verdict %d in %d moves and %lld positions\n", answer.verdict, answer.move_count, (long long)answer.nodes);
    for (int step = 0; step < 40 && !pt_moves(game, &position, moves, MOST_MOVES, &count) && count; step++) {
        pt_write_move(game, &position, &moves[step % count], text);
        pt_read_move(game, &position, text, moves, NULL);
        printf("%s of %d: %s", text, count, pt_code_name(pt_play(game, &position, moves, &events)));
        print_position(game, &position);
        if (step % 10 == 9) {
            pt_change shuffle = {PT_SHUFFLE, 0, pt_place_count(game) - 2 - step / 10 % 2, 0};
            printf("shuffle: %s", pt_code_name(pt_edit(game, &position, &shuffle, 1, &events)));
            print_position(game, &position);
        }
    }
}

int main(int count, char **words) {
    void *memory = malloc(MEMORY);
    for (int word = 1; word < count; word++) {
        FILE *file = fopen(words[word], "rb");
        int32_t size = (int32_t)fread(rules, 1, sizeof rules, file), room = pt_game_size(rules, size);
        pt_game *game = malloc((size_t)room);
        fclose(file);
        if (pt_open(game, room, rules, size))
            return 1;
        for (uint64_t seed = 0; seed < 3; seed++)
            play(game, UINT64_MAX - seed, memory);
        free(game);
    }
    free(memory);
    return 0;
}
