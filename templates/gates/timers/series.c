//> The runs of a periodic series

/* Called with the timers' lock. */
static int64_t pool__next_run(pool_executor *self, const pool_future *timer) {
    if (timer->period < 0)
        return pool__later(pool__time(self), -timer->period);
    int64_t due = pool__later(timer->due, timer->period);
    int64_t overdue = POOL__SKIP_MISSED_RUNS ? pool__time(self) - due : 0;
    if (overdue <= 0)
        return due;
    int64_t missed = (overdue - 1) / timer->period + 1;
    self->missed_runs += (uint64_t)missed;
    return due + missed * timer->period;
}

/* Called with the timers' lock. */
static void pool__set_again(pool_executor *self, pool__job *job) {
    pool_future *timer = job->future;
    pool__lock_future(timer);
    pool__set_due(timer, pool__next_run(self, timer));
    pool__unlock_future(timer);
    pool__toggle_running(timer); /* whoever sees it pending finds the new time */
#if POOL__HAS_PLACES
    timer->place = job->place;
#endif
#if POOL__HAS_LANES
    if (job->task->lane)
        pool__expect_again(self, job);
#endif
    pool__file_timer(self, timer);
}

/* After a run. Returns false if the series is to end, and then says how. */
static bool pool__continue_series(pool_executor *self, pool__job *job, pool__ending *ending) {
    pool_future *timer = job->future;
    pool__lock(&self->timers_lock);
    self->periodic_runs += *ending != POOL__DROPPED;
    bool is_cancelled = timer->is_called_off || *ending == POOL__DROPPED;
    bool has_failed = *ending == POOL__FAILED && POOL__STOP_ON_FAILURE;
    bool may_go_on =
        self->phase == POOL__OPEN || (POOL__PERIODIC_AFTER_SHUTDOWN && !self->stopping);
    bool goes_on = may_go_on && !is_cancelled && !has_failed;
    if (goes_on)
        pool__set_again(self, job);
#if POOL__HAS_DELAY
    if (timer->may_overrun && --self->rates_running == 0)
        self->first_overrun = POOL_FOREVER;
    timer->may_overrun = false;
#endif
    pool__unlock(&self->timers_lock);
#if POOL__HAS_LANES && POOL__HAS_CAPACITY
    pool__offer_room_if_wanted(self, self->places_freed); /* its lane may hold one place fewer */
#endif
#if POOL__HAS_DELAY && POOL__HAS_PLACES
    if (!goes_on)
        pool__free_place(self, job); /* its drop function must hold up no submitter */
#endif
    pool__owe_call(self);
    *ending = has_failed && !is_cancelled ? POOL__SERIES_FAILED : POOL__DROPPED;
    return goes_on;
}

static void pool__count_runs(pool_executor *self, pool_stats *stats) {
    pool__lock(&self->timers_lock);
    stats->periodic_runs = self->periodic_runs;
    stats->missed_runs = self->missed_runs;
    pool__unlock(&self->timers_lock);
}
