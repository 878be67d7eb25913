//> Shutting down

/* Called with the pool's lock. Refuses new tasks from now on. */
static void pool__close(pool_executor *self) {
    if (self->phase == POOL__OPEN) {
        pool__set_detour(self, POOL__FULL_DETOUR); /* first, so that no task follows the phase */
        self->phase = POOL__CLOSED;
        pool__watch_for_idleness(self, true);
        pool__show_staffing(self);
        pool__announce_vacancy(self);
        if (!POOL__TASKS_BRING_WORK)
            pool__wake_all_sleepers(self);
    }
    pool__pass_through_lists(self);
}

void pool_shutdown(pool_executor *self) {
    if (pool__is_inherited(self))
        return;
    pool__begin_hold(self);
    pool__lock(&self->lock);
#if POOL__HAS_SWEEP
    bool sweeps = self->phase == POOL__OPEN;
#endif
    pool__close(self);
#if POOL__HAS_SWEEP
    if (sweeps)
        pool__sweep_timers(self);
#endif
    pool__unlock(&self->lock);
#if POOL__HAS_SWEEP
    if (sweeps)
        pool__drop_swept_timers(self);
#endif
    pool__end_hold(self);
}

static bool pool__can_hand_back(const pool__job *job) {
#if POOL__HAS_DEPENDENCIES
    if (job->future && *pool__node_of(job->future))
        return false;
#endif
#if POOL__HAS_GROUPS
    if (pool__is_member_or_next(job))
        return false;
#endif
#if POOL__HAS_TIMERS
    if (pool__is_series(job))
        return false;
#endif
    return !pool__is_post(job->future);
}

/* Empties a stopping pool, as pool_shutdown_now promises. */
static size_t pool__drain(pool_executor *self, pool_task *pending, size_t room) {
    size_t count = 0;
    pool_task buffer;
#if POOL__HAS_DEPENDENCIES
    pool__drop_all_dependents(self);
#endif
    for (pool__job job = {.task = NULL}; pool__evict(self, &job, &buffer);) {
        bool is_counted = pool__can_hand_back(&job);
        bool is_handed_back = is_counted && pending && count < room;
        if (is_handed_back)
            pool__copy_task(&pending[count], job.task);
        count += is_counted;
        pool__end_unrun(self, &job, is_handed_back ? POOL__HANDED_BACK : POOL__DROPPED);
    }
#if POOL__HAS_GROUPS
    self->is_swept = true;
#endif
    return count;
}

size_t pool_shutdown_now(pool_executor *self, pool_task *pending, size_t room) {
    if (pool__is_inherited(self))
        return 0;
    pool__begin_hold(self);
    pool__lock(&self->lock);
    bool is_first = !self->stopping;
    if (is_first) {
        pool__close(self);
        pool__stop_sources(self);
        pool__pass_through_lists(self);
        pool__wake_all(&self->in_sleep);
        pool__announce_vacancy(self); /* a task may be waiting for room */
    }
    pool__unlock(&self->lock);
    size_t count = is_first ? pool__drain(self, pending, room) : 0;
    pool__end_hold(self);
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
    pool__begin_visit(self);
    pool__lock(&self->lock);
    bool terminated =
        pool_is_terminated(self) || pool__wait_on(self, &self->awaiting_end, deadline);
    pool__unlock(&self->lock);
    pool__end_visit(self);
    return terminated ? 0 : ETIMEDOUT;
}

int pool_await_idle(pool_executor *self, int64_t timeout) {
    if (pool__is_inherited(self))
        return ESHUTDOWN;
    if (pool__frame_of(self))
        return EDEADLK;
    int64_t deadline = pool__deadline(timeout);
    pool__begin_visit(self);
    pool__lock(&self->lock);
    pool__watch_for_idleness(self, true);
    /* To be woken is enough: the pool was idle then, whatever has been handed in since. */
    bool was_idle = pool__is_idle(self) || pool__wait_on(self, &self->awaiting_idle, deadline);
    pool__watch_for_idleness(self, self->phase != POOL__OPEN || self->awaiting_idle.first);
    pool__unlock(&self->lock);
    pool__end_visit(self);
    return was_idle ? 0 : ETIMEDOUT;
}

int pool_destroy(pool_executor *self) {
    if (!self || pool__is_inherited(self))
        return 0;
    if (pool__frame_of(self))
        return EDEADLK;
    pool_shutdown(self);
#if POOL__HAS_MANUAL_CLOCK
    pool__advance_to_the_end(self);
#endif
    pool_await_termination(self, POOL_FOREVER);
    /* Termination has woken the calls that were blocked. Their last touch is to leave a count. */
    for (unsigned attempt = 0; self->holds >= POOL__HOLD || self->visitors > 0; attempt++)
        pool__back_off(attempt);
    pool__pass_through(&self->lock);
    pool__free(self);
    return 0;
}

//> into declarations
/* Rejects new tasks, and lets the accepted ones finish. Does not wait. */
#if POOL__HAS_GROUPS
/* A running member may still add members to its own group. */
#endif
void pool_shutdown(pool_executor *pool);

/* Shuts down, asks running tasks to stop, and returns how many tasks never started. The first
 * `room` of those go to `pending`, in queue order, and are yours again; the rest are dropped. Their
 * futures are cancelled. Does not wait. */
size_t pool_shutdown_now(pool_executor *pool, pool_task *pending, size_t room);

bool pool_is_shutdown(pool_executor *pool);
bool pool_is_terminated(pool_executor *pool);

/* Waits until the pool has shut down and every task has ended: ETIMEDOUT, or EDEADLK inside the
 * pool. A time-out of 0 or less polls, -1 too. */
int pool_await_termination(pool_executor *pool, int64_t timeout);

/* Waits until nothing is queued or running: ETIMEDOUT, or EDEADLK inside the pool. A time-out of 0
 * or less polls, -1 too. */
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
