//> Reading and moving the clock

int64_t pool_now(pool_executor *self) {
    return pool__time(self);
}

#if POOL__HAS_MANUAL_CLOCK
/* These two are called with the clock's lock. */

/* Moves to the first alarm, and wakes all who wait for it. Returns false if none comes by `end`. */
static bool pool__ring_next_alarm(pool_executor *self, int64_t end) {
    int64_t first = POOL_FOREVER;
    for (pool__link *link = self->alarms.first; link; link = link->next)
        first = pool__sooner(first, pool__watch_at(link)->waiter->alarm);
    if (first > end)
        return false;
    self->manual_time = first;
    for (pool__link *link = self->alarms.first, *next; link; link = next) {
        next = link->next;
        if (pool__watch_at(link)->waiter->alarm == first)
            pool__wake(pool__watch_at(link), 0);
    }
    pool__unlock(&self->clock_lock); /* which counts them as awake */
    pool__lock(&self->clock_lock);
    return true;
}

/* This thread does not count as awake, in a wait or out of it. */
static void pool__wait_at_clock(pool_executor *self, pool__list *list) {
    pool__waiter waiter;
    pool__open_waiter(&waiter, NULL);
    pool__add_watch(&waiter, &self->clock_lock, list, false);
    pool__wait(NULL, &waiter, NULL, POOL_FOREVER, POOL_FOREVER);
}

/* Returns with that lock. */
static void pool__take_clock(pool_executor *self) {
    pool__lock(&self->clock_lock);
    while (self->is_advancing)
        pool__wait_at_clock(self, &self->awaiting_clock);
    self->is_advancing = true;
}

static void pool__give_up_clock(pool_executor *self) {
    self->is_advancing = false;
    pool__wake_all(&self->awaiting_clock);
    pool__unlock(&self->clock_lock);
}

/* For pool_destroy. Whoever terminates the pool is awake, and so ends a wait for rest. */
static void pool__advance_to_the_end(pool_executor *self) {
    pool__take_clock(self);
    while (self->phase != POOL__TERMINATED || self->awake > 0)
        if (self->awake > 0 || !pool__ring_next_alarm(self, POOL_FOREVER - 1))
            pool__wait_at_clock(self, &self->awaiting_rest);
    pool__give_up_clock(self);
}

int pool_advance(pool_executor *self, int64_t duration) {
    if (!self || duration < 0)
        return EINVAL;
    if (pool__is_inherited(self))
        return ESHUTDOWN;
    if (pool__frame_of(self))
        return EDEADLK;
    self->visitors++;
    pool__take_clock(self);
    int64_t end = pool__later(pool__time(self), duration);
    if (end != POOL_FOREVER) {
        do
            while (self->awake > 0)
                pool__wait_at_clock(self, &self->awaiting_rest);
        while (pool__ring_next_alarm(self, end));
        self->manual_time = end;
    }
    pool__give_up_clock(self);
    self->visitors--;
    return end == POOL_FOREVER ? EINVAL : 0;
}
#endif

//> into declarations
/* The time that timers, keep-alive and pool_sleep follow. */
int64_t pool_now(pool_executor *pool);

#if POOL__HAS_MANUAL_CLOCK
/* This pool's clock starts at 0 and moves only here and in pool_destroy. Waits for the pool to
 * rest, then moves to each due time in turn and lets it rest again. EINVAL: negative, or reaching
 * POOL_FOREVER. EDEADLK: inside the pool. */
int pool_advance(pool_executor *pool, int64_t duration);
#endif
