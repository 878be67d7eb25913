//> Timers that have come due

/* They become ready jobs, as those of any gate do. */
#if POOL__HAS_DELAY
/* In this pool that is only for those on a lane, or when it has stalled. */
#endif

/* Called with the timers' lock. */
static void pool__pass_timer(pool_executor *self, pool_future *timer) {
#if POOL__HAS_LANES
    if (timer->task.lane) {
        pool__pass_to_lane(self, timer);
        return;
    }
#endif
    pool__make_ready(self, timer);
}

/* Of a crowd it passes only some, and leaves the alarm ringing for the rest. */
static void pool__pass_due_timers(pool_executor *self) {
    const int most = 64;
    if (!pool__has_come(self, self->next_alarm))
        return;
    pool__lock(&self->timers_lock);
    int64_t now = pool__time(self);
    int passed = 0;
    for (pool_future *timer;
         passed < most && !self->stopping && (timer = pool__first_due(&self->calendar, now));
         passed++) {
        pool__fire_timer(self, timer);
        pool__pass_timer(self, timer);
    }
    if (passed == 0)
        pool__turn_ahead(&self->calendar, now);
    pool__reset_alarm(self, POOL_FOREVER, true);
    pool__unlock(&self->timers_lock);
    pool__owe_call(self);
}

/* Whether a shutdown or the closing of its lane has overtaken a timer that was due. */
static inline bool pool__has_lapsed(const pool_executor *self, const pool__job *job) {
#if POOL__HAS_LANES
    if (job->standing == POOL__OFF_TURN)
        return true;
#endif
    return !POOL__PERIODIC_AFTER_SHUTDOWN && pool__is_series(job) && self->phase != POOL__OPEN;
}
