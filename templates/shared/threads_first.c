//> Admission that grows before it queues. Provides pool__admit.

/* May let go of the lock, after which it looks at everything again. */
static int pool__place_job(pool_executor *self, const pool__job *job) {
    int start_error = 0;
    while (self->phase == POOL__OPEN) {
        if (!start_error && pool__wants_worker(self)) {
            start_error = pool__hire_for(self, job);
            if (!start_error)
                return 0;
        } else if (pool__is_served(self)) {
            return pool__enqueue(self, job);
        } else if (self->starting > 0) {
            pool__wait(self, &self->awaiting_start, POOL_FOREVER);
        } else {
            return start_error;
        }
    }
    return ESHUTDOWN;
}

/* Unless a worker is free grow to max, else queue, else POOL__FULL. May let go of the lock. */
static int pool__admit(pool_executor *self, const pool__job *job) {
    for (unsigned attempt = 0;; attempt++) {
        self->demand++;
        int error = pool__place_job(self, job);
        if (!error)
            return 0;
        self->demand--;
#if POOL__HAS_THREADS_FIRST && POOL__HAS_CAPACITY
        if (error == POOL__FULL && pool__is_room_due(self)) {
            pool__suspend(self);
            pool__back_off(attempt);
            pool__resume(self);
            continue;
        }
#endif
        return error;
    }
}
