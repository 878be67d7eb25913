//> Handing in tasks and waiting for them

int pool_invoke(pool_executor *self, pool_future *future, pool_task task) {
    if (!future)
        return EINVAL;
#if POOL__HAS_CHECKS
    pool__check_hand_in(__func__, self, future, &task);
#endif
    pool__job job = pool__arm(future, self, &task, POOL__FOR_CALLER);
    if (!self || !pool__is_valid(&task))
        return pool__refuse_invalid(self, job);
    if (pool__is_inherited(self))
        return pool__refuse_inherited(future);
    pool__lock(self);
    int error = pool__place(self, job, POOL__BY_POLICY, POOL_FOREVER);
#if POOL__HAS_GROUPS
    if (error == ECANCELED) { /* by its group; from this call, it always means dropped */
        pool__discard(self, &job);
        error = 0;
    }
#endif
    if (error)
        pool__refuse(self, job, error);
    pool__unlock(self);
    return error ? error : pool__get(future, POOL_FOREVER);
}

/* A refusal is counted, but leaves the future to the caller, who must take the task all the same.
 * May let go of the lock. */
static int pool__place_armed(pool_executor *self, pool_future *future, int64_t deadline) {
    pool__job job = pool__job_of(future);
    int error = pool__is_valid(job.task)
        ? pool__admit_or_saturate(self, &job, POOL__BY_POLICY, deadline)
        : EINVAL;
    if (error)
        pool__refuse(self, (pool__job){.task = job.task}, error);
    return error;
}

/* Called without the lock, and takes it. Hands in a batch until a refusal, the race's winner or,
 * with no race, the deadline, and drops the rest. pool_destroy waits until pool__end_batch. */
static int pool__begin_batch(pool_executor *self, pool_future *futures, const pool_task *tasks,
    size_t count, pool__race *race, int64_t deadline) {
    for (size_t i = 0; i < count; i++) {
        pool__arm(&futures[i], self, &tasks[i], race ? POOL__FOR_RACE : POOL__FOR_CALLER);
        futures[i].part_of.race = race;
    }
    pool__lock(self);
    self->busy++; /* so that the pool terminates only after the drops below */
    int error = 0;
    size_t next = 0;
    for (; next < count && !(race && race->winner); next++) {
        if (next % POOL__BATCH == 1) {
            pool__suspend(self);
            pool__resume(self); /* at once: the gap lets others in, and sends the wake-ups */
        }
        bool is_late = !race && pool__has_passed(deadline);
        error = is_late ? ETIMEDOUT : pool__place_armed(self, &futures[next], deadline);
        if (error)
            break;
    }
    for (; next < count; next++) {
        pool__job job = pool__job_of(&futures[next]);
        pool__discard(self, &job);
    }
    pool__end_busy(self);
    return error;
}

/* Called after pool__suspend. Cancels what is not done, and waits for it. */
static void pool__end_batch(pool_executor *self, pool_future *futures, size_t count) {
    /* Last first, or a worker freed by one cancel would start the next task. */
    for (size_t i = count; i > 0; i--)
        pool_cancel(&futures[i - 1], true);
    for (size_t i = 0; i < count; i++)
        pool__await_future(&futures[i], POOL_FOREVER);
    pool__resume(self);
    pool__unlock(self);
}

int pool_invoke_all(pool_executor *self, pool_future *futures, const pool_task *tasks, size_t count,
    int64_t timeout) {
    if (!self || (count > 0 && (!futures || !tasks)))
        return EINVAL;
    if (pool__is_inherited(self))
        return pool__drop_inherited(self, futures, tasks, count);
#if POOL__HAS_CHECKS
    pool__check_batch(__func__, self, futures, tasks, count);
#endif
    int64_t deadline = pool__deadline(timeout);
    int error = pool__begin_batch(self, futures, tasks, count, NULL, deadline);
    pool__suspend(self);
    for (size_t i = 0; i < count && !error; i++)
        error = pool__await_future(&futures[i], deadline) ? 0 : ETIMEDOUT;
    pool__end_batch(self, futures, count);
    return error;
}

int pool_invoke_any(pool_executor *self, pool_future *futures, const pool_task *tasks, size_t count,
    int64_t timeout, size_t *winner) {
    if (!self || !futures || !tasks || count == 0)
        return EINVAL;
    if (pool__is_inherited(self))
        return pool__drop_inherited(self, futures, tasks, count);
#if POOL__HAS_CHECKS
    pool__check_batch(__func__, self, futures, tasks, count);
#endif
    int64_t deadline = pool__deadline(timeout);
    pool__race race = {.futures = futures, .count = count, .unfinished = count};
    int error = pool__begin_batch(self, futures, tasks, count, &race, deadline);
#if POOL__HAS_STEALING
    if (!error && deadline == POOL_FOREVER)
        pool__help_race(self, &race);
#endif
    pool__waiter waiter = {.list = &race.caller};
    if (!error && !race.winner && race.unfinished > 0)
        error = pool__await_tasks(self, &waiter, NULL, deadline, POOL_FOREVER);
    /* Decided now: a task that returns early because it is cancelled below has not won. */
    const pool_future *first = race.winner;
    pool__suspend(self);
    pool__end_batch(self, futures, count);
    if (!first)
        return error ? error : EIO;
    if (winner)
        *winner = (size_t)(first - futures);
    return 0;
}

//> into declarations
/* pool_submit, then pool_get without a time-out. */
int pool_invoke(pool_executor *pool, pool_future *future, pool_task task);

/* These take every task, whatever they return, and return with every future done. The first gives
 * 0 once all tasks have ended, whatever their outcomes. The second gives 0 and the index of the
 * first to succeed, or EIO if none did. After a winner, a refusal or ETIMEDOUT the rest are
 * cancelled with `interrupt` and waited for. With a time-out of 0 or less, -1 too, the first drops
 * every task unrun, and the second polls. */
int pool_invoke_all(pool_executor *pool, pool_future *futures, const pool_task *tasks, size_t count,
    int64_t timeout);
int pool_invoke_any(pool_executor *pool, pool_future *futures, const pool_task *tasks, size_t count,
    int64_t timeout, size_t *winner);
