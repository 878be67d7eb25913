//> Admission to a delay pool. Provides pool__admit.

/* Below core starts a worker, and makes sure that there is one. May let go of the lock. */
static int pool__staff(pool_executor *self) {
    int start_error = pool__wants_worker(self) ? pool__hire(self) : 0;
    while (self->phase == POOL__OPEN && !pool__is_served(self)) {
        if (self->starting > 0)
            pool__wait(self, &self->awaiting_start, POOL_FOREVER);
        else if (start_error)
            return start_error;
        else
            start_error = pool__hire(self);
    }
    return self->phase == POOL__OPEN ? 0 : ESHUTDOWN;
}

static int pool__enqueue(pool_executor *self, const pool__job *job) {
    pool_future *timer = job->future;
    if (!timer) {
        timer = pool__new_timer(self);
        if (!timer)
            return ENOMEM;
        timer->task = job->task;
        timer->is_called_off = false;
        timer->is_own = true;
    }
    pool__set_due(timer, job->due ? job->due : pool__now());
    timer->period = job->period;
    timer->rank = self->ranks++;
    self->accepted++;
    pool__add_timer(self, timer);
    return 0;
}

/* May let go of the lock. */
static int pool__admit(pool_executor *self, const pool__job *job) {
    if (self->phase != POOL__OPEN)
        return ESHUTDOWN;
#if POOL__HAS_TIMERS && POOL__HAS_CAPACITY
    if (self->places == POOL__CAPACITY)
        return POOL__FULL;
#endif
    self->places++; /* first, so that the worker stays and no one else gets the place */
    int error = pool__staff(self);
    if (!error)
        error = pool__enqueue(self, job);
    if (error) {
        pool__free_place(self);
        pool__review(self);
    }
    return error;
}
