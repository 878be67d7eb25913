//> Admission as in the JDK

static bool pool__is_below_core(const pool_executor *self) {
    return self->workers < self->core_size || self->workers == 0;
}

/* Below core start a worker, else queue, else grow to max, else POOL__FULL. May let go of the lock.
 */
POOL__OUT_OF_LINE static int pool__admit_or_grow(pool_executor *self, pool__job copy) {
    const pool__job *job = &copy; /* so that the caller may keep its own in registers */
    int start_error = 0;
    for (bool was_full = false;;) {
        int error = pool__check(self, job);
        if (error)
            return error;
        bool may_start = !start_error && pool__may_start_worker_for(self, job);
        if (may_start && (was_full || pool__is_below_core(self))) {
            start_error = pool__start_worker_for(self, job);
            if (!start_error)
                return 0;
        } else if (!pool__is_served(self) && self->starting > 0) {
            pool__wait(self, &self->awaiting_start, POOL_FOREVER);
        } else if (!pool__is_served(self) && start_error) {
            return start_error;
        } else {
            error = pool__enqueue(self, job);
#if POOL__HAS_LANES && POOL__HAS_CAPACITY
            if (error == POOL__FULL && !start_error && pool__can_grow_for_lane(self, job)) {
                start_error = pool__grow_for_lane(self); /* lets go of the lock */
                continue;
            }
#endif
            if (error != POOL__FULL || !may_start)
                return error;
            was_full = true;
        }
    }
}

/* Whether pool__admit_or_grow would begin by queueing. */
static bool pool__has_its_workers(const pool_executor *self) {
    return self->workers >= self->core_size && self->workers > self->starting;
}

static inline int pool__admit(pool_executor *self, const pool__job *job) {
    if (pool__has_its_workers(self) && pool__check(self, job) == 0 && pool__enqueue(self, job) == 0)
        return 0;
    return pool__admit_or_grow(self, *job);
}
