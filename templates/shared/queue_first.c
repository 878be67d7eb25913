//> Admission as in the JDK. Provides pool__admit.

/* Below core start a worker, else queue, else grow to max, else POOL__FULL. May let go of the lock,
 * after which it looks at everything again. */
static int pool__admit(pool_executor *self, const pool__job *job) {
    int start_error = 0;
    bool was_full = false;
    while (self->phase == POOL__OPEN) {
        bool may_hire = !start_error && self->workers < self->max_size;
        if (may_hire && (was_full || pool__wants_worker(self))) {
            start_error = pool__hire_for(self, job);
            if (!start_error)
                return 0;
        } else if (pool__is_served(self)) {
            int error = pool__enqueue(self, job);
            if (error != POOL__FULL || !may_hire)
                return error;
            was_full = true;
        } else if (self->starting > 0) {
            pool__wait(self, &self->awaiting_start, POOL_FOREVER);
        } else {
            return start_error;
        }
    }
    return ESHUTDOWN;
}
