/* What the pool asks of the system, seen and bent through the linker's --wrap. */
#ifndef SYSTEM_H
#define SYSTEM_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* faults.c: make requests for resources fail. */
enum resource { MEMORY = 1, THREADS = 2, DESCRIPTORS = 4, ANY_RESOURCE = 7 };

void fail_request(int resources, long nth);
void fail_requests_from(int resources, long nth);
/* Returns whether any request had failed. */
bool stop_failing(void);
bool must_fail(enum resource resource);

/* resources.c: memory and descriptors. */
long allocations_made(void);
long bytes_held(void);
long descriptors_held(void);
long writes_made(void);

/* spawning.c: the pool's threads. */
long threads_started(void);
long threads_running(void);
long threads_unjoined(void);
size_t stack_size_asked(void);
void await_workers_asleep(void);
/* Whether all of the pool's threads, once asleep, sleep on for this long. */
bool workers_sleep_through(int64_t duration);
/* A thread of the test's own: neither counted nor failed. */
pthread_t start_own_thread(void *(*entry)(void *), void *argument);
void join_own_thread(pthread_t thread);

/* clocks.c */
/* Stops the monotonic clock for this thread, and returns its reading. */
int64_t freeze_clock(void);
void thaw_clock(void);
void set_wall_clock_ahead(int seconds);

#define WRAPPED(type, name, parameters)                                                            \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters

/* Relaxed, so that counting orders nothing and hides no race from ThreadSanitizer. */
#define TALLY(counter, change) atomic_fetch_add_explicit(&(counter), change, memory_order_relaxed)
#define PEEK(counter) atomic_load_explicit(&(counter), memory_order_relaxed)

#endif
