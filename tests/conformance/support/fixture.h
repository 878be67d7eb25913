/* Every test starts with a new pool, and ends with a check that nothing was lost or leaked. */
#ifndef FIXTURE_H
#define FIXTURE_H

#include "jobs.h"
#include "spec.h"

/* Its context is the address of this variable. */
extern pool_executor *pool;

#define STAT(field) ((int)pool_get_stats(pool).field)

int create_pool(pool_executor **created);
/* Releases every job, ends the pool, and checks the counters, the ledger and the resources. */
void close_pool(void);
void reopen_pool(void);
/* Adds the suite's context and CPUs. */
void reopen_with(pool_options options);
#if CONFIGURABLE
#define OPTIONS(...) ((pool_options){__VA_ARGS__})
#else
#define OPTIONS(...) ((void)(struct absent_options){__VA_ARGS__}, (pool_options){0})
#endif
bool are_legal(pool_options options);
/* With the same maximum, which some presets take only from the core size. */
pool_options with_core_size(unsigned size);
/* For a test that has destroyed the pool itself. */
void pool_is_gone(void);

void terminate(void);
/* pool_shutdown_now with no room, so that all is dropped. */
int stop_now(void);

/* Each of these returns the first of its jobs. */
struct job *hold_workers(int count);
/* Holds the FRONT workers, so that the next task has to wait. */
struct job *occupy(void);
struct job *fill(int count);

struct crowd {
    struct job *running; /* FRONT of them */
    struct job *waiting; /* CAPACITY */
    struct job *extra; /* PEAK - FRONT, also running */
};

/* Leaves the pool with no room for another task. */
struct crowd saturate(void);
/* Holds PEAK workers. */
void grow_to_peak(void);

/* Returns the job's result, once it has run while every other worker waited for it. */
int result_on_last_worker(struct job *job);

void assert_ran_in_order(struct job *first, int count);
void assert_dropped(struct job *job);
void assert_untouched(struct job *job);

#endif
