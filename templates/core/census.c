//> What the pool holds

static size_t pool__all_queued(pool_executor *self) {
#if POOL__HAS_HELD_JOBS
    return pool__queued(self) + self->held;
#else
    return pool__queued(self);
#endif
}

/* Counts those in on_thread_stop too. */
static unsigned pool__seated_threads(const pool_executor *self) {
#if POOL__HAS_ON_THREAD_STOP
    return self->workers + self->leaving;
#else
    return self->workers;
#endif
}

static bool pool__is_idle(pool_executor *self) {
    return self->busy == 0 && pool__is_empty(self) && pool__all_queued(self) == 0;
}
