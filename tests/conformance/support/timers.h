/* The pool's time, real or manual, and scheduling jobs. The real clock stands still for each call,
 * which makes due times exact. */
#ifndef TIMERS_H
#define TIMERS_H

#include "jobs.h"

int64_t clock_time(void);
/* Lets so much of the pool's time go by before what the test waits for next: a manual clock is
 * advanced, and the real one needs no help. No held job may be running. */
void elapse(int64_t duration);
/* Returns once so much has gone by, on either clock. */
void pass_time(int64_t duration);
/* Its task sleeps for the duration. */
struct job *sleeping_job(int64_t duration);

/* Each returns the time at which the job is first due. */
int64_t schedule(struct job *job, int64_t delay);
int64_t schedule_at_fixed_rate(struct job *job, int64_t delay, int64_t period);
int64_t schedule_with_fixed_delay(struct job *job, int64_t delay, int64_t gap);

int64_t due_time(struct job *job);
/* Cancels, wherever the job has got to, and waits for the future. */
void call_off(struct job *job);

#endif
