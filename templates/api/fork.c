//> Fork and join. Nothing here is called with the lock.

POOL__RARE static void pool__announce_fork(pool__worker *worker) {
    atomic_uint *alert = &worker->deque.alert;
    if (!(atomic_fetch_or(alert, 0) & POOL__WATCHED))
        return;
    pool_executor *self = worker->frame.executor;
    pool__lock(self);
    pool__wake_all(self, &self->joiners);
    /* Cleared first, since recruiting may let go of the lock, and someone may then go to sleep. */
    atomic_fetch_and(alert, ~(unsigned)POOL__WATCHED);
    if (pool__recruit(self) && (self->idle.first || pool__wants_worker(self)))
        atomic_fetch_or(alert, POOL__WATCHED);
    pool__unlock(self);
}

POOL__RARE static void pool__fork_off_worker(pool_future *fork) {
    pool__mark_fork(fork, pool__call(&fork->task, fork));
}

POOL__INLINE void pool_fork(pool_future *future, pool_task task) {
    future->task = task;
    future->error = 0;
    pool__mark_fork(future, POOL_PENDING);
    pool__worker *worker = pool__serving;
    if (!worker) {
        pool__fork_off_worker(future);
        return;
    }
    future->below = pool__own_top(&worker->deque);
    pool__set_top(&worker->deque, future);
    if (atomic_load_explicit(&worker->deque.alert, memory_order_relaxed)) /* pool__watch_deques */
        pool__announce_fork(worker);
}

/* Sleeps until the stolen fork is done, or there is another to steal. */
static void pool__await_thief(pool_executor *self, pool__worker *worker, pool_future *fork) {
    pool__lock(self);
    pool__watch_deques(self);
    if (!pool__is_done(fork) && !pool__can_steal(self))
        pool__wait_for(self, &self->joiners, fork, &worker->spinner, POOL_FOREVER);
    pool__unlock(self);
}

/* Runs newer forks until it reaches this one. If a thief has it, then thieves have all older ones
 * too, and there is nothing to do but steal or sleep. */
static void pool__work_until_done(pool__worker *worker, pool_future *fork) {
    pool_executor *self = worker->frame.executor;
    do {
        pool_future *newest = pool__pop_shared(&worker->deque, fork);
        if (newest)
            pool__mark_fork(newest, pool__run_fork(worker, newest));
        else if (!pool__is_done(fork) && !pool__run_stolen_fork(self, worker))
            pool__await_thief(self, worker, fork);
    } while (!pool__is_done(fork));
}

POOL__RARE static int pool__join_slowly(pool_future *fork) {
    if (pool__serving)
        pool__work_until_done(pool__serving, fork);
    return pool__state(fork) == POOL_FAILED ? EIO : 0;
}

POOL__INLINE int pool_join(pool_future *future) {
    pool__worker *worker = pool__serving;
    if (!worker || !pool__pop_private(&worker->deque, future))
        return pool__join_slowly(future);
    pool_state outcome = pool__call(&future->task, future);
    pool__mark_fork(future, outcome);
    return outcome == POOL_FAILED ? EIO : 0;
}

//> into declarations
/* Offers a part of the running task to idle workers; off a worker, it runs at once. A fork always
 * runs, skips the hooks and is not counted. The task must join each of its forks before it returns,
 * in any order; no other call applies to them. */
void pool_fork(pool_future *future, pool_task task);

/* Runs the fork, or other forks while a thief has it: 0, or EIO if it failed. */
int pool_join(pool_future *future);
