//> The calls of a delay pool.

static pool__job pool__timed_job(
    pool_executor *self, pool_future *future, const pool_task *task, int64_t delay) {
    int64_t due = pool__later(pool__now(), delay > 0 ? delay : 0);
    if (future)
        pool__arm(future, self, task);
    return (pool__job){.task = *task, .future = future, .due = due};
}

int pool_schedule(pool_executor *self, pool_future *future, pool_task task, int64_t delay) {
    pool__job job = pool__timed_job(self, future, &task, delay);
    return pool__hand_in(self, &job);
}

int pool_schedule_at_fixed_rate(
    pool_executor *self, pool_future *future, pool_task task, int64_t delay, int64_t period) {
    pool__job job = pool__timed_job(self, future, &task, delay);
    if (period <= 0)
        return pool__refuse_invalid(&job);
    job.period = period;
    return pool__hand_in(self, &job);
}

int pool_schedule_with_fixed_delay(
    pool_executor *self, pool_future *future, pool_task task, int64_t delay, int64_t gap) {
    pool__job job = pool__timed_job(self, future, &task, delay);
    if (gap <= 0)
        return pool__refuse_invalid(&job);
    job.period = -gap;
    return pool__hand_in(self, &job);
}

int64_t pool_get_delay(const pool_future *future) {
    return pool__due(future) - pool__now();
}

//> into declarations
/* Runs the task once, never before the delay has passed. Here `future` may be NULL. Errors and
 * ownership are as for pool_submit. */
int pool_schedule(pool_executor *pool, pool_future *future, pool_task task, int64_t delay);

/* A series: run k is due at delay + k * period, or each run is due `gap` after the last has ended.
 * Runs never overlap. A period or gap of 0 or less is EINVAL. A series never succeeds: it ends
 * cancelled or failed, and its drop function is called once, after its last run. */
int pool_schedule_at_fixed_rate(
    pool_executor *pool, pool_future *future, pool_task task, int64_t delay, int64_t period);
int pool_schedule_with_fixed_delay(
    pool_executor *pool, pool_future *future, pool_task task, int64_t delay, int64_t gap);

/* The time until the next run is due; 0 or less once it is. */
int64_t pool_get_delay(const pool_future *future);
