//> The end of a task

typedef enum pool__ending {
    POOL__DROPPED, /* it will never run, or never again */
    POOL__SUCCEEDED,
    POOL__FAILED,
    POOL__SERIES_FAILED, /* and so is dropped too */
    POOL__HANDED_BACK, /* by pool_shutdown_now */
    POOL__REFUSED, /* it was never accepted */
    POOL__INVALID /* nor is it counted */
} pool__ending;

static pool_state pool__outcome_of(pool__ending ending) {
    if (ending == POOL__FAILED || ending == POOL__SERIES_FAILED)
        return POOL_FAILED;
    return ending == POOL__SUCCEEDED ? POOL_SUCCEEDED : POOL_CANCELLED;
}

static void pool__count_out(pool_executor *self, pool__ending ending) {
    pool_state outcome = pool__outcome_of(ending);
    if (outcome != POOL_CANCELLED)
        self->completed++;
    else if (ending == POOL__REFUSED)
        self->rejected++;
    else if (ending != POOL__INVALID)
        self->dropped++;
    if (outcome == POOL_FAILED)
        self->failed++;
}

#if POOL__HAS_HELD_JOBS
/* In the order that the promises give: the group learns the outcome, the task leaves its lane, its
 * future is done, it leaves its group. May let go of the lock, but only in the first of these. */
#endif
static void pool__end_future(pool_executor *self, pool_future *future, pool_state outcome) {
#if POOL__HAS_GROUPS
    pool_group *group = future->group;
    if (group)
        pool__end_member(self, future, outcome);
#endif
#if POOL__HAS_LANES
    if (future->lane)
        pool__leave_lane(self, future);
#endif
    pool__publish(self, future, outcome);
#if POOL__HAS_GROUPS
    if (group)
        pool__release_group(self, group);
#endif
}

/* The one end of every task, accepted or not. Unless it was refused, the caller counts as `busy`.
 * May let go of the lock. */
static void pool__end(pool_executor *self, pool__job job, pool__ending ending) {
    POOL__ASSERT_HELD(&self->lock);
    pool__count_out(self, ending);
#if POOL__HAS_RECORDS
    /* Its place may be taken again, and its group freed, while the lock is free. */
    pool_future record;
    if (pool__outcome_of(ending) != POOL_SUCCEEDED && pool__is_record(job.future))
        job = pool__move_record(self, &record, job.future);
#endif
#if POOL__HAS_DROP
    if (ending == POOL__DROPPED || ending == POOL__SERIES_FAILED)
        pool__run_drop_function(self, &job);
#endif
    if (job.future)
        pool__end_future(self, job.future, pool__outcome_of(ending));
}

/* Ends an accepted job that will not run. May let go of the lock. */
static void pool__drop(pool_executor *self, pool__job job) {
    self->busy++;
    pool__end(self, job, POOL__DROPPED);
#if POOL__HAS_HELD_JOBS && POOL__HAS_QUEUE
    pool__trim_spares(self, 1); /* the workers may be asleep already */
#endif
    pool__end_busy(self);
}

/* Ends a job that was not accepted. Its future is its caller's again. */
static void pool__refuse(pool_executor *self, pool__job job, int error) {
    if (job.future)
        job.future->observer = POOL__FOR_CALLER;
    pool__end(self, job, error == EINVAL ? POOL__INVALID : POOL__REFUSED);
}

/* Takes a job only to drop it. May let go of the lock. */
static void pool__discard(pool_executor *self, const pool__job *job) {
#if POOL__HAS_GROUPS
    /* A group that takes no more members keeps its outcome. */
    if (job->task->group && !pool__is_called_off(self, job->task->group))
        pool__join_group(self, job->future);
#endif
    pool__count_in(self, 1);
    pool__drop(self, *job);
}
