//> Enforcing time limits

/* NULL unless some limit has passed. The group may be gone by the time that this returns. */
static pool_group *pool__first_overdue(pool_executor *self) {
    if (!pool__has_come(self, self->limit_alarm))
        return NULL;
    pool__lock(&self->limits_lock);
    pool_group *first = self->limits;
    self->limit_alarm = first ? first->pool__deadline : POOL_FOREVER;
    bool is_overdue = pool__has_come(self, self->limit_alarm);
    pool__unlock(&self->limits_lock);
    return is_overdue ? first : NULL;
}

/* NULL unless the group has the first limit, which shows that it is still there. */
static pool__mutex *pool__lock_of_first(pool_executor *self, pool_group *group) {
    pool__lock(&self->limits_lock);
    pool__mutex *lock = self->limits == group ? &pool__group_stripe(self, group)->lock : NULL;
    pool__unlock(&self->limits_lock);
    return lock;
}

/* For a thread with a hold. Cancels that group, if it is still there. If this returns true,
 * pool__sweep_group must follow. */
static bool pool__expire(pool_executor *self, pool_group *group) {
    pool__mutex *lock = pool__lock_of_first(self, group);
    if (!lock)
        return false;
    pool__lock(lock);
    bool has_passed = pool__lock_of_first(self, group) == lock && pool__is_out_of_time(self, group);
    if (has_passed)
        pool__stop_timing(self, group, true);
    bool must_sweep = has_passed && !*pool__stops(group) && pool__call_off(self, group, true);
    pool__unlock(lock);
    return must_sweep;
}

/* It cancels the group here and now, or other workers would be called for the same limit. */
static bool pool__take_overdue_group(pool_executor *self, pool__worker *worker) {
    worker->owes_call = true; /* it may have been the watcher */
    for (pool_group *group; !worker->overdue && (group = pool__first_overdue(self));) {
        pool__begin_hold(self);
        if (pool__expire(self, group)) {
            worker->overdue = group;
            worker->job = (pool__job){.task = NULL};
            self->holds += POOL__HOLD; /* until it is busy */
        }
        pool__end_hold(self);
    }
    return worker->overdue;
}

static void pool__sweep_on_worker(pool_executor *self, pool__worker *worker) {
    pool_group *group = worker->overdue;
    worker->overdue = NULL;
    self->holds -= POOL__HOLD;
#if POOL__HAS_WORKER_PLACES
    pool__force_place(self); /* so that no submitter counts on this worker */
    worker->job.place = POOL__PLACE;
#endif
    pool__serve(self);
    pool__sweep_group(self, group);
#if POOL__HAS_WORKER_PLACES
    pool__free_place(self, &worker->job);
#endif
}

/* For a call that has a visit and no lock, and could tell that a limit has passed. The drop
 * functions of a sweep leave that to others, or sweeps would nest without end. */
static void pool__enforce_limits(pool_executor *self) {
    pool_group *group = pool__innermost_sweep ? NULL : pool__first_overdue(self);
    if (!group)
        return;
    pool__begin_hold(self);
    for (; group; group = pool__first_overdue(self)) {
        bool must_sweep = pool__expire(self, group);
        pool__serve(self); /* for the next limit, since a drop function may be slow */
        if (must_sweep)
            pool__sweep_group(self, group);
    }
    pool__end_hold(self);
}

/* For a wait after which that follows. */
static void pool__mind_limits(pool__waiter *waiter) {
    waiter->minds_limits = !pool__innermost_sweep;
}

/* Returns whether the future is a member that a limit may end: even one that runs may be a series.
 * Then this has begun a visit, which is safe since the future cannot become done meanwhile. */
static bool pool__visit_for_member(const pool_future *future) {
    if (pool__is_done(future) || !future->task.group || !pool__lock_future(future))
        return false;
#if POOL__HAS_ON_THREAD_START
    bool is_timed = true; /* one that went with a new worker is timed only if the hook fails */
#else
    bool is_timed = future->executor->limit_alarm != POOL_FOREVER;
#endif
    if (is_timed)
        pool__begin_visit(future->executor);
    pool__unlock_future(future);
    return is_timed;
}

//> into worker fields
pool_group *overdue; /* to be swept next */
