//> Admission as in the JDK: below core start a worker, else queue, else grow to max

/* Until pool__admit, all is called with the pool's lock. */

/* Whether the job may go straight to a new worker. It must not if that would break an order. */
static bool pool__may_overtake(pool_executor *self, const pool__job *job) {
#if POOL__HAS_SIDE_TIMERS
    if (job->timer)
        return false;
#endif
#if POOL__HAS_DEPENDENCIES
    if (job->after)
        return false;
#endif
#if POOL__HAS_LANES
    if (job->task->lane)
        return false;
#else
    (void)job;
#endif
#if POOL__HAS_ON_THREAD_START
    if (self->has_failed_hook) /* or each failure would leave one more job beyond the capacity */
        return false;
#endif
    return POOL__FIRST_TASKS_OVERTAKE && (self->max_size > 1 || pool__queued(self) == 0);
}

static bool pool__wants_new_worker(pool_executor *self, const pool__job *job, bool is_full) {
    if (self->workers >= self->max_size)
        return false;
#if POOL__HAS_MAX_WAIT
    if (is_full && job->is_late)
        return !job->has_enough_workers;
#endif
#if POOL__HAS_WORKER_PLACES
    if (is_full)
        return job->wanted_place == POOL__PLACE;
#else
    (void)is_full;
    (void)job;
#endif
#if POOL__HAS_LANES
    if (job->task->lane)
        return self->workers == 0; /* the wake rule starts another when its turn comes */
#endif
#if POOL__HAS_SIDE_TIMERS
    if (job->timer)
        return self->workers == 0;
#endif
#if POOL__HAS_DEPENDENCIES
    if (job->after)
        return self->workers == 0;
#endif
    return POOL__FILLS_CORE ? pool__is_below_core(self) : self->workers == 0;
}

/* Gives POOL__DETOUR if the job is still to be queued, and else what became of it. */
static int pool__grow_for(pool_executor *self, pool__job *job, int *start_error) {
#if POOL__HAS_PLACES
    if (pool__leave_place(self, job))
        pool__add_place(self);
#endif
    pool__worker *worker = NULL;
    *start_error = pool__start_worker(self, pool__may_overtake(self, job) ? &worker : NULL);
#if POOL__HAS_MAX_WAIT
    job->is_let_in |= job->is_late && !*start_error; /* one more worker is all that it asks for */
#endif
    if (*start_error || !worker)
        return POOL__DETOUR;
    int error = pool__may_accept(self, job) ? pool__accept_unqueued(self, job) : ESHUTDOWN;
    pool__put_to_work(self, worker, error ? NULL : job);
    return error;
}

/* With no queue, the job would be refused though the pool is below its maximum. */
static bool pool__must_await_seat(const pool_executor *self) {
    return pool__has_no_queue(self) && self->workers < self->max_size &&
        pool__seated_threads(self) >= self->max_size && !pool__own_worker(self);
}

static int pool__admit_locked(pool_executor *self, pool__job *job) {
    int start_error = 0;
    bool is_full = false;
    for (bool has_grown = false;;) {
        int error = pool__check(self, job);
        if (error)
            return error;
        bool may_grow = !start_error && (!has_grown || is_full || self->workers == 0);
#if POOL__HAS_ON_THREAD_STOP
        if (pool__must_await_seat(self) && (is_full || self->workers == 0)) {
            pool__wait_on(self, &self->awaiting_start, POOL_FOREVER);
            start_error = 0;
            is_full = false;
            continue;
        }
#endif
        if (may_grow && pool__wants_new_worker(self, job, is_full)) {
            error = pool__grow_for(self, job, &start_error);
#if POOL__HAS_ON_THREAD_START
            if (self->has_failed_hook && pool__live_workers(self) > 0)
                start_error = EAGAIN; /* one attempt will do */
#endif
            has_grown = true;
            is_full = false;
        } else if (!pool__is_served(self)) {
            if (self->starting == 0)
                return start_error;
            pool__wait_on(self, &self->awaiting_start, POOL_FOREVER);
            continue;
        } else if (is_full) {
            return POOL__FULL;
        } else {
#if POOL__HAS_PLACES
            job->cannot_grow = start_error != 0;
#endif
            error = pool__place(self, job);
            is_full = POOL__CAN_FILL && error == POOL__FULL;
        }
        if (error != POOL__DETOUR && !is_full)
            return error;
    }
}

/* Tasks that are queued though the pool can grow have workers on their way. If they are short,
 * those will be free sooner than a new one could start. */
static int pool__let_workers_catch_up(pool_executor *self, pool__job *job, int answer) {
    const size_t crowd = 16; /* so many are worth a nap */
    for (unsigned attempt = 0; answer == POOL__FULL && self->can_grow; attempt++) {
        size_t coming = pool__queue_length(self);
        if (coming == 0 || attempt >= POOL__PAUSES + POOL__YIELDS + (coming >= crowd ? 2 : 0))
            break;
        pool__back_off(attempt);
        answer = pool__place(self, job);
    }
    return answer;
}

/* Goes on from what pool__place has answered. Gives 0, an errno value, or that there is no room. */
static int pool__admit(pool_executor *self, pool__job *job, int answer) {
#if POOL__HAS_GROUPS
    bool has_expired = answer < 0 && pool__first_overdue(self);
#endif
#if POOL__HAS_GROUPS && POOL__HAS_LANES
    if (has_expired)
        pool__return_lane_place(self, job); /* a drop function may need it */
#endif
#if POOL__HAS_GROUPS
    if (has_expired) {
        pool__enforce_limits(self);
        answer = pool__place(self, job);
    }
#endif
#if POOL__HAS_THREADS_FIRST
    answer = pool__let_workers_catch_up(self, job, answer);
#endif
#if POOL__HAS_THREADS_FIRST && !POOL__HAS_HANDOFF
    if (answer == POOL__FULL) /* perhaps only because it could grow a moment ago */
        answer = POOL__DETOUR;
#elif POOL__HAS_WORKER_PLACES
    if (answer == POOL__FULL) /* if it cannot grow, its last worker may have come just now */
        answer = self->can_grow ? POOL__DETOUR : pool__place(self, job);
#endif
    /* ESHUTDOWN comes before a lack of memory. */
    if (answer != POOL__DETOUR && (answer != ENOMEM || self->phase == POOL__OPEN))
        return answer;
    pool__hold_for(self, job);
    pool__lock(&self->lock);
    pool__allow_starts(self);
    job->is_cleared = true;
    answer = pool__admit_locked(self, job);
    job->is_cleared = false;
    pool__unlock(&self->lock);
    return answer;
}

/* Gives up the hold that the job's submitter may have. */
static void pool__let_go_of(pool_executor *self, pool__job *job) {
    if (job->has_hold)
        pool__end_hold(self);
    job->has_hold = false;
}
