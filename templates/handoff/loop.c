//> The worker loop of a hand-off pool, where the list of idle workers is the only queue.

/* Waits to be handed a job, or returns false if the worker should exit. Lets go of the lock. */
static bool pool__await_job(pool_executor *self, pool__worker *worker, pool__job *job) {
    for (bool timed_out = false; !pool__take_assigned(worker, job);) {
#if POOL__HAS_RESIZE
        if (self->workers - self->starting > self->max_size)
            return false; /* pool_resize has lowered the limit */
#endif
        if (self->phase != POOL__OPEN || (timed_out && pool__may_retire(self)))
            return false;
        self->arrivals++;
        pool__wake_one(self, &self->awaiting_room);
        timed_out =
            !pool__wait_for(self, &self->idle, worker, &worker->spinner, pool__idle_deadline(self));
#if POOL__HAS_RESIZE && POOL__HAS_HANDOFF
        if (!timed_out && !worker->has_job && self->roused > 0) {
            self->roused--;
            pool__wake_all(self, &self->awaiting_start);
        }
#endif
    }
    return true;
}

/* Runs jobs until the worker should exit. Lets go of the lock. */
static void pool__work(pool_executor *self, pool__worker *worker) {
    for (pool__job job; pool__await_job(self, worker, &job);) {
        worker->frame.future = job.future;
        pool__unlock(self);
        pool_state outcome = pool__perform(&job);
        /* The lock is held from here until the worker is idle, so whoever sees the future done and
         * submits again finds it there. */
        pool__lock(self);
        pool__count(self, outcome);
        pool__finish(self, job.future, outcome);
        pool__rest(self);
    }
}

//> into fields
atomic_uint arrivals; /* counts workers going idle; submitters spin on it without the lock */
