/* What a compiler calls of its own accord, for builds that link no C library. */
#include <stddef.h>

void *memcpy(void *restrict to, const void *restrict from, size_t size);
void *memset(void *to, int byte, size_t size);
void *memmove(void *to, const void *from, size_t size);

void *memcpy(void *restrict to, const void *restrict from, size_t size) {
    for (size_t at = 0; at < size; at++)
        ((unsigned char *)to)[at] = ((const unsigned char *)from)[at];
    return to;
}

void *memset(void *to, int byte, size_t size) {
    for (size_t at = 0; at < size; at++)
        ((unsigned char *)to)[at] = (unsigned char)byte;
    return to;
}

void *memmove(void *to, const void *from, size_t size) {
    for (size_t step = 0; step < size; step++) {
        size_t at = to < from ? step : size - 1 - step;
        ((unsigned char *)to)[at] = ((const unsigned char *)from)[at];
    }
    return to;
}

#ifdef _WIN32
int _fltused;

int DllMainCRTStartup(void *library, unsigned reason, void *reserved);
int DllMainCRTStartup(void *library, unsigned reason, void *reserved) {
    (void)library, (void)reason, (void)reserved;
    return 1;
}
#endif
