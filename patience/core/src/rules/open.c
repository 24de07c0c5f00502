/* Reading compiled rules, which come from files and are trusted in nothing.
 *
 * They begin with four numbers of four bytes: MAGIC, the version, the size unpacked, and the Adler-32 of the rest. The
 * rest is `Rules` and then the pool, with each run of zeros written as one 0 and its length, seven bits to a byte. */
#include "game.h"

#ifndef RULES_VERSION
#error "The build passes in RULES_VERSION, a digest of patience.h and rules.h"
#endif

enum { MAGIC = 0x4C525450, HEAD = 16, LARGEST = 1 << 28, MANY = 1000000 };
static const int64_t MOST_POINTS = (int64_t)1 << 40, MOST_SCORE = (int64_t)1 << 53;

static uint32_t number_at(const uint8_t *bytes) {
    return (uint32_t)bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static uint32_t checksum(const uint8_t *bytes, int32_t size) {
    uint32_t low = 1, high = 0;
    for (int32_t at = 0; at < size; at++) {
        low = (low + bytes[at]) % 65521;
        high = (high + low) % 65521;
    }
    return high << 16 | low;
}

static pt_code check_head(const uint8_t *rules, int32_t size) {
    if (size < 4 || number_at(rules) != MAGIC)
        return PT_NOT_RULES;
    if (size < HEAD)
        return PT_DAMAGED;
    if (number_at(rules + 4) != RULES_VERSION)
        return PT_OTHER_VERSION;
    uint32_t unpacked = number_at(rules + 8);
    bool sized = unpacked >= sizeof(Rules) && unpacked <= LARGEST && unpacked % sizeof(int32_t) == 0;
    return sized && number_at(rules + 12) == checksum(rules + HEAD, size - HEAD) ? PT_OK : PT_DAMAGED;
}

static bool unpack(uint8_t *to, uint32_t room, const uint8_t *packed, const uint8_t *end) {
    uint32_t at = 0;
    fill_bytes(to, 0, room);
    while (packed < end && at < room) {
        if ((to[at] = *packed++)) {
            at++;
            continue;
        }
        int shift = 0;
        do {
            if (packed == end || shift > 21)
                return false;
            at += (uint32_t)(*packed & 127) << shift;
            shift += 7;
        } while (*packed++ & 128);
    }
    return packed == end && at == room;
}

static bool between(int64_t number, int64_t low, int64_t high) { return low <= number && number <= high; }

static bool is_limit(int32_t number) { return between(number, 0, PT_NO_LIMIT); }

/* Whether each of these masks has only members below `bound`. */
static bool hold_below(const Mask *masks, size_t count, int bound) {
    uint64_t strays = 0;
    for (int word = 0; word < 4; word++) {
        int allowed = least(64, most(0, bound - 64 * word));
        uint64_t barred = allowed == 64 ? 0 : ~(uint64_t)0 << allowed;
        for (size_t one = 0; one < count; one++)
            strays |= masks[one].words[word] & barred;
    }
    return !strays;
}

static bool bytes_below(const uint8_t *bytes, int count, int bound) {
    for (int one = 0; one < count; one++)
        if (bytes[one] >= bound)
            return false;
    return true;
}

static bool all_between(const int32_t *numbers, int count, int low, int high) {
    for (int one = 0; one < count; one++)
        if (!between(numbers[one], low, high))
            return false;
    return true;
}

static bool check_sizes(const Rules *r) {
    return between(r->cards, 1, PT_MOST) && between(r->kinds, 1, PT_MOST) && between(r->stock_pile, 1, PT_MOST) &&
           between(r->wastes, 0, PT_MOST) && between(r->entry_count, 0, ENTRIES) &&
           between(r->forced_count, 0, FORCED) && discard_of(r) < PT_MOST && between(r->shift_count, 0, SHIFTS) &&
           between(r->clause_count, 0, CLAUSES) && between(r->row_count, 0, r->stock_pile);
}

static bool check_deck(const Rules *r) {
    const Deck *deck = &r->deck;
    for (const Entry *entry = deck->entries; entry < deck->entries + r->entry_count; entry++)
        if (!between(entry->size, 1, PT_MOST) || !mask_any(&entry->faces) ||
            !hold_below(&entry->faces, 1, least(deck->face_count, PT_MOST)))
            return false;
    int from_deck = first_of_entry(r, 0);
    if (from_deck < 1 || deck->dealt[supply_of(r)] != r->cards - from_deck || !between(deck->size, from_deck, DECK) ||
        !between(deck->face_count, 1, PT_MOST) || !bytes_below(deck->faces, deck->size, deck->face_count))
        return false;
    int copies[ROOM] = {0}, dealt = 0;
    for (int card = 0; card < deck->size; card++)
        copies[deck->faces[card]]++;
    for (int one = 0; one < ROOM; one++) {
        if (deck->by_face[one].kind >= r->kinds || deck->by_face[one].name[FACE_NAME - 1] ||
            r->place_names[one][PLACE_NAME - 1] || (one > r->stock_pile && !is_supply(r, one) && deck->dealt[one]) ||
            r->top_of[one] >= TOPS)
            return false;
        if (one < r->cards && deck->named[one] != PT_NONE &&
            (one < from_deck ? --copies[deck->named[one]] < 0 : deck->named[one] >= deck->face_count))
            return false;
        dealt += deck->dealt[one];
    }
    return dealt == r->cards;
}

static bool check_layout(const Rules *r) {
    const Layout *l = &r->layout;
    const Mask *by_pile[] = {l->covers, l->touching, l->same_row, l->same_column, l->below, l->left, l->right, l->rows};
    const Mask sets[] = {l->tableau,  l->matches,   l->free_when_any, l->pair_with_cover,
                         l->refilled, l->gathering, l->last_cards,    l->flanked};
    for (size_t table = 0; table < sizeof by_pile / sizeof *by_pile; table++)
        if (!hold_below(by_pile[table], ROOM, r->stock_pile))
            return false;
    return hold_below(sets, sizeof sets / sizeof *sets, r->stock_pile) && between(r->gaps.step_count, 0, GAP_STEPS) &&
           all_between(r->gaps.steps, GAP_STEPS, SLIDE, FROM_WASTE) &&
           bytes_below(r->gaps.by_column, ROOM, r->stock_pile);
}

static bool check_groups(const pt_game *game, const Groups *groups, int32_t pool_size) {
    int kinds = game->rules.kinds, width = kinds + 1;
    if (!between(groups->largest, 0, PT_GROUP) || !hold_below(groups->partners, ROOM, kinds) ||
        !between(groups->trie, 0, pool_size) || !between(groups->trie_size, width, pool_size - groups->trie) ||
        groups->trie_size % width)
        return false;
    const int32_t *trie = trie_of(game, groups);
    for (int32_t at = 0; at < groups->trie_size; at++)
        if (trie[at] && at % width != kinds && (!between(trie[at], at, groups->trie_size - 1) || trie[at] % width))
            return false;
    return true;
}

static bool check_clause(const pt_game *game, const Clause *clause, int32_t pool_size) {
    if (!between(clause->item_count, 0, PT_GROUP) || !between(clause->groups, 0, pool_size) ||
        !between(clause->groups_size, 0, pool_size - clause->groups))
        return false;
    const int32_t *groups = game->pool + clause->groups;
    for (int32_t at = 0; at < clause->groups_size; at += 1 + groups[at])
        if (!between(groups[at], 1, clause->groups_size - at - 1))
            return false;
    return true;
}

static bool check_moves(const pt_game *game, int32_t pool_size) {
    const Rules *r = &game->rules;
    for (int clause = 0; clause < r->clause_count; clause++)
        if (!check_clause(game, &r->clauses[clause], pool_size))
            return false;
    for (const Shift *shift = r->shifts; shift < r->shifts + r->shift_count; shift++)
        if (!hold_below(&shift->targets, 1, supply_of(r)))
            return false;
    return check_groups(game, &r->together, pool_size) && check_groups(game, &r->onto, pool_size) &&
           check_groups(game, &r->lower, pool_size);
}

static bool check_stock(const Rules *r) {
    const Stock *stock = &r->stock;
    return hold_below(&stock->dealt_to, 1, supply_of(r)) && !mask_has(&stock->dealt_to, r->stock_pile) &&
           between(stock->draw_count, 1, PASSES) && all_between(stock->draws, stock->draw_count, 1, DECK) &&
           is_limit(stock->redeals) && between(stock->open, 0, PT_MOST) && between(stock->spare_draws, 0, MANY) &&
           (stock->spare_pile == PT_NONE ||
            (between(stock->spare_pile, 0, discard_of(r) - 1) && stock->spare_pile != r->stock_pile));
}

static bool check_goal(const Rules *r) {
    const Goal *goal = &r->goal;
    const Points *p = &r->points;
    const int64_t each[] = {p->removal, p->streak, p->draw, p->redeal, p->shift, p->win, p->left_in_stock, goal->score};
    for (size_t one = 0; one < ROOM; one++) {
        if (!between(p->card[one], -MOST_POINTS, MOST_POINTS) || !between(p->rows[one], -MOST_POINTS, MOST_POINTS) ||
            (one < sizeof each / sizeof *each && !between(each[one], -MOST_POINTS, MOST_POINTS)))
            return false;
    }
    return hold_below(&goal->to_clear, 1, discard_of(r)) && between(goal->quota_count, 0, QUOTAS) &&
           hold_below(goal->quota_kinds, QUOTAS, r->kinds) && all_between(goal->quotas, QUOTAS, 0, MANY) &&
           between(goal->leave, 0, MANY) && is_limit(goal->within);
}

static bool check_token(const Rules *r, const Token *t) {
    const Mask cards[] = {t->holders.cards, t->gone.cards, t->removes.cards};
    bool needs_card = t->by_face || t->rank || t->removes_row || mask_any(&t->holders.cards);
    return hold_below(cards, sizeof cards / sizeof *cards, r->cards) && !(t->of_game && needs_card) &&
           between(t->count, 1, TOKEN_COUNT) && between(t->only_while, 0, WHILE_FREE) &&
           between(t->ticks, 0, ON_GONE) && !(t->ticks & (t->ticks - 1)) && between(t->add_count, 0, DECK) &&
           (!t->add_count || (between(t->add_entry, 0, r->entry_count - 1) && is_place(r, t->add_to))) &&
           bytes_below(t->turns, ROOM, r->deck.face_count) && !t->name[TOKEN_NAME - 1];
}

static bool check_tokens(const Rules *r) {
    int placed = 0;
    if (!between(r->token_count, 0, TOKEN_NAMES) || (r->token_count && (r->fixed.method != PT_OVER_PILES)))
        return false;
    for (const Token *token = r->tokens; token < r->tokens + r->token_count; token++) {
        if (!check_token(r, token))
            return false;
        placed += token->of_game != 0;
        FOR_EACH_CARD(card, token->holders.cards)
            placed++;
    }
    return placed <= PT_TOKENS && hold_below(r->layout.row_of, ROOM, r->cards);
}

static bool check_shortcuts(const Rules *r, const Shortcuts *s) {
    return hold_below(&s->top_only, 1, discard_of(r)) && hold_below(&s->counted, 1, discard_of(r)) &&
           hold_below(s->partners, ROOM, r->kinds) && hold_below(&s->needs_partner, 1, r->kinds) &&
           all_between(s->sides, ROOM, -r->kinds, r->kinds) && between(s->most_a_move, 1, PT_MOST);
}

static bool check_fixed(const Rules *r) {
    const Fixed *f = &r->fixed;
    if (between(f->method, PT_OVER_PILES, PT_FROM_WASTE) && !f->foresees)
        return true;
    if (r->entry_count || !between(f->method, PT_IN_PLACE, PT_OVER_PILES) || r->cards > SET_CARDS ||
        r->kinds > SET_CARDS || r->row_count > SET_CARDS || f->size < 1 ||
        f->size != r->cards - r->deck.dealt[r->stock_pile] || !all_between(f->top_down, f->size, 0, f->size - 1))
        return false;
    const Mask *by_card[] = {f->covers, f->touching, f->same_row, f->same_column, f->rows};
    const Mask sets[] = {f->free_when_any, f->pair_with_cover, f->waste_reaches, f->to_clear, f->stock_reaches};
    for (size_t table = 0; table < sizeof by_card / sizeof *by_card; table++)
        if (!hold_below(by_card[table], SET_CARDS, f->size))
            return false;
    Mask listed = {{0}};
    for (int number = 0; number < f->size; number++) {
        if (mask_has(&listed, f->top_down[number]))
            return false;
        mask_add(&listed, f->top_down[number]);
    }
    return hold_below(sets, sizeof sets / sizeof *sets, f->size);
}

static bool check_game(const pt_game *game, uint32_t size) {
    const Rules *r = &game->rules;
    int32_t pool_size = (int32_t)((size - sizeof(Rules)) / sizeof(int32_t));
    return check_sizes(r) && check_deck(r) && check_layout(r) && check_moves(game, pool_size) && check_stock(r) &&
           check_goal(r) && check_tokens(r) && check_shortcuts(r, &r->shortcuts[0]) &&
           check_shortcuts(r, &r->shortcuts[1]) && check_fixed(r);
}

int32_t pt_game_size(const uint8_t *rules, int32_t size) {
    return check_head(rules, size) == PT_OK ? (int32_t)number_at(rules + 8) : 1;
}

pt_code pt_open(pt_game *game, int32_t room, const uint8_t *rules, int32_t size) {
    pt_code code = check_head(rules, size);
    if (code)
        return code;
    uint32_t unpacked = number_at(rules + 8);
    if (!game || room < (int32_t)unpacked || (uintptr_t)game % _Alignof(Rules))
        return PT_NO_ROOM;
    bool is_whole = unpack((uint8_t *)game, unpacked, rules + HEAD, rules + size);
    return is_whole && check_game(game, unpacked) ? PT_OK : PT_DAMAGED;
}

static bool tokens_fit(const Rules *rules, const pt_position *p) {
    if (!between(p->token_count, 0, PT_TOKENS))
        return false;
    for (const pt_token *held = p->tokens; held < p->tokens + p->token_count; held++) {
        if (held->token >= rules->token_count || held->count > TOKEN_COUNT ||
            (rules->tokens[held->token].of_game ? held->card != PT_NONE : held->card >= rules->cards) ||
            (held > p->tokens && order_of_token(held[-1]) >= order_of_token(*held)))
            return false;
    }
    return true;
}

bool fits_game(const Rules *rules, const pt_position *p) {
    Mask met = {{0}};
    if (first_at(p, discard_of(rules) + 1) != rules->cards || !tokens_fit(rules, p))
        return false;
    for (int at = 0; at < rules->cards; at++) {
        if (p->cards[at] >= rules->cards || mask_has(&met, p->cards[at]) || p->faces[at] >= rules->deck.face_count ||
            p->turned_from[at] > rules->deck.face_count)
            return false;
        mask_add(&met, p->cards[at]);
    }
    return between(p->points, -MOST_SCORE, MOST_SCORE) && is_limit(p->moves_left) && is_limit(p->redeals_left) &&
           is_limit(p->redeals_made) && between(p->streak, 0, 1 << 12) && between(p->spare_draws, 0, MANY);
}

int32_t pt_card_count(const pt_game *game) { return game->rules.cards; }

int32_t pt_place_count(const pt_game *game) { return discard_of(&game->rules) + 1; }

const char *pt_face_name(const pt_game *game, int32_t face) {
    return between(face, 0, game->rules.deck.face_count - 1) ? game->rules.deck.by_face[face].name : NULL;
}

const char *pt_token_name(const pt_game *game, int32_t token) {
    return between(token, 0, game->rules.token_count - 1) ? game->rules.tokens[token].name : NULL;
}

const char *pt_place_name(const pt_game *game, int32_t place) {
    return is_place(&game->rules, place) || is_supply(&game->rules, place) ? game->rules.place_names[place] : NULL;
}
