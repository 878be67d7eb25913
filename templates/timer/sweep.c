//> Cancelling the timers that do not outlive a shutdown

static bool pool__outlives_shutdown(const pool_future *timer, int64_t now) {
    if (timer->period != 0)
        return POOL__PERIODIC_AFTER_SHUTDOWN;
    return POOL__DELAYED_AFTER_SHUTDOWN || timer->due <= now;
}

static void pool__sweep_bucket(pool_executor *self, const pool__bucket *bucket, int64_t now) {
    for (pool_future *timer = bucket->first, *next; timer; timer = next) {
        next = timer->next;
        if (!pool__outlives_shutdown(timer, now)) {
            pool__remove_timer(&self->calendar, timer);
            pool__insert(&self->swept, timer, NULL);
        }
    }
}

static void pool__sweep_wheel(pool_executor *self, const pool__wheel *wheel, int64_t now) {
    pool__sweep_bucket(self, &wheel->ready, now);
    for (size_t i = 0; i < sizeof wheel->buckets / sizeof *wheel->buckets; i++)
        pool__sweep_bucket(self, &wheel->buckets[i], now);
}

/* May let go of the lock, but only once all such timers are out of the workers' reach. They stay in
 * reach of pool_cancel, so that the drop function of one can end another. */
static void pool__sweep(pool_executor *self) {
    int64_t now = pool__time(self);
    pool__sweep_wheel(self, &self->calendar.early, now);
    pool__sweep_wheel(self, &self->calendar.late, now);
    while (self->swept.first)
        pool__drop_if_waiting(self, self->swept.first);
}
