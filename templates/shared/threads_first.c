//> Admission that grows before it queues

static int pool__grow_or_enqueue(pool_executor *self, const pool__job *job) {
    for (int start_error = 0;;) {
        int error = pool__check(self, job);
        if (error)
            return error;
        bool lacks_worker = self->workers < self->core_size || self->workers <= self->demand;
        if (!start_error && lacks_worker && pool__may_start_worker_for(self, job)) {
            start_error = pool__start_worker_for(self, job);
            if (!start_error)
                return 0;
        } else if (!pool__is_served(self) && self->starting > 0) {
            pool__wait(self, &self->awaiting_start, POOL_FOREVER);
        } else if (!pool__is_served(self) && start_error) {
            return start_error;
        } else {
            return pool__enqueue(self, job);
        }
    }
}

#if POOL__HAS_CAPACITY
/* Whether the queue has room after all, or a free worker is about to make some. */
static bool pool__is_room_due(pool_executor *self, const pool__job *job) {
    size_t demand = self->demand; /* before the queue is read, so a take cannot hide a worker */
    size_t backlog = pool__backlog(self);
    size_t engaged = self->workers - self->starting + self->starting_with_job;
    return (backlog > 0 && demand < engaged + backlog) || pool__has_room(self, job);
}
#endif

/* Unless a worker is free grow to max, else queue, else POOL__FULL. */
static int pool__admit(pool_executor *self, const pool__job *job) {
    int error = pool__grow_or_enqueue(self, job);
#if POOL__HAS_CAPACITY
    for (unsigned attempt = 0; error == POOL__FULL && pool__is_room_due(self, job); attempt++) {
        pool__suspend(self);
        pool__back_off(attempt);
        pool__resume(self);
        error = pool__grow_or_enqueue(self, job);
    }
#endif
    return error;
}
