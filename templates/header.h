//> The frame of the header, and the types that every pool has.
//> insert banner

#ifndef POOL__H
#define POOL__H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#if POOL__HAS_METRICS || POOL__HAS_TRACE
#include <stdio.h>
#endif

#ifdef _WIN32
#include <errno.h>
#ifndef ESHUTDOWN
#define ESHUTDOWN 10058
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pool_executor pool_executor;
typedef struct pool_task pool_task;
typedef struct pool_future pool_future;
#if POOL__HAS_GROUPS
typedef struct pool_group pool_group;
#endif
#if POOL__HAS_LANES
typedef struct pool_lane pool_lane;
#endif

typedef struct pool__link {
    struct pool__link *next, *previous;
} pool__link;

typedef struct pool__list {
    pool__link *first, *last;
} pool__list;

//> insert user includes

/* Calls return 0 or an errno value. Times are nanoseconds on the monotonic clock. A time-out of 0
 * or less polls (-1 too, unlike poll's), and POOL_FOREVER waits without end. */
#define POOL_FOREVER INT64_MAX
#define POOL_MICROSECONDS(n) ((int64_t)((n)*INT64_C(1000)))
#define POOL_MILLISECONDS(n) ((int64_t)((n)*INT64_C(1000000)))
#define POOL_SECONDS(n) ((int64_t)((n)*INT64_C(1000000000)))

//> insert user functions

typedef enum pool_kind {
    //> insert kinds
} pool_kind;

#if POOL__HAS_GATES
/* In place of the group or lane of a task that was given two, which is invalid. */
#define POOL__CLASH ((uintptr_t)64)
#endif

/* A call to make later, with its arguments by value. */
struct pool_task {
    pool_kind kind;
    int priority; /* in a priority queue, the highest goes first */
#if POOL__HAS_GROUPS
    pool_group *group; /* may be NULL */
#endif
#if POOL__HAS_LANES
    pool_lane *lane; /* may be NULL */
#endif
#if POOL__HAS_TIMING || POOL__HAS_MAX_WAIT
    int64_t pool__waits_since;
#endif
    union {
        char pool__none;
        //> insert arguments
    } args;
};

//> insert constructors

typedef enum pool_state {
    POOL_CANCELLED,
    POOL_PENDING,
    POOL_RUNNING,
    POOL_SUCCEEDED,
    POOL_FAILED
} pool_state;

/* The outcome of a task, in your memory. It needs no set-up. The pool holds it, and it must not
 * move, from the call that submits it until it is done. Once it is done and every call on it has
 * returned, it may be freed or used again, though never by its own task, hooks or drop function. */
struct pool_future {
    /* Private, and first so as to share a cache line with a small task. */
#if POOL__HAS_RECORDS || POOL__HAS_GATES || POOL__HAS_STEALING
    pool__link link; /* in the one list where it waits, under that list's lock */
#endif
    //> insert future flags
    unsigned char observer; /* set before the task is submitted */

    pool_task task;
    union {
        char pool__none;
        //> insert results
    } result; /* set once the task has succeeded or failed */
    int error; /* the errno that a failed task left, else 0 */

    /* The rest is private. */
    unsigned word;
    int process; /* that submitted it */
#if POOL__HAS_CHECKS
    pool_future *branches[2]; /* among the futures that the pool holds */
#endif
    pool_executor *executor;
    pool__list waiters; /* guarded by the lock flag of the word */
    union {
        void *race; /* of pool_invoke_any */
#if POOL__HAS_COMPLETIONS || POOL__HAS_LANES
        pool__link post_link; /* among the posts that are yet to be delivered */
#endif
    } part_of;
    //> insert future fields
};

//> insert types

#if POOL__HAS_CONFIGURABLE
/* As the capacity in the options: a task is accepted only if a worker can start it at once. */
#define POOL_NO_QUEUE SIZE_MAX
#endif

typedef struct pool_options {
    void *context; /* Yours. pool_context returns it. */
    unsigned cpus; /* unless 0, what "cpus" in the spec means */
#if POOL__HAS_CONFIGURABLE
    /* Each of these, unless 0 or NULL, takes the place of the spec's value. */
    unsigned core_size, max_size;
    size_t capacity, stack_size;
    int64_t keep_alive;
    const char *thread_name; /* copied */
#endif
} pool_options;

/* At rest, accepted = completed + dropped + queued + active. */
typedef struct pool_stats {
    size_t workers, peak_workers, active, queued, core_size, max_size;
    uint64_t accepted;
    uint64_t completed; /* ran, on any thread; includes failed */
    uint64_t failed;
    uint64_t dropped; /* will never run; includes those that pool_shutdown_now returned */
    uint64_t rejected; /* not accepted, with an error other than EINVAL */
    uint64_t saturated; /* times the policy applied */
    //> insert stats fields
} pool_stats;

#if POOL__HAS_METRICS
/* In nanoseconds. A percentile is by nearest rank, within an eighth. With no runs, all are 0. */
typedef struct pool_times {
    uint64_t count;
    double total;
    int64_t max, p50, p90, p99;
} pool_times;

typedef struct pool_metrics {
    pool_times wait; /* from being accepted (a timer: due) to the start */
    pool_times run; /* from the start to the return */
} pool_metrics;
#endif

#if POOL__HAS_HIDDEN_CALLS
#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility push(hidden)
#endif
#endif

//> insert declarations

#if POOL__HAS_HIDDEN_CALLS
#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility pop
#endif
#endif

#ifdef __cplusplus
}
#endif

#endif
