//> Taking back jobs that wait

/* Takes out the first of them all, but for a `next` that waits for its group. One with no future is
 * copied to the buffer. */
static bool pool__evict_any(pool_executor *self, pool__job *job, pool_task *buffer) {
    *job = (pool__job){.task = buffer};
#if POOL__HAS_LOANS
    pool__recall_loan(self);
#endif
#if POOL__HAS_HELD_JOBS
    if (self->ready.first) {
        *job = pool__withdraw_held(self, pool__first_held(&self->ready));
        return true;
    }
#endif
#if POOL__HAS_LANES
    if (pool__evict(self, job))
        return true;
    if (!self->on_lanes.first)
        return false;
    *job = pool__withdraw_held(self, pool__first_held(&self->on_lanes));
    return true;
#elif POOL__HAS_QUEUE
    return pool__evict(self, job);
#else
    return false;
#endif
}

/* Drops the future's job, unless it is too late. May let go of the lock. */
static bool pool__drop_if_waiting(pool_executor *self, pool_future *future) {
#if POOL__HAS_LOANS
    pool__recall_loan(self);
#endif
#if POOL__HAS_HELD_JOBS
    if (future->held_in) {
        pool__drop(self, pool__withdraw_held(self, future));
        return true;
    }
#endif
#if POOL__HAS_QUEUE
    if (pool__withdraw(self, future)) {
        pool__drop(self, pool__job_of(future));
        return true;
    }
#endif
    return false;
}

/* Empties a stopping pool, as pool_shutdown_now promises. May let go of the lock. */
static size_t pool__drain(pool_executor *self, pool_task *pending, size_t room) {
    size_t count = 0;
    self->busy++;
    pool_task buffer;
    for (pool__job job; pool__evict_any(self, &job, &buffer);) {
#if POOL__HAS_POSTS || POOL__HAS_GROUPS || POOL__HAS_TIMERS
        if (job.future && !pool__can_hand_back(job.future)) {
            pool__end(self, job, POOL__DROPPED);
            continue;
        }
#endif
        bool hands_back = pending && count < room;
        if (hands_back)
            pool__copy_task(&pending[count], job.task);
        count++;
        pool__end(self, job, hands_back ? POOL__HANDED_BACK : POOL__DROPPED);
    }
    pool__end_busy(self);
    return count;
}
