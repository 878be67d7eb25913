//> Fork and join

/* Nothing here is called with the lock. */

POOL__RARE static void pool__announce_fork(pool__worker *worker) {
    atomic_uint *alert = &worker->deque.alert;
    pool_executor *self = worker->frame.executor;
    if (!(atomic_fetch_or(alert, 0) & POOL__WATCHED) || pool__is_inherited(self))
        return;
    pool__lock(self);
    pool__add_source(self, worker);
    pool__wake_all(self, &worker->joiners);
    /* Whoever comes watches again, or calls the next worker. */
    atomic_fetch_and(alert, ~(unsigned)POOL__WATCHED);
    if (!self->has_patrol)
        pool__call_worker(self);
    pool__unlock(self);
}

POOL__RARE static void pool__fork_off_worker(pool_future *fork) {
    pool__mark_fork(fork, pool__call_fork(fork));
}

POOL__INLINE void pool_fork(pool_future *future, pool_task task) {
#if POOL__HAS_CHECKS
    pool__check_fork(future, &task);
#endif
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

/* Sleeps until the stolen fork may be done, or its thief has forked. */
static void pool__await_thief(pool_executor *self, pool__worker *worker, pool_future *fork) {
    pool__worker *thief = fork->thief;
    pool__lock(self);
    if (!pool__is_done(fork) && pool__start_watching(thief))
        pool__barrier_everywhere();
    if (!pool__is_done(fork) && !pool__has_forks(&thief->deque)) {
        pool__waiter waiter = {.list = &thief->joiners};
        pool__wait_as(self, &waiter, &worker->spinner, POOL_FOREVER, POOL_FOREVER);
    }
    pool__unlock(self);
}

/* Runs newer forks until it reaches this one. If a thief has it, then thieves have all older ones
 * too. A worker steals only with its own deque empty, so until that fork is done, all that the
 * thief forks descends from it. The join takes those and nothing else, which keeps its stack as
 * deep as the recursion, and keeps it from a stranger's fork that might want a lock that it holds.
 */
static void pool__work_until_done(pool__worker *worker, pool_future *fork) {
    pool_executor *self = worker->frame.executor;
    do {
        pool_future *newest = pool__pop_shared(&worker->deque, fork);
        if (newest) {
            pool__mark_fork(newest, pool__run_fork(worker, newest));
        } else if (!pool__is_done(fork)) {
            pool_future *descendant = pool__steal_from(&fork->thief->deque, worker, fork);
            if (descendant)
                pool__run_stolen_fork(self, worker, descendant);
            else
                pool__await_thief(self, worker, fork);
        }
    } while (!pool__is_done(fork));
}

POOL__RARE static int pool__join_slowly(pool_future *fork) {
    if (pool__serving)
        pool__work_until_done(pool__serving, fork);
    return pool__state(fork) == POOL_FAILED ? EIO : 0;
}

POOL__INLINE int pool_join(pool_future *future) {
#if POOL__HAS_CHECKS
    pool__check_join(future);
#endif
    pool__worker *worker = pool__serving;
    if (!worker || !pool__pop_private(&worker->deque, future))
        return pool__join_slowly(future);
    pool_state outcome = pool__call_fork(future);
    pool__mark_fork(future, outcome);
    return outcome == POOL_FAILED ? EIO : 0;
}

//> into declarations
/* Offers a part of the running task to idle workers; off a worker, it runs at once. A fork always
 * runs, skips the hooks and is not counted. The task must join each of its forks before it returns,
 * in any order; no other call applies to them. */
void pool_fork(pool_future *future, pool_task task);

/* Runs the fork, or its descendants while a thief has it: 0, or EIO if it failed. */
int pool_join(pool_future *future);
