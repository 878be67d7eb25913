//> Admission with no queue

static _Thread_local pool__spinner pool__handoff_spinner;

/* A busy worker often comes back sooner than a sleeping one wakes or a new one starts. May let go
 * of the lock, to spin for one. */
static void pool__expect_worker(pool_executor *self) {
    const pool__waiter *next = pool__waiter_at(self->idle.first);
    if (self->busy == 0 || self->workers < self->core_size ||
        (next && !pool__is_parked(&next->parker)) ||
        !pool__start_spin(&pool__handoff_spinner, POOL_FOREVER))
        return;
    unsigned seen = self->times_idle;
    pool__suspend(self);
    while (self->times_idle == seen && pool__spin(&pool__handoff_spinner, POOL__EAGER_POLL)) {
    }
    pool__resume(self);
}

/* Whether a worker or a seat is about to come free, with no task having to end. */
static bool pool__is_worker_due(pool_executor *self) {
#if POOL__HAS_ON_THREAD_STOP
    /* A worker does not wait for on_thread_stop, which may be waiting for it. */
    if (self->workers < self->max_size && pool__seated_threads(self) >= self->max_size &&
        !pool__own_worker(self))
        return true;
#endif
    return self->looking > 0;
}

/* Below core start a worker, else use an idle one, else grow to max, else POOL__FULL. */
static int pool__admit(pool_executor *self, const pool__job *job) {
    pool__expect_worker(self);
    for (int start_error = 0;;) {
        int error = pool__check(self, job);
        if (error)
            return error;
        bool has_idle = pool__has_idle_worker(self, job);
        bool is_due = !has_idle && pool__is_worker_due(self);
        bool may_start = !is_due && !start_error && self->workers < self->max_size;
        if (may_start && (self->workers < self->core_size || !has_idle)) {
            start_error = pool__start_worker_for(self, job);
            if (!start_error)
                return 0;
        } else if (has_idle) {
            pool__assign(self, pool__waiter_at(self->idle.first)->subject, job);
            pool__wake_one(self, &self->idle);
            return 0;
        } else if (is_due || (!pool__is_served(self) && self->starting > 0)) {
            pool__wait(self, &self->awaiting_start, POOL_FOREVER);
        } else {
            return pool__is_served(self) ? POOL__FULL : start_error;
        }
    }
}
