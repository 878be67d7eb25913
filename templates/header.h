//> The frame of the header, and the types that every pool has.
//> insert banner

#ifndef POOL__H
#define POOL__H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pool_executor pool_executor;
typedef struct pool_task pool_task;
typedef struct pool_future pool_future;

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

/* A call to make later, with its arguments by value. */
struct pool_task {
    pool_kind kind;
    int priority; /* in a priority queue, the highest goes first */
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
 * move, from the call that hands it in until it is done. Once it is done and every call on it has
 * returned, it may be freed or used again, though never by its own task, hooks or drop function. */
struct pool_future {
    pool_task task;
    union {
        char pool__none;
        //> insert results
    } result; /* set once the task has succeeded or failed */
    int error; /* the errno that a failed task left, else 0 */

    /* The rest is private. */
    unsigned word;
    pool_executor *executor;
    struct pool__waiter *waiters;
    struct pool__race *race;
    //> insert future fields
    bool watched;
};

typedef struct pool_options {
    void *context; /* what pool_context returns */
    unsigned cpus; /* unless 0, what "cpus" in the spec means */
} pool_options;

/* At rest, accepted = completed + dropped + queued + active. */
typedef struct pool_stats {
    size_t workers, peak_workers, active, queued, core_size, max_size;
    uint64_t accepted;
    uint64_t completed; /* ran, on any thread; includes failed */
    uint64_t failed;
    uint64_t dropped; /* will never run; includes those handed back */
    uint64_t rejected; /* refused with an error */
    uint64_t saturated; /* times the policy applied */
    //> insert stats fields
} pool_stats;

//> insert declarations

#ifdef __cplusplus
}
#endif

#endif
