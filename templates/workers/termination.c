//> Idleness and termination

static bool pool__is_quiet(const pool_executor *self) {
    return pool__number_of(POOL__BUSY, self->idle) == 0 && self->holds < POOL__HOLD;
}

static uint64_t pool__accepted(pool_executor *self) {
    uint64_t accepted = pool__total(self, POOL__ACCEPTED);
#if POOL__HAS_FIFO
    accepted += pool__ring_puts(&self->queue);
#endif
#if POOL__HAS_TIMERS
    accepted += self->timers_set;
#endif
    return accepted;
}

/* An end is counted before it is complete, by a thread that is busy or has a hold. */
static bool pool__is_idle(pool_executor *self) {
    if (!pool__is_quiet(self))
        return false;
    uint64_t ended = pool__total(self, POOL__COMPLETED) + pool__total(self, POOL__DROP);
    return ended == pool__accepted(self) && pool__is_quiet(self);
}

/* These two are called with the pool's lock. */

/* Before a look at idleness, so that whoever brings it about afterwards comes to the lock. */
static void pool__watch_for_idleness(pool_executor *self, bool is_watched) {
    if (is_watched != ((self->holds & POOL__WATCHED) != 0))
        self->holds ^= POOL__WATCHED;
}

static void pool__terminate(pool_executor *self) {
    self->phase = POOL__TERMINATED;
    pool__wake_all(&self->awaiting_end);
#if POOL__HAS_COMPLETIONS
    pool__terminate_posts(self);
#endif
}

/* Gives up the pool's lock, after any change that may leave the pool idle. The pool may be gone
 * once it returns. */
static void pool__settle_and_unlock(pool_executor *self) {
    bool is_ending = self->phase == POOL__CLOSED || self->phase == POOL__DRAINED;
    bool is_idle = (is_ending || self->awaiting_idle.first) && pool__is_idle(self);
    if (is_idle)
        pool__wake_all(&self->awaiting_idle);
    pool__watch_for_idleness(self, self->phase != POOL__OPEN || self->awaiting_idle.first);
    if (is_idle && self->phase == POOL__CLOSED) {
        self->phase = POOL__DRAINED;
        pool__show_staffing(self);
        pool__wake_all_sleepers(self);
    }
    if (is_idle && is_ending && pool__seated_threads(self) == 0) {
#if POOL__HAS_ON_TERMINATED
        self->phase = POOL__TERMINATING;
        pool__unlock(&self->lock);
        pool__run_termination_hook(self);
        pool__lock(&self->lock);
#endif
        pool__terminate(self);
    }
    pool__unlock(&self->lock);
}

/* The pool may be gone once it returns. */
static void pool__release_hold(pool_executor *self) {
    if (!pool__needs_hold(self))
        return;
    unsigned holds = self->holds;
    while (!(holds & POOL__WATCHED) &&
        !atomic_compare_exchange_weak(&self->holds, &holds, holds - POOL__HOLD)) {
    }
    if (holds & POOL__WATCHED) {
        pool__lock(&self->lock);
        self->holds -= POOL__HOLD;
        pool__settle_and_unlock(self);
    }
#if POOL__HAS_MANUAL_CLOCK
    pool__end_visit(self);
#endif
}

POOL__OUT_OF_LINE static void pool__end_hold(pool_executor *self) {
    pool__serve(self);
    pool__release_hold(self);
}

//> into locked fields
pool__list awaiting_idle, awaiting_end;
