//> Waiting for a future, and cancelling it

static int pool__get(pool_future *future, int64_t timeout, pool__awaitable kind) {
    if (pool__is_orphaned(future))
        return ESHUTDOWN;
    if (!pool__is_done(future)) {
        int64_t deadline = pool__deadline_in(future->executor, timeout);
        pool_executor *self = pool__frame_of(future->executor) ? future->executor : NULL;
#if POOL__HAS_GROUPS
        bool visits = pool__visit_for_member(future);
        if (visits)
            pool__enforce_limits(self = future->executor);
#endif
        int error = pool__await_future(self, future, deadline, kind);
#if POOL__HAS_GROUPS
        if (visits)
            pool__end_visit(self);
#endif
        if (error)
            return error;
    }
    pool_state state = pool__state(future);
    if (state == POOL_SUCCEEDED)
        return 0;
    return state == POOL_FAILED ? EIO : ECANCELED;
}

int pool_get(pool_future *future, int64_t timeout) {
    return future ? pool__get(future, timeout, POOL__A_FUTURE) : EINVAL;
}

int pool_cancel(pool_future *future, bool interrupt) {
    if (!future)
        return EINVAL;
    if (pool__is_done(future))
        return EALREADY;
    if (pool__is_orphaned(future))
        return ESHUTDOWN;
    pool_executor *self = future->executor;
    pool__begin_hold(self);
    bool is_withdrawn = pool__withdraw(self, future);
    bool was_done = !is_withdrawn && pool__is_done(future);
    if (is_withdrawn)
        pool__drop_future(self, future);
    else if (interrupt)
        pool__request_stop(future);
    pool__release_hold(self);
    return is_withdrawn ? 0 : was_done ? EALREADY : EBUSY;
}

pool_state pool_get_state(const pool_future *future) {
#if POOL__HAS_GROUPS
    if (!pool__is_orphaned(future) && pool__visit_for_member(future)) {
        pool_executor *self = future->executor;
        pool__enforce_limits(self);
        pool__end_visit(self);
    }
#endif
    return pool__state(future);
}

//> into declarations
/* Waits until the future is done: 0, EIO (the task failed; its result is set), ECANCELED, or
 * ETIMEDOUT, after which the pool still holds it. A time-out of 0 or less polls, -1 too. It is safe
 * during and after pool_destroy. Inside the pool, a wait without end may run the task, or drop it
 * and give EDEADLK if it could never run. */
int pool_get(pool_future *future, int64_t timeout);

/* 0: the task has been dropped and the future is done. EBUSY: too late, so wait with pool_get;
 * `interrupt` has asked the task to stop. EALREADY: it was done before. */
int pool_cancel(pool_future *future, bool interrupt);

pool_state pool_get_state(const pool_future *future);
