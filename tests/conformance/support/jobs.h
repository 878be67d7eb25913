/* A job is the argument of the suite's task `work`: it says what the task does, and is the ledger
 * of what became of it. Closing the pool checks that each job ended as often as it was taken. */
#ifndef JOBS_H
#define JOBS_H

#include "pool.h"

#include <semaphore.h>
#include <stdatomic.h>

struct job;
typedef int job_action(struct job *job);

struct job {
    pool_future future;

    /* Set by the test. */
    job_action *body; /* gives the result, which fails if negative; without one, `value` does */
    job_action *on_drop;
    void *data;
    int64_t duration;
    int value;
    int priority;
    struct pool_group *group;
    struct pool_lane *lane;
    bool blocks; /* its task is `stall`, which is `work` with the option `blocking` */
    bool held; /* the task waits for release() */
    bool series; /* periodic: its one end is its drop */
    sem_t gate;

    /* The ledger. */
    atomic_int taken, starts, runs, drops, returns;
    atomic_int befores, afters, failures, saturations;

    /* Seen by the latest run. */
    atomic_int turn, thread, worker;
    atomic_bool stopped; /* a stop had been requested by its end */
    _Atomic int64_t started_at;
};

/* Jobs made one after another are neighbours in one array. Each has a value of its own. */
struct job *new_job(void);
struct job *new_jobs(int count);
struct job *held_job(void);
struct job *failing_job(void);
struct job *job_doing(job_action *body, void *data);
/* Runs until a stop is requested, then fails. */
struct job *stoppable_job(void);

pool_task task_of(struct job *job);
/* NULL for the suite's other tasks. */
struct job *job_of(const pool_task *task);

/* Enters the job as taken if `status` is 0, and returns `status`. */
int record(struct job *job, int status);
int execute(struct job *job);
int submit(struct job *job);
/* Submits without meeting the policy. */
struct job *enqueue(struct job *job);
/* Enqueues, and waits for the task to begin. */
struct job *start(struct job *job);
/* Waits for the future, and returns what pool_get does. */
int outcome(struct job *job);
/* Enqueues, waits, and returns the task's result. */
int result_of(struct job *job);
pool_state state_of(struct job *job);

void wait_at_gate(struct job *job);
void release(struct job *job);
void release_all(void);
void settle_ledger(void);

#endif
