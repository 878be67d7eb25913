/* What the test knows of the pool from outside: each job, each thread and the calls made so far.
 * Only one thread runs at a time, so none of it needs a lock. */
#ifndef LEDGER_H
#define LEDGER_H

#include "machine/machine.h"
#include "pool.h"
#include "spec.h"

#include <errno.h>

#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))
#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Every nap, delay, time-out and keep-alive is a small multiple of this, so that they coincide. */
#define BEAT POOL_MILLISECONDS(10)
#define CAN_FILL (CAPACITY > 0 || HANDOFF_QUEUE)
#define GROWS_FIRST (THREADS_FIRST || HANDOFF_QUEUE)

/* The calls that only some pools have. */
#define OPTIONAL __attribute__((weak))
OPTIONAL int pool_resize(pool_executor *, unsigned, unsigned);
OPTIONAL int pool_set_keep_alive(pool_executor *, int64_t);
OPTIONAL int pool_post(pool_executor *, pool_future *, pool_task);
OPTIONAL int pool_take(pool_executor *, pool_future **, int64_t);
OPTIONAL int pool_completion_fd(pool_executor *);
OPTIONAL int pool_schedule(pool_executor *, pool_future *, pool_task, int64_t);
OPTIONAL int pool_schedule_at_fixed_rate(
    pool_executor *, pool_future *, pool_task, int64_t, int64_t);
OPTIONAL int pool_schedule_with_fixed_delay(
    pool_executor *, pool_future *, pool_task, int64_t, int64_t);
OPTIONAL void pool_fork(pool_future *, pool_task);
OPTIONAL int pool_join(pool_future *);

enum { MAX_JOBS = 64, MAX_BATCH = 3 };

/* What a job does. A scenario allows a set of these. */
typedef enum deed {
    RETURNS = 1,
    FAILS = 2,
    NAPS = 4,
    HANDS_IN = 8, /* so does its drop function, and so may the thread hooks */
    FORKS = 16,
    SHUTS_DOWN = 32
} deed;

typedef struct job {
    int id;
    deed deed;
    struct job *parent; /* the job whose task or drop function made it */
    enum { OFFERED, ACCEPTED, REFUSED } status;
    bool is_fork, is_post, is_invoked;
    unsigned offered_at, accepted_at, seen_done_at; /* in ledger.events; 0: not yet */
    unsigned rivals; /* jobs that may have held a place or a worker while it was offered */
    char input, output; /* stand for the data that a task shares with its submitter */

    pool_future *future; /* NULL if it has none, or once that is freed */
    unsigned users; /* calls in progress on the future */
    pool_state outcome; /* once seen done */

    int64_t delay, period; /* the period is negative for a fixed delay */
    int64_t not_before, due_by; /* bounds on its next run; due_by is 0 until known */

    enum { OUTSIDE, BEFORE, INSIDE, RETURNED, FAILURE_TOLD, DROPPING } stage;
    int thread; /* of its latest run */
    unsigned runs, drops, hand_backs, deliveries;
    bool may_be_cancelled, is_interrupted, is_last_run;
    bool is_closed; /* the pool has said that it is over, so nothing more may happen to it */
} job;

/* The innermost call that a thread is in. */
typedef struct call {
    enum {
        NO_CALL,
        IN_HAND_IN,
        IN_GET,
        IN_INVOKE_ALL,
        IN_INVOKE_ANY,
        IN_JOIN,
        IN_SLEEP,
        IN_TAKE,
        IN_AWAIT_IDLE,
        IN_AWAIT_TERMINATION
    } kind;
    job *job; /* the first of `count` */
    size_t count;
} call;

typedef struct actor {
    call call;
    job *job; /* whose task or drop function it is in */
    unsigned depth; /* of tasks, hooks and drop functions */
} actor;

typedef enum progress { NOT_CALLED, CALLED, HAS_RETURNED } progress;

extern struct ledger {
    pool_executor *pool; /* NULL until pool_create has returned */
    unsigned deeds;
    job jobs[MAX_JOBS];
    int job_count;
    actor actors[SIM_MAX_THREADS];
    int index_holders[SIM_MAX_THREADS]; /* the thread that has each worker index, or 0 */
    unsigned events;
    progress shutdown, shutdown_now;
    unsigned largest_max, most_rivals, refusals, invocations, terminations;
    bool was_resized, is_terminated, is_being_destroyed;
    int descriptor; /* 0 until asked for */
} ledger;

#define EACH_JOB(each)                                                                             \
    for (job * (each) = ledger.jobs; (each) < ledger.jobs + ledger.job_count; (each)++)

/* ledger.c */
bool has_room_for_jobs(void);
job *new_job(unsigned deeds);
pool_task task_for(job *subject);
pool_future *give_future(job *subject);
job *root_of(job *subject);
bool has_failed(const job *subject);
bool is_over(const job *subject);
bool is_waiting(const job *subject);
actor *me(void);
pool_executor *the_pool(void);
call begin_call(call inner);
void end_call(call outer);
void see_done(job *subject);
void close_job(job *subject);
void close_all_jobs(void);
void check_every_end(void);

/* rest.c */
void check_retirement(void);

/* A move is one call on the pool, with arguments chosen by chance, and the checks of its result.
 * One that the pool does not have is a submit. */
typedef void move(void);

/* handing_in.c */
move execute, submit, try_briefly, try_submit, post, schedule, start_series;
move execute_all, invoke_all, invoke_any, submit_and_get, execute_from_hook;
void check_saturation(const job *subject);

/* waiting.c */
move get, cancel, take, await_idle, await_termination, pause_a_beat;
int64_t any_timeout(void);
void get_job(job *subject, int64_t timeout);

/* steering.c */
move shut_down, shut_down_now, resize, set_keep_alive, prestart, read_stats;

#endif
