//> Cancelling the timers that do not outlive a shutdown

static void pool__sweep_bucket(pool_executor *self, const pool__bucket *bucket, int64_t now) {
    for (pool__link *link = bucket->timers.first, *next; link; link = next) {
        next = link->next;
        pool_future *timer = pool__future_at(link);
        if (!pool__outlives_shutdown(timer, now)) {
            pool__remove_timer(&self->calendar, timer);
            timer->bucket = &self->swept;
            pool__append(&self->swept.timers, link);
        }
    }
}

static void pool__sweep_wheel(pool_executor *self, const pool__wheel *wheel, int64_t now) {
    pool__sweep_bucket(self, &wheel->ready, now);
    for (size_t i = 0; i < sizeof wheel->buckets / sizeof *wheel->buckets; i++)
        pool__sweep_bucket(self, &wheel->buckets[i], now);
}

/* Puts all such timers out of the workers' reach, in one step. */
static void pool__sweep_timers(pool_executor *self) {
    pool__lock(&self->timers_lock);
    int64_t now = pool__time(self);
    pool__sweep_wheel(self, &self->calendar.early, now);
    pool__sweep_wheel(self, &self->calendar.late, now);
    pool__reset_alarm(self, POOL_FOREVER, true);
    pool__unlock(&self->timers_lock);
}

/* They stay in reach of pool_cancel, so that the drop function of one can end another. */
static void pool__drop_swept_timers(pool_executor *self) {
    for (;;) {
        pool__lock(&self->timers_lock);
        pool_future *timer = pool__future_at(self->swept.timers.first);
        if (timer) {
            pool__unlink(&self->swept.timers, &timer->link);
            timer->bucket = NULL;
        }
        pool__unlock(&self->timers_lock);
        if (!timer)
            return;
        pool__drop_future(self, timer);
    }
}
