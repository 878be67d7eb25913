//> Fork and join

POOL__RARE static void pool__fork_off_worker(pool_future *fork) {
    pool__mark_fork(fork, pool__call_fork(fork));
}

POOL__RARE static void pool__share_fork(pool__worker *worker, pool_future *fork) {
    if (!pool__is_inherited(worker->frame.executor)) {
        pool__offer_forks(worker, NULL);
        return;
    }
    pool__set_top(&worker->deque, fork->below);
    pool__fork_off_worker(fork);
}

POOL__INLINE void pool_fork(pool_future *future, pool_task task) {
#if POOL__HAS_CHECKS
    pool__check_fork(future, &task);
#endif
    future->task = task;
    future->error = 0;
#if POOL__HAS_DEPENDENCIES
    future->executor = NULL; /* no task may wait for it */
#endif
    pool__mark_fork(future, POOL_PENDING);
    pool__worker *worker = pool__serving;
    if (!worker) {
        pool__fork_off_worker(future);
        return;
    }
    future->below = pool__own_top(&worker->deque);
    pool__set_top(&worker->deque, future);
    if (pool__must_share(&worker->deque))
        pool__share_fork(worker, future);
}

/* Runs newer forks until it reaches this one. If a thief has it, then thieves have all older ones
 * too. The join takes that fork's descendants and nothing else, which keeps its stack as deep as
 * the recursion, and keeps it from a stranger's fork that might want a lock that it holds. */
static void pool__work_until_done(pool__worker *worker, pool_future *fork) {
    for (pool_future *newest; (newest = pool__offer_forks(worker, fork));) {
        pool__mark_fork(newest, pool__run_fork(worker, newest));
        if (newest == fork)
            return;
    }
    while (!pool__is_done(fork)) {
        pool_future *descendant = pool__follow_thief(worker, fork);
        if (descendant)
            pool__run_stolen_fork(worker, descendant);
    }
}

POOL__RARE static int pool__join_slowly(pool_future *fork) {
    if (pool__serving && !pool__is_inherited(pool__serving->frame.executor))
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
