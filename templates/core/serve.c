//> Finding a worker for what has become ready

/* For a caller that counts as `busy`. May let go of the lock. */
static void pool__serve_ready(pool_executor *self) {
    bool is_stranded = false;
    if (self->ready_count > 0 && !self->stopping) {
        pool__call_worker(self);
        is_stranded = pool__seated_threads(self) == 0;
    }
#if POOL__HAS_GROUPS
    is_stranded |= self->doomed.first != NULL;
#endif
    if (is_stranded)
        pool__drop_stranded(self);
}

/* For one that does not. May let go of the lock. */
static void pool__serve_ready_now(pool_executor *self) {
    self->busy++;
    pool__end_busy(self);
}
