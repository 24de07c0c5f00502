/* Plays an exported level to a win, and takes the last move back:
 *
 *     patience runtime . --for c
 *     patience export pyramid --winnable --out level.json
 *     cc -std=c11 -O2 play.c patience.c -o play && ./play level.json
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "patience.h"

enum { LARGEST_LEVEL = 1 << 24, SEARCH_MEMORY = 350000000, UNDOS = 100 };

static void check(pt_code code) {
    if (code == PT_OK)
        return;
    fprintf(stderr, "%s: see docs/runtime.md for what to do\n", pt_code_name(code));
    exit(1);
}

/* These two stand in for your engine's readers of JSON and base64. */
static const char *runtime_text(const char *level, const char *opening, char *text) {
    const char *runtime = strstr(level, "\"runtime\": {"), *start = runtime ? strstr(runtime, opening) : NULL;
    if (!start)
        check(strstr(level, "\"runtime\": null") ? PT_NEEDS_PYTHON : PT_NOT_RULES);
    sscanf(start + strlen(opening), "%[^\"]", text);
    return text;
}

static int32_t from_base64(const char *text, uint8_t *bytes) {
    const char *digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    int32_t size = 0;
    for (uint32_t held = 0, bits = 0; *text && strchr(digits, *text); text++) {
        held = held << 6 | (uint32_t)(strchr(digits, *text) - digits);
        if ((bits += 6) >= 8)
            bytes[size++] = (uint8_t)(held >> (bits -= 8));
    }
    return size;
}

int main(int count, char **words) {
    static char level[LARGEST_LEVEL], text[LARGEST_LEVEL];
    static uint8_t rules[LARGEST_LEVEL];
    FILE *file = count == 2 ? fopen(words[1], "rb") : NULL;
    if (!file || !fread(level, 1, sizeof level - 1, file)) {
        fprintf(stderr, "usage: play LEVEL.json\n");
        return 1;
    }
    fclose(file);

    int32_t size = from_base64(runtime_text(level, "\"rules\": \"", text), rules), room = pt_game_size(rules, size);
    pt_game *game = malloc((size_t)room);
    pt_position now;
    check(pt_open(game, room, rules, size));
    check(pt_deal_cards(game, runtime_text(level, "\"deal\": \"", text), &now));

    /* The solver stands in for the player. */
    static pt_answer answer;
    const pt_question any_win = {0};
    void *memory = malloc(SEARCH_MEMORY);
    check(memory ? pt_search(game, &now, &any_win, &answer, memory, SEARCH_MEMORY) : PT_NO_ROOM);
    while (pt_search_on(memory) == PT_BUSY) {
    }
    free(memory);

    static pt_position kept[UNDOS];
    static pt_events events;
    pt_undo_stack stack = {kept, UNDOS, 0, 0};
    for (const pt_move *move = answer.line; move < answer.line + answer.move_count; move++) {
        check(pt_write_move(game, &now, move, text));
        pt_remember(&stack, &now);
        check(pt_play(game, &now, move, &events));
        printf("%s\n", text);
        for (const pt_event *event = events.items; event < events.items + events.count; event++)
            if (event->kind == PT_MOVED)
                printf("  card %d goes to %s\n", event->card, pt_place_name(game, event->target));
    }

    pt_view view;
    check(pt_look(game, &now, &view));
    printf("%s with %d points\n", view.status == PT_IS_WON ? "Won" : "Not won", (int)view.score);
    pt_undo(&stack, &now);
    check(pt_look(game, &now, &view));
    printf("After an undo: %s\n", view.status == PT_PLAYING ? "playing" : "over");
    free(game);
    return 0;
}
