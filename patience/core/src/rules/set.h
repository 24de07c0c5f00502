/* A set of cards, piles or kinds, in WORDS words of 64 bits. All that includes this is compiled once for each width
 * that it needs, as small games are far faster with one word. */
#ifndef SET_H
#define SET_H

#include "game.h"

#ifndef WORDS
#define WORDS 1
#endif

enum { BITS = 64 * WORDS };

typedef struct {
    uint64_t word[WORDS];
} Set;

/* A set whose word number `w` is this expression. It is spelt out, since a loop would keep the set out of registers. */
#if WORDS == 1
#define BY_WORD(f) ((Set){{f(0)}})
#define OVER_WORDS(f, op) (f(0))
#elif WORDS == 2
#define BY_WORD(f) ((Set){{f(0), f(1)}})
#define OVER_WORDS(f, op) (f(0) op f(1))
#else
#define BY_WORD(f) ((Set){{f(0), f(1), f(2), f(3)}})
#define OVER_WORDS(f, op) (f(0) op f(1) op f(2) op f(3))
#endif

#define MASK_WORD(w) mask->words[w]
#define BOTH_WORD(w) (one.word[w] & other.word[w])
#define EITHER_WORD(w) (one.word[w] | other.word[w])
#define WITHOUT_WORD(w) (one.word[w] & ~other.word[w])
#define TOGGLED_WORD(w) (one.word[w] ^ other.word[w])
#define WHEN_WORD(w) (set.word[w] & (0 - (uint64_t)holds))
#define BIT_WORD(w) ((uint64_t)(WORDS == 1 || member >> 6 == w) << (member & 63))
#define BELOW_WORD(w) (BIT_WORD(w) - (WORDS == 1 || member >> 6 >= w))
#define OWN_WORD(w) set.word[w]
#define COUNT_WORD(w) count_bits(set.word[w])

static inline Set nothing(void) { return (Set){{0}}; }
static inline Set set_of(const Mask *mask) { return BY_WORD(MASK_WORD); }
static inline Set both(Set one, Set other) { return BY_WORD(BOTH_WORD); }
static inline Set either(Set one, Set other) { return BY_WORD(EITHER_WORD); }
static inline Set without(Set one, Set other) { return BY_WORD(WITHOUT_WORD); }
static inline Set toggled(Set one, Set other) { return BY_WORD(TOGGLED_WORD); }
static inline Set when(bool holds, Set set) { return BY_WORD(WHEN_WORD); }
static inline Set bit(int member) { return BY_WORD(BIT_WORD); }
static inline Set below(int member) { return BY_WORD(BELOW_WORD); }
static inline bool any(Set set) { return OVER_WORDS(OWN_WORD, |) != 0; }
static inline int count(Set set) { return OVER_WORDS(COUNT_WORD, +); }

static inline Set with(Set set, int member) { return either(set, bit(member)); }
static inline Set less(Set set, int member) { return without(set, bit(member)); }
static inline Set from(Set set, int member) { return without(set, below(member)); }
static inline Set before(Set set, int member) { return both(set, below(member)); }
static inline bool meet(Set one, Set other) { return any(both(one, other)); }
static inline bool inside(Set part, Set whole) { return !any(without(part, whole)); }
static inline bool same(Set one, Set other) { return !any(toggled(one, other)); }
static inline void add(Set *set, Set more) { *set = either(*set, more); }
static inline void drop(Set *set, Set gone) { *set = without(*set, gone); }

static inline bool has(Set set, int member) {
    uint64_t word =
        WORDS == 2 ? (member < 64 ? set.word[0] : set.word[WORDS - 1]) : set.word[member >> 6 & (WORDS - 1)];
    return word >> (member & 63) & 1;
}

/* `lowest` and `highest` need a set that is not empty. */
static inline int lowest(Set set) {
    for (int w = 0; w < WORDS - 1; w++)
        if (set.word[w])
            return 64 * w + lowest_bit(set.word[w]);
    return BITS - 64 + lowest_bit(set.word[WORDS - 1]);
}

static inline int highest(Set set) {
    for (int w = WORDS - 1; w > 0; w--)
        if (set.word[w])
            return 64 * w + highest_bit(set.word[w]);
    return highest_bit(set.word[0]);
}

static inline Set but_lowest(Set set) {
    uint64_t borrow = 1;
    for (int w = 0; w < WORDS; w++) {
        uint64_t word = set.word[w];
        set.word[w] = word & (word - borrow);
        borrow &= !word;
    }
    return set;
}

static inline Set only_lowest(Set set) { return toggled(set, but_lowest(set)); }
static inline bool several(Set set) { return any(but_lowest(set)); }

static inline uint64_t folded(Set set) {
    uint64_t hash = set.word[WORDS - 1];
    for (int w = WORDS - 2; w >= 0; w--)
        hash = set.word[w] + hash * 0x9E3779B97F4A7C15u;
    return hash;
}

/* `break` does not leave it. */
#define FOR_EACH(member, set)                                                                                          \
    for (Set member##_rest = (set); any(member##_rest); member##_rest = but_lowest(member##_rest))                     \
        for (int member = lowest(member##_rest), member##_once = 1; member##_once; member##_once = 0)

/* Whether a group lies in one line or is joined up, as `places` asks. The tables go by its members. */
static inline bool lies_well(Set group, int places, const Mask *touching, const Mask *row, const Mask *column) {
    if (places & ANYWHERE)
        return true;
    int first = lowest(group);
    if (places & SAME_LINE && (inside(group, set_of(&row[first])) || inside(group, set_of(&column[first]))))
        return true;
    Set joined = nothing(), found = when(places & TOUCHING, bit(first));
    while (any(found)) {
        int next = lowest(found);
        joined = with(joined, next);
        found = without(either(found, both(set_of(&touching[next]), group)), joined);
    }
    return same(joined, group);
}

#endif
