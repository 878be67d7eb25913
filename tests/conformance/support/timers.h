/* Scheduling jobs. The clock stands still for each call, which makes due times exact. */
#ifndef TIMERS_H
#define TIMERS_H

#include "jobs.h"

/* Each returns the time at which the job is first due. */
int64_t schedule(struct job *job, int64_t delay);
int64_t schedule_at_fixed_rate(struct job *job, int64_t delay, int64_t period);
int64_t schedule_with_fixed_delay(struct job *job, int64_t delay, int64_t gap);

int64_t due_time(struct job *job);
/* Cancels, wherever the job has got to, and waits for the future. */
void call_off(struct job *job);

#endif
