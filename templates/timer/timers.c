//> The timers of a delay pool, and who waits for them.

/* One idle worker, the leader, sleeps until `alarm`, when the first timer is due. The others sleep
 * until they are woken. Whenever the lock is free and a timer is queued, there is a leader, or a
 * worker is on its way to look, or all are busy. */

static bool pool__has_work(pool_executor *self) {
    return self->places > 0;
}

static bool pool__is_idle(pool_executor *self) {
    return self->busy == 0 && !pool__has_work(self);
}

static size_t pool__queued(pool_executor *self) {
    return self->wheel.length;
}

static void pool__add_timer(pool_executor *self, pool_future *timer) {
    pool__file(&self->wheel, timer);
    if (!self->leader.first)
        pool__wake_one(self, &self->idle);
    else if (pool__due(timer) < self->alarm)
        pool__wake_one(self, &self->leader);
}

static void pool__free_place(pool_executor *self) {
    self->places--;
#if POOL__HAS_TIMERS && POOL__HAS_CAPACITY
    pool__wake_one(self, &self->awaiting_room);
#endif
    if (self->wheel.length == 0)
        pool__wake_one(self, &self->leader);
    if (self->places == 0 && self->phase != POOL__OPEN)
        pool__wake_all(self, &self->idle);
}

/* Lets go of a timer that is in no bucket and will not be again. */
static void pool__retire_timer(pool_executor *self, pool_future *timer) {
    if (timer->is_own)
        pool__free_timer(self, timer);
    pool__free_place(self);
}

static pool__job pool__job_of(pool_future *timer) {
    pool__job job = {.future = timer->is_own ? NULL : timer, .period = timer->period};
    if (timer->is_own)
        job.task = timer->task;
    return job;
}

/* Takes out the first timer, due or not, which will not run. */
static bool pool__evict(pool_executor *self, pool__job *job) {
    pool_future *timer = pool__pop_due(&self->wheel, POOL_FOREVER);
    if (!timer)
        return false;
    *job = pool__job_of(timer);
    pool__retire_timer(self, timer);
    return true;
}

static bool pool__revoke(pool_executor *self, pool_future *future) {
    future->is_called_off = true;
    if (!future->bucket)
        return false;
    pool__unfile(&self->wheel, future);
    pool__free_place(self);
    return true;
}

//> into fields
size_t places; /* timers that are queued or being admitted, and series in mid-run */
uint64_t ranks;
pool__waitlist leader;
int64_t alarm;
uint64_t periodic_runs, missed_runs;
pool__wheel wheel;

//> into stats fields
uint64_t periodic_runs; /* a series counts as one task above, and each of its runs here */
uint64_t missed_runs; /* runs that were skipped */
