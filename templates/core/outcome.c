//> The ends of a task: it runs or it is dropped, and then its future is done.

/* The futures of one call to pool_invoke_any. Lives on that call's stack, under the pool's lock. */
typedef struct pool__race {
    pool_future *futures, *winner;
    size_t count, unfinished;
    pool__waitlist caller;
} pool__race;

POOL__RARE static void pool__report(pool_executor *self, pool_future *future, pool_state outcome) {
    pool__race *race = future->race;
    race->unfinished--;
    if (outcome == POOL_SUCCEEDED && !race->winner) {
        race->winner = future;
        /* Not left to the caller, who may be running one of the losers. */
        for (size_t i = 0; i < race->count; i++)
            pool__request_stop(self, &race->futures[i]);
    }
    if (race->winner || race->unfinished == 0)
        pool__wake_one(self, &race->caller);
}

/* Makes a future done. Takes NULL, for a task with no future. */
static void pool__finish(pool_executor *self, pool_future *future, pool_state outcome) {
    if (!future)
        return;
    if (future->race)
        pool__report(self, future, outcome);
#if POOL__HAS_COMPLETIONS
    if (pool__is_post(future))
        pool__deliver(self, future);
#endif
    self->waking = pool__seal(future, outcome, self->waking);
}

/* Called without the lock, in a frame. Runs a task between its hooks. */
static pool_state pool__perform(const pool__job *job) {
    const pool_task *task = pool__task_of(job);
#if POOL__HAS_BEFORE_TASK
    pool__before_task(pool_current(), task);
#endif
    pool_state outcome = pool__call(task, job->future);
#if POOL__HAS_ON_FAILURE
    if (outcome == POOL_FAILED)
        pool__on_failure(pool_current(), task);
#endif
#if POOL__HAS_AFTER_TASK
    pool__after_task(pool_current(), task);
#endif
    return outcome;
}

static void pool__count(pool_executor *self, pool_state outcome) {
    if (outcome == POOL_CANCELLED)
        self->dropped++;
    else
        self->completed++;
    if (outcome == POOL_FAILED)
        self->failed++;
}

/* Ends an accepted job that will not run, or not again. May let go of the lock. */
static void pool__drop(pool_executor *self, const pool__job *job, pool_state outcome) {
    self->busy++;
    pool__count(self, outcome);
#if POOL__HAS_DROP
    pool__clean_up(self, job);
#endif
    pool__finish(self, job->future, outcome);
    pool__rest(self);
}
