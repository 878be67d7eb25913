/* What the parts of the machine know of each other. */
#ifndef PARTS_H
#define PARTS_H

#include "machine.h"

#define CALLER __builtin_return_address(0)

/* chance.c: how one run behaves, drawn from its seed. */
typedef struct weather {
    unsigned switch_odds; /* one step in so many picks a thread at random; 0: by priority (PCT) */
    unsigned demotion_odds; /* by priority: one step in so many drops the thread to the bottom */
    unsigned jump_odds; /* one step in so many moves the clock to the next alarm; 0: quiet clock */
    unsigned flush_odds; /* one step in so many flushes a buffered store; 0: none is buffered */
    unsigned fresh_odds; /* one load in so many is sure to see the newest store; 0: no histories */
    unsigned history_span; /* the steps after which every thread sees a store */
    int64_t tick; /* what a reading of the clock adds to it */
    bool has_membarrier, refuses_wake_op, wakes_spuriously, exits_slowly;
} weather;
extern weather today;
void reset_chance(uint64_t seed);

/* threads.c */
void run_threads(void);
int thread_count(void);
int start_worker(void *(*entry)(void *), void *argument);
void yield(void);
void advance_clock(int64_t span);
bool is_thread_local(const void *address);
bool is_dead_stack(const void *address);

/* races.c. A moment is a vector clock: how much of each thread's work is known to have happened. */
typedef struct moment {
    uint32_t of[SIM_MAX_THREADS];
} moment;
/* UPDATE marks a read-modify-write, which only reads if it fails. */
typedef enum access_kind { READ = 0, WRITE = 1, ATOMIC = 2, UPDATE = 4 } access_kind;
void reset_races(void);
void merge(moment *into, const moment *from);
const moment *own_knowledge(void);
void begin_history(int thread);
void learn_from(int thread);
void learn(const moment *known);
void publish(moment *known);
moment *moment_of(const void *object);
void check_access(const void *address, size_t size, unsigned kind, const void *code);
void check_release_of(const void *block, size_t size, const void *code);

/* atomics.c */
typedef struct atomic_access {
    void *address;
    size_t size;
    int order;
    const void *code;
} atomic_access;
/* What an object held before a store. The newest is in memory, and is written NULL. */
typedef struct version {
    uint64_t value;
    moment released;
} version;
void reset_stores(void);
void flush_all_stores(void);

/* buffers.c */
void empty_buffers(void);
void age_buffers(void);
void buffer_store(const void *address, const version *replaced);
void flush_stores(int thread);
void flush_stores_to(const void *address);
version *version_behind_buffers(const void *address);

/* histories.c */
void forget_histories(void);
void age_histories(void);
version *choose_version(const atomic_access *at);
bool may_replace(const version *past);
void record_load(const atomic_access *at, const version *past);
void record_store(
    const atomic_access *at, const version *past, const version *replaced, bool is_update);
void record_total_fence(void);
void see_newest(const void *address, size_t size);

/* heap.c */
void reset_heap(void);
bool is_freed(const void *address);
void check_heap_is_empty(void);

/* system.c */
void reset_system(void);
void check_all_is_closed(void);

/* report.c */
extern bool is_tracing;
void begin_report(const char *program, uint64_t seed);
void report_crashes(void);
void trace(const char *action, const void *address, uint64_t value, const void *code);
const void *caller_at(unsigned level);
const char *place_of(const void *code);

#endif
