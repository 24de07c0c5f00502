/* libFuzzer's target for the reader of compiled rules, and for all that trusts what it lets through.
 *
 * An input is either packed rules, whose checksum is mended, or a few changes to one of the games in $GAMES. */
#include <stdio.h>
#include <stdlib.h>

#include "../../patience/core/src/rules/open.c"

enum { MOST_GAMES = 256, MEMORY = 2500000, MOST_MOVES = 500, CHANGES = 12 };

typedef struct {
    pt_game *game;
    uint32_t size, used_count;
    uint32_t *used; /* where its bytes are not 0 */
} Sample;

static Sample samples[MOST_GAMES];
static int sample_count;
static void *memory;
static pt_answer answer;
static pt_events events;

int LLVMFuzzerInitialize(int *count, char ***words);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerInitialize(int *count, char ***words) {
    static uint8_t rules[1 << 22];
    char path[4096];
    FILE *file;
    (void)count, (void)words;
    memory = malloc(MEMORY);
    while (snprintf(path, sizeof path, "%s/%d", getenv("GAMES"), sample_count), (file = fopen(path, "rb"))) {
        Sample *sample = &samples[sample_count++];
        int32_t size = (int32_t)fread(rules, 1, sizeof rules, file);
        fclose(file);
        sample->size = (uint32_t)pt_game_size(rules, size);
        sample->game = malloc(sample->size);
        sample->used = malloc(sample->size * sizeof(uint32_t));
        if (pt_open(sample->game, (int32_t)sample->size, rules, size))
            abort();
        for (uint32_t at = 0; at < sample->size; at++)
            if (((uint8_t *)sample->game)[at])
                sample->used[sample->used_count++] = at;
    }
    return 0;
}

static void search(const pt_game *game, const pt_position *position, int choice) {
    pt_question question = {
        .aim = choice % 3, .method = choice / 3 % 5, .most_nodes = 300, .turn = 1 + choice / 15 % 9};
    if (!pt_search(game, position, &question, &answer, memory, MEMORY))
        while (pt_search_on(memory) == PT_BUSY) {
        }
}

static void exercise(const pt_game *game, const uint8_t *choices) {
    static pt_move moves[MOST_MOVES];
    pt_position position;
    pt_concerned concerned;
    pt_view view;
    char text[PT_TEXT];
    int32_t count;
    if (pt_deal(game, choices[0], &position))
        return;
    search(game, &position, choices[1]);
    for (int step = 0; step < choices[2] % 32; step++) {
        uint8_t one = (uint8_t)(choices[3] * (step + 1)), other = (uint8_t)(choices[0] + 7 * step);
        pt_move any = {(uint8_t)(step % 4), step % 3 ? PT_NONE : other % 40, {one % 64, other % 64, 3}, 0};
        pt_change change = {one % 10, other % 64, (one + other) % (step & 2 ? 40 : 3), step % 5 - 2};
        pt_check(game, &position, &any, &concerned);
        events.backwards = step & 1;
        if (other % 8 == 0)
            pt_edit(game, &position, &change, 1, &events);
        if (!pt_moves(game, &position, moves, MOST_MOVES, &count) && count) {
            pt_write_move(game, &position, &moves[one % count], text);
            pt_read_move(game, &position, text, &any, &concerned);
            pt_play(game, &position, &moves[one % count], step % 4 ? NULL : &events);
        }
    }
    if (choices[3] & 1)
        ((uint8_t *)&position)[(size_t)choices[1] * choices[2] % sizeof position] = choices[0];
    pt_look(game, &position, &view);
    pt_choose(game, &position, choices[1] % 2 ? PT_GREEDY : choices[2], choices[0], moves);
    search(game, &position, choices[3]);
}

static void try_packed(const uint8_t *data, size_t size) {
    uint8_t *rules = malloc(size);
    copy_bytes(rules, data, size);
    uint32_t sum = checksum(data + HEAD, (int32_t)size - HEAD);
    copy_bytes(rules + 12, &sum, 4);
    int32_t room = least(pt_game_size(rules, (int32_t)size), 1 << 22);
    pt_game *game = malloc((size_t)room);
    if (!pt_open(game, room, rules, (int32_t)size))
        exercise(game, rules + 12);
    free(game);
    free(rules);
}

/* Each change takes four bytes: two for a byte that is in use, one for how far beside it, and its new value. */
static void try_changes(const uint8_t *data, size_t size) {
    const Sample *sample = &samples[data[0] % sample_count];
    uint8_t *bytes = (uint8_t *)sample->game, *changed[CHANGES], old[CHANGES];
    int made = 0;
    for (const uint8_t *change = data + 5; change + 4 <= data + size && made < CHANGES; change += 4, made++) {
        uint32_t near = sample->used[(uint32_t)(change[0] | change[1] << 8) % sample->used_count];
        changed[made] = bytes + (near + sample->size + change[2] - 128u) % sample->size;
        old[made] = *changed[made];
        *changed[made] = change[3];
    }
    if (check_game(sample->game, sample->size))
        exercise(sample->game, data + 1);
    while (made--)
        *changed[made] = old[made];
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size >= HEAD && number_at(data) == MAGIC)
        try_packed(data, size);
    else if (size >= 5)
        try_changes(data, size);
    return 0;
}
