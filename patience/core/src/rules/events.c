/* What a move did, for a host to animate. Cards that go out of sight land where they are listed, so that no event gives
 * a secret order away. */
#include "game.h"

static Mask face_down_in(const Rules *rules, const pt_position *position) {
    Mask down = {{0}};
    const uint8_t *stock = position->cards + first_at(position, rules->stock_pile);
    for (int card = 0; card < rules->cards; card++)
        if (position->sight[card] & PT_DOWN)
            mask_add(&down, card);
    for (int depth = 0; depth < position->heights[rules->stock_pile] - rules->stock.open; depth++)
        mask_add(&down, stock[depth]);
    return down;
}

/* The places in which the order of the face-down cards is a secret. */
static Mask veiled_in(const Rules *rules, const pt_position *position) {
    Mask down = face_down_in(rules, position), places = {{0}};
    for (int card = 0; card < rules->cards; card++)
        if (position->sight[card] & PT_VEILED && mask_has(&down, card))
            mask_add(&places, find_card(position, card).place);
    return places;
}

void list_in_view(const Rules *rules, pt_position *position) {
    Mask down = face_down_in(rules, position), veiled = veiled_in(rules, position);
    uint8_t *pile = position->cards;
    for (int place = 0; place <= discard_of(rules); pile += position->heights[place++]) {
        for (int one = 0; mask_has(&veiled, place) && one < position->heights[place]; one++) {
            for (int other = one + 1; mask_has(&down, pile[one]) && other < position->heights[place]; other++) {
                if (mask_has(&down, pile[other]) && pile[other] < pile[one]) {
                    uint8_t kept = pile[one];
                    pile[one] = pile[other];
                    pile[other] = kept;
                }
            }
        }
    }
}

typedef struct {
    const Rules *rules;
    pt_position shown;  /* as the events so far leave it */
    pt_position wanted; /* as they must leave it */
    Mask veiled;        /* places, before or after */
    pt_events *events;
    int last_moved[ROOM]; /* by card: the number of its latest event, or PT_EVENTS */
} Telling;

static void tell(Telling *t, pt_event event) {
    if (t->events->count < PT_EVENTS - 1) /* one is kept for the status */
        t->events->items[t->events->count++] = event;
}

static void take_out(pt_position *shown, int card) {
    Whereabouts found = find_card(shown, card);
    int at = first_at(shown, found.place) + found.depth;
    move_bytes(shown->cards + at, shown->cards + at + 1, (size_t)(PT_MOST - at));
    shown->heights[found.place]--;
}

static void put_in(Telling *t, int card, int source, int target, int depth) {
    int at = first_at(&t->shown, target) + depth;
    move_bytes(t->shown.cards + at + 1, t->shown.cards + at, (size_t)(PT_MOST - at));
    t->shown.cards[at] = (uint8_t)card;
    t->shown.heights[target]++;
    t->last_moved[card] = t->events->count;
    tell(t,
         (pt_event){PT_MOVED, (uint8_t)card, (uint8_t)source, (uint8_t)target, (uint8_t)depth, PT_NONE, PT_NONE, 0, 0});
}

/* How many of the cards now at a place end up under this one there; all of them, if it does not stay. */
static int depth_as_listed(const Telling *t, int card, int place) {
    Whereabouts end = find_card(&t->wanted, card);
    const uint8_t *pile = t->shown.cards + first_at(&t->shown, place);
    int depth = 0;
    for (int one = 0; one < t->shown.heights[place]; one++) {
        Whereabouts other = find_card(&t->wanted, pile[one]);
        depth += end.place != place || (other.place == place && other.depth < end.depth);
    }
    return depth;
}

static void tell_move(Telling *t, int card, int source, int target, int depth) {
    take_out(&t->shown, card);
    if (mask_has(&t->veiled, target) || (t->events->backwards && mask_any(&t->veiled)))
        depth = depth_as_listed(t, card, target);
    put_in(t, card, source, target, least(depth, t->shown.heights[target]));
}

/* Cards go to a veiled place from the top of where they lay, whatever order they were put there in. */
static void make_discreet(Trail *trail, const Mask *veiled, const pt_position *earlier) {
    int kept = 0;
    for (int one = 0; one < trail->length; one++) {
        Step step = trail->steps[one];
        bool hidden = mask_has(veiled, step.target);
        if (hidden && step.source == step.target)
            continue;
        int at = kept++;
        for (; hidden && at && trail->steps[at - 1].target == step.target; at--) {
            Step other = trail->steps[at - 1];
            if (other.source != step.source ? other.source < step.source
                                            : naming_order(earlier, other.card) <= naming_order(earlier, step.card))
                break;
            trail->steps[at] = other;
        }
        trail->steps[at] = step;
    }
    trail->length = kept;
}

/* The trail does not show a shuffle. */
static void tell_new_orders(Telling *t) {
    for (int place = 0, first = 0; place <= discard_of(t->rules); first += t->wanted.heights[place++]) {
        for (int depth = t->wanted.heights[place] - 1; depth >= 0; depth--) {
            int card = t->wanted.cards[first + depth];
            Whereabouts now = find_card(&t->shown, card);
            if (now.place == place && now.depth != depth && depth < t->shown.heights[place]) {
                take_out(&t->shown, card);
                put_in(t, card, place, place, depth);
            }
        }
    }
}

/* In the order in which the cards last moved, and those that did not by index. */
static void tell_flips(Telling *t, const pt_position *start) {
    Mask was_down = face_down_in(t->rules, start), is_down = face_down_in(t->rules, &t->wanted);
    pt_event *flips = t->events->items + t->events->count;
    for (int card = 0; card < t->rules->cards; card++) {
        bool is_turned = start->faces[card] != t->wanted.faces[card] && !mask_has(&is_down, card);
        if (mask_has(&was_down, card) == mask_has(&is_down, card) && !is_turned)
            continue;
        uint8_t place = (uint8_t)find_card(&t->wanted, card).place;
        uint8_t face = mask_has(&is_down, card) ? PT_NONE : t->wanted.faces[card];
        pt_event flip = {PT_FLIPPED, (uint8_t)card, place, place, 0, face, PT_NONE, 0, 0};
        tell(t, flip);
        pt_event *at = t->events->items + t->events->count - 1;
        for (; at > flips && t->last_moved[at[-1].card] > t->last_moved[card]; at--)
            *at = at[-1];
        *at = flip;
    }
}

int tokens_in_sight(const Rules *rules, const pt_position *position, pt_token *tokens) {
    int size = 0;
    for (const pt_token *held = position->tokens; held < position->tokens + position->token_count; held++)
        if (held->count && is_real(rules, position, *held) && shows(rules, position, *held))
            tokens[size++] = (pt_token){held->token, held->card, held->count, false};
    return size;
}

/* The count of the next of a list, if it is the one wanted, and otherwise 0. */
static int take_count(const pt_token **next, const pt_token *end, pt_token wanted) {
    return *next < end && order_of_token(**next) == order_of_token(wanted) ? (*next)++->count : 0;
}

static void tell_tokens(Telling *t, const pt_position *start, const Trail *trail) {
    const Rules *rules = t->rules;
    pt_token earlier[PT_TOKENS], later[PT_TOKENS];
    const pt_token *old = earlier, *old_end = old + tokens_in_sight(rules, start, earlier);
    const pt_token *now = later, *now_end = now + tokens_in_sight(rules, &t->wanted, later);
    for (int order = 0; order < rules->token_count * ROOM; order++) {
        pt_token held = {(uint8_t)(order / ROOM), (uint8_t)(order % ROOM), 0, false};
        int was = take_count(&old, old_end, held), count = take_count(&now, now_end, held);
        bool fired = !t->events->backwards && mask_has(&trail->fired[held.token], held.card) &&
                     (shows(rules, start, held) || shows(rules, &t->wanted, held));
        if (was == count && !fired)
            continue;
        uint8_t place = (uint8_t)(held.card == PT_NONE ? PT_NONE : find_card(&t->wanted, held.card).place);
        tell(t, (pt_event){PT_TOKEN, held.card, place, place, 0, PT_NONE, held.token, fired, (uint16_t)count});
    }
}

void tell_events(const Rules *rules, const pt_position *before, const pt_position *after, Trail *trail,
                 pt_events *events) {
    const pt_position *start = events->backwards ? after : before, *end = events->backwards ? before : after;
    Telling t = {rules, *start, *end, veiled_in(rules, start), events, {0}};
    Mask veiled_at_end = veiled_in(rules, end);
    for (int word = 0; word < 4; word++)
        t.veiled.words[word] |= veiled_at_end.words[word];
    if (rules->stock.shuffle) /* even a shuffle that leaves every card in sight */
        mask_add(&t.veiled, rules->stock_pile);
    for (int card = 0; card < ROOM; card++)
        t.last_moved[card] = PT_EVENTS;
    list_in_view(rules, &t.shown);
    list_in_view(rules, &t.wanted);
    make_discreet(trail, &t.veiled, events->backwards ? &t.wanted : &t.shown);
    events->count = 0;
    for (int one = 0; one < trail->length; one++) {
        Step step = trail->steps[events->backwards ? trail->length - 1 - one : one];
        if (events->backwards)
            tell_move(&t, step.card, step.target, step.source, step.depth);
        else
            tell_move(&t, step.card, step.source, step.target, PT_MOST);
    }
    tell_new_orders(&t);
    tell_flips(&t, start);
    tell_tokens(&t, start, trail);
}
