//> Workers above a lowered maximum

/* While there are `dismissals`, workers take nothing, and the first to come to the lock leave. */
#if POOL__HAS_WORKER_PLACES
/* Each has taken a worker's place away already, so that no submitter counts on that worker: an idle
 * place at once, or else that of a job as it ends. */
#endif

/* Called with the pool's lock. */
static void pool__dismiss_surplus(pool_executor *self, unsigned live_workers) {
    unsigned surplus = live_workers > self->max_size ? live_workers - self->max_size : 0;
#if POOL__HAS_WORKER_PLACES
    for (; self->dismissals > surplus; self->dismissals--)
        pool__add_place(self);
    while (self->dismissals < surplus && pool__take_idle_place(self))
        self->dismissals++;
    if (self->surplus != surplus)
        self->surplus = surplus;
#else
    if (self->dismissals != surplus)
        self->dismissals = surplus;
#endif
}

/* For a thread that has freed a place. An idle worker may have had to stay for that job. */
POOL__RARE static void pool__dismiss_idle_surplus(pool_executor *self) {
    pool__lock(&self->lock);
    pool__dismiss_surplus(self, self->max_size + self->surplus);
    if (self->dismissals > 0)
        pool__wake_all_sleepers(self);
    pool__unlock(&self->lock);
}

/* For a worker whose job ends. */
static void pool__resign_if_surplus(pool_executor *self, pool__job *job) {
    if (self->surplus == 0)
        return;
    pool__lock(&self->lock);
    if (self->dismissals < self->surplus && pool__leave_place(self, job))
        self->dismissals++;
    pool__unlock(&self->lock);
}

//> into settled fields
atomic_uint dismissals;
atomic_uint surplus;
