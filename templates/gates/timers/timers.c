//> Setting and taking timers

/* What a call asks for. `due` is 0 for at once, and the period is as a future keeps it. */
typedef struct pool__timetable {
    int64_t due, period;
} pool__timetable;

/* From here to pool__set_timer, all is called with the timers' lock. */

/* After any change to the calendar. An alarm that is too early does no harm, so unless it has rung
 * it is worked out anew only as a crowd doubles. */
static void pool__reset_alarm(pool_executor *self, int64_t due, bool has_rung) {
    size_t count = pool__timers_in(&self->calendar);
    /* Those who read it without the lock want only a count for the stats. */
    atomic_store_explicit(&self->timer_count, count, memory_order_relaxed);
    int64_t alarm = pool__sooner(self->next_alarm, due);
    if (has_rung || count == 0 || (count >= POOL__CROWD && (count & (count - 1)) == 0))
        alarm = pool__next_event(&self->calendar);
    if (alarm != self->next_alarm) {
        self->next_alarm = alarm;
        self->alarm_moves++;
    }
}

static void pool__set_due(pool_future *timer, int64_t due) {
    timer->due = pool__sooner(due, POOL_FOREVER - 1); /* even that needs a watcher */
}

static void pool__file_timer(pool_executor *self, pool_future *timer) {
    pool__enter_timer(&self->calendar, timer);
    pool__reset_alarm(self, timer->due, false);
}

static bool pool__outlives_shutdown(const pool_future *timer, int64_t now) {
    if (timer->period != 0)
        return POOL__PERIODIC_AFTER_SHUTDOWN;
    return POOL__DELAYED_AFTER_SHUTDOWN || timer->due <= now;
}

static int pool__check_timer(pool_executor *self, const pool__job *job) {
    if (pool__meets_detour(
            self, job, POOL__TIMERS_FILL_CORE ? POOL__QUEUE_DETOUR : POOL__FULL_DETOUR))
        return POOL__DETOUR;
    /* A task may still hand in, but no sweep is to come. */
    if (self->phase != POOL__OPEN && !pool__outlives_shutdown(job->future, pool__time(self)))
        return ESHUTDOWN;
#if POOL__HAS_LANES
    if (job->task->lane)
        return pool__announce_timer(self, job);
#endif
    return 0;
}

/* Accepts the job, or says why not. */
static int pool__set_timer(pool_executor *self, pool__job *job) {
    if (!pool__give_record(self, job))
        return ENOMEM;
    pool_future *timer = job->future;
    const pool__timetable times = job->timer ? *job->timer : (pool__timetable){0, 0};
    timer->period = times.period;
#if POOL__HAS_PLACES
    timer->place = job->place;
#endif
    pool__lock(&self->timers_lock);
    pool__set_due(timer, times.due ? times.due : pool__time(self));
    int error = pool__check_timer(self, job);
    if (!error) {
        timer->rank = self->timers_set;
        /* Pairs with the load in pool__accepted. */
        atomic_store_explicit(&self->timers_set, timer->rank + 1, memory_order_release);
        pool__file_timer(self, timer);
#if POOL__HAS_TIMING
        pool__note_acceptance(self, job);
#endif
        if (pool__is_watch_wrong(self))
            pool__call_later(self, job);
    }
    pool__unlock(&self->timers_lock);
    return error;
}

/* Whether a task that is due at once comes after some timer, which may be a series that overruns.
 */
static bool pool__is_any_timer_due(const pool_executor *self) {
    int64_t first = self->first_overrun; /* before the alarm, to which it passes */
    return pool__has_come(self, pool__sooner(first, self->next_alarm));
}

/* Called with the timers' lock, for one that is due. */
static void pool__fire_timer(pool_executor *self, pool_future *timer) {
    pool__remove_timer(&self->calendar, timer);
#if POOL__HAS_TIMING || POOL__HAS_MAX_WAIT
    timer->task.pool__waits_since = timer->due;
#endif
}

/* The same, for a caller that would run it. Returns false if it has gone to its lane instead. */
static bool pool__seize_timer(pool_executor *self, pool_future *timer) {
    pool__fire_timer(self, timer);
#if POOL__HAS_LANES
    if (timer->task.lane) {
        pool__pass_to_lane(self, timer);
        return false;
    }
#endif
#if POOL__HAS_DELAY
    timer->may_overrun = timer->period > 0;
    if (timer->may_overrun) {
        self->rates_running++;
        self->first_overrun =
            pool__sooner(self->first_overrun, pool__later(timer->due, timer->period));
    }
#endif
    return true;
}

/* Takes it if it is due. If it is still pending, the alarm is brought forward to its time. */
static bool pool__take_if_due(pool_executor *self, pool_future *timer, int64_t *alarm) {
    pool__lock(&self->timers_lock);
    bool is_pending = timer->bucket && timer->bucket != &self->swept && !self->stopping;
    bool is_due = is_pending && timer->due <= pool__time(self);
    if (is_due) {
        is_due = pool__seize_timer(self, timer);
        pool__reset_alarm(self, POOL_FOREVER, true);
    } else if (is_pending) {
        *alarm = pool__sooner(*alarm, timer->due);
    }
    pool__unlock(&self->timers_lock);
    return is_due;
}

static bool pool__take_timer(pool_executor *self, pool__worker *worker) {
    if (!pool__has_come(self, self->next_alarm))
        return false;
    pool__lock(&self->timers_lock);
    int64_t now = pool__time(self);
    pool_future *timer = self->stopping ? NULL : pool__first_due(&self->calendar, now);
    bool is_taken = timer && pool__seize_timer(self, timer);
    if (is_taken)
        worker->job = pool__job_of(timer);
    else if (!timer)
        pool__turn_ahead(&self->calendar, now);
    pool__reset_alarm(self, POOL_FOREVER, true);
    pool__unlock(&self->timers_lock);
    worker->owes_call = true; /* it may have been the watcher */
    return is_taken;
}

/* A series that is running gets no further run. */
static bool pool__withdraw_timer(pool_executor *self, pool_future *timer) {
    pool__lock(&self->timers_lock);
    timer->is_called_off = true;
    pool__bucket *bucket = timer->bucket;
    if (bucket == &self->swept) {
        pool__unlink(&bucket->timers, &timer->link);
        timer->bucket = NULL;
    } else if (bucket) {
        pool__remove_timer(&self->calendar, timer);
        pool__reset_alarm(self, POOL_FOREVER, false);
    }
    pool__unlock(&self->timers_lock);
    return bucket;
}

/* The first timer, due or not. */
static bool pool__evict_timer(pool_executor *self, pool__job *job) {
    pool__lock(&self->timers_lock);
    pool_future *timer = pool__first_due(&self->calendar, POOL_FOREVER);
    if (timer) {
        pool__remove_timer(&self->calendar, timer);
        *job = pool__job_of(timer);
    }
    if (pool__timers_in(&self->calendar) == 0) /* the search has left them in the future */
        self->calendar.late.base = self->calendar.early.base = 0;
    pool__reset_alarm(self, POOL_FOREVER, false);
    pool__unlock(&self->timers_lock);
    return timer;
}

static int64_t pool__oldest_timer(pool_executor *self) {
    pool__lock(&self->timers_lock);
    const pool_future *timer = pool__first_due(&self->calendar, pool__time(self));
    int64_t since = timer ? timer->due : POOL_FOREVER;
    pool__unlock(&self->timers_lock);
    return since;
}

//> into job fields
const struct pool__timetable *timer; /* on its way in; NULL for a plain task */

//> into future flags
#if POOL__HAS_DELAY
bool may_overrun; /* it counts in `rates_running` */
#endif

//> into shared fields
_Alignas(POOL__CACHE_LINE) pool__mutex timers_lock;
atomic_size_t timer_count; /* also read without that lock */
_Atomic uint64_t timers_set; /* the same */
unsigned rates_running; /* series at a fixed rate that are in mid-run */
_Atomic int64_t first_overrun; /* none of those is due again before this; also read without it */
uint64_t periodic_runs, missed_runs;
pool__bucket swept; /* by a shutdown: out of the workers' reach, but still to be dropped */
pool__calendar calendar;

//> into stats fields
uint64_t periodic_runs; /* a series counts as one task above, and each of its runs here */
uint64_t missed_runs; /* runs that were skipped */
