//> Idleness and termination

/* May let go of the lock. */
static void pool__terminate(pool_executor *self) {
#if POOL__HAS_ON_TERMINATED
    self->phase = POOL__TERMINATING;
    pool__run_termination_hook(self);
#endif
    self->phase = POOL__TERMINATED;
    pool__wake_all(self, &self->awaiting_end);
#if POOL__HAS_COMPLETIONS
    pool__wake_all(self, &self->takers);
    pool__update_beacon(self);
#endif
#if POOL__HAS_MANUAL_CLOCK
    pool__wake_all(self, &self->awaiting_rest);
#endif
}

/* Called after any change that may leave the pool idle. Lets go of the lock only to terminate. */
static void pool__try_terminate(pool_executor *self) {
    if (!pool__is_idle(self))
        return;
    pool__wake_all(self, &self->awaiting_idle);
    if (self->phase != POOL__CLOSED)
        return;
    pool__wake_all(self, &self->idle); /* any that stayed for what running tasks might bring */
    if (pool__seated_threads(self) == 0)
        pool__terminate(self);
}

/* Undoes busy++. May let go of the lock. */
static void pool__end_busy(pool_executor *self) {
    POOL__ASSERT_HELD(&self->lock);
#if POOL__HAS_HELD_JOBS
    pool__serve_ready(self);
#endif
    self->busy--;
#if POOL__HAS_CHECKS
    pool__check_progress(self);
#endif
    pool__try_terminate(self);
}
