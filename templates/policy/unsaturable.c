//> Handing in, for a pool that is never full.

/* The queue is never full, so there is nothing to wait for. May let go of the lock. */
static int pool__offer(pool_executor *self, const pool__job *job, int64_t deadline) {
    (void)deadline;
    return pool__admit(self, job);
}

static int pool__try_offer(pool_executor *self, const pool__job *job, int64_t timeout) {
    return pool__offer(self, job, timeout);
}
