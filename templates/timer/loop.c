//> The worker loop of a delay pool.

/* Waits for a timer to be due, or returns false if the worker should exit. Lets go of the lock. */
static bool pool__await_timer(pool_executor *self, pool_future **timer) {
    for (bool timed_out = false;;) {
#if POOL__HAS_RESIZE
        if (self->workers - self->starting > self->max_size)
            return false; /* pool_resize has lowered the limit */
#endif
        if (self->stopping || (self->phase != POOL__OPEN && self->places == 0))
            return false;
        *timer = pool__pop_due(&self->wheel, pool__now());
        if (*timer)
            return true;
        /* The last worker stays for as long as any timer does. */
        bool is_needed = self->places > 0 && self->workers - self->starting == 1;
        if (!self->leader.first && (self->wheel.length > 0 || is_needed)) {
            self->alarm = self->wheel.length > 0 ? pool__next_due(&self->wheel) : POOL_FOREVER;
            pool__wait(self, &self->leader, self->alarm);
            timed_out = false;
        } else if (timed_out && pool__may_retire(self)) {
            return false;
        } else {
            timed_out = !pool__wait(self, &self->idle, pool__idle_deadline(self));
        }
    }
}

static int64_t pool__next_run(pool_executor *self, const pool_future *timer) {
    if (timer->period < 0)
        return pool__later(pool__now(), -timer->period);
    int64_t due = pool__later(pool__due(timer), timer->period);
    int64_t overdue = POOL__SKIP_MISSED_RUNS ? pool__now() - due : 0;
    if (overdue <= 0)
        return due;
    int64_t missed = (overdue - 1) / timer->period + 1;
    self->missed_runs += (uint64_t)missed;
    return due + missed * timer->period;
}

/* After a run, queues the next or ends the series. May let go of the lock. */
static void pool__continue_series(
    pool_executor *self, pool_future *timer, const pool__job *job, pool_state outcome) {
    self->periodic_runs++;
    bool was_cancelled = timer->is_called_off;
    bool has_failed = outcome == POOL_FAILED && POOL__STOP_ON_FAILURE;
    bool may_go_on =
        self->phase == POOL__OPEN || (POOL__PERIODIC_AFTER_SHUTDOWN && !self->stopping);
    if (was_cancelled || has_failed || !may_go_on) {
        pool__retire_timer(self, timer);
        pool__drop(self, job, has_failed && !was_cancelled ? POOL_FAILED : POOL_CANCELLED);
        return;
    }
    pool__set_due(timer, pool__next_run(self, timer));
    pool__toggle_running(job->future);
    pool__file(&self->wheel, timer);
    /* With no leader, this worker is the one on its way to look. */
    if (pool__due(timer) < self->alarm)
        pool__wake_one(self, &self->leader);
}

/* Lets go of the lock. */
static void pool__run_timer(pool_executor *self, pool__worker *worker, pool_future *timer) {
    pool__job job = pool__job_of(timer);
    bool is_series = job.period != 0;
    if (!is_series)
        pool__retire_timer(self, timer);
    self->busy++;
    pool__toggle_running(job.future);
    worker->frame.future = job.future;
    pool__unlock(self);
    pool_state outcome = pool__perform(&job);
    pool__lock(self);
    if (is_series) {
        pool__continue_series(self, timer, &job, outcome);
    } else {
        pool__count(self, outcome);
        pool__finish(self, job.future, outcome);
    }
    pool__rest(self);
}

/* Runs timers until the worker should exit. Lets go of the lock. */
static void pool__work(pool_executor *self, pool__worker *worker) {
    for (;;) {
        pool_future *timer = NULL;
        bool has_timer = pool__await_timer(self, &timer);
        if (self->wheel.length > 0 && !self->leader.first)
            pool__wake_one(self, &self->idle);
        if (!has_timer)
            return;
        pool__run_timer(self, worker, timer);
    }
}
