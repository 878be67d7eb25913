//> Shutting down

/* Refuses new tasks from now on. May let go of the lock. */
static void pool__shut_down(pool_executor *self) {
    if (self->phase != POOL__OPEN)
        return;
    self->phase = POOL__CLOSED;
    pool__wake_all(self, &self->idle);
#if POOL__HAS_LIMITED_ROOM
    pool__wake_all(self, &self->awaiting_room);
#endif
#if POOL__HAS_LANES
    pool__wake_all(self, &self->lane_waiters);
#endif
#if POOL__HAS_SWEEP
    if (!self->stopping) /* pool_shutdown_now takes them all */
        pool__sweep(self);
#endif
    pool__try_terminate(self);
}

void pool_shutdown(pool_executor *self) {
    if (pool__is_inherited(self))
        return;
    pool__lock(self);
    pool__shut_down(self);
    pool__unlock(self);
}

size_t pool_shutdown_now(pool_executor *self, pool_task *pending, size_t room) {
    if (pool__is_inherited(self))
        return 0;
    size_t count = 0;
    pool__lock(self);
    if (!self->stopping) {
        self->stopping = true;
        pool__wake_all(self, &self->sleepers);
        pool__shut_down(self);
#if POOL__HAS_BACKLOG
        count = pool__drain(self, pending, room);
#else
        (void)pending; /* nothing is ever queued */
        (void)room;
#endif
    }
    pool__unlock(self);
    return count;
}

bool pool_is_shutdown(pool_executor *self) {
    return self->phase != POOL__OPEN || pool__is_inherited(self);
}

bool pool_is_terminated(pool_executor *self) {
    return self->phase == POOL__TERMINATED || pool__is_inherited(self);
}

int pool_await_termination(pool_executor *self, int64_t timeout) {
    if (pool__is_inherited(self))
        return ESHUTDOWN;
    if (pool__frame_of(self))
        return EDEADLK;
    int64_t deadline = pool__deadline(timeout);
    pool__lock(self);
    bool terminated = pool_is_terminated(self) || pool__wait(self, &self->awaiting_end, deadline);
    pool__unlock(self);
    return terminated ? 0 : ETIMEDOUT;
}

int pool_await_idle(pool_executor *self, int64_t timeout) {
    if (pool__is_inherited(self))
        return ESHUTDOWN;
    if (pool__frame_of(self))
        return EDEADLK;
    int64_t deadline = pool__deadline(timeout);
    pool__lock(self);
    /* To be woken is enough: the pool was idle then, whatever has been handed in since. */
    bool was_idle = pool__is_idle(self) || pool__wait(self, &self->awaiting_idle, deadline);
    pool__unlock(self);
    return was_idle ? 0 : ETIMEDOUT;
}

int pool_destroy(pool_executor *self) {
    if (!self || pool__is_inherited(self))
        return 0;
    if (pool__frame_of(self))
        return EDEADLK;
    pool__lock(self);
    pool__shut_down(self);
#if POOL__HAS_MANUAL_CLOCK
    pool__advance_to_the_end(self);
#endif
    while (!pool_is_terminated(self) || self->visitors > 0)
        pool__wait(self, &self->awaiting_end, POOL_FOREVER);
    pool__unlock(self);
    pool__free(self);
    return 0;
}

//> into declarations
/* Refuses new tasks, and lets the accepted ones finish. Does not wait. */
void pool_shutdown(pool_executor *pool);

/* Shuts down, asks running tasks to stop, and returns how many tasks never started. The first
 * `room` of those go to `pending`, in queue order, and are yours again; the rest are dropped. Their
 * futures are cancelled. Does not wait. */
size_t pool_shutdown_now(pool_executor *pool, pool_task *pending, size_t room);

bool pool_is_shutdown(pool_executor *pool);
bool pool_is_terminated(pool_executor *pool);

/* These wait until the pool has shut down and every task has ended, or until nothing is queued or
 * running: ETIMEDOUT, or EDEADLK inside the pool. A time-out of 0 or less polls, -1 too. */
int pool_await_termination(pool_executor *pool, int64_t timeout);
int pool_await_idle(pool_executor *pool, int64_t timeout);

#if POOL__HAS_LASTING_TIMERS
/* NOTE: pool_destroy waits for every pending one-shot timer to fire, however distant. To avoid
 * that, cancel them or call pool_shutdown_now first, or set delayed_after_shutdown = "cancel". */
#endif
#if POOL__HAS_LASTING_SERIES
/* NOTE: periodic tasks go on after a shutdown, and pool_destroy waits for them. Cancel them, or
 * call pool_shutdown_now first. */
#endif
/* Shuts down, waits for every task and blocked call, and frees the pool: EDEADLK inside it. No
 * other call may overlap it, but from the pool's own tasks and hooks. Takes NULL. */
int pool_destroy(pool_executor *pool);
