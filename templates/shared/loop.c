//> The worker loop of a pool with one shared queue

/* Lets go of the lock to spin on the queue, as the searcher, unless another does. */
static void pool__search(pool_executor *self, pool__worker *worker) {
    int64_t deadline = pool__may_retire(self) ? pool__deadline(self->keep_alive) : POOL_FOREVER;
    if (self->has_searcher || !pool__start_spin(&worker->spinner, deadline))
        return;
    self->has_searcher = true;
#if POOL__HAS_LANES
    uint64_t accepted = self->accepted;
#endif
    pool__unlock(self);
    unsigned pauses = worker->was_awaited ? POOL__EAGER_POLL : POOL__LAZY_POLL;
    while (pool__spin(&worker->spinner, pauses) && !pool__has_work(self) &&
        self->phase == POOL__OPEN) {
#if POOL__HAS_LOOPS
        if (self->has_open_loop)
            break;
#endif
    }
    pool__lock(self);
    self->has_searcher = false;
#if POOL__HAS_LANES
    pool__judge_yields(self->accepted - accepted);
#endif
}

/* Gives the worker a job, and counts it as busy. Ready and queued jobs take turns. */
static bool pool__take_job(pool_executor *self, pool__worker *worker) {
#if POOL__HAS_LEFT_LOOPS
    if (pool__owes_a_loop(self, worker))
        return false;
#endif
#if POOL__HAS_RESIZE
    if (pool__is_surplus(self))
        return false;
#endif
#if POOL__HAS_HELD_JOBS
    worker->took_ready =
        (!worker->took_ready || pool__is_empty(self)) && pool__take_ready(self, worker);
    if (!worker->took_ready && !pool__take(self, &self->queue, worker) &&
        !pool__take_ready(self, worker))
        return false;
#else
    if (!pool__take(self, &self->queue, worker))
        return false;
#endif
    self->busy++;
#if POOL__HAS_CAPACITY
    pool__offer_room(self);
#endif
    return true;
}

/* Waits for a job, or returns false if the worker should exit. Lets go of the lock. */
static bool pool__await_job(pool_executor *self, pool__worker *worker) {
    for (bool timed_out = false; !pool__take_job(self, worker);) {
        worker->job.task = NULL;
#if POOL__HAS_RESIZE
        if (pool__is_surplus(self))
            return false;
#endif
#if POOL__HAS_LOOPS
        if (pool__help_with_loops(self, worker)) { /* lets go of the lock */
            timed_out = false;
            continue;
        }
#endif
        /* The queue was empty under the lock that a put needs, so no job is left behind. */
        if (self->phase != POOL__OPEN || (timed_out && pool__may_retire(self)))
            return false;
        pool__note_running_dry(self);
        bool can_be_spared = !worker->was_awaited || self->has_searcher || self->busy > 0;
        if (!can_be_spared) /* a caller with a few tasks in flight would stall for each nap */
            pool__dismiss_standby(self);
        timed_out = !(can_be_spared && pool__stand_by(self, worker)) &&
            !pool__wait_for_work(self, worker, NULL, pool__idle_alarm(self));
    }
    return true;
}

/* Called without the lock: from job to job, a worker stays busy and needs only the take lock. */
static bool pool__take_next_job(pool_executor *self, pool__worker *worker) {
#if POOL__HAS_LEFT_LOOPS
    if (self->unattended_loops > 0)
        return false;
#endif
#if POOL__HAS_RESIZE
    if (self->is_overstaffed)
        return false;
#endif
#if POOL__HAS_HELD_JOBS
    if (self->has_ready)
        return false;
#endif
    if (!pool__take(self, &self->queue, worker))
        return false;
#if POOL__HAS_CAPACITY
    if (self->queue.is_room_wanted) {
        pool__lock(self);
        pool__offer_room(self);
        pool__unlock(self);
    }
#endif
    return true;
}

/* Called without the lock, and takes it. Returns whether the worker has another job. */
static bool pool__end_under_lock(pool_executor *self, pool__worker *worker, pool__ending ending) {
#if POOL__HAS_HELD_JOBS
    worker->was_awaited = !pool__is_record(worker->job.future);
#else
    worker->was_awaited = true;
#endif
#if POOL__HAS_LANES
    worker->spinner.serves_lane = worker->job.future->observer == POOL__FOR_LANE_TAKE;
#endif
    pool__lock_for(self, worker->job);
#if POOL__HAS_LATE_LEAVING
    pool__let_members_leave(self, worker);
#endif
    pool__end(self, worker->job, ending);
#if POOL__HAS_THREADS_FIRST
    self->demand--; /* before its future is seen done */
#endif
    return pool__take_job(self, worker);
}

/* Called without the lock, and takes it. Returns whether the worker has another job after all. */
static bool pool__come_back(pool_executor *self, pool__worker *worker) {
    worker->was_awaited = worker->job.future != NULL;
#if POOL__HAS_LANES
    worker->spinner.serves_lane = false;
#endif
    pool__lock(self);
#if POOL__HAS_LATE_LEAVING
    worker->was_awaited &= worker->leaver_count == 0;
    pool__let_members_leave(self, worker);
#endif
#if POOL__HAS_HELD_JOBS
    return self->ready_count > 0 && pool__take_job(self, worker);
#else
    return false;
#endif
}

/* Lets go of the lock to run the worker's job, and those after it, until one needs the lock to end
 * or there is no next. Returns whether the worker has another job by then. */
static bool pool__run_jobs(pool_executor *self, pool__worker *worker) {
#if POOL__HAS_LOANS
    pool__offer_loan(self, worker->job.future);
#endif
    pool__unlock(self);
    do {
#if POOL__HAS_LATE_LEAVING
        pool__leave_before_a_stranger(self, worker);
#endif
        pool__ending ending = pool__run_on(worker);
#if POOL__HAS_LOANS
        while (pool__relay(self, worker, ending))
            ending = pool__run_on(worker);
#endif
#if POOL__HAS_LATE_LEAVING
        if (pool__leave_later(self, worker, ending))
            continue;
#endif
        if (pool__needs_lock_to_end(worker->job.future))
            return pool__end_under_lock(self, worker, ending);
#if POOL__HAS_THREADS_FIRST
        self->demand--; /* before its future is seen done */
#endif
        pool__end_quickly(worker, ending);
    } while (pool__take_next_job(self, worker));
    return pool__come_back(self, worker);
}

/* For a worker that has run dry. One whose every result is awaited spares its caller the delay of
 * noting that. */
static bool pool__may_be_in_a_flood(pool__worker *worker) {
#if POOL__HAS_LOANS
    if (worker->has_relayed) {
        worker->has_relayed = false;
        return true;
    }
#endif
    return !worker->was_awaited;
}

static void pool__work(pool_executor *self, pool__worker *worker) {
    for (bool has_job = worker->job.task != NULL;;) {
        has_job = has_job || pool__await_job(self, worker);
        if (!self->has_searcher && self->idle.first)
            pool__wake_for_backlog(self, pool__backlog(self));
#if POOL__HAS_LOOPS
        pool__pass_on_loops(self);
#endif
        if (!has_job)
            return;
#if POOL__HAS_HELD_JOBS && POOL__HAS_THREADS_FIRST
        /* It may have been woken for a queued job, and have taken a ready one. */
        if (self->ready_count == 0 && !self->stopping && !pool__is_empty(self))
            pool__call_worker(self);
#endif
#if POOL__HAS_HELD_JOBS
        pool__serve_ready(self);
#endif
        has_job = pool__run_jobs(self, worker);
        pool__end_busy(self); /* for the jobs just run: any next one has been counted anew */
        if (!has_job && self->phase == POOL__OPEN) {
            if (pool__may_be_in_a_flood(worker))
                pool__note_running_dry(self);
            pool__search(self, worker);
        }
    }
}

#if POOL__HAS_ON_THREAD_STOP
static void pool__replace_worker(pool_executor *self) {
    if (pool__has_work(self) && !self->stopping && pool__lacks_worker(self))
        pool__start_worker(self);
}
#endif

//> into worker fields
pool__spinner spinner;
bool was_awaited; /* someone may be waiting for each result, and send the next job at once */
#if POOL__HAS_HELD_JOBS
bool took_ready;
#endif
