//> Spare workers, for those that block

/* Work that no worker may take is no demand, so the wake rule passes it by. Whoever frees a permit
 * then applies that rule: in pool__switch_role, or as it falls asleep. */

/* Whether the pool would have grown for being full, if it had no idle spare. */
static bool pool__wants_extra(pool_executor *self) {
#if POOL__HAS_MAX_WAIT
    if (self->extras_wanted > 0)
        return true;
#endif
#if POOL__HAS_CAPACITY && POOL__HAS_EXEMPT_PLACES
    return (int64_t)pool__ready_jobs(self, SIZE_MAX) - pool__exempt_places(self) >
        (int64_t)self->capacity;
#elif POOL__HAS_CAPACITY
    return pool__queue_length(self) > self->capacity;
#else
    return false;
#endif
}

static bool pool__may_take_more(pool_executor *self) {
    return pool__has_free_permit(self, self->roles) || pool__wants_extra(self);
}

/* Keeping the watch needs no permit. */
static bool pool__may_watch(pool_executor *self) {
#if POOL__HAS_DELAY
    /* But a timer that is due, and that no worker may take, would wake its watcher without end. */
    return pool__may_take_more(self) || !pool__has_come(self, self->next_alarm);
#else
    return true;
#endif
}

static bool pool__lacks_watcher(pool_executor *self) {
#if POOL__HAS_ALARM
    return !self->stopping && pool__is_watch_wrong(self) && pool__may_watch(self);
#else
    return false;
#endif
}

/* Another searcher may be about to shorten the queue. If it is not, the last to sleep calls one. */
static bool pool__become_extra(pool_executor *self, pool__worker *worker) {
    if (pool__searchers(self->idle) > !worker->is_busy || !pool__wants_extra(self))
        return false;
#if POOL__HAS_MAX_WAIT
    unsigned wanted = self->extras_wanted;
    while (wanted > 0 && !atomic_compare_exchange_weak(&self->extras_wanted, &wanted, wanted - 1)) {
    }
#endif
    pool__set_role(self, worker, POOL__EXTRA);
    return true;
}

/* Whether the worker may take work. One that comes back from a blocking task may be one too many.
 */
static inline bool pool__secure_role(pool_executor *self, pool__worker *worker) {
    if (worker->role == POOL__EXTRA ||
        (worker->role && pool__has_free_permit(self, self->roles - POOL__PERMITTED)))
        return true;
    pool__set_role(self, worker, 0);
    return pool__demand(self) > 0 &&
        (pool__take_permit(self, worker) || pool__become_extra(self, worker));
}

/* For a worker that has been let take work, and has found none. */
static void pool__run_dry(pool_executor *self, pool__worker *worker) {
    if (worker->role == POOL__EXTRA)
        pool__set_role(self, worker, 0);
#if POOL__HAS_MAX_WAIT
    if (self->extras_wanted > 0 && pool__ready_jobs(self, 1) == 0)
        self->extras_wanted = 0;
#endif
}

/* For a new worker that comes with a job. */
static void pool__cast(pool_executor *self, pool__worker *worker) {
    if (!pool__take_permit(self, worker))
        pool__set_role(self, worker, POOL__EXTRA);
}

/* The rest are called with the pool's lock. */

static void pool__offer_time(pool_executor *self);

/* For a worker that is about to sleep. */
static void pool__give_up_role(pool_executor *self, pool__worker *worker) {
    pool__set_role(self, worker, 0);
#if POOL__HAS_MAX_WAIT
    pool__offer_time(self);
#endif
}

static bool pool__is_short_handed(const pool_executor *self) {
    uint64_t roles = self->roles;
    unsigned blocked = pool__number_of(POOL__BLOCKED, roles);
    return self->workers < pool__permits(self) + blocked ||
        self->workers <= blocked + pool__number_of(POOL__STUCK, roles);
}

//> into shared fields
atomic_uint extras_wanted; /* idle spares that a late pool has called on */
