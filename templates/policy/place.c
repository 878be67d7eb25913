//> Waiting for a place in the pool

/* Returns false if it did not wait. May let go of the lock. */
static bool pool__await_place(
    pool_executor *self, const pool__job *job, bool has_waited, int64_t deadline) {
    if (has_waited && !self->claimant)
        self->claimant = job->task;
#if POOL__HAS_SHARED_QUEUE
    if (pool__spin_for_room(self, job, deadline))
        return true;
#endif
    if (!pool__request_room(self, job))
        return false;
    pool__waiter waiter = {.list = &self->awaiting_room,
        .subject = (void *)job,
        .jumps_queue = self->claimant == job->task};
#if POOL__HAS_GROUPS
    pool__wait_as(self, &waiter, NULL, deadline, pool__limit_of(job->task->group));
#else
    pool__wait_as(self, &waiter, NULL, deadline, POOL_FOREVER);
#endif
    return true;
}

/* Passes on a wake-up or a claim that this submitter may have had. */
static void pool__stop_awaiting_place(pool_executor *self, const pool__job *job) {
    if (self->claimant == job->task)
        self->claimant = NULL;
    const pool__waiter *next = pool__waiter_at(self->awaiting_room.first);
    if (next && !pool__request_room(self, next->subject))
        pool__wake_one(self, &self->awaiting_room);
}
