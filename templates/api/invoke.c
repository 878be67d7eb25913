//> Submitting tasks and waiting for them

/* Accepts the job only to drop it. Unlike pool__discard it cannot be refused, so a group that takes
 * no more keeps its outcome. */
static void pool__abandon(pool_executor *self, pool__job *job) {
#if POOL__HAS_GROUPS
    job->is_stranger = !pool__is_valid(job->task) || pool__discard(self, job) != 0;
    if (!job->is_stranger)
        return;
#endif
    pool__accept(self, job);
    pool__end(self, pool__own_worker(self), job, POOL__DROPPED);
    pool__serve(self);
}

/* From pool_invoke, ECANCELED always means dropped, even if it is the group that refuses. */
static int pool__invoke_member(pool_executor *self, pool__job job) {
    pool_future *future = job.future;
    pool__begin_visit(self);
    pool__begin_hold(self);
    int error = pool__insist(self, &job, pool__place(self, &job), POOL__BY_POLICY, POOL_FOREVER);
    if (error == ECANCELED)
        pool__abandon(self, &job);
    else if (error)
        pool__refuse(self, future, error);
    pool__release_hold(self);
    pool__end_visit(self);
    return error && error != ECANCELED ? error : pool__get(future, POOL_FOREVER, POOL__AN_INVOKE);
}

int pool_invoke(pool_executor *self, pool_future *future, pool_task task) {
    if (!future)
        return EINVAL;
#if POOL__HAS_CHECKS
    pool__check_hand_in(__func__, self, future, &task);
#endif
    pool__job job = pool__arm(future, self, &task, POOL__FOR_CALLER);
#if POOL__HAS_GROUPS
    if (task.group && self && pool__is_valid(&task) && !pool__is_inherited(self))
        return pool__invoke_member(self, job);
#endif
    int error = pool__hand_in(self, &job, POOL__BY_POLICY, POOL_FOREVER);
    return error ? error : pool__get(future, POOL_FOREVER, POOL__AN_INVOKE);
}

/* A refusal is counted, but leaves the future to the caller, who must still take the task. */
static int pool__hand_in_armed(pool_executor *self, pool_future *future, int64_t deadline) {
    pool__job job = pool__job_of(future);
    if (!pool__is_valid(job.task))
        return EINVAL;
    int error = pool__insist(self, &job, pool__place(self, &job), POOL__BY_POLICY, deadline);
    return error ? pool__refuse(self, NULL, error) : 0;
}

/* Hands in a batch until a refusal, the race's winner or, with no race, the deadline, and drops the
 * rest. It leaves a visit for its caller to end. */
static int pool__begin_batch(pool_executor *self, pool_future *futures, const pool_task *tasks,
    size_t count, pool__race *race, int64_t deadline) {
    for (size_t i = 0; i < count; i++) {
        pool__arm(&futures[i], self, &tasks[i], race ? POOL__FOR_RACE : POOL__FOR_CALLER);
        futures[i].part_of.race = race;
#if POOL__HAS_LANES
        if (race && (futures[i].races_elsewhere = !pool__is_inside_lane(tasks[i].lane)))
            race->elsewhere++;
#endif
    }
    pool__begin_visit(self);
    pool__begin_hold(self); /* so that the pool terminates only after the drops below */
    int error = 0;
    size_t next = 0;
    for (; next < count && !(race && race->winner); next++) {
        bool is_late = !race && pool__is_past(self, deadline);
        error = is_late ? ETIMEDOUT : pool__hand_in_armed(self, &futures[next], deadline);
        if (error)
            break;
    }
    for (; next < count; next++)
        pool__abandon(self, &(pool__job){.task = &futures[next].task, .future = &futures[next]});
    pool__release_hold(self);
    return error;
}

/* Waits for each task, or for the race to be decided. Then it cancels the rest and waits for them.
 */
static int pool__invoke_batch(const char *call, pool_executor *self, pool_future *futures,
    const pool_task *tasks, size_t count, pool__race *race, int64_t timeout) {
    if (!self || (count > 0 && (!futures || !tasks)) || (race && count == 0))
        return EINVAL;
    if (pool__is_inherited(self))
        return pool__drop_inherited(self, futures, tasks, count);
#if POOL__HAS_CHECKS
    pool__check_batch(call, self, futures, tasks, count);
#endif
    int64_t deadline = pool__deadline_in(self, timeout);
    int error = pool__begin_batch(self, futures, tasks, count, race, deadline);
    for (size_t i = 0; i < count && !error && !race; i++)
        error = pool__await_future(self, &futures[i], deadline, POOL__A_FUTURE);
    if (race && !error)
        error = pool__await_future(self, &race->decision, deadline, POOL__A_RACE);
    if (race) /* a task that returns early because it is cancelled below has not won */
        race->in_time = race->winner;
    /* Last first, or a worker freed by one cancel would start the next task. */
    for (size_t i = count; i > 0; i--)
        pool_cancel(&futures[i - 1], true);
    for (size_t i = 0; i < count; i++)
        pool__await_future(self, &futures[i], POOL_FOREVER, POOL__A_FUTURE);
    pool__end_visit(self);
    return error;
}

int pool_invoke_all(pool_executor *self, pool_future *futures, const pool_task *tasks, size_t count,
    int64_t timeout) {
    return pool__invoke_batch(__func__, self, futures, tasks, count, NULL, timeout);
}

int pool_invoke_any(pool_executor *self, pool_future *futures, const pool_task *tasks, size_t count,
    int64_t timeout, size_t *winner) {
    pool__race race = {.futures = futures, .count = count, .unfinished = count};
    *pool__word(&race.decision) = POOL_PENDING;
    int error = pool__invoke_batch(__func__, self, futures, tasks, count, &race, timeout);
    if (!race.in_time)
        return error ? error : EIO;
    if (winner)
        *winner = (size_t)(race.in_time - futures);
    return 0;
}

//> into declarations
/* Submits the task, and waits for it with no time-out. It gives what pool_get would. After EDEADLK
 * the task is yours again. */
int pool_invoke(pool_executor *pool, pool_future *future, pool_task task);

/* These run or drop every task, whatever they give, and return with every future done. The first
 * gives 0 once all tasks have ended, whatever their outcomes. The second gives 0 and the index of
 * the first to succeed, or EIO if none did. After a winner, a rejection or ETIMEDOUT the rest are
 * cancelled with `interrupt` and waited for. With a time-out of 0 or less, -1 too, the first drops
 * every task unrun, and the second polls. */
int pool_invoke_all(pool_executor *pool, pool_future *futures, const pool_task *tasks, size_t count,
    int64_t timeout);
int pool_invoke_any(pool_executor *pool, pool_future *futures, const pool_task *tasks, size_t count,
    int64_t timeout, size_t *winner);
