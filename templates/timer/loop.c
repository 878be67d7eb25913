//> The worker loop of a delay pool

static bool pool__take_timer(pool_executor *self, pool__worker *worker) {
    pool_future *timer = pool__first_due(&self->calendar, pool__time(self));
    if (!timer)
        return false;
    pool__remove_timer(&self->calendar, timer);
    worker->job = pool__job_of(timer);
#if POOL__HAS_TIMING
    timer->task.pool__waits_since = timer->due;
#endif
    if (timer->period == 0) {
        pool__free_place(self);
        if (pool__is_record(timer))
            worker->job = pool__move_record(self, &worker->record, timer);
    }
    pool__toggle_running(worker->job.future);
    return true;
}

static bool pool__take_job(pool_executor *self, pool__worker *worker) {
#if POOL__HAS_HELD_JOBS
    /* Ready jobs and timers take turns. */
    worker->took_ready = !worker->took_ready && pool__take_ready(self, worker);
    return worker->took_ready || pool__take_timer(self, worker) || pool__take_ready(self, worker);
#else
    return pool__take_timer(self, worker);
#endif
}

/* Lets go of the lock. */
static void pool__lead(pool_executor *self) {
    if (pool__queued(self) >= POOL__CROWD && pool__turn_ahead(&self->calendar, pool__time(self))) {
        pool__suspend(self);
        pool__resume(self);
        return;
    }
    self->leader_alarm = pool__next_event(&self->calendar);
    pool__waiter waiter = {.list = &self->leader};
    pool__wait_as(self, &waiter, NULL, POOL_FOREVER, self->leader_alarm);
}

/* Waits for a job, and counts the worker as busy, or returns false if it should exit. Lets go of
 * the lock. */
static bool pool__await_job(pool_executor *self, pool__worker *worker) {
    for (bool timed_out = false; !self->stopping;) {
#if POOL__HAS_RESIZE
        if (pool__is_surplus(self))
            return false;
#endif
        if (pool__take_job(self, worker)) {
            self->busy++;
            return true;
        }
        if (self->phase != POOL__OPEN && self->places == 0)
            return false;
        /* The last worker stays for as long as any timer does. */
        bool is_needed = self->places > 0 && self->workers - self->starting == 1;
        if (!self->leader.first && (pool__queued(self) > 0 || is_needed)) {
            pool__lead(self);
            timed_out = false;
        } else if (timed_out && pool__may_retire(self)) {
            return false;
        } else {
            timed_out = pool__wait_idle(self, worker, NULL, pool__idle_alarm(self)) == ETIMEDOUT;
        }
    }
    return false;
}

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

/* After a run, queues the next or ends the series. May let go of the lock. */
static void pool__continue_series(pool_executor *self, pool_future *timer, pool__ending ending) {
    self->periodic_runs += ending != POOL__DROPPED;
    bool is_cancelled = timer->is_called_off || ending == POOL__DROPPED;
    bool has_failed = ending == POOL__FAILED && POOL__STOP_ON_FAILURE;
    bool may_go_on =
        self->phase == POOL__OPEN || (POOL__PERIODIC_AFTER_SHUTDOWN && !self->stopping);
    if (is_cancelled || has_failed || !may_go_on) {
        pool__free_place(self);
        ending = has_failed && !is_cancelled ? POOL__SERIES_FAILED : POOL__DROPPED;
        pool__end(self, pool__job_of(timer), ending);
        return;
    }
    int64_t due = pool__next_run(self, timer);
    pool__lock_future(timer);
    timer->due = due;
    pool__unlock_future(timer);
    pool__toggle_running(timer);
    pool__add_timer(self, timer); /* with no leader, this worker is the one on its way to look */
}

static void pool__work(pool_executor *self, pool__worker *worker) {
    for (;;) {
        bool has_job = worker->job.task || pool__await_job(self, worker);
        if (pool__queued(self) > 0 && !self->leader.first && !self->stopping)
            pool__call_worker(self);
        if (!has_job)
            return;
#if POOL__HAS_HELD_JOBS
        pool__serve_ready(self);
#endif
        pool__unlock(self);
        pool__ending ending = pool__run_on(worker);
        pool__lock(self);
        if (worker->job.future->period != 0)
            pool__continue_series(self, worker->job.future, ending);
        else
            pool__end(self, worker->job, ending);
        worker->job.task = NULL;
        pool__end_busy(self);
    }
}

#if POOL__HAS_ON_THREAD_STOP
static void pool__replace_worker(pool_executor *self) {
    bool is_watched = self->leader.first || self->idle.first;
    bool is_wanted = pool__queued(self) > 0 || (self->places > 0 && self->workers == 0);
    if (is_wanted && !is_watched && !self->stopping && pool__lacks_worker(self))
        pool__start_worker(self);
}
#endif

//> into worker fields
#if POOL__HAS_HELD_JOBS
bool took_ready;
#endif
