//> Noticing that the pool is idle, or has terminated. The queue provides pool__is_idle.

/* Called after any change that may leave the pool idle. Lets go of the lock only to terminate. */
static void pool__review(pool_executor *self) {
    if (!pool__is_idle(self))
        return;
    pool__wake_all(self, &self->awaiting_idle);
    if (self->phase != POOL__CLOSED)
        return;
    //> insert closed and idle
    if (self->workers > 0)
        return;
    //> insert terminating
    self->phase = POOL__TERMINATED;
    pool__wake_all(self, &self->awaiting_end);
    //> insert terminated
}

/* Undoes busy++. */
static void pool__rest(pool_executor *self) {
    self->busy--;
    pool__review(self);
}
