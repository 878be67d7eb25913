/* The explorer's machine with a CPU and a cache for every thread. It checks no memory orders: it
 * counts the cache lines that change hands, and lets each step take time. */
#ifndef TRAFFIC_H
#define TRAFFIC_H

#include "machine/parts.h"

/* The model's assumptions, in nanoseconds. docs/performance.md states them. */
enum {
    TRANSFER_COST = 100,
    ACCESS_COST = 1,
    PAUSE_COST = 20,
    CLOCK_COST = 25,
    SYSTEM_CALL_COST = 1000, /* to wake a thread, to yield, or to interrupt every CPU */
    WAKING_COST = 5000 /* from a wake-up until the thread runs */
};

/* What the harsh model adds. */
enum { UPDATE_COST = 10, READER_GAP = 10 };
extern bool is_harsh;

/* cpus.c */

/* The time that this thread has reached, which may be ahead of the machine's. */
int64_t own_time(void);
/* Adds to it. No other thread runs meanwhile. */
void spend(int64_t span);
/* Lets the other threads run until they have reached this one's time. */
void catch_up(void);
void run_in_parallel(const char *program);

/* caches.c */

/* Transfers count only while this is set. */
extern bool is_counting;
extern uint64_t transfers;

/* places.c */

typedef struct taking {
    uintptr_t line; /* its address */
    const void *code, *last_writer;
    bool writes;
    int64_t wait;
} taking;
extern bool is_blaming;
void blame(const taking *event);
/* Prints the lines that were waited for longest, and the places that took the most, per task. */
void print_places(unsigned tasks);

#endif
