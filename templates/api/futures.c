//> Waiting for a future, and cancelling it

static _Thread_local pool__spinner pool__future_spinner;

/* As pool__wait_as, for a call that waits for tasks of this pool to end. */
static int pool__await_tasks(pool_executor *self, pool__waiter *waiter, pool__spinner *spinner,
    int64_t deadline, int64_t alarm) {
#if POOL__HAS_CHECKS
    if (deadline == POOL_FOREVER && alarm == POOL_FOREVER)
        pool__note_endless_wait(self, waiter);
#endif
    return pool__wait_as(self, waiter, spinner, deadline, alarm);
}

#if POOL__HAS_WATCHED_WAITS
/* Inside its own pool, a thread waits under the pool's lock, so that the pool knows that it does.
 * Called without the lock. Returns false if this thread is outside. */
static bool pool__await_from_inside(pool_future *future, int64_t deadline) {
    pool_executor *self = future->executor;
    if (!pool__frame_of(self))
        return false;
    pool__lock(self);
    pool__waiter waiter = {.list = &future->getters, .subject = future};
    if (!pool__is_done(future))
        pool__await_tasks(self, &waiter, NULL, deadline, POOL_FOREVER);
    pool__unlock(self);
    return true;
}
#endif

/* Called without the lock. Returns false if the deadline came first. */
static bool pool__await_future(pool_future *future, int64_t deadline) {
#if POOL__HAS_STEALING
    if (deadline == POOL_FOREVER)
        pool__help_future(future);
#endif
    if (!pool__is_done(future) && !pool__has_passed(deadline)) {
#if POOL__HAS_WATCHED_WAITS
        if (pool__await_from_inside(future, deadline))
            return pool__is_done(future);
#endif
        if (pool__start_spin(&pool__future_spinner, deadline))
            while (!pool__is_done(future) && pool__spin(&pool__future_spinner, POOL__EAGER_POLL)) {
            }
        pool__sleep_on_future(future, deadline);
    }
    return pool__is_done(future);
}

/* Called without the lock. */
static int pool__get(pool_future *future, int64_t deadline) {
    if (pool__is_orphaned(future))
        return ESHUTDOWN;
    if (!pool__await_future(future, deadline))
        return ETIMEDOUT;
    pool_state state = pool__state(future);
    if (state == POOL_SUCCEEDED)
        return 0;
    return state == POOL_FAILED ? EIO : ECANCELED;
}

int pool_get(pool_future *future, int64_t timeout) {
#if POOL__HAS_CHECKS
    pool__current_call = __func__;
#endif
    return future ? pool__get(future, pool__deadline(timeout)) : EINVAL;
}

int pool_cancel(pool_future *future, bool interrupt) {
    if (!future)
        return EINVAL;
    if (pool__is_done(future))
        return EALREADY;
    if (pool__is_orphaned(future))
        return ESHUTDOWN;
    pool_executor *self = future->executor;
    pool__lock(self);
#if POOL__HAS_BACKLOG
    if (pool__drop_if_waiting(self, future)) {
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

//> into future fields
#if POOL__HAS_WATCHED_WAITS
pool__list getters; /* in pool_get, from inside the pool */
#endif

//> into declarations
/* Waits until the future is done: 0, EIO (the task failed; its result is set), ECANCELED, or
 * ETIMEDOUT, after which the pool still holds it. A time-out of 0 or less polls, -1 too. It is safe
 * during and after pool_destroy. */
int pool_get(pool_future *future, int64_t timeout);

/* 0: the task has been dropped and the future is done. EBUSY: too late, so wait with pool_get;
 * `interrupt` has asked the task to stop. EALREADY: it was done before. */
int pool_cancel(pool_future *future, bool interrupt);

pool_state pool_get_state(const pool_future *future);
