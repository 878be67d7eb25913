//> Submitting one task, or an array of them

int pool_execute(pool_executor *self, pool_task task) {
#if POOL__HAS_CHECKS
    pool__check_hand_in(__func__, self, NULL, &task);
#endif
    int error = pool__screen(self, &task, NULL);
    if (error)
        return error;
    return pool__hand_in_inline(self, &(pool__job){.task = &task}, POOL__BY_POLICY, POOL_FOREVER);
}

int pool_try_execute(pool_executor *self, pool_task task, int64_t timeout) {
#if POOL__HAS_CHECKS
    pool__check_hand_in(__func__, self, NULL, &task);
#endif
    return pool__hand_in(self, &(pool__job){.task = &task}, POOL__BY_WAITING, timeout);
}

int pool_submit(pool_executor *self, pool_future *future, pool_task task) {
    if (!future)
        return EINVAL;
#if POOL__HAS_CHECKS
    pool__check_hand_in(__func__, self, future, &task);
#endif
    pool__job job = pool__arm(future, self, &task, POOL__FOR_CALLER);
    return pool__hand_in(self, &job, POOL__BY_POLICY, POOL_FOREVER);
}

int pool_try_submit(pool_executor *self, pool_future *future, pool_task task, int64_t timeout) {
    if (!future)
        return EINVAL;
#if POOL__HAS_CHECKS
    pool__check_hand_in(__func__, self, future, &task);
#endif
    pool__job job = pool__arm(future, self, &task, POOL__FOR_CALLER);
    return pool__hand_in(self, &job, POOL__BY_WAITING, timeout);
}

static int pool__execute_each(
    pool_executor *self, const pool_task *tasks, size_t count, size_t *taken) {
    int error = 0;
    pool__begin_visit(self); /* the first task may have the pool destroyed */
    for (; !error && *taken < count; *taken += !error) {
#if POOL__HAS_RUNS
        size_t run = pool__enqueue_run(self, &tasks[*taken], count - *taken);
        if (run > 0) {
            *taken += run - 1;
            continue;
        }
#endif
#if POOL__HAS_TIMING || POOL__HAS_MAX_WAIT
        pool_task task = tasks[*taken]; /* accepting writes the time in it */
        pool__job job = {.task = &task};
#else
        pool__job job = {.task = pool__without_const(&tasks[*taken])};
#endif
        error = pool__hand_in(self, &job, POOL__BY_POLICY, POOL_FOREVER);
    }
    pool__end_visit(self);
    return error;
}

int pool_execute_all(pool_executor *self, const pool_task *tasks, size_t count, size_t *accepted) {
#if POOL__HAS_CHECKS
    pool__check_batch(__func__, self, NULL, tasks, count);
#endif
    size_t taken = 0;
    int error = !self || (count > 0 && !tasks) ? EINVAL : 0;
    if (!error && count > 0)
        error =
            pool__is_inherited(self) ? ESHUTDOWN : pool__execute_each(self, tasks, count, &taken);
    if (accepted)
        *accepted = taken;
    return error;
}

//> into declarations
/* Submitting tasks. After 0 the pool has the task, and either runs it or calls its drop function.
 * Only pool_shutdown_now may return it instead. After an error the task is still yours, and any
 * future is cancelled: EAGAIN (the pool is full, or no thread could start), ESHUTDOWN,
 * ENOMEM, EDEADLK, EINVAL. */
int pool_execute(pool_executor *pool, pool_task task);
int pool_submit(pool_executor *pool, pool_future *future, pool_task task);

/* These skip the policy: they wait for room, then give EAGAIN. 0 or less polls, -1 too. */
int pool_try_execute(pool_executor *pool, pool_task task, int64_t timeout);
int pool_try_submit(pool_executor *pool, pool_future *future, pool_task task, int64_t timeout);

/* Stops at the first error. `accepted`, unless NULL, gets how many tasks the pool has accepted. */
int pool_execute_all(pool_executor *pool, const pool_task *tasks, size_t count, size_t *accepted);
