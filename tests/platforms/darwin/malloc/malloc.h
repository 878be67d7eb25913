/* Stands in for the header of macOS. */
#include <stddef.h>

size_t malloc_size(const void *block) __asm__("malloc_usable_size");
