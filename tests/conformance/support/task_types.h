/* What the pool's header needs for the suite's tasks. */
#ifndef TASK_TYPES_H
#define TASK_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct span {
    int64_t start;
    double length;
    char label;
};

struct parcel {
    unsigned label;
    unsigned char bytes[4099];
};

/* The result of a reduction that is associative, but not commutative. */
struct route {
    int from, to, steps;
    bool is_broken;
};
struct route join_routes(struct route left, struct route right);

/* A result so large that few of them fit on the stack. */
enum { BINS = 150 };
struct tally {
    int bins[BINS];
    struct route route;
};
struct tally add_tallies(struct tally left, struct tally right);

/* A piece of `visit` that begins here fails, whatever it returns. */
enum { FAILING_START = -777 };

enum { LARGE_FRAME = 200 * 1024 };

/* Inlined wherever the pool calls it, as link-time optimisation may do to any task. */
__attribute__((always_inline)) static inline int use_large_frame(void) {
    volatile char frame[LARGE_FRAME];
    for (size_t i = 0; i < sizeof frame; i += 1024)
        frame[i] = 1;
    return frame[0];
}

#endif
