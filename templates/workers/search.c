//> Searching, sleeping and retiring

/* So many searchers may spin at once. */
//> Forks and loops come in bursts that all can share.
static bool pool__may_spin(uint64_t idle) {
    const unsigned busy_per_spinner = 8;
    return POOL__WORK_COMES_IN_BURSTS ||
        pool__number_of(POOL__SEARCHER, idle) - (idle & POOL__NAPS ? 1 : 0) <=
        1 + pool__number_of(POOL__BUSY, idle) / busy_per_spinner;
}

static bool pool__is_worth_searching(const pool_executor *self) {
#if POOL__HAS_RESIZE
    if (self->dismissals > 0)
        return false;
#endif
#if POOL__HAS_ON_THREAD_START
    if (self->unawaited_starts > 0)
        return true;
#endif
    return self->phase < (POOL__TASKS_BRING_WORK ? POOL__DRAINED : POOL__CLOSED);
}

static bool pool__spin_for_work(pool_executor *self, pool__worker *worker) {
    int64_t deadline = self->may_retire ? pool__deadline(self->keep_alive) : POOL_FOREVER;
    if (!pool__start_spin(&worker->spinner, deadline))
        return false;
    /* Someone may be waiting for each result, and send the next job at once. */
    bool is_awaited = worker->job.future || !worker->job.task;
    unsigned pauses = is_awaited ? POOL__EAGER_POLL : POOL__LAZY_POLL;
    while (pool__is_worth_searching(self) && pool__spin(&worker->spinner, pauses))
        if (pool__take(self, worker))
            return true;
    return false;
}

/* Gives back the memory of a burst. */
static void pool__tidy_up(pool_executor *self, pool__worker *worker) {
#if POOL__HAS_FIFO
    pool__trim_ring(&self->queue);
#endif
#if POOL__HAS_READY
    pool__trim_ring(&self->ready);
#endif
#if POOL__HAS_STEALING
    pool__trim_ring(&worker->own_tasks);
#endif
#if POOL__HAS_RECORDS
    pool__trim_records(self, worker, pool__number_of(POOL__BUSY, self->idle) == 0);
#endif
}

/* Called with the pool's lock. Returns whether the worker has left the count. */
static bool pool__leave_if_dismissed(pool_executor *self) {
#if POOL__HAS_RESIZE
    pool__dismiss_surplus(self, pool__live_workers(self));
    if (self->dismissals > 0) {
        self->dismissals--;
        self->workers--;
        return true;
    }
#endif
    if (pool__is_worth_searching(self) || (self->phase == POOL__CLOSED && pool__demand(self) > 0))
        return false;
    self->workers--;
#if POOL__HAS_WORKER_PLACES
    pool__force_place(self);
#endif
    return true;
}

/* The same, for one that is no searcher. It shows submitters that it is gone, and then looks. */
static bool pool__try_to_retire(pool_executor *self) {
    if (!self->may_retire || !pool__is_worth_searching(self))
        return false;
    self->workers--;
    pool__show_staffing(self);
    if (pool__live_workers(self) == 0)
        pool__pass_through_lists(self);
    bool has_left = pool__demand(self) == 0;
#if POOL__HAS_WORKER_PLACES
    if (has_left && !pool__may_take_more(self)) /* no job can count on it */
        pool__force_place(self);
    else
        has_left = has_left && pool__take_idle_place(self);
#endif
    self->workers += !has_left;
    return has_left;
}

/* Called with the pool's lock, for a searcher. Returns when it is to wake by itself. */
static int64_t pool__list_as_asleep(pool_executor *self, pool__waiter *waiter) {
    bool is_watcher = false;
    int64_t alarm = self->may_retire ? pool__alarm_in(self, self->keep_alive) : POOL_FOREVER;
#if POOL__HAS_ALARM
    is_watcher = pool__may_watch(self) && pool__begin_watch(self, waiter);
    alarm = is_watcher ? self->watched_alarm : alarm;
#endif
    pool__add_watch(waiter, &self->lock, &self->sleepers, !is_watcher);
    self->idle += POOL__SLEEPER - POOL__SEARCHER;
    return alarm;
}

/* The same, once that time has come. Returns false if the worker has retired. */
static bool pool__wake_by_itself(pool_executor *self, pool__waiter *waiter) {
    self->idle -= POOL__SLEEPER;
#if POOL__HAS_ALARM
    bool is_watcher = self->watcher == waiter;
    pool__end_watch(self, waiter);
    bool has_left = !is_watcher && pool__try_to_retire(self);
#else
    bool has_left = pool__try_to_retire(self);
#endif
    self->idle += has_left ? 0 : POOL__SEARCHER;
    return !has_left;
}

/* Returns false, without the pool's lock, if work comes while it waits for that. In a line of
 * searchers at the lock, only the last would look. */
static bool pool__lock_to_sleep(pool_executor *self) {
    unsigned attempt = 0;
    while (!pool__attempt_lock(&self->lock, attempt))
        attempt++;
    if (attempt < POOL__PAUSES || pool__demand(self) == 0)
        return true;
    pool__unlock(&self->lock);
    return false;
}

/* For a searcher, which it is again afterwards. Returns false, with the pool's lock, if the worker
 * is to exit. */
static bool pool__sleep(pool_executor *self, pool__worker *worker) {
    pool__tidy_up(self, worker);
    if (!pool__lock_to_sleep(self))
        return true;
#if POOL__HAS_BLOCKING
    pool__give_up_role(self, worker);
#endif
    if (pool__leave_if_dismissed(self)) {
        self->idle -= POOL__SEARCHER;
        return false;
    }
    if (!pool__is_worth_searching(self)) { /* it is to finish the queue, and then leave */
        pool__unlock(&self->lock);
        return true;
    }
    pool__waiter waiter;
    pool__open_waiter(&waiter, NULL);
    int64_t alarm = pool__list_as_asleep(self, &waiter);
    pool__allow_starts(self);
    pool__unlock(&self->lock);
    if (pool__searchers(self->idle) == 0)
        pool__serve(self); /* if it finds work, that is most likely a call to this worker */
    bool was_woken = pool__await(self, &waiter, NULL, POOL_FOREVER, alarm);
    if (!was_woken && alarm != POOL_FOREVER) {
        pool__lock(&self->lock);
        was_woken = !pool__remove_watch(waiter.watches);
        if (!was_woken && !pool__wake_by_itself(self, &waiter))
            return false;
        pool__show_staffing(self);
        pool__unlock(&self->lock);
    }
    if (was_woken)
        pool__answer_call(worker, &waiter);
    return true;
}

/* For a busy worker that has found nothing more. */
static void pool__end_busy(pool_executor *self, pool__worker *worker) {
#if POOL__HAS_STEALING
    pool__leave_rosters(self, worker);
#endif
#if POOL__HAS_MAX_WAIT
    pool__note_idleness(worker);
#endif
    worker->is_busy = false;
    const uint64_t step = POOL__SEARCHER - POOL__BUSY;
    uint64_t idle = atomic_fetch_add(&self->idle, step) + step;
    if (pool__number_of(POOL__BUSY, idle) == 0 && (self->holds & POOL__WATCHED)) {
        pool__lock(&self->lock);
        pool__settle_and_unlock(self);
    }
}

/* Makes the worker busy with new work, or returns false as pool__sleep does. */
static bool pool__search(pool_executor *self, pool__worker *worker) {
    /* One that was busy has just looked, unless it has made work since. */
    bool has_looked = worker->is_busy && !worker->owes_call;
    if (worker->is_busy)
        pool__end_busy(self, worker);
#if POOL__HAS_FIFO
    if (pool__stand_by(self, worker, self->idle))
        has_looked = false;
#endif
#if POOL__HAS_BUILDERS
    if (pool__fall_behind_builder(self, worker))
        has_looked = false;
#endif
    for (;; has_looked = false) {
        if (!has_looked && pool__take(self, worker))
            break;
        if (worker->is_called)
            self->idle -= POOL__CALLED;
        worker->is_called = false;
#if POOL__HAS_STEALING
        if (pool__nap_if_in_vain(self, worker))
            continue;
#endif
        if (pool__may_spin(self->idle) && pool__spin_for_work(self, worker))
            break;
#if POOL__HAS_STEALING
        if (pool__secure_role(self, worker) && pool__steal_fork(self, worker, true))
            break;
#endif
        if (!pool__sleep(self, worker))
            return false;
    }
    pool__begin_busy(self, worker);
    return true;
}

//> into worker fields
pool__spinner spinner;
