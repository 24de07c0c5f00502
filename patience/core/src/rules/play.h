/* The calls of patience.h that play. They are compiled for the widest sets alone, as each is a single step. */
#ifndef PLAY_H
#define PLAY_H

#include "edits.h"
#include "listing.h"
#include "refusals.h"

pt_code open_deal(const pt_game *game, const uint8_t *faces, pt_position *position) {
    const Rules *rules = &game->rules;
    pt_position dealt = {.moves_left = rules->goal.within, .redeals_left = rules->stock.redeals};
    dealt.secret_size = (uint8_t)rules->cards;
    for (int pile = 0, first = 0; pile < discard_of(rules); first += dealt.heights[pile++]) {
        dealt.heights[pile] = rules->deck.dealt[pile];
        bool is_stock = pile == rules->stock_pile;
        bool is_down = mask_has(&rules->deck.face_down, pile) || is_supply(rules, pile);
        for (int card = first; card < first + dealt.heights[pile]; card++) {
            dealt.secret[card] = dealt.faces[card] = faces[card];
            dealt.cards[is_stock ? 2 * first + dealt.heights[pile] - 1 - card : card] = (uint8_t)card;
            dealt.sight[card] = is_stock ? PT_UNSEEN : is_down ? PT_DOWN | PT_UNSEEN : 0;
        }
    }
    for (int token = 0; token < rules->token_count; token++) {
        const Token *rule = &rules->tokens[token];
        Mask cards = rule->holders.cards;
        if (rule->of_game)
            mask_add(&cards, PT_NONE);
        FOR_EACH_CARD(card, cards)
            dealt.tokens[dealt.token_count++] =
                (pt_token){(uint8_t)token, (uint8_t)card, (uint16_t)rule->count, rule->by_face != 0};
    }
    Board b;
    read_board(&b, game, &dealt, NULL);
    if (rules->stock.opening_draw) {
        turn_up(&b, &b.start);
        draw(&b, &b.start);
    }
    if (!rules->gaps.on_stock)
        close_gaps(&b, &b.start);
    turn_up(&b, &b.start);
    settle_tokens(&b, &b.start);
    write_position(&b, &b.start, position);
    return PT_OK;
}

pt_code why_over(const pt_game *game, const pt_position *position) {
    Board b;
    return watch(&b, game, position) ? over_because(&b, &b.start) : PT_BAD_POSITION;
}

static pt_goal clearing(const Board *b) {
    const Goal *goal = &b->rules->goal;
    Set to_clear = set_of(&goal->to_clear);
    int left = most(0, cards_in(&b->start, to_clear) - goal->leave), dealt = 0;
    if (has(to_clear, b->stock)) /* the cards that may be left cannot be left there */
        left = most(left, b->start.piles[b->stock].height);
    FOR_EACH(pile, to_clear)
        dealt += b->rules->deck.dealt[pile];
    int needed = most(left, dealt - goal->leave);
    return (pt_goal){needed - left, needed};
}

pt_code pt_look(const pt_game *game, const pt_position *position, pt_view *view) {
    Board b;
    if (!watch(&b, game, position))
        return PT_BAD_POSITION;
    const Goal *goal = &b.rules->goal;
    pt_status status = status_of(&b, &b.start);
    *view = (pt_view){.score = final_score(&b, &b.start, status == PT_IS_WON),
                      .status = (int32_t)status,
                      .moves_left = position->moves_left,
                      .redeals_left = position->redeals_left};
    if (mask_any(&goal->to_clear))
        view->goals[view->goal_count++] = clearing(&b);
    for (int quota = 0; quota < goal->quota_count; quota++)
        view->goals[view->goal_count++] = (pt_goal){b.start.removed[quota], goal->quotas[quota]};
    if (goal->has_score)
        view->goals[view->goal_count++] =
            (pt_goal){b.start.score < goal->score ? b.start.score : goal->score, goal->score};
    view->token_count = tokens_in_sight(b.rules, position, view->tokens);
    view->went_off = PT_NONE;
    for (int held = position->token_count; status == PT_IS_LOST && held--;)
        if (!position->tokens[held].count)
            view->went_off = position->tokens[held].token;
    pt_position listed = *position;
    list_in_view(b.rules, &listed);
    for (int card = 0; card < b.rules->cards; card++) {
        Whereabouts found = find_card(&listed, card);
        uint8_t face = lies_face_up(b.rules, position, card) ? position->faces[card] : PT_NONE;
        view->cards[card] = (pt_card){(uint8_t)found.place, (uint8_t)found.depth, face, false};
    }
    Hand hand = {.board = &b, .at = &b.start};
    take_up(&hand);
    for (int one = 0; one < hand.count; one++)
        view->cards[hand.cards[one]].free = true;
    return PT_OK;
}

pt_code pt_moves(const pt_game *game, const pt_position *position, pt_move *moves, int32_t room, int32_t *total) {
    Board b;
    *total = 0;
    if (!watch(&b, game, position))
        return PT_BAD_POSITION;
    *total = list_moves(&b, moves, room);
    return *total > room ? PT_NO_ROOM : PT_OK;
}

pt_code pt_check(const pt_game *game, const pt_position *position, const pt_move *move, pt_concerned *concerned) {
    Board b;
    Play play;
    if (concerned)
        concerned->count = 0;
    return watch(&b, game, position) ? judge(&b, move, concerned, &play) : PT_BAD_POSITION;
}

/* Hands a move or an edit back: `at` is where it has led from the board's start, whose status was `status`. */
static void hand_back(Board *b, const Position *at, pt_status status, pt_position *position, pt_events *events) {
    Trail *trail = b->trail;
    pt_position after;
    write_position(b, at, &after);
    if (events) {
        b->trail = NULL;
        tell_events(b->rules, position, &after, trail, events);
        uint8_t old = (uint8_t)status, now = (uint8_t)status_of(b, at);
        if (old != now) {
            bool back = events->backwards;
            events->items[events->count++] =
                (pt_event){PT_STATUS, PT_NONE, back ? now : old, back ? old : now, 0, PT_NONE, PT_NONE, 0, 0};
        }
    }
    *position = after;
}

/* Makes `at` ready for a move or an edit, and gives the status so far if events will need it. */
static pt_status begin_turn(Board *b, Position *at, Trail *trail, const pt_events *events) {
    pt_status status = events ? status_of(b, &b->start) : PT_PLAYING;
    trail->length = 0;
    fill_bytes(trail->fired, 0, sizeof trail->fired);
    b->trail = trail;
    copy_position(b, at, &b->start);
    return status;
}

pt_code pt_play(const pt_game *game, pt_position *position, const pt_move *move, pt_events *events) {
    Board b;
    Position at;
    Trail trail;
    Play play;
    pt_code code = watch(&b, game, position) ? judge(&b, move, NULL, &play) : PT_BAD_POSITION;
    if (code)
        return code;
    pt_status status = begin_turn(&b, &at, &trail, events);
    carry_out(&b, &at, &play);
    hand_back(&b, &at, status, position, events);
    return PT_OK;
}

pt_code pt_edit(const pt_game *game, pt_position *position, const pt_change *changes, int32_t total,
                pt_events *events) {
    Board b;
    Position at;
    Trail trail;
    if (!watch(&b, game, position))
        return PT_BAD_POSITION;
    if (has_won(&b, &b.start))
        return PT_WON;
    if (total > PT_CHANGES)
        return PT_BAD_EDIT;
    pt_status status = begin_turn(&b, &at, &trail, events);
    Edit edit = {.board = &b, .at = &at};
    begin_ticking(&edit.ticking, &b, &at, false);
    for (int32_t one = 0; one < total; one++) {
        pt_code code = make_change(&edit, &changes[one]);
        if (code)
            return code;
    }
    fire_all(&edit.ticking);
    settle(&b, &at, b.start.filled);
    settle_tokens(&b, &at);
    hand_back(&b, &at, status, position, events);
    position->strayed |= edit.strays;
    return PT_OK;
}

#endif
