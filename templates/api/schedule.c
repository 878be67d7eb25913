//> The calls that set timers

/* The period is as a future keeps it. */
static int pool__schedule(
    pool_executor *self, pool_future *future, pool_task *task, int64_t delay, int64_t period) {
    /* First, so that the processor fills in the future while it waits for the clock. */
    int64_t now = self && delay > 0 ? pool__time(self) : 0;
    if (future)
        pool__arm(future, self, task, POOL__FOR_CALLER);
    pool__job job = {.task = future ? &future->task : task, .future = future};
    pool__timetable times = {delay > 0 ? pool__later(now, delay) : 0, period};
#if POOL__HAS_TIMER_GATE
    job.timer = &times;
#else
    job.timer = times.due || period ? &times : NULL;
#endif
    return pool__hand_in(self, &job, POOL__BY_POLICY, POOL_FOREVER);
}

static int pool__refuse_period(pool_executor *self, pool_future *future, const pool_task *task) {
    return future
        ? pool__refuse_invalid(self, pool__arm(future, self, task, POOL__FOR_CALLER).future)
        : EINVAL;
}

int pool_schedule(pool_executor *self, pool_future *future, pool_task task, int64_t delay) {
#if POOL__HAS_CHECKS
    pool__check_hand_in(__func__, self, future, &task);
#endif
    return pool__schedule(self, future, &task, delay, 0);
}

int pool_schedule_at_fixed_rate(
    pool_executor *self, pool_future *future, pool_task task, int64_t delay, int64_t period) {
#if POOL__HAS_CHECKS
    pool__check_hand_in(__func__, self, future, &task);
#endif
    return period > 0 ? pool__schedule(self, future, &task, delay, period)
                      : pool__refuse_period(self, future, &task);
}

int pool_schedule_with_fixed_delay(
    pool_executor *self, pool_future *future, pool_task task, int64_t delay, int64_t gap) {
#if POOL__HAS_CHECKS
    pool__check_hand_in(__func__, self, future, &task);
#endif
    return gap > 0 ? pool__schedule(self, future, &task, delay, -gap)
                   : pool__refuse_period(self, future, &task);
}

int64_t pool_get_delay(const pool_future *future) {
    /* Once it is done, nothing changes. */
    bool is_locked = !pool__is_orphaned(future) && pool__lock_future(future);
    int64_t due = future->due;
    if (is_locked)
        pool__unlock_future(future);
    return due ? due - pool__time(future->executor) : 0;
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
