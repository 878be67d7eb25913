//> Ending a task without the lock

/* The count has one writer. The store pairs with the loads in pool__add_tallies. */
static void pool__tally(_Atomic uint64_t *count) {
    atomic_store_explicit(
        count, atomic_load_explicit(count, memory_order_relaxed) + 1, memory_order_release);
}

static void pool__tally_ending(pool__worker *worker, pool__ending ending) {
    pool__tally(&worker->completed);
    if (ending == POOL__FAILED)
        pool__tally(&worker->failed);
}

/* Needs no lock. Reads in the opposite order to a worker's writing, so `failed` is never ahead. */
static void pool__add_tallies(pool_executor *self, pool_stats *stats) {
    for (pool__worker *worker = self->seats; worker; worker = worker->next) {
        stats->failed += worker->failed;
        stats->completed += worker->completed;
#if POOL__HAS_STEALING
        stats->stolen += worker->stolen;
#endif
    }
}

/* Takes NULL. Whether pool__end would do more for a job that has run than count it and mark it. */
static bool pool__needs_lock_to_end(const pool_future *future) {
#if POOL__HAS_WATCHED_WAITS
    return future != NULL;
#elif POOL__HAS_HELD_JOBS
    return future && (future->observer != POOL__FOR_CALLER || pool__has_ties(&future->task));
#else
    return future && future->observer != POOL__FOR_CALLER;
#endif
}

POOL__OUT_OF_LINE static void pool__mark_done_and_wake(pool_future *future, pool_state outcome) {
    pool__unpark_chain(pool__mark_done(future, outcome, NULL));
}

/* Called without the lock, in place of pool__end where that is not needed. */
static void pool__end_quickly(pool__worker *worker, pool__ending ending) {
    pool__tally_ending(worker, ending);
    if (worker->job.future)
        pool__mark_done_and_wake(worker->job.future, pool__outcome_of(ending));
}

//> into worker fields
_Atomic uint64_t completed, failed;
