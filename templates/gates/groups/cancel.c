//> Cancelling a group

/* Called with the group's lock, and a hold on the pool. A worker looks at the flag before it starts
 * a member, so none starts once any has been stopped or dropped. If this returns true,
 * pool__sweep_group must follow. */
static bool pool__call_off(pool_executor *self, pool_group *group, bool interrupt) {
    unsigned stops = POOL__IS_CANCELLED | (interrupt ? POOL__IS_INTERRUPTED : 0);
    if (stops & ~atomic_fetch_or(pool__stops(group), stops))
        pool__wake_all(&group->pool__watchers);
    if (!group->pool__outcome)
        group->pool__outcome = ECANCELED;
    if (group->pool__holds == 0)
        return false;
    pool__hold_group(self, group);
    return true;
}

/* Called with the group's lock. Takes out a queued member that has no future. */
static bool pool__take_unlisted_member(
    pool_executor *self, pool_group *group, pool__job *job, pool_task *buffer) {
#if POOL__HAS_TRAILS
    return pool__take_from_trail(&self->queue, &group->pool__trail, job, buffer);
#else
    (void)self, (void)group, (void)job, (void)buffer;
    return false; /* here each has one */
#endif
}

/* Takes out a member that waits. Each is looked at once, so cancelling again costs nothing. */
static bool pool__withdraw_member(
    pool_executor *self, pool_group *group, pool__job *job, pool_task *buffer) {
    pool__mutex *lock = pool__lock_group(self, group);
    bool is_found = false;
    while (!is_found && group->pool__members.first) {
        pool_future *member = POOL__OWNER(group->pool__members.first, pool_future, member_link);
        pool__unlist_member(group, member);
        is_found = pool__withdraw(self, member);
        *job = pool__job_of(member);
    }
    is_found = is_found || pool__take_unlisted_member(self, group, job, buffer);
    pool__unlock(lock);
    return is_found;
}

/* A drop function may cancel its group again. Beyond this depth, the rest is left to the sweep
 * that it runs in. */
enum { POOL__MOST_SWEEPS = 8 };

typedef struct pool__sweep {
    const pool_group *group;
    const struct pool__sweep *outer;
} pool__sweep;

static _Thread_local const pool__sweep *pool__innermost_sweep;

/* Drops the members that wait. */
POOL__RARE static void pool__sweep_group(pool_executor *self, pool_group *group) {
    const pool__sweep sweep = {group, pool__innermost_sweep};
    unsigned depth = 0;
    for (const pool__sweep *outer = sweep.outer; outer; outer = outer->outer)
        depth += outer->group == group;
    pool__innermost_sweep = &sweep;
    pool_task buffer;
    for (pool__job job;
         depth < POOL__MOST_SWEEPS && pool__withdraw_member(self, group, &job, &buffer);)
        pool__drop(self, job);
    pool__innermost_sweep = sweep.outer;
    pool__leave_group(self, group, 1);
    pool__serve(self);
}

static bool pool__is_overdue(const pool_executor *self, const pool_group *group) {
    return !*pool__stops(group) && pool__is_out_of_time(self, group);
}

/* Tells the group how a member has ended, which may cancel it. */
POOL__RARE static void pool__report_to_group(
    pool_executor *self, pool__job *job, pool_state outcome) {
    pool_group *group = job->task->group;
    pool__mutex *lock = pool__lock_group(self, group);
    bool cancels = pool__is_overdue(self, group);
    if (self->stopping) /* it was asked to stop, so its own outcome says nothing */
        outcome = POOL_CANCELLED;
    if (!cancels && outcome == POOL_FAILED && !*pool__stops(group)) {
        group->pool__outcome = EIO;
        cancels = group->cancel_on_failure;
    } else if (outcome == POOL_CANCELLED && !group->pool__outcome) {
        group->pool__outcome = ECANCELED;
    }
    bool must_sweep = cancels && pool__call_off(self, group, true);
    pool__unlock(lock);
    if (must_sweep) {
        /* The member has yet to leave its lane, so no drop function may wait for that. */
        pool__frame frame;
        pool__step_out(self, &frame, NULL);
        frame.ending = job;
        pool__sweep_group(self, group);
        pool__leave(&frame);
    }
}

/* Before the job's future is done. Returns the group that it has yet to leave, or NULL. */
static inline pool_group *pool__end_member(
    pool_executor *self, pool__job *job, pool_state outcome) {
    pool_group *group = pool__group_of(job);
#if POOL__HAS_TIMERS
    if (group && pool__is_series(job))
        pool__stop_listing(self, job->future);
#endif
    if (group && (outcome != POOL_SUCCEEDED || self->stopping || pool__is_overdue(self, group)))
        pool__report_to_group(self, job, outcome);
    return group;
}
