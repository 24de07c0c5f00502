/* What compilers do better by their own means. Each has a standard form, which PT_STANDARD_C asks for. */
#ifndef PORTABLE_H
#define PORTABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(PT_STANDARD_C)
#define BUILTINS 1
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline, unused))
#define prefetch(address) __builtin_prefetch(address)
#define copy_bytes __builtin_memcpy
#define move_bytes __builtin_memmove
#define fill_bytes __builtin_memset
#else
#include <string.h>
#define BUILTINS 0
#define ALWAYS_INLINE inline
#define NEVER_INLINE inline
#define prefetch(address) ((void)(address))
#define copy_bytes memcpy
#define move_bytes memmove
#define fill_bytes memset
#endif

/* Some x86 processors lack POPCNT, so a build cannot take it for granted; and without it the builtin is a call. */
static inline int count_bits(uint64_t word) {
#if BUILTINS && (defined(__POPCNT__) || !(defined(__x86_64__) || defined(__i386__)))
    return __builtin_popcountll(word);
#else
#if BUILTINS && defined(__x86_64__) && defined(__linux__)
    if (__builtin_expect(__builtin_cpu_supports("popcnt") != 0, 1)) {
        __asm__ volatile("popcnt %0, %0" : "+r"(word));
        return (int)word;
    }
#endif
    word -= word >> 1 & 0x5555555555555555u;
    word = (word & 0x3333333333333333u) + (word >> 2 & 0x3333333333333333u);
    return (int)(((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0Fu) * 0x0101010101010101u >> 56);
#endif
}

/* These two need a word that is not 0. */
static inline int lowest_bit(uint64_t word) {
#if BUILTINS
    return __builtin_ctzll(word);
#else
    return count_bits(~word & (word - 1));
#endif
}

static inline int highest_bit(uint64_t word) {
#if BUILTINS
    return 63 - __builtin_clzll(word);
#else
    for (int step = 1; step < 64; step *= 2)
        word |= word >> step;
    return count_bits(word) - 1;
#endif
}

static inline int least(int one, int other) { return one < other ? one : other; }

static inline int most(int one, int other) { return one > other ? one : other; }

static inline int divided_up(int number, int by) { return (number + by - 1) / by; }

/* For hashes and for the searches' own chance. Nothing that is stored depends on it. */
static inline uint64_t scramble(uint64_t x) {
    x = (x ^ x >> 32) * 0xD6E8FEB86659FD93u;
    x = (x ^ x >> 32) * 0xD6E8FEB86659FD93u;
    return x ^ x >> 32;
}

#endif
