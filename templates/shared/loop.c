//> The worker loop of a pool with one shared queue.

/* Lets go of the lock to spin on the queue, as the searcher. Returns false if it did not spin. */
static bool pool__search(pool_executor *self, pool__worker *worker, int64_t deadline) {
    if (self->has_searcher || !pool__start_spin(&worker->spinner, deadline))
        return false;
    self->has_searcher = true;
    pool__unlock(self);
    /* After a task with a future, someone is probably waiting for each result. */
    unsigned pauses = worker->frame.future ? POOL__EAGER_POLL : POOL__LAZY_POLL;
    while (pool__spin(&worker->spinner, pauses) && !pool__has_work(self) &&
        self->phase == POOL__OPEN) {
    }
    pool__lock(self);
    self->has_searcher = false;
    return true;
}

/* Waits for a job, or returns false if the worker should exit. Lets go of the lock. */
static bool pool__await_job(pool_executor *self, pool__worker *worker, pool__job *job) {
    if (self->phase == POOL__OPEN)
        pool__search(self, worker, pool__idle_deadline(self));
    for (bool timed_out = false;;) {
#if POOL__HAS_RESIZE
        if (self->workers - self->starting > self->max_size)
            return false; /* pool_resize has lowered the limit */
#endif
        if (pool__take(self, &self->queue, job)) {
            self->busy++;
#if POOL__HAS_SHARED_QUEUE && POOL__HAS_CAPACITY
            pool__offer_room(self);
#endif
            return true;
        }
        /* The queue was empty under the lock that a put needs, so no job is left behind. */
        if (self->phase != POOL__OPEN || (timed_out && pool__may_retire(self)))
            return false;
        timed_out = !pool__wait(self, &self->idle, pool__idle_deadline(self));
        if (!timed_out)
            self->has_summoned = false;
    }
}

/* Called without the lock: from job to job, a worker stays busy and needs only the take lock. */
static bool pool__next_job(pool_executor *self, pool__job *job) {
#if POOL__HAS_RESIZE && POOL__HAS_SHARED_QUEUE
    if (self->overstaffed)
        return false;
#endif
    if (!pool__take(self, &self->queue, job))
        return false;
#if POOL__HAS_SHARED_QUEUE && POOL__HAS_CAPACITY
    if (self->queue.room_wanted) {
        pool__lock(self);
        pool__offer_room(self);
        pool__unlock(self);
    }
#endif
    return true;
}

/* Runs jobs until the worker should exit. Lets go of the lock. */
static void pool__work(pool_executor *self, pool__worker *worker) {
    pool__job job = {.future = NULL};
    for (;;) {
        bool has_job = pool__take_assigned(worker, &job) || pool__await_job(self, worker, &job);
        if (pool__has_work(self))
            pool__summon(self);
        if (!has_job)
            return;
        pool__unlock(self);
        do
            pool__run(self, worker, &job);
        while (pool__next_job(self, &job));
        pool__lock(self);
        pool__rest(self);
    }
}
