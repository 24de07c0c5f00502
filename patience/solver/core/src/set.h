/* A set of cards or of piles, as the bits of one number: 128 of them if WIDE, and otherwise 64, which is faster. */
#include "job.h"

#if WIDE
__extension__ typedef unsigned __int128 Set;
enum { BITS = 128 };

static inline Set set_of(Mask mask) { return (Set)mask.high << 64 | mask.low; }
static inline uint64_t folded(Set set) { return (uint64_t)set + (uint64_t)(set >> 64) * 0x9E3779B97F4A7C15u; }
static inline int count(Set set) {
    return __builtin_popcountll((uint64_t)set) + __builtin_popcountll((uint64_t)(set >> 64));
}
static inline int lowest(Set set) {
    return (uint64_t)set ? __builtin_ctzll((uint64_t)set) : 64 + __builtin_ctzll((uint64_t)(set >> 64));
}
static inline int highest(Set set) {
    return set >> 64 ? 127 - __builtin_clzll((uint64_t)(set >> 64)) : 63 - __builtin_clzll((uint64_t)set);
}
#else
typedef uint64_t Set;
enum { BITS = 64 };

static inline Set set_of(Mask mask) { return mask.low; }
static inline uint64_t folded(Set set) { return set; }
static inline int count(Set set) { return __builtin_popcountll(set); }
static inline int lowest(Set set) { return __builtin_ctzll(set); }
static inline int highest(Set set) { return 63 - __builtin_clzll(set); }
#endif

/* `lowest` and `highest` need a set that is not empty. */
static inline Set bit(int member) { return (Set)1 << member; }
static inline Set below(int member) { return bit(member) - 1; }
static inline bool has(Set set, int member) { return set >> member & 1; }
static inline Set but_lowest(Set set) { return set & (set - 1); }

#define FOR_EACH(member, set)                                                                                          \
    for (Set member##_rest = (set); member##_rest; member##_rest = but_lowest(member##_rest))                          \
        for (int member = lowest(member##_rest), member##_once = 1; member##_once; member##_once = 0)

/* Whether a group lies in one line or is joined up, as `places` asks. The tables go by its members. */
static inline bool lies_well(Set group, int places, const Mask *touching, const Mask *row, const Mask *column) {
    if (places & ANYWHERE)
        return true;
    int first = lowest(group);
    if (places & SAME_LINE && !(group & ~set_of(row[first]) && group & ~set_of(column[first])))
        return true;
    Set joined = 0, found = places & TOUCHING ? bit(first) & set_of(touching[first]) : 0;
    while (found) {
        joined |= bit(lowest(found));
        found = (found | (set_of(touching[lowest(found)]) & group)) & ~joined;
    }
    return joined == group;
}
