/* What the pool's header needs for the suite's tasks. */
#ifndef TASK_TYPES_H
#define TASK_TYPES_H

#include <stddef.h>
#include <stdint.h>

struct span {
    int64_t start;
    double length;
    char label;
};

enum { LARGE_FRAME = 200 * 1024 };

/* Inlined wherever the pool calls it, as link-time optimisation may do to any task. */
__attribute__((always_inline)) static inline int use_large_frame(void) {
    volatile char frame[LARGE_FRAME];
    for (size_t i = 0; i < sizeof frame; i += 1024)
        frame[i] = 1;
    return frame[0];
}

#endif
