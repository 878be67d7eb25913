//> Handing in one task, or an array of them

/* What to do if the pool is full, and so what the `limit` beside it is. */
typedef enum pool__manner {
    POOL__BY_POLICY, /* the deadline for a policy that waits */
    POOL__BY_WAITING /* a time-out */
} pool__manner;

/* Returns 0 or an error. May let go of the lock. */
static inline int pool__admit_or_saturate(
    pool_executor *self, const pool__job *job, pool__manner manner, int64_t limit) {
#if POOL__HAS_POLICY
    if (manner == POOL__BY_WAITING)
        return pool__admit_in_time(self, job, limit);
    int error = pool__admit(self, job);
    return error < 0 ? pool__saturate(self, job, limit) : error;
#else
    (void)manner; /* it is never full */
    (void)limit;
    return pool__admit(self, job);
#endif
}

/* The same, with a record for a task that needs one. */
static inline int pool__place(
    pool_executor *self, pool__job job, pool__manner manner, int64_t limit) {
#if POOL__HAS_RECORDS
    pool_future record;
    if (!job.future && pool__needs_record(job.task))
        job = pool__arm(&record, self, job.task, POOL__FOR_NO_ONE);
#endif
    return pool__admit_or_saturate(self, &job, manner, limit);
}

/* Called without the lock, as is the next. */
POOL__RARE static int pool__refuse_invalid(pool_executor *self, pool__job job) {
    if (self && !pool__is_inherited(self)) {
        pool__lock(self);
        pool__refuse(self, job, EINVAL);
        pool__unlock(self);
    } else if (job.future) {
        pool__mark_done(job.future, POOL_CANCELLED, NULL);
    }
    return EINVAL;
}

static inline int pool__hand_in(
    pool_executor *self, pool__job job, pool__manner manner, int64_t limit) {
    if (!self || !pool__is_valid(job.task))
        return pool__refuse_invalid(self, job);
    if (pool__is_inherited(self))
        return pool__refuse_inherited(job.future);
    pool__lock_for(self, job);
    int error = pool__place(self, job, manner, limit);
    if (error)
        pool__refuse(self, job, error);
#if POOL__HAS_CHECKS
    pool__check_progress(self);
#endif
    pool__unlock(self);
    return error;
}

int pool_execute(pool_executor *self, pool_task task) {
#if POOL__HAS_CHECKS
    pool__check_hand_in(__func__, self, NULL, &task);
#endif
    return pool__hand_in(self, (pool__job){.task = &task}, POOL__BY_POLICY, POOL_FOREVER);
}

int pool_try_execute(pool_executor *self, pool_task task, int64_t timeout) {
#if POOL__HAS_CHECKS
    pool__check_hand_in(__func__, self, NULL, &task);
#endif
    return pool__hand_in(self, (pool__job){.task = &task}, POOL__BY_WAITING, timeout);
}

int pool_submit(pool_executor *self, pool_future *future, pool_task task) {
    if (!future)
        return EINVAL;
#if POOL__HAS_CHECKS
    pool__check_hand_in(__func__, self, future, &task);
#endif
    pool__job job = pool__arm(future, self, &task, POOL__FOR_CALLER);
    return pool__hand_in(self, job, POOL__BY_POLICY, POOL_FOREVER);
}

int pool_try_submit(pool_executor *self, pool_future *future, pool_task task, int64_t timeout) {
    if (!future)
        return EINVAL;
#if POOL__HAS_CHECKS
    pool__check_hand_in(__func__, self, future, &task);
#endif
    pool__job job = pool__arm(future, self, &task, POOL__FOR_CALLER);
    return pool__hand_in(self, job, POOL__BY_WAITING, timeout);
}

/* A batch lets go of the lock after so many tasks, for the sake of other threads and of workers
 * that are to be woken. */
enum { POOL__BATCH = 128 };

/* Places the tasks one by one, and counts them in `taken`. May let go of the lock. */
static int pool__place_each(
    pool_executor *self, const pool_task *tasks, size_t count, size_t *taken) {
    for (const pool_task *end = tasks + count; tasks < end; tasks++, ++*taken) {
#if POOL__HAS_TIMING
        pool_task task = *tasks; /* accepting writes the time in it */
        pool__job job = {.task = &task};
#else
        pool__job job = {.task = (pool_task *)tasks};
#endif
        int error =
            pool__is_valid(tasks) ? pool__place(self, job, POOL__BY_POLICY, POOL_FOREVER) : EINVAL;
        if (error) {
            pool__refuse(self, job, error);
            return error;
        }
    }
    return 0;
}

int pool_execute_all(pool_executor *self, const pool_task *tasks, size_t count, size_t *accepted) {
#if POOL__HAS_CHECKS
    pool__check_batch(__func__, self, NULL, tasks, count);
#endif
    size_t taken = 0;
    int error = !self || (count > 0 && !tasks) ? EINVAL : 0;
    if (!error && count > 0 && pool__is_inherited(self))
        error = ESHUTDOWN;
    if (!error && count > 0) {
        pool__lock(self);
        error = pool__place_each(self, tasks, 1, &taken); /* alone, so that its worker sets off */
        while (!error && taken < count) {
            size_t end = count - taken > POOL__BATCH ? taken + POOL__BATCH : count;
            pool__suspend(self);
#if POOL__HAS_BULK
            size_t plain = pool__count_plain(tasks + taken, end - taken);
            pool__resume(self);
            taken += pool__admit_bulk(self, tasks + taken, plain);
#else
            pool__resume(self); /* at once: the gap lets others in, and sends the wake-ups */
#endif
            error = pool__place_each(self, tasks + taken, end - taken, &taken);
        }
        pool__unlock(self);
    }
    if (accepted)
        *accepted = taken;
    return error;
}

//> into declarations
/* Handing in work. After 0 the pool has the task, and exactly one of these happens: it runs, its
 * drop function is called, or pool_shutdown_now hands it back. After an error the task is still
 * yours and its future is cancelled: EAGAIN (saturated, or no thread could start), ESHUTDOWN,
 * ENOMEM, EDEADLK, EINVAL. */
int pool_execute(pool_executor *pool, pool_task task);
int pool_submit(pool_executor *pool, pool_future *future, pool_task task);

/* These skip the policy: they wait for room, then give EAGAIN. 0 or less polls, -1 too. */
int pool_try_execute(pool_executor *pool, pool_task task, int64_t timeout);
int pool_try_submit(pool_executor *pool, pool_future *future, pool_task task, int64_t timeout);

/* Stops at the first error. `accepted`, unless NULL, gets how many tasks the pool has taken. */
int pool_execute_all(pool_executor *pool, const pool_task *tasks, size_t count, size_t *accepted);
