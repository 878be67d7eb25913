/* What the pool asks of the system, seen and bent through divert.h. */
#ifndef SYSTEM_H
#define SYSTEM_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A test that would not compile elsewhere goes between `#if ON_X` and `#endif`. */
#ifdef _WIN32
#define ON_WINDOWS 1
#define ON_POSIX 0
#else
#define ON_WINDOWS 0
#define ON_POSIX 1
#endif
#ifdef __linux__
#define ON_LINUX 1
#else
#define ON_LINUX 0
#endif

/* faults.c: make requests for resources fail. */
enum resource { MEMORY = 1, THREADS = 2, DESCRIPTORS = 4, ANY_RESOURCE = 7 };

void fail_request(int resources, long nth);
void fail_requests_from(int resources, long nth);
/* For those resources, since either call. */
long requests_made(void);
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
void get_own_name(char *name, size_t size);

/* clocks.c */
/* Stops the monotonic clock for this thread, and returns its reading. */
int64_t freeze_clock(void);
void thaw_clock(void);
void set_wall_clock_ahead(int seconds);

/* windows.c */
bool is_signalled(void *handle);
bool await_signalled(void *handle);
int own_priority(void);
void lower_own_priority(void);

/* The rest is for the watched_ functions. */
bool out_of_memory(void);
void count_bytes(long change);
void count_descriptors(long change);
void count_write(void);
bool reads_frozen_clock(void);

/* One for each live thread of the pool. */
struct seat {
    _Atomic int thread;
    void (*entry)(void); /* of the system's own type */
    void *argument;
};
struct seat *reserve_seat(void (*entry)(void), void *argument, size_t stack_size);
void occupy_seat(struct seat *seat);
void vacate_seat(struct seat *seat);
void count_join(void);

/* sleepers.c. A channel is what a thread sleeps on; end_sleep returns its argument. */
void begin_sleep(const void *channel);
int end_sleep(int result);
void note_wake(const void *channel);
#if ON_LINUX
#define SLEEPING(channel, call) (call)
#else
#define SLEEPING(channel, call) (begin_sleep(channel), end_sleep(call))
#endif

/* Relaxed, so that counting orders nothing and hides no race from ThreadSanitizer. */
#define TALLY(counter, change) atomic_fetch_add_explicit(&(counter), change, memory_order_relaxed)
#define PEEK(counter) atomic_load_explicit(&(counter), memory_order_relaxed)

#endif
