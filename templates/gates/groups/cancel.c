//> Cancelling a group

/* The next five are called with the group's lock. */

/* The nearest of it and its ancestors that is stopped or due to be, or NULL. */
static pool_group *pool__stopped_among(const pool_executor *self, pool_group *group) {
    for (; group && !*pool__stops(group); group = group->parent) {
        bool emptied_in_time = group->pool__holds == 0 && group->time_limit >= 0;
        if (!emptied_in_time && pool__is_out_of_time(self, group))
            break;
    }
    return group;
}

static void pool__set_outcome(pool_group *group, int outcome, int error) {
    if (!group->pool__outcome || (outcome == EIO && group->pool__outcome != EIO)) {
        group->pool__outcome = outcome;
        group->error = error;
    }
}

/* Adds the stops. Its cause is that of the group that stopped first, unless that is NULL. */
static void pool__stop(pool_group *group, unsigned stops, const pool_group *first) {
    bool is_timed_out =
        first && (!*pool__stops(first) || (*pool__stops(first) & POOL__IS_TIMED_OUT));
    *pool__stops(group) |= stops | (is_timed_out ? POOL__IS_TIMED_OUT : 0);
    pool__set_outcome(group, ECANCELED, is_timed_out ? ETIMEDOUT : ECANCELED);
}

/* For a thread with a hold on the pool. A worker looks at the flags of all ancestors before it
 * starts a member, so none starts once any has been stopped or dropped. If this returns true,
 * pool__sweep_group must follow. */
static bool pool__call_off(pool_executor *self, pool_group *group, bool interrupt) {
    unsigned stops = POOL__IS_CANCELLED | (interrupt ? POOL__IS_INTERRUPTED : 0);
    if (stops & ~*pool__stops(group)) {
        pool__wake_all(&pool__root_of(group)->pool__watchers);
        pool_group *each = group;
        do
            pool__stop(each, stops, pool__stopped_among(self, each));
        while ((each = pool__next_within(group, each)));
    }
    if (group->pool__holds == 0)
        return false;
    pool__hold_group(self, group);
    return true;
}

/* A cancel reaches only the groups that are in use. The others catch up when they next are. */
static void pool__inherit_stops(const pool_executor *self, pool_group *group) {
    const pool_group *first = group->pool__holds == 0 ? pool__stopped_among(self, group) : NULL;
    for (; first && group != first->parent && group->pool__holds == 0; group = group->parent)
        pool__stop(group, POOL__IS_CANCELLED, first);
}

/* Called with the group's lock. Takes out a queued member that has no future. */
static bool pool__take_unlisted_member(
    pool_executor *self, pool_group *group, pool__job *job, pool_task *buffer) {
#if POOL__HAS_TRAILS
    return pool__take_from_trail(&self->queue, &group->pool__trail, job, buffer);
#else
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

/* Moves a sweep's hold on to the next descendant that has members, and returns that or NULL. */
static pool_group *pool__sweep_on(pool_executor *self, pool_group *top, pool_group *swept) {
    pool__mutex *lock = pool__lock_group(self, top);
    pool_group *next = pool__next_within(top, swept);
    while (next && next->pool__holds == 0)
        next = pool__next_within(top, next);
    if (next)
        pool__hold_group(self, next);
    pool__unlock(lock);
    if (swept != top)
        pool__leave_group(self, swept, 1);
    return next;
}

/* Drops the members that wait, and those of its descendants. */
POOL__RARE static void pool__sweep_group(pool_executor *self, pool_group *group) {
    const pool__sweep sweep = {group, pool__innermost_sweep};
    unsigned depth = 0;
    for (const pool__sweep *outer = sweep.outer; outer; outer = outer->outer)
        depth += outer->group == group;
    pool__innermost_sweep = &sweep;
    pool_task buffer;
    for (pool_group *each = depth < POOL__MOST_SWEEPS ? group : NULL; each;
         each = pool__sweep_on(self, group, each)) {
        if (each != group)
            pool__serve(self); /* the last may have had a `next` */
        for (pool__job job; pool__withdraw_member(self, each, &job, &buffer);)
            pool__drop(self, &job);
    }
    pool__innermost_sweep = sweep.outer;
    pool__leave_group(self, group, 1);
    pool__serve(self);
}

/* The outermost of it and its ancestors that is yet to be cancelled for its limit, or NULL. */
static inline pool_group *pool__overdue_among(const pool_executor *self, pool_group *group) {
    pool_group *overdue = NULL;
    for (; group; group = group->parent)
        overdue = !*pool__stops(group) && pool__is_out_of_time(self, group) ? group : overdue;
    return overdue;
}

/* Tells the group how a job with a hold on it has ended, which may cancel it or an ancestor. */
POOL__RARE static void pool__report_to_group(
    pool_executor *self, pool_group *group, pool__job *job, pool_state outcome) {
    pool__mutex *lock = pool__lock_group(self, group);
    pool_group *cancelled = pool__overdue_among(self, group);
    if (!cancelled && outcome == POOL_FAILED && !*pool__stops(group)) {
        pool__set_outcome(group, EIO, job->error);
        cancelled = group->cancel_on_failure ? group : NULL;
    } else if (!cancelled && outcome == POOL_CANCELLED) {
        pool__set_outcome(group, ECANCELED, ECANCELED);
    }
    bool must_sweep = cancelled && pool__call_off(self, cancelled, true);
    pool__unlock(lock);
    if (must_sweep) {
        /* The member has yet to leave its lane, so no drop function may wait for that. */
        pool__frame frame;
        pool__step_out(self, &frame, NULL);
        frame.ending = job;
        pool__sweep_group(self, cancelled);
        pool__leave(&frame);
    }
}

/* Before the job's future is done. Returns the group that it has yet to leave, or NULL. */
static inline pool_group *pool__end_member(
    pool_executor *self, pool__job *job, pool_state outcome) {
    pool_group *group = pool__group_of(job);
#if POOL__HAS_TIMERS
    if (group && job->future && pool__is_series(job))
        pool__stop_listing(self, job->future);
#endif
    if (self->stopping) /* it was asked to stop, so its own outcome says nothing */
        outcome = POOL_CANCELLED;
    if (group && (outcome != POOL_SUCCEEDED || pool__overdue_among(self, group)))
        pool__report_to_group(self, group, job, outcome);
    if (job->guardian) {
        pool__report_to_group(self, job->guardian, job, POOL_SUCCEEDED); /* no outcome flows up */
        pool__leave_group(self, job->guardian, 1);
    }
    return group;
}
