//> Changing the sizes and the keep-alive of a running pool

/* Whether pool_resize has lowered the limit, so that a worker must exit. */
static bool pool__is_surplus(const pool_executor *self) {
    return self->workers - self->starting > self->max_size;
}

/* Idle workers look at the new limits, and start their keep-alive again. */
static void pool__show_new_limits(pool_executor *self) {
#if POOL__HAS_HANDOFF
    while (pool__wake_to_look(self)) {
    }
#else
    pool__wake_all(self, &self->idle);
#endif
#if POOL__HAS_TIMERS
    pool__wake_one(self, &self->leader);
#endif
}

/* Lets those who wait use the new limits. May let go of the lock. */
static void pool__use_new_limits(pool_executor *self, unsigned old_core_size) {
#if POOL__HAS_SHARED_QUEUE
    self->is_overstaffed = self->workers > self->max_size;
#endif
#if POOL__HAS_LIMITED_ROOM
    pool__wake_all(self, &self->awaiting_room);
#endif
    size_t backlog = pool__all_queued(self);
#if POOL__HAS_TIMERS
    size_t enough = self->workers + backlog;
#endif
    for (unsigned size = old_core_size; size < self->core_size && backlog > 0; size++, backlog--) {
#if POOL__HAS_TIMERS
        if (self->workers >= enough)
            break; /* the new workers have called others meanwhile */
#endif
        if (self->phase != POOL__OPEN || self->workers >= self->core_size ||
            pool__start_worker(self) != 0)
            break;
    }
#if POOL__HAS_HELD_JOBS
    pool__serve_ready_now(self);
#endif
}

int pool_resize(pool_executor *self, unsigned core_size, unsigned max_size) {
    if (max_size < 1 || max_size < core_size || max_size > POOL__MOST_WORKERS)
        return EINVAL;
    if (pool__is_inherited(self))
        return ESHUTDOWN;
    pool__lock(self);
    int error = self->phase == POOL__OPEN ? 0 : ESHUTDOWN;
    if (!error) {
        unsigned old_core_size = self->core_size;
        if (core_size < old_core_size || max_size < self->workers)
            pool__show_new_limits(self);
        self->core_size = core_size;
        self->max_size = max_size;
        pool__use_new_limits(self, old_core_size);
    }
    pool__unlock(self);
    return error;
}

int pool_set_keep_alive(pool_executor *self, int64_t keep_alive) {
    if (keep_alive < 0 || (keep_alive == 0 && POOL__CORE_TIMEOUT))
        return EINVAL;
    if (pool__is_inherited(self))
        return ESHUTDOWN;
    pool__lock(self);
    int error = self->phase == POOL__OPEN ? 0 : ESHUTDOWN;
    if (!error) {
        if (keep_alive < self->keep_alive)
            pool__show_new_limits(self);
        self->keep_alive = keep_alive;
    }
    pool__unlock(self);
    return error;
}

//> into settled fields
#if POOL__HAS_SHARED_QUEUE
atomic_bool is_overstaffed; /* workers must come back to the lock between jobs */
#endif

//> into declarations
/* Sets both sizes, or on EINVAL or ESHUTDOWN neither. No running task is disturbed: workers above
 * max_size exit as soon as they are idle, and those above core_size after the keep-alive. */
int pool_resize(pool_executor *pool, unsigned core_size, unsigned max_size);

/* EINVAL if it is negative, or 0 while core workers time out. ESHUTDOWN. */
int pool_set_keep_alive(pool_executor *pool, int64_t keep_alive);
