//> Running a job on a worker that does not hold the pool's lock between jobs.

/* The count has one writer, and pool_get_stats wants no order from it but what locks give. */
static void pool__tally(_Atomic uint64_t *count) {
    atomic_store_explicit(
        count, atomic_load_explicit(count, memory_order_relaxed) + 1, memory_order_relaxed);
}

/* Called without the lock. */
POOL__OUT_OF_LINE static void pool__publish(
    pool_executor *self, pool_future *future, pool_state outcome) {
    if (!future->watched) {
        pool__settle(future, outcome);
        return;
    }
    pool__lock(self);
    pool__finish(self, future, outcome);
    pool__unlock(self);
}

/* Called without the lock. */
static void pool__run(pool_executor *self, pool__worker *worker, const pool__job *job) {
    worker->frame.future = job->future;
    pool_state outcome = pool__perform(job);
    pool__tally(&worker->completed);
    if (outcome == POOL_FAILED)
        pool__tally(&worker->failed);
#if POOL__HAS_THREADS_FIRST
    self->demand--;
#endif
    if (job->future)
        pool__publish(self, job->future, outcome);
}

//> into worker fields
_Atomic uint64_t completed, failed;
