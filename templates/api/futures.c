//> Waiting for a future, and cancelling it.

static _Thread_local pool__spinner pool__future_spinner;

/* Called without the lock. Returns false if the deadline came first. */
static bool pool__await_future(pool_future *future, int64_t deadline) {
#if POOL__HAS_STEALING
    if (deadline == POOL_FOREVER && !pool__is_done(future) && pool__serving_in(future->executor)) {
        pool_executor *self = future->executor;
        pool__lock(self);
        pool__help(self, future);
        pool__unlock(self);
    }
#endif
    if (!pool__is_done(future) && !pool__has_passed(deadline)) {
        if (pool__start_spin(&pool__future_spinner, deadline))
            while (!pool__is_done(future) && pool__spin(&pool__future_spinner, POOL__EAGER_POLL)) {
            }
        pool__sleep_on_future(future, deadline);
    }
    return pool__is_done(future);
}

int pool_get(pool_future *future, int64_t timeout) {
    if (!future)
        return EINVAL;
    if (!pool__await_future(future, pool__deadline(timeout)))
        return ETIMEDOUT;
    pool_state state = pool__state(future);
    if (state == POOL_SUCCEEDED)
        return 0;
    return state == POOL_FAILED ? EIO : ECANCELED;
}

int pool_cancel(pool_future *future, bool interrupt) {
    if (!future)
        return EINVAL;
    if (pool__is_done(future))
        return EALREADY;
    pool_executor *self = future->executor;
    pool__lock(self);
#if !POOL__HAS_HANDOFF
    if (pool__revoke(self, future)) {
        pool__job job = {.future = future};
        pool__drop(self, &job, POOL_CANCELLED);
        pool__unlock(self);
        return 0;
    }
#endif
    bool is_done = pool__is_done(future);
    if (interrupt && !is_done)
        pool__request_stop(self, future);
    pool__unlock(self);
    return is_done ? EALREADY : EBUSY;
}

pool_state pool_get_state(const pool_future *future) {
    return pool__state(future);
}

//> into declarations
/* Waits until the future is done: 0, EIO (the task failed; its result is set), ECANCELED, or
 * ETIMEDOUT, after which the pool still holds it. A time-out of 0 or less polls, -1 too. It is safe
 * during and after pool_destroy. */
int pool_get(pool_future *future, int64_t timeout);

/* 0: the task has been dropped and the future is done. EBUSY: too late, so wait with pool_get;
 * `interrupt` has asked the task to stop. EALREADY: it was done before. */
int pool_cancel(pool_future *future, bool interrupt);

pool_state pool_get_state(const pool_future *future);
