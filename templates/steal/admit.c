//> Admission to a stealing pool

static int pool__enqueue(pool_executor *self, pool__queue *queue, const pool__job *job) {
    int error = pool__reserve(self, queue, job);
    if (!error)
        pool__put(self, queue, *job);
    return error;
}

/* May let go of the lock. */
static int pool__enqueue_own(pool_executor *self, pool__worker *own, const pool__job *job) {
    pool__add_source(self, own);
    int error = pool__enqueue(self, &own->queue, job);
    if (!error)
        pool__call_worker(self);
    return error;
}

/* A worker keeps what it hands in. Anyone else's task goes to a new worker if none is idle, else to
 * the pool's queue. */
static int pool__admit(pool_executor *self, const pool__job *job) {
    for (int start_error = 0;;) {
        int error = pool__check(self, job);
        if (error)
            return error;
        if (pool__serving_in(self))
            return pool__enqueue_own(self, pool__serving, job);
        if (!start_error && !self->idle.first && pool__lacks_worker(self)) {
            start_error = pool__start_worker_for(self, job);
            if (!start_error)
                return 0;
        } else if (pool__is_served(self)) {
            pool__wake_worker(self);
            return pool__enqueue(self, &self->queue, job);
        } else if (self->starting > 0) {
            pool__wait(self, &self->awaiting_start, POOL_FOREVER);
        } else {
            return start_error;
        }
    }
}
