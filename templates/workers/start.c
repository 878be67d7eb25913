//> Starting workers

/* Until pool__is_deserted, all is called with the pool's lock. A new thread waits for the pool's
 * lock before it does anything else. */

/* A spare is a worker that comes with no job. */
static void pool__expect_spare(pool_executor *self, pool__worker *worker) {
    worker->is_spare = true;
    self->spares_arriving++;
#if POOL__HAS_WORKER_PLACES
    pool__add_place(self);
#endif
}

/* Gives 0, EAGAIN or ENOMEM. It is a spare if `started` is NULL, and else pool__put_to_work must
 * follow. */
POOL__RARE static int pool__start(pool_executor *self, pool__worker **started, bool awaits_hook) {
    if (pool__seated_threads(self) >= self->max_size)
        return EAGAIN;
    pool__worker *worker = NULL;
    int error = pool__fill_seat(self, &worker);
    self->has_failed_start = error;
    if (!error) {
        self->workers++;
        pool__count_awake(self, 1);
        worker->is_spare = false;
        if (started)
            *started = worker;
        else
            pool__expect_spare(self, worker);
#if POOL__HAS_ON_THREAD_START
        error = pool__oversee_hook(self, worker, awaits_hook);
#endif
    }
    pool__show_staffing(self);
    return error;
}

static int pool__start_worker(pool_executor *self, pool__worker **started) {
    return pool__start(self, started, pool__live_workers(self) == 0);
}

/* The job has been accepted, or is NULL. It has the place that the worker brings. */
static void pool__put_to_work(pool_executor *self, pool__worker *worker, const pool__job *job) {
    if (!job) {
        pool__expect_spare(self, worker);
        pool__show_staffing(self);
        return;
    }
    worker->job =
        (pool__job){.task = job->future ? job->task : &worker->task, .future = job->future};
    if (!job->future)
        pool__copy_task(&worker->task, job->task);
#if POOL__HAS_WORKER_PLACES
    worker->job.place = POOL__PLACE;
#endif
#if POOL__HAS_BLOCKING
    pool__cast(self, worker);
#endif
    worker->is_busy = worker->owes_call = true;
    self->idle += POOL__BUSY;
}

/* Whether a job may be left for a worker to find. */
//> One in on_thread_stop calls another.
static bool pool__is_served(pool_executor *self) {
#if POOL__HAS_ON_THREAD_START
    if (pool__is_in_awaited_hook(self)) /* it may yet fail, but cannot wait for that */
        return true;
#endif
    return pool__seated_threads(self) > self->starting;
}

/* Gives 0 once the pool is served, or why it cannot be. */
static int pool__secure_worker(pool_executor *self) {
    int error = 0;
    while (!pool__is_served(self) && (!error || self->starting > 0)) {
        if (self->starting > 0)
            pool__wait_on(self, &self->awaiting_start, POOL_FOREVER);
        else
            error = pool__start_worker(self, NULL);
    }
    return pool__is_served(self) ? 0 : error;
}

static bool pool__is_deserted(pool_executor *self) {
    pool__lock(&self->lock);
    bool is_deserted = pool__seated_threads(self) == 0 && !self->stopping;
    pool__unlock(&self->lock);
#if POOL__HAS_GROUPS
    is_deserted |= self->is_swept;
#endif
    return is_deserted;
}

/* A loop, since each end may make another job ready. Nor may such ends nest by coming back here. */
POOL__RARE static void pool__drop_stranded(pool_executor *self) {
    static _Thread_local const pool_executor *dropping_for;
    const pool_executor *outer = dropping_for;
    if (outer == self || pool__queued(self) == 0)
        return;
    dropping_for = self;
    pool__begin_hold(self);
    pool_task buffer;
    for (pool__job job; pool__is_deserted(self) && pool__evict(self, &job, &buffer);)
        pool__end_unrun(self, &job, POOL__DROPPED);
    dropping_for = outer;
    if (!self->stopping)
        pool__serve(self); /* a worker may have started meanwhile */
    pool__release_hold(self);
}

/* For a pool in which work waits, and no worker is idle. */
static bool pool__has_work_for_another(pool_executor *self) {
#if POOL__HAS_BLOCKING
    if (!pool__has_no_queue(self))
        return pool__is_short_handed(self);
#endif
#if POOL__HAS_WORKER_PLACES
    /* A worker that has freed its place is about to look. */
    uint64_t freed = self->places_freed;
    int64_t spare = pool__idle_places(self->places_taken, freed);
#endif
#if POOL__HAS_WORKER_PLACES && POOL__HAS_ALARM
    spare -= pool__is_watch_wrong(self);
#endif
#if POOL__HAS_WORKER_PLACES
    return pool__is_below_core(self) || spare < 0;
#else
    return true;
#endif
}

/* Called with the pool's lock. */
static bool pool__lacks_worker(pool_executor *self) {
    uint64_t idle = self->idle;
    if (!(idle & POOL__MAY_START) || idle % POOL__BUSY > 0 || pool__demand(self) == 0)
        return false;
    if (pool__has_stalled(self))
        return true;
    return pool__may_grow_for_work(self) && pool__has_work_for_another(self);
}

POOL__RARE static void pool__add_worker(pool_executor *self) {
    pool__lock(&self->lock);
    if (!pool__lacks_worker(self)) {
        pool__unlock(&self->lock);
        return;
    }
    bool has_tried = POOL__CAN_RELIEVE && self->has_failed_start && self->workers > 0;
    int error = has_tried ? EAGAIN : pool__start_worker(self, NULL);
    if (error && pool__has_stalled(self)) {
        pool__relieve_stall(self);
        pool__show_staffing(self);
    }
    bool is_stranded = POOL__MAY_STRAND && error && pool__seated_threads(self) == 0;
#if POOL__HAS_ON_THREAD_START
    pool__settle_and_unlock(self); /* the pool may have shut down while a hook failed */
#else
    pool__unlock(&self->lock);
#endif
    if (is_stranded)
        pool__drop_stranded(self);
}

//> into worker fields
bool is_spare;
