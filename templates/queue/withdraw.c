//> Taking tasks back out of a queue: for pool_cancel and pool_shutdown_now.

/* Empties the queue of a stopping pool, as pool_shutdown_now promises. May let go of the lock. */
static size_t pool__drain(pool_executor *self, pool_task *pending, size_t room) {
    size_t count = 0;
    self->busy++;
    for (pool__job job; pool__evict(self, &job);) {
        //> insert exempt from pending
        if (pending && count < room) {
            pending[count] = *pool__task_of(&job);
            pool__count(self, POOL_CANCELLED);
            pool__finish(self, job.future, POOL_CANCELLED);
        } else {
            pool__drop(self, &job, POOL_CANCELLED);
        }
        count++;
    }
    pool__rest(self);
    return count;
}

//> into drain
count = pool__drain(self, pending, room);

//> into cancel
if (pool__revoke(self, future)) {
    pool__job job = {.future = future};
    pool__drop(self, &job, POOL_CANCELLED);
    pool__unlock(self);
    return 0;
}

//> into stats
stats.queued = pool__queued(self);
