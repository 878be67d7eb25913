//> How many workers there are

/* All here is called with the pool's lock. */

static unsigned pool__live_workers(const pool_executor *self) {
    return self->workers - self->starting;
}

static unsigned pool__seated_threads(const pool_executor *self) {
#if POOL__HAS_ON_THREAD_STOP
    return self->workers + self->in_stop_hook;
#else
    return self->workers;
#endif
}

static bool pool__is_below_core(const pool_executor *self) {
    return self->workers < self->core_size || self->workers == 0;
}

/* Whether the wake rule may start a worker. One that is on its way will call the next. */
static bool pool__may_grow_for_work(const pool_executor *self) {
    return (pool__is_below_core(self) || POOL__GROWS_FOR_WORK || pool__has_no_queue(self)) &&
        pool__seated_threads(self) < self->max_size && self->spares_arriving == 0 &&
        (!self->has_failed_start || self->workers == 0) && self->phase < POOL__DRAINED;
}

static int pool__detour_now(const pool_executor *self) {
    if (self->phase != POOL__OPEN || pool__live_workers(self) == 0 || self->has_failed_start)
        return POOL__FULL_DETOUR;
    return POOL__FILLS_CORE && pool__is_below_core(self) ? POOL__QUEUE_DETOUR : POOL__NO_DETOUR;
}

static void pool__set_detour(pool_executor *self, int detour) {
    if (self->detour == detour)
        return;
    self->detour = detour;
#if POOL__HAS_FIFO
    pool__detour_ring(&self->queue, detour != POOL__NO_DETOUR);
#endif
}

/* After any change to what these read, it tells the threads that take no lock. */
static void pool__show_staffing(pool_executor *self) {
    POOL__ASSERT_HELD(&self->lock);
    if (POOL__KEEPS_STATS && self->peak_workers < pool__live_workers(self))
        self->peak_workers = pool__live_workers(self);
    pool__set_detour(self, pool__detour_now(self));
    bool may_start = pool__may_grow_for_work(self) || pool__may_have_stalled(self);
    if (may_start != ((self->idle & POOL__MAY_START) != 0))
        self->idle ^= POOL__MAY_START;
    bool may_retire = POOL__CORE_TIMEOUT || pool__live_workers(self) > self->core_size;
#if POOL__HAS_ON_THREAD_START
    may_retire &= self->unawaited_starts == 0 || pool__live_workers(self) > 1;
#endif
    if (POOL__RETIRES_WORKERS)
        pool__show(&self->may_retire, may_retire);
#if POOL__HAS_LANES
    pool__show(&self->may_be_stalled, pool__may_have_stalled(self));
#endif
#if POOL__HAS_WORKER_PLACES
    pool__show(&self->can_grow, self->workers < self->max_size);
#endif
#if POOL__HAS_RESIZE
    pool__dismiss_surplus(self, pool__live_workers(self));
#endif
}

/* After a start has failed, the wake rule tries no other until this. */
static void pool__allow_starts(pool_executor *self) {
    if (self->has_failed_start) {
        self->has_failed_start = false;
        pool__show_staffing(self);
    }
}

/* For submitters whose wait a new worker could end. */
static void pool__announce_vacancy(pool_executor *self) {
    pool__wake_all(&self->awaiting_start);
#if POOL__HAS_LIMITED_ROOM
    pool__wake_submitters(self);
#endif
#if POOL__HAS_MAX_WAIT
    pool__wake_all(&self->awaiting_time);
#endif
}

//> into settled fields
atomic_bool may_retire; /* no worker is marked as core: whoever times out then retires */

//> into locked fields
unsigned workers, peak_workers;
unsigned starting; /* workers that are in on_thread_start */
unsigned spares_arriving; /* workers that were started with no job, and have yet to search */
unsigned in_stop_hook; /* threads in on_thread_stop: no longer workers, but still seated */
bool has_failed_start;
pool__list awaiting_start; /* for a start to succeed or fail, or for a seat */
