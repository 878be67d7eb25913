/* The suite's allocate and deallocate. A block is full of junk and no better aligned than was
 * asked. It is counted, and can be made to fail, as one from malloc is. */
#ifndef ALLOCATOR_H
#define ALLOCATOR_H

#include <stddef.h>

enum { ARENA_SIZE = 4 << 20 };

long allocator_calls(void);

/* Until leave_arena, blocks come from a static array, and are not used twice. */
void enter_arena(void);
/* For when the pool is gone. Returns how much was handed out, and how much of it is in pages that
 * were written. */
struct arena_use {
    size_t reserved, touched;
} leave_arena(void);

#endif
