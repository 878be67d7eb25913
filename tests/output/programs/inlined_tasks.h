#ifndef INLINED_TASKS_H
#define INLINED_TASKS_H

static inline int cube(int n) {
    return n * n * n;
}

static inline void forget_cube(int n) {
    (void)n;
}

#endif
