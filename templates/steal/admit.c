//> Admission to a stealing pool. Provides pool__admit.

static int pool__enqueue(pool_executor *self, pool__queue *queue, const pool__job *job) {
    if (job->future)
        job->future->queue = queue; /* first, since once it is pushed it may be done */
    int error = pool__push(queue, job);
    if (!error)
        self->accepted++;
    return error;
}

/* Brings one more worker to work that is waiting. Returns false if there is none to bring. May let
 * go of the lock. */
static bool pool__recruit(pool_executor *self) {
    return pool__wake_one(self, &self->idle) || (pool__wants_worker(self) && pool__hire(self) == 0);
}

/* A worker keeps what it hands in, after a shutdown too. Anyone else's task goes to a new worker if
 * none is idle, else to the pool's queue. May let go of the lock. */
static int pool__admit(pool_executor *self, const pool__job *job) {
    pool__worker *own = pool__serving_in(self);
    if (own) {
        int error = self->stopping ? ESHUTDOWN : pool__enqueue(self, &own->queue, job);
        if (!error)
            pool__recruit(self);
        return error;
    }
    int start_error = 0;
    while (self->phase == POOL__OPEN) {
        if (!start_error && !self->idle.first && pool__wants_worker(self)) {
            start_error = pool__hire_for(self, job);
            if (!start_error)
                return 0;
        } else if (pool__is_served(self)) {
            pool__wake_one(self, &self->idle);
            return pool__enqueue(self, &self->queue, job);
        } else if (self->starting > 0) {
            pool__wait(self, &self->awaiting_start, POOL_FOREVER);
        } else {
            return start_error;
        }
    }
    return ESHUTDOWN;
}
