//> Reading and moving the clock

int64_t pool_now(pool_executor *self) {
    return pool__time(self);
}

#if POOL__HAS_MANUAL_CLOCK
static pool__waiter *pool__alarm_at(pool__link *link) {
    return POOL__OWNER(link, pool__waiter, alarm_link);
}

/* Moves to the first alarm, and wakes all who wait for it. Returns false if none comes by `end`. */
static bool pool__ring_next_alarm(pool_executor *self, int64_t end) {
    int64_t first = POOL_FOREVER;
    for (pool__link *link = self->alarms.first; link; link = link->next)
        first = pool__alarm_at(link)->alarm_time < first ? pool__alarm_at(link)->alarm_time : first;
    if (first > end)
        return false;
    self->manual_time = first;
    for (pool__link *link = self->alarms.first, *next; link; link = next) {
        next = link->next;
        if (pool__alarm_at(link)->alarm_time == first)
            pool__wake(self, pool__alarm_at(link), ETIMEDOUT);
    }
    return true;
}

/* May let go of the lock. */
static void pool__take_clock(pool_executor *self) {
    while (self->is_advancing)
        pool__wait(self, &self->awaiting_clock, POOL_FOREVER);
    self->is_advancing = true;
}

static void pool__give_up_clock(pool_executor *self) {
    self->is_advancing = false;
    pool__wake_one(self, &self->awaiting_clock);
}

/* For pool_destroy. May let go of the lock. */
static void pool__advance_to_the_end(pool_executor *self) {
    pool__take_clock(self);
    while (self->phase != POOL__TERMINATED)
        if (self->awake > 0 || !pool__ring_next_alarm(self, POOL_FOREVER - 1))
            pool__wait(self, &self->awaiting_rest, POOL_FOREVER);
    pool__give_up_clock(self);
}

int pool_advance(pool_executor *self, int64_t duration) {
    if (!self || duration < 0)
        return EINVAL;
    if (pool__is_inherited(self))
        return ESHUTDOWN;
    if (pool__frame_of(self))
        return EDEADLK;
    pool__lock(self);
    pool__take_clock(self);
    int64_t end = pool__later(pool__time(self), duration);
    if (end != POOL_FOREVER) {
        do
            while (self->awake > 0)
                pool__wait(self, &self->awaiting_rest, POOL_FOREVER);
        while (pool__ring_next_alarm(self, end));
        self->manual_time = end;
    }
    pool__give_up_clock(self);
    pool__unlock(self);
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
