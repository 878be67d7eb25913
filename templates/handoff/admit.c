//> Admission with no queue. Provides pool__admit.

static _Thread_local pool__spinner pool__handoff_spinner;

/* A busy worker often comes back sooner than a sleeping one wakes or a new one starts. May let go
 * of the lock, to spin for one. */
static void pool__expect_worker(pool_executor *self) {
    const pool__waiter *next = self->idle.first;
    if (self->busy == 0 || self->workers < self->core_size ||
        (next && !pool__is_parked(&next->parker)) ||
        !pool__start_spin(&pool__handoff_spinner, POOL_FOREVER))
        return;
    unsigned seen = self->arrivals;
    pool__suspend(self);
    while (self->arrivals == seen && pool__spin(&pool__handoff_spinner, POOL__EAGER_POLL)) {
    }
    pool__resume(self);
}

/* Below core start a worker, else use an idle one, else grow to max, else POOL__FULL. May let go of
 * the lock, after which it looks at everything again. */
static int pool__admit(pool_executor *self, const pool__job *job) {
    pool__expect_worker(self);
    int start_error = 0;
    while (self->phase == POOL__OPEN) {
#if POOL__HAS_ON_THREAD_STOP && POOL__HAS_HANDOFF
        /* A worker does not wait, since the hook may be waiting for it. */
        if (!self->idle.first && self->workers < self->max_size &&
            self->workers + self->leaving >= self->max_size && !pool__own_worker(self)) {
            pool__wait(self, &self->awaiting_start, POOL_FOREVER);
            continue;
        }
#endif
#if POOL__HAS_RESIZE && POOL__HAS_HANDOFF
        if (!self->idle.first && self->roused > 0) {
            pool__wait(self, &self->awaiting_start, POOL_FOREVER);
            continue;
        }
#endif
        bool may_hire = !start_error && self->workers < self->max_size;
        if (may_hire && (self->workers < self->core_size || !self->idle.first)) {
            start_error = pool__hire_for(self, job);
            if (!start_error)
                return 0;
        } else if (self->idle.first) {
            pool__assign(self, self->idle.first->subject, job);
            pool__wake_one(self, &self->idle);
            return 0;
        } else if (pool__is_served(self)) {
            return POOL__FULL;
        } else if (self->starting > 0) {
            pool__wait(self, &self->awaiting_start, POOL_FOREVER);
        } else {
            return start_error;
        }
    }
    return ESHUTDOWN;
}
