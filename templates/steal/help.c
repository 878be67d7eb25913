//> A worker that would wait without end for a queued task runs it

/* May let go of the lock. */
static void pool__run_if_queued(pool_executor *self, pool_future *future) {
    if (self->stopping || !pool__withdraw(self, future))
        return;
    pool__deque *deque = &pool__serving->deque;
    pool_future *own_root = pool__change_root(deque, future);
    pool__job job = pool__job_of(future);
    pool__run_here(self, &job);
    deque->root = own_root;
}

/* Called without the lock. */
static void pool__help_future(pool_future *future) {
    if (pool__is_done(future) || !pool__serving_in(future->executor))
        return;
    pool_executor *self = future->executor;
    pool__lock(self);
    pool__run_if_queued(self, future);
    pool__unlock(self);
}

/* May let go of the lock. */
static void pool__help_race(pool_executor *self, const pool__race *race) {
    for (size_t i = 0; i < race->count && !race->winner && pool__serving_in(self); i++)
        pool__run_if_queued(self, &race->futures[i]);
}
