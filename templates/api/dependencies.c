//> Submitting a task that waits for others

static bool pool__can_precede(const pool_executor *self, pool_future *future) {
    if (future->executor != self || pool__is_post(future))
        return false;
#if POOL__HAS_TIMERS
    return future->period == 0;
#else
    return true;
#endif
}

/* Counts those that are unfinished. Gives 0, EINVAL, or ECANCELED if one has not succeeded. */
static int pool__survey(const pool_executor *self, pool__predecessors *after) {
    int error = after->futures || after->count == 0 ? 0 : EINVAL;
    for (size_t i = 0; error != EINVAL && i < after->count; i++) {
        pool_state state = after->futures[i] ? pool__state(after->futures[i]) : POOL_SUCCEEDED;
        after->unfinished += !pool__is_final(state);
        if (!pool__is_final(state) && !pool__can_precede(self, after->futures[i]))
            error = EINVAL;
        else if (pool__is_final(state) && state != POOL_SUCCEEDED)
            error = ECANCELED;
    }
    return error;
}

/* It needs no room, so it does not meet the policy. */
static int pool__take_doomed(pool_executor *self, pool__job *job) {
    int error = pool__check(self, job);
    if (!error)
        error = pool__discard(self, job);
    return error ? pool__refuse(self, job->future, error) : 0;
}

int pool_submit_after(pool_executor *self, pool_future *future, pool_task task,
    pool_future *const *after, size_t count) {
    for (size_t i = 0; future && after && i < count; i++)
        if (after[i] == future)
            return EINVAL;
#if POOL__HAS_CHECKS
    pool__check_hand_in(__func__, self, future, &task);
#endif
    pool__job job = {.task = &task};
    if (future)
        job = pool__arm(future, self, &task, POOL__FOR_CALLER);
    pool__predecessors predecessors = {.futures = after, .count = count};
    int error = pool__survey(self, &predecessors);
    if (error == EINVAL || !self || !pool__is_valid(&task))
        return pool__refuse_invalid(self, future);
    if (pool__is_inherited(self) || (!error && predecessors.unfinished == 0))
        return pool__hand_in(self, &job, POOL__BY_POLICY, POOL_FOREVER);
    job.after = &predecessors;
    pool__begin_hold(self);
    error = error ? pool__take_doomed(self, &job)
                  : pool__hand_in(self, &job, POOL__BY_POLICY, POOL_FOREVER);
    if (predecessors.node)
        pool__list_edges(self, predecessors.node);
#if POOL__HAS_LANES
    pool__nudge(self, predecessors.badges);
#endif
    pool__end_hold(self);
    return error;
}

//> into declarations
/* Like pool_submit, but the task starts only once each future in `after` has succeeded, and is
 * dropped as soon as one fails or is cancelled. `future` and any entry may be NULL. EINVAL: an
 * entry is `future`, which is then untouched, or is unfinished and another pool's, a fork, a series
 * or a post. */
int pool_submit_after(pool_executor *pool, pool_future *future, pool_task task,
    pool_future *const *after, size_t count);
