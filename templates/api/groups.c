//> Groups

static bool pool__is_inside_member(const pool_group *group) {
    for (const pool__frame *frame = pool__innermost; frame; frame = frame->outer) {
        const pool__job *job = pool__job_in(frame);
        if (job &&
            (pool__is_within(pool__group_of(job), group) || pool__is_within(job->guardian, group)))
            return true;
    }
    return false;
}

/* Called with the group's lock. The waiter is listed first, since `next` may free the group. */
static int pool__await_group(
    pool_executor *self, pool__awaited *awaited, pool__mutex *lock, int64_t deadline) {
    pool_group *group = awaited->subject;
    pool__inherit_stops(self, group);
    if (group->pool__holds == 0 && !group->pool__has_next)
        return group->pool__outcome;
    pool__waiter waiter;
    pool__open_waiter(&waiter, awaited);
    pool__add_watch(&waiter, lock, &group->pool__waiters, false);
    bool can_expire = group->pool__holds > 0 && !*pool__stops(group);
    int64_t alarm = can_expire ? pool__limit_of(group) : POOL_FOREVER;
    pool_group *overdue = can_expire ? pool__overdue_among(self, group) : NULL;
    if (overdue) {
        alarm = POOL_FOREVER;
        pool__begin_hold(self);
        pool__call_off(self, overdue, true);
        pool__unlock(lock);
        pool__sweep_group(self, overdue);
        pool__release_hold(self);
        pool__lock(lock);
    }
    return pool__wait_for_tasks(self, &waiter, NULL, deadline, alarm);
}

int pool_group_wait(pool_executor *self, pool_group *group, int64_t timeout) {
    if (!self || !group)
        return EINVAL;
    if (pool__is_inherited(self))
        return ESHUTDOWN;
#if POOL__HAS_CHECKS
    pool__check_owner(__func__, self, &group->pool__owner, "group", NULL);
#endif
    if (pool__is_inside_member(group))
        return EDEADLK;
    int64_t deadline = pool__deadline_in(self, timeout);
    pool__begin_visit(self);
    pool__mutex *lock = pool__lock_group(self, group);
    pool__awaited awaited = {.kind = POOL__A_GROUP, .subject = group};
    int outcome = pool__await_group(self, &awaited, lock, deadline);
    while (outcome == ETIMEDOUT && !pool__is_past(self, deadline))
        outcome = pool__await_group(self, &awaited, lock, deadline);
    pool__unlock(lock);
    pool__end_visit(self);
    return awaited.has_given_up ? EDEADLK : outcome;
}

void pool_group_cancel(pool_executor *self, pool_group *group, bool interrupt) {
    if (pool__is_inherited(self))
        return;
#if POOL__HAS_CHECKS
    pool__check_owner(__func__, self, &group->pool__owner, "group", NULL);
#endif
    pool__begin_hold(self);
    pool__mutex *lock = pool__lock_group(self, group);
    bool must_sweep = pool__call_off(self, group, interrupt);
    pool__unlock(lock);
    if (must_sweep)
        pool__sweep_group(self, group);
    pool__release_hold(self);
}

/* Accepts `next`, and keeps a hold on its group. That of an empty group is ready at once, so it
 * needs an open pool and a worker. */
static int pool__keep_next(pool_executor *self, pool_group *group, pool__job *job) {
    pool__mutex *lock = pool__lock_group(self, group);
    int error = group->pool__has_next ? EBUSY : 0;
    if (!error && group->pool__holds == 0 && pool__meets_detour(self, job, POOL__FULL_DETOUR))
        error = POOL__DETOUR;
    if (!error) {
        *job = pool__arm(&group->pool__next, self, job->task, POOL__FOR_CONTINUATION);
        group->pool__has_next = group->pool__next.is_following = true;
        pool__inherit_stops(self, group);
        pool__start_time_limits(self, group->parent);
        pool__settle_time_limits(group->parent, true);
        pool__hold_group(self, group);
        pool__count_waiting(pool__group_stripe(self, group), 1);
        pool__accept(self, job);
    }
    pool__unlock(lock);
    return error;
}

/* For a thread with a hold. */
static int pool__follow(pool_executor *self, pool_group *group, pool_task *next) {
    pool__job job = {.task = next};
    int error = pool__keep_next(self, group, &job);
    if (error == POOL__DETOUR) {
        pool__lock(&self->lock);
        error = self->phase == POOL__OPEN && pool__secure_worker(self) != 0 ? EAGAIN : 0;
        error = self->phase == POOL__OPEN ? error : ESHUTDOWN;
        pool__unlock(&self->lock);
        job.is_cleared = true;
        error = error ? error : pool__keep_next(self, group, &job);
    }
    if (error)
        return error;
    if (next->group) { /* it joins even one that is cancelled */
        pool__mutex *lock = pool__lock_group(self, next->group);
        pool__inherit_stops(self, next->group);
        pool__start_time_limits(self, next->group);
        pool__settle_time_limits(next->group, true);
        pool__hold_group(self, next->group);
        pool__append(&next->group->pool__followers, &group->pool__next.member_link);
        pool__unlock(lock);
#if POOL__HAS_LANES
        pool__nudge(self, pool__badges_on(next->group));
#endif
    }
    pool__leave_group(self, group, 1);
    return 0;
}

int pool_group_then(pool_executor *self, pool_group *group, pool_task next) {
    if (!self || !group || !pool__is_valid(&next) || pool__is_within(next.group, group))
        return EINVAL;
    if (pool__is_inherited(self))
        return ESHUTDOWN;
#if POOL__HAS_LANES
    if (next.lane)
        return EINVAL;
#endif
#if POOL__HAS_CHECKS
    pool__check_owner(__func__, self, &group->pool__owner, "group", &next);
    pool__check_hand_in(__func__, self, NULL, &next);
#endif
    pool__begin_hold(self);
    int error = pool__follow(self, group, &next);
    if (error)
        pool__refuse(self, NULL, error);
    pool__end_hold(self);
    return error;
}

//> into declarations
/* Makes the task a member of the group, once it is submitted. A cancelled group rejects it with
 * ECANCELED. A task that has another group becomes invalid (EINVAL). NULL takes it out of any. */
static inline pool_task pool_in_group(pool_group *group, pool_task task) {
    bool clashes = group && task.group && task.group != group;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): it is never followed */
    task.group = clashes ? (pool_group *)POOL__CLASH : group;
    return task;
}

/* Waits until the group is empty and its `next` has started: 0, EIO (a member failed before any
 * cancel), ECANCELED (it or a member was cancelled, or stopped by pool_shutdown_now), ETIMEDOUT, or
 * EDEADLK inside a member. After any but the last two, and once other calls on it have returned, it
 * may be freed or zeroed. Inside the pool it may run or drop members, as pool_get does its task. */
int pool_group_wait(pool_executor *pool, pool_group *group, int64_t timeout);

/* pool_cancel on every member, as one step. It lasts until the group is zeroed. */
void pool_group_cancel(pool_executor *pool, pool_group *group, bool interrupt);

/* Has a worker run `next` once the group is empty, whatever its outcome. `next`, or its drop
 * function, may free the group and its members' futures. EBUSY: the group has one already. EINVAL:
 * `next` names this group, a descendant or a lane. EAGAIN and ESHUTDOWN come only for an empty
 * group. */
int pool_group_then(pool_executor *pool, pool_group *group, pool_task next);
