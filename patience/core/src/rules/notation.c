/* The one text of a move, of a deal and of a code. The readers that forgive are Python's. */
#include "chance.h"

static const char *const CODE_NAMES[] = {
    [PT_OK] = "ok",
    [PT_WON] = "won",
    [PT_LOST] = "lost",
    [PT_NO_MOVES_LEFT] = "no-moves-left",
    [PT_NOT_SHOWING] = "not-showing",
    [PT_REMOVED] = "removed",
    [PT_NAMED_TWICE] = "named-twice",
    [PT_COVERED] = "covered",
    [PT_BLOCKED] = "blocked",
    [PT_NOT_PLAYABLE] = "not-playable",
    [PT_NO_MATCH] = "no-match",
    [PT_NEEDS_PARTNER] = "needs-partner",
    [PT_WRONG_SUITS] = "wrong-suits",
    [PT_NOT_TOUCHING] = "not-touching",
    [PT_NOT_IN_LINE] = "not-in-line",
    [PT_WASTE_PARTNER] = "waste-partner",
    [PT_NOT_LOWER] = "not-lower",
    [PT_LOWER_ONLY] = "lower-only",
    [PT_NO_SUCH_PLACE] = "no-such-place",
    [PT_NO_SHIFTS] = "no-shifts",
    [PT_WRONG_PLACE] = "wrong-place",
    [PT_CANNOT_GATHER] = "cannot-gather",
    [PT_FORCED] = "forced",
    [PT_PAUSED] = "paused",
    [PT_NO_SPARE_DRAWS] = "no-spare-draws",
    [PT_SPARE_TAKEN] = "spare-taken",
    [PT_NO_STOCK] = "no-stock",
    [PT_NO_DRAW] = "no-draw",
    [PT_NO_REDEALS] = "no-redeals",
    [PT_NOTHING_TO_REDEAL] = "nothing-to-redeal",
    [PT_NO_GAPS] = "no-gaps",
    [PT_PLUGIN] = "plugin",
    [PT_UNREADABLE] = "unreadable",
    [PT_ILLEGAL] = "illegal",
    [PT_NOT_RULES] = "not-rules",
    [PT_OTHER_VERSION] = "other-version",
    [PT_DAMAGED] = "damaged",
    [PT_NO_ROOM] = "no-room",
    [PT_BAD_POSITION] = "bad-position",
    [PT_BAD_CARDS] = "bad-cards",
    [PT_BAD_EDIT] = "bad-edit",
    [PT_NEEDS_PYTHON] = "needs-python",
    [PT_NO_WINNABLE_DEAL] = "no-winnable-deal",
    [PT_BUSY] = "busy",
};

const char *pt_code_name(pt_code code) {
    return (size_t)code < sizeof CODE_NAMES / sizeof *CODE_NAMES ? CODE_NAMES[code] : "";
}

/* A piece of a longer text. */
typedef struct {
    const char *start, *end;
} Word;

static bool is_among(char sign, const char *marks) {
    while (*marks && *marks != sign)
        marks++;
    return *marks;
}

/* Takes the text up to the next of these marks, or to its end. */
static Word take_word(const char **text, const char *marks) {
    Word word = {*text, *text};
    while (*word.end && !is_among(*word.end, marks))
        word.end++;
    *text = word.end;
    return word;
}

static bool is_word(Word word, const char *name) {
    while (word.start < word.end && *word.start == *name)
        word.start++, name++;
    return word.start == word.end && !*name;
}

static int face_named(const Rules *rules, Word word) {
    for (int face = 0; word.start < word.end && face < rules->deck.face_count; face++)
        if (is_word(word, rules->deck.by_face[face].name))
            return face;
    return PT_NONE;
}

static int place_named(const Rules *rules, Word word) {
    for (int place = 0; place <= discard_of(rules); place++)
        if (is_place(rules, place) && is_word(word, rules->place_names[place]))
            return place;
    return PT_NONE;
}

pt_code pt_deal_cards(const pt_game *game, const char *cards, pt_position *position) {
    const Rules *rules = &game->rules;
    uint8_t faces[ROOM];
    int copies[ROOM] = {0}, size = 0, entry = -1;
    for (int card = 0; card < rules->deck.size; card++)
        copies[rules->deck.faces[card]]++;
    while (*cards) {
        Word word = take_word(&cards, " \t\r\n");
        if (word.start == word.end) {
            cards++;
            continue;
        }
        int face = face_named(rules, word);
        entry += size == first_of_entry(rules, entry + 1);
        if (size == rules->cards ||
            (entry < 0 ? --copies[face] < 0 : !mask_has(&rules->deck.entries[entry].faces, face)))
            return PT_BAD_CARDS;
        faces[size++] = (uint8_t)face;
    }
    if (size == first_of_entry(rules, 0))
        deal_supply(rules, faces);
    else if (size != rules->cards)
        return PT_BAD_CARDS;
    return open_deal(game, faces, position);
}

static char *append(char *text, const char *more) {
    while (*more)
        *text++ = *more++;
    *text = 0;
    return text;
}

/* What follows a card's `@`: its place, and its depth too if a twin lies above it there. */
static char *append_label(char *text, const Rules *rules, const pt_position *position, int card) {
    Whereabouts found = find_card(position, card);
    const uint8_t *pile = position->cards + first_at(position, found.place);
    text = append(text, rules->place_names[found.place]);
    for (int above = found.depth + 1; above < position->heights[found.place]; above++) {
        if (position->faces[pile[above]] == position->faces[card]) {
            *text++ = '.';
            for (int unit = found.depth >= 100 ? 100 : found.depth >= 10 ? 10 : 1; unit; unit /= 10)
                *text++ = (char)('0' + found.depth / unit % 10);
            break;
        }
    }
    *text = 0;
    return text;
}

pt_code pt_write_move(const pt_game *game, const pt_position *position, const pt_move *move, char *text) {
    const Rules *rules = &game->rules;
    append(text, move->count ? "" : "draw");
    if (!fits_game(rules, position))
        return PT_BAD_POSITION;
    if (move->count > PT_GROUP)
        return PT_ILLEGAL;
    uint8_t cards[PT_GROUP];
    for (int one = 0; one < move->count; one++) {
        int card = move->cards[one], at = one;
        if (card >= rules->cards || !lies_face_up(rules, position, card))
            return PT_NOT_SHOWING;
        for (; at && naming_order(position, cards[at - 1]) > naming_order(position, card); at--)
            cards[at] = cards[at - 1];
        cards[at] = (uint8_t)card;
    }
    if (move->count && move->to != PT_NONE && !is_place(rules, move->to))
        return PT_NO_SUCH_PLACE;
    for (int one = 0; one < move->count; one++) {
        text = append(append(text, one ? "+" : ""), rules->deck.by_face[position->faces[cards[one]]].name);
        if (rules->deck.twins)
            text = append_label(append(text, "@"), rules, position, cards[one]);
    }
    if (move->count && move->to != PT_NONE)
        append(append(text, ">"), rules->place_names[move->to]);
    return PT_OK;
}

/* A card as a move names it. */
typedef struct {
    int face;
    Word place, label; /* the label is the place with any depth; both are empty if there is no `@` */
} Mention;

static bool read_mention(const Rules *rules, const char **text, Mention *mention) {
    mention->face = face_named(rules, take_word(text, "+>@"));
    mention->place = mention->label = (Word){*text, *text};
    if (**text == '@') {
        const char *place = ++*text;
        mention->place = take_word(&place, "+>.");
        mention->label = take_word(text, "+>");
    }
    return mention->face != PT_NONE && (!rules->deck.twins || mention->label.start < mention->label.end);
}

static pt_code find_mentioned(const Rules *rules, const pt_position *position, const Mention *mention, uint8_t *found,
                              pt_concerned *concerned) {
    bool placed = mention->label.start < mention->label.end;
    if (placed && place_named(rules, mention->place) == PT_NONE)
        return PT_NO_SUCH_PLACE;
    for (int card = 0; card < rules->cards; card++) {
        char label[PLACE_NAME + 4];
        if (position->faces[card] != mention->face || !lies_face_up(rules, position, card))
            continue;
        append_label(label, rules, position, card);
        if (placed && !is_word(mention->label, label))
            continue;
        *found = (uint8_t)card;
        if (find_card(position, card).place != discard_of(rules))
            return PT_OK;
        concern(rules, position, concerned, card);
        return PT_REMOVED;
    }
    return PT_NOT_SHOWING;
}

pt_code pt_read_move(const pt_game *game, const pt_position *position, const char *text, pt_move *move,
                     pt_concerned *concerned) {
    const Rules *rules = &game->rules;
    const char *rest = text;
    Mention mentions[PT_GROUP];
    *move = (pt_move){0, PT_NONE, {0}, 0};
    if (concerned)
        concerned->count = 0;
    if (is_word(take_word(&rest, ""), "draw"))
        return pt_check(game, position, move, concerned);
    do {
        if (move->count == PT_GROUP || !read_mention(rules, &text, &mentions[move->count++]))
            return PT_UNREADABLE;
    } while (*text == '+' && *++text);
    bool shifts = *text == '>';
    if (text[-1] == '+' || (shifts && (move->count > 1 || !text[1])))
        return PT_UNREADABLE;
    pt_code code = why_over(game, position);
    for (int one = 0; !code && one < move->count; one++)
        code = find_mentioned(rules, position, &mentions[one], &move->cards[one], concerned);
    if (!code && shifts && (move->to = (uint8_t)place_named(rules, (Word){text + 1, rest})) == PT_NONE)
        return PT_NO_SUCH_PLACE;
    return code ? code : pt_check(game, position, move, concerned);
}
