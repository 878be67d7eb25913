/* Calls made on a thread of their own, because they block or must race. */
#ifndef BACKGROUND_H
#define BACKGROUND_H

#include "jobs.h"

#include <pthread.h>

struct call {
    job_action *action;
    struct job *job;
    pthread_t handle;
    atomic_int thread;
    atomic_bool returned;
    int status;
};

struct call *in_background(job_action *action, struct job *job);
/* Returns once the call sleeps; it is a failure if the call returns instead. */
struct call *blocked_in(job_action *action, struct job *job);
void assert_blocked(struct call *call);
/* Waits for the call, and returns what it did. */
int finish(struct call *call);

/* Calls that tests often leave waiting. They ignore the job. */
int await_termination(struct job *job);
int await_idle(struct job *job);
int destroy(struct job *job);

#endif
