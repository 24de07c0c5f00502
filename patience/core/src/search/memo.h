/* A hash table from a `Key` and a tag to a number. A key is a set of cards, or else a word of a fingerprint.
 *
 * It starts small, to stay in cache, and grows fourfold into fresh memory. A large one grows a piece at a time, between
 * turns, so that a search can always be stopped soon. */
#ifndef MEMO_H
#define MEMO_H

#include "../rules/set.h"
#include "job.h"

#if WORDS == 2
typedef Set Key;
static inline uint64_t fold_key(Key key) { return folded(key); }
static inline bool same_key(Key one, Key other) { return same(one, other); }
static inline Key key_of(Set cards) { return cards; }
#else
typedef uint64_t Key;
static inline uint64_t fold_key(Key key) { return key; }
static inline bool same_key(Key one, Key other) { return one == other; }
static inline Key key_of(Set cards) { return cards.word[0]; }
#endif

enum { NEW = INT32_MAX, FEWEST_SLOTS = 256, PIECE = 1 << 16 };

typedef struct {
    Key key;
    uint32_t tag; /* 0 in an empty slot */
    int32_t value;
} Slot;

typedef struct {
    Slot *room;            /* all its memory, in which each size of table follows the one before */
    Slot *slots, *old;     /* the table, and the one that it is growing out of */
    size_t size, old_size; /* in slots */
    size_t largest;        /* the size that it can grow to */
    size_t used;           /* slots that hold a key */
    size_t cleared, moved; /* how far a growth has come: slots emptied in the new table, and carried from the old */
    int growths;           /* still to come */
} Memo;

static inline Slot *home_of(const Memo *memo, Key key, uint32_t tag) {
    uint64_t hash = (fold_key(key) + tag * 0x9E3779B97F4A7C15u) * 0xD6E8FEB86659FD93u;
    hash = (hash ^ hash >> 32) * 0xD6E8FEB86659FD93u;
    return memo->slots + ((hash >> 32) * memo->size >> 32);
}

static inline Slot *probe(const Memo *memo, Key key, uint32_t tag) {
    Slot *slot = home_of(memo, key, tag), *end = memo->slots + memo->size;
    while (slot->tag && !(same_key(slot->key, key) && slot->tag == tag))
        slot = slot + 1 < end ? slot + 1 : memo->slots;
    return slot;
}

static inline void forget(Memo *memo) {
    for (memo->growths = 0; memo->largest >> 2 * (memo->growths + 1) >= FEWEST_SLOTS;)
        memo->growths++;
    memo->slots = memo->room;
    memo->size = memo->largest >> 2 * memo->growths;
    memo->used = memo->old_size = memo->moved = 0;
    memo->cleared = memo->size;
    fill_bytes(memo->slots, 0, memo->size * sizeof(Slot));
}

/* Takes the memory. It is ready for use after `forget`. */
static inline void make_memo(Job *job, Memo *memo, size_t bytes) {
    size_t slots = bytes / sizeof(Slot) < INT32_MAX ? bytes / sizeof(Slot) : INT32_MAX;
    memo->room = take(job, slots * sizeof(Slot));
    memo->largest = slots / 4 * 3;
    memo->size = memo->used = memo->old_size = memo->moved = 0;
    job->short_of_memory |= memo->largest < FEWEST_SLOTS;
}

static inline bool is_crowded(const Memo *memo) { return memo->size && memo->used * 2 >= memo->size && memo->growths; }

/* Does a piece of any growth that is due, and says whether there was one. Nothing may be looked up until there is none.
 */
static inline bool tend_memo(Memo *memo) {
    if (memo->moved == memo->old_size) {
        if (!is_crowded(memo))
            return false;
        memo->old = memo->slots;
        memo->old_size = memo->size;
        memo->slots += memo->size;
        memo->size = memo->largest >> 2 * --memo->growths;
        memo->cleared = memo->moved = 0;
    }
    if (memo->cleared < memo->size) {
        size_t slots = memo->size - memo->cleared < 4 * PIECE ? memo->size - memo->cleared : 4 * PIECE;
        fill_bytes(memo->slots + memo->cleared, 0, slots * sizeof(Slot));
        memo->cleared += slots;
        return true;
    }
    for (size_t stop = memo->moved + PIECE; memo->moved < memo->old_size && memo->moved < stop; memo->moved++) {
        const Slot *slot = &memo->old[memo->moved];
        if (slot->tag)
            *probe(memo, slot->key, slot->tag) = *slot;
    }
    return true;
}

/* For a table that is half full: the slot for a new key, after any growth that cannot wait; NULL if it is too full. */
static NEVER_INLINE Slot *crowded_slot(Memo *memo, Slot *slot, Key key, uint32_t tag) {
    bool full = memo->used * 5 >= memo->size * 4;
    if (!memo->growths || !(full || memo->size <= PIECE))
        return full ? NULL : slot;
    while (tend_memo(memo)) {
    }
    return probe(memo, key, tag);
}

/* Where the key's value is kept, until the next call; it is NEW at first. NULL if there is no room. No tag is 0. */
static ALWAYS_INLINE int32_t *look_up(Memo *memo, Key key, uint32_t tag) {
    Slot *slot = probe(memo, key, tag);
    if (slot->tag)
        return &slot->value;
    if (memo->used * 2 >= memo->size && !(slot = crowded_slot(memo, slot, key, tag)))
        return NULL;
    memo->used++;
    *slot = (Slot){key, tag, NEW};
    return &slot->value;
}

#endif
