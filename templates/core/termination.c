//> Noticing that the pool is idle, or has terminated. The queue provides pool__is_idle.

/* Called after any change that may leave the pool idle. Lets go of the lock only to terminate. */
static void pool__review(pool_executor *self) {
    if (!pool__is_idle(self))
        return;
    pool__wake_all(self, &self->awaiting_idle);
    if (self->phase != POOL__CLOSED)
        return;
#if POOL__HAS_STEALING
    pool__wake_all(self, &self->idle); /* they stayed for what running tasks might hand in */
#endif
#if POOL__HAS_ON_THREAD_STOP
    if (self->leaving > 0)
        return;
#endif
    if (self->workers > 0)
        return;
#if POOL__HAS_ON_TERMINATED
    self->phase = POOL__TERMINATING;
    if (self->created) {
        pool__frame frame;
        pool__step_out(self, &frame, NULL);
        pool__on_terminated(self);
        pool__step_in(self, &frame);
    }
#endif
    self->phase = POOL__TERMINATED;
    pool__wake_all(self, &self->awaiting_end);
#if POOL__HAS_COMPLETIONS
    pool__wake_all(self, &self->takers);
    pool__update_beacon(self);
#endif
}

/* Undoes busy++. */
static void pool__rest(pool_executor *self) {
    self->busy--;
    pool__review(self);
}
