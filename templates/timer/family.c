//> The timers of a delay pool, and who waits for them

/* One idle worker, the leader, sleeps until `leader_alarm`. The others sleep until they are woken.
 * Whenever the lock is free and a timer is queued, there is a leader, or a worker is on its way to
 * look, or the pool has its core size and all are busy. */

static int pool__open_family(pool_executor *self) {
    (void)self;
    return 0;
}

static void pool__close_family(pool_executor *self) {
    (void)self;
}

static size_t pool__queued(pool_executor *self) {
    return pool__timers_in(&self->calendar);
}

static bool pool__is_empty(pool_executor *self) {
    return self->places == 0;
}

static bool pool__wake_worker(pool_executor *self) {
    return pool__wake_one(self, &self->idle) || pool__wake_one(self, &self->leader);
}

static bool pool__lacks_worker(const pool_executor *self) {
    return self->workers < self->core_size || self->workers == 0;
}

/* Files a timer, and wakes the leader if it would sleep too long. */
static void pool__add_timer(pool_executor *self, pool_future *timer) {
    pool__enter_timer(&self->calendar, timer);
    size_t count = pool__queued(self);
    bool crowd_has_doubled = count >= POOL__CROWD && (count & (count - 1)) == 0;
    if (timer->due < self->leader_alarm || crowd_has_doubled)
        pool__wake_one(self, &self->leader);
}

#if POOL__HAS_CAPACITY
static bool pool__request_room(pool_executor *self, const pool__job *job) {
    return self->places + pool__is_claimed_from(self, job) >= self->capacity;
}
#endif

static void pool__free_place(pool_executor *self) {
    self->places--;
#if POOL__HAS_CAPACITY
    pool__wake_one(self, &self->awaiting_room);
#endif
    if (pool__queued(self) == 0)
        pool__wake_one(self, &self->leader);
    if (self->places == 0 && self->phase != POOL__OPEN)
        pool__wake_all(self, &self->idle);
}

static bool pool__withdraw(pool_executor *self, pool_future *timer) {
    timer->is_called_off = true;
    if (!timer->bucket)
        return false;
#if POOL__HAS_SWEEP
    if (timer->bucket == &self->swept) {
        pool__link_timers(timer->bucket, timer->previous, timer->next);
        timer->bucket = NULL;
        pool__free_place(self);
        return true;
    }
#endif
    pool__remove_timer(&self->calendar, timer);
    pool__free_place(self);
    return true;
}

/* The first timer, due or not. */
static bool pool__evict(pool_executor *self, pool__job *job) {
    pool_future *timer = pool__first_due(&self->calendar, POOL_FOREVER);
    if (!timer)
        return false;
    *job = pool__job_of(timer);
    pool__withdraw(self, timer);
    if (pool__queued(self) == 0) /* the search has left them in the future */
        self->calendar.late.base = self->calendar.early.base = 0;
    return true;
}

#if POOL__HAS_METRICS
static int64_t pool__oldest_queued(pool_executor *self) {
    const pool_future *timer = pool__first_due(&self->calendar, pool__time(self));
    return timer ? timer->due : POOL_FOREVER;
}
#endif

//> into fields
size_t places; /* timers that are queued or being admitted, and series in mid-run */
uint64_t ranks;
pool__list leader;
int64_t leader_alarm;
uint64_t periodic_runs, missed_runs;
#if POOL__HAS_SWEEP
pool__bucket swept; /* out of the workers' reach and not counted, but still to be dropped */
#endif
pool__calendar calendar;

//> into stats fields
uint64_t periodic_runs; /* a series counts as one task above, and each of its runs here */
uint64_t missed_runs; /* runs that were skipped */
