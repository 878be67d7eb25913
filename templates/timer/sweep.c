//> Cancelling the timers that do not outlive a shutdown.

static bool pool__outlives_shutdown(const pool_future *timer, int64_t now) {
    if (timer->period != 0)
        return POOL__PERIODIC_AFTER_SHUTDOWN;
    return POOL__DELAYED_AFTER_SHUTDOWN || pool__due(timer) <= now;
}

static void pool__sweep_bucket(pool__wheel *wheel, const pool__bucket *bucket, int64_t now) {
    for (pool_future *timer = bucket->first, *next; timer; timer = next) {
        next = timer->next;
        if (!pool__outlives_shutdown(timer, now)) {
            pool__unfile(wheel, timer);
            pool__insert(&wheel->doomed, timer, NULL);
        }
    }
}

/* May let go of the lock, but only once all doomed timers are out of the workers' reach. They stay
 * in reach of pool_cancel, so that the drop function of one can end another. */
static void pool__sweep(pool_executor *self) {
    pool__wheel *wheel = &self->wheel;
    int64_t now = pool__now();
    pool__sweep_bucket(wheel, &wheel->ready, now);
    for (size_t i = 0; i < sizeof wheel->buckets / sizeof *wheel->buckets; i++)
        pool__sweep_bucket(wheel, &wheel->buckets[i], now);
    while (wheel->doomed.first) {
        pool_future *timer = wheel->doomed.first;
        pool__unfile(wheel, timer);
        pool__job job = pool__job_of(timer);
        pool__retire_timer(self, timer);
        pool__drop(self, &job, POOL_CANCELLED);
    }
}
