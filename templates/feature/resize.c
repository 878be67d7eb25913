//> Changing the sizes and the keep-alive of a running pool.

int pool_resize(pool_executor *self, unsigned core_size, unsigned max_size) {
    if (max_size < 1 || max_size < core_size || max_size > POOL__MOST_WORKERS)
        return EINVAL;
    pool__lock(self);
    int error = self->phase == POOL__OPEN ? 0 : ESHUTDOWN;
    if (!error) {
        unsigned old_core_size = self->core_size;
        if (core_size < old_core_size || max_size < self->workers)
            pool__rouse_workers(self);
        self->core_size = core_size;
        self->max_size = max_size;
#if POOL__HAS_POLICY
        pool__wake_all(self, &self->awaiting_room);
#endif
#if POOL__HAS_RESIZE && POOL__HAS_SHARED_QUEUE
        self->overstaffed = self->workers > max_size;
#endif
#if POOL__HAS_RESIZE && !POOL__HAS_HANDOFF
        pool__hire_for_backlog(self, old_core_size);
#endif
    }
    pool__unlock(self);
    return error;
}

int pool_set_keep_alive(pool_executor *self, int64_t keep_alive) {
    if (keep_alive < 0 || (keep_alive == 0 && POOL__CORE_TIMEOUT))
        return EINVAL;
    pool__lock(self);
    int error = self->phase == POOL__OPEN ? 0 : ESHUTDOWN;
    if (!error) {
        if (keep_alive < self->keep_alive)
            pool__rouse_workers(self);
        self->keep_alive = keep_alive;
    }
    pool__unlock(self);
    return error;
}

//> into declarations
/* Sets both sizes, or on EINVAL or ESHUTDOWN neither. No running task is disturbed: workers above
 * max_size exit as soon as they are idle, and those above core_size after the keep-alive. */
int pool_resize(pool_executor *pool, unsigned core_size, unsigned max_size);

/* EINVAL if it is negative, or 0 while core workers time out. ESHUTDOWN. */
int pool_set_keep_alive(pool_executor *pool, int64_t keep_alive);
