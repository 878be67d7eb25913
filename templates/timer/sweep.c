//> Cancelling the timers that do not outlive a shutdown.

static bool pool__outlives_shutdown(const pool_future *timer, int64_t now) {
    if (timer->period != 0)
        return POOL__PERIODIC_AFTER_SHUTDOWN;
    return POOL__DELAYED_AFTER_SHUTDOWN || pool__due(timer) <= now;
}

/* Moves the doomed timers of a bucket to the end of a chain, and returns its new end. */
static pool_future **pool__sweep_bucket(
    pool__wheel *wheel, const pool__bucket *bucket, int64_t now, pool_future **end) {
    for (pool_future *timer = bucket->first, *next; timer; timer = next) {
        next = timer->next;
        if (!pool__outlives_shutdown(timer, now)) {
            pool__unfile(wheel, timer);
            *end = timer;
            end = &timer->next;
        }
    }
    *end = NULL;
    return end;
}

/* May let go of the lock, but only once all doomed timers are out of the workers' reach. */
static void pool__sweep(pool_executor *self) {
    pool__wheel *wheel = &self->wheel;
    int64_t now = pool__now();
    pool_future *doomed = NULL;
    pool_future **end = pool__sweep_bucket(wheel, &wheel->ready, now, &doomed);
    for (size_t i = 0; i < sizeof wheel->buckets / sizeof *wheel->buckets; i++)
        end = pool__sweep_bucket(wheel, &wheel->buckets[i], now, end);
    while (doomed) {
        pool_future *timer = doomed;
        doomed = timer->next;
        pool__job job = pool__job_of(timer);
        pool__retire_timer(self, timer);
        pool__drop(self, &job, POOL_CANCELLED);
    }
}

//> into closing
if (!self->stopping) /* pool_shutdown_now takes them all */
    pool__sweep(self);
