//> What the pool holds

static size_t pool__all_queued(pool_executor *self) {
#if POOL__HAS_LOANS
    pool__recall_loan(self);
#endif
#if POOL__HAS_HELD_JOBS
    return pool__queued(self) + self->held;
#else
    return pool__queued(self);
#endif
}

static unsigned pool__seated_threads(const pool_executor *self) {
#if POOL__HAS_ON_THREAD_STOP
    return self->workers + self->in_stop_hook;
#else
    return self->workers;
#endif
}

static bool pool__is_idle(pool_executor *self) {
#if POOL__HAS_HELD_JOBS
    return self->busy == 0 && self->held == 0 && pool__is_empty(self);
#else
    return self->busy == 0 && pool__is_empty(self);
#endif
}
