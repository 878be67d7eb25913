//> Handing in one task, or an array of them.

static bool pool__is_valid(const pool_executor *self, const pool__job *job) {
    return self && (unsigned)pool__task_of(job)->kind < POOL__KINDS;
}

/* Lets go of the lock for good, and ends the future of a job that was refused. */
static int pool__conclude(pool_executor *self, const pool__job *job, int error) {
    if (error)
        self->rejected++;
    pool__unlock(self);
    if (error && job->future)
        pool__settle(job->future, POOL_CANCELLED);
    return error;
}

/* Called without the lock, as are the next two. */
static int pool__refuse_invalid(const pool__job *job) {
    if (job->future)
        pool__settle(job->future, POOL_CANCELLED);
    return EINVAL;
}

static int pool__hand_in(pool_executor *self, const pool__job *job) {
    if (!pool__is_valid(self, job))
        return pool__refuse_invalid(job);
    pool__lock(self);
    return pool__conclude(self, job, pool__offer(self, job, POOL_FOREVER));
}

static int pool__try_hand_in(pool_executor *self, const pool__job *job, int64_t timeout) {
    if (!pool__is_valid(self, job))
        return pool__refuse_invalid(job);
    pool__lock(self);
    return pool__conclude(self, job, pool__try_offer(self, job, timeout));
}

int pool_execute(pool_executor *self, pool_task task) {
    return pool__hand_in(self, &(pool__job){.task = task});
}

int pool_try_execute(pool_executor *self, pool_task task, int64_t timeout) {
    return pool__try_hand_in(self, &(pool__job){.task = task}, timeout);
}

int pool_submit(pool_executor *self, pool_future *future, pool_task task) {
    if (!future)
        return EINVAL;
    pool__arm(future, self, &task);
    return pool__hand_in(self, &(pool__job){.future = future});
}

int pool_try_submit(pool_executor *self, pool_future *future, pool_task task, int64_t timeout) {
    if (!future)
        return EINVAL;
    pool__arm(future, self, &task);
    return pool__try_hand_in(self, &(pool__job){.future = future}, timeout);
}

/* Offers task number `index` of a batch. Now and then it lets go of the lock, for the sake of other
 * threads and of workers that are to be woken. */
static int pool__offer_from_batch(
    pool_executor *self, const pool__job *job, size_t index, int64_t deadline) {
    if (index % 64 == 1) {
        pool__suspend(self);
        pool__resume(self);
    }
    if (!pool__is_valid(self, job))
        return EINVAL;
    int error = pool__offer(self, job, deadline);
    if (error)
        self->rejected++;
    return error;
}

int pool_execute_all(pool_executor *self, const pool_task *tasks, size_t count, size_t *accepted) {
    size_t taken = 0;
    int error = !self || (count > 0 && !tasks) ? EINVAL : 0;
    if (!error) {
        pool__lock(self);
        for (; taken < count; taken++) {
            pool__job job = {.task = tasks[taken]};
            error = pool__offer_from_batch(self, &job, taken, POOL_FOREVER);
            if (error)
                break;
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
