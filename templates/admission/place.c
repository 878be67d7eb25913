//> Putting a job where it waits

/* Accepts the job, or gives an errno value, POOL__DETOUR or an answer that it finds no room. So do
 * the other functions that place one. */
static POOL__HOT int pool__route(pool_executor *self, pool__job *job) {
#if POOL__HAS_DELAY && POOL__HAS_PLACES
    if (job->timer && pool__meets_detour(self, job, POOL__QUEUE_DETOUR))
        return POOL__DETOUR;
    if (job->timer && !pool__take_place(self, job, POOL__PLACE))
        return POOL__FULL;
#endif
#if POOL__HAS_TIMERS
    if (job->timer)
        return pool__set_timer(self, job);
#endif
#if POOL__HAS_MAX_WAIT
    int answer = pool__check_wait(self, job);
    if (answer)
        return answer;
#endif
#if POOL__HAS_DEPENDENCIES
    if (job->after)
        return pool__hold_back(self, job);
#endif
#if POOL__HAS_LANES
    if (job->task->lane)
        return pool__join_lane(self, job);
#endif
#if POOL__HAS_STEALING
    if (pool__serving_in(self))
        return pool__enqueue_own(self, pool__serving, job);
#endif
#if POOL__HAS_PLACES
    if (pool__meets_detour(self, job, POOL__QUEUE_DETOUR))
        return POOL__DETOUR;
    if (!pool__take_place(self, job, POOL__PLACE))
        return POOL__FULL;
#endif
#if POOL__HAS_DELAY
    if (pool__is_any_timer_due(self))
        return pool__set_timer(self, job);
#endif
    return pool__enqueue(self, job);
}

/* Under the group's lock, so that a cancel finds every member, and none can end before it joins.
 * Unless it `waits`, its submitter has other plans for it. */
static int pool__place_member(pool_executor *self, pool__job *job, bool waits) {
    pool_group *group = job->task->group;
    pool__mutex *lock = pool__lock_group(self, group);
    int error = pool__is_called_off(self, group) ? ECANCELED : 0;
    if (!error)
        pool__start_time_limits(self, group);
    if (!error && waits)
        error = pool__route(self, job);
    else if (!error)
        pool__accept(self, job);
    if (!error)
        pool__hold_group(self, group);
    pool__settle_time_limits(group, !error);
    if (!error && waits && pool__time_ancestry(self, group))
        pool__call_later(self, job);
    if (!error && waits && job->future)
        pool__list_member(group, job->future);
    pool__unlock(lock);
    return error;
}

static POOL__HOT int pool__place_inline(pool_executor *self, pool__job *job) {
#if POOL__HAS_GATES || POOL__HAS_STEALING
    if (pool__meets_detour(self, job, POOL__FULL_DETOUR))
        return POOL__DETOUR;
#endif
#if POOL__HAS_RECORDS
    pool_task *task = job->task;
#endif
#if POOL__HAS_GROUPS
    int error = job->task->group ? pool__place_member(self, job, true) : pool__route(self, job);
#else
    int error = pool__route(self, job);
#endif
#if POOL__HAS_RECORDS
    if (error && job->future && job->task != task) {
        pool__free_record(self, job->future);
        job->future = NULL;
        job->task = task;
    }
#endif
    return error;
}

static int pool__place(pool_executor *self, pool__job *job) {
    return pool__place_inline(self, job);
}

/* For a job that its submitter will run, drop or give to a new worker. Gives 0 or ECANCELED. */
static int pool__accept_unqueued(pool_executor *self, pool__job *job) {
#if POOL__HAS_GROUPS
    if (job->task->group)
        return pool__place_member(self, job, false);
#endif
    pool__accept(self, job);
    return 0;
}

/* Takes a job only to drop it, for a thread with a hold. Gives 0 or ECANCELED. */
static int pool__discard(pool_executor *self, pool__job *job) {
    int error = pool__accept_unqueued(self, job);
    if (error)
        return error;
    pool__end(self, pool__own_worker(self), job, POOL__DROPPED);
    pool__serve(self);
    return 0;
}

/* Whether the job is welcome now: 0, or why not. */
static int pool__check(pool_executor *self, const pool__job *job) {
    int error = pool__may_accept(self, job) ? 0 : ESHUTDOWN;
#if POOL__HAS_GROUPS
    if (!error && job->task->group) {
        pool__mutex *lock = pool__lock_group(self, job->task->group);
        error = pool__is_called_off(self, job->task->group) ? ECANCELED : 0;
        pool__unlock(lock);
    }
#endif
#if POOL__HAS_LANES
    if (!error && job->task->lane) {
        pool__stripe *stripe = pool__lock_lane(self, job->task->lane);
        error = pool__check_lane(job);
        pool__unlock(&stripe->lock);
    }
#endif
    return error;
}
