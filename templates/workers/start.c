//> Starting workers

/* How far a seat's thread has come. It waits for its starter to confirm it. */
enum { POOL__HIRED, POOL__LET_GO, POOL__SET_UP, POOL__NOT_SET_UP, POOL__CONFIRMED };

/* A spare is a worker that is started with no job. Called with the pool's lock, as is the next. */
static int pool__hire(pool_executor *self, bool is_spare, pool__worker **hired) {
    int error = pool__seated_threads(self) < self->max_size ? pool__take_seat(self, hired) : EAGAIN;
    if (error != EAGAIN)
        self->has_failed_start = error;
    if (!error) {
        (*hired)->stage = POOL__HIRED;
        (*hired)->is_spare = is_spare;
        self->workers++;
        self->starting++;
        self->spares_arriving += is_spare;
#if POOL__HAS_WORKER_PLACES
        if (is_spare)
            pool__add_place(self);
#endif
    }
    pool__show_staffing(self);
    return error;
}

/* After an error, the caller frees the seat. */
static void pool__conclude_start(pool_executor *self, pool__worker *worker, int error) {
#if POOL__HAS_ON_THREAD_START
    if (self->unawaited_starts > 0 && (pool__live_workers(self) == 1 || self->phase != POOL__OPEN))
        pool__wake_all_sleepers(self); /* they may have stayed for this */
    self->unawaited_starts -= !worker->is_awaited;
    if (!error && self->has_failed_hook)
        pool__announce_vacancy(self);
    self->has_failed_hook &= error != 0;
#endif
    self->starting--;
    pool__wake_all(&self->awaiting_start);
    if (error) {
        self->has_failed_start = true;
        self->workers--;
        self->spares_arriving -= worker->is_spare;
#if POOL__HAS_WORKER_PLACES
        if (worker->is_spare)
            pool__force_place(self);
#endif
    } else {
        worker->stage = POOL__CONFIRMED;
        pool__wake_all(&worker->handshake);
        if (POOL__KEEPS_STATS && self->peak_workers < pool__live_workers(self))
            self->peak_workers = pool__live_workers(self);
    }
    pool__show_staffing(self);
#if POOL__HAS_RESIZE
    if (self->dismissals > 0) /* the limit fell meanwhile */
        pool__wake_all_sleepers(self);
#endif
}

static bool pool__await_set_up(pool_executor *self, pool__worker *worker) {
    pool__lock(&self->lock);
    while (worker->stage == POOL__HIRED)
        pool__wait_on(self, &worker->handshake, POOL_FOREVER);
    bool is_set_up = worker->stage == POOL__SET_UP;
    pool__unlock(&self->lock);
    return is_set_up;
}

/* Called with no lock. Gives 0 or EAGAIN, once a hook that it awaits has returned. */
static int pool__launch(pool_executor *self, pool__worker *worker, bool awaits_hook) {
    pool__thread thread; /* the worker leaves its own id behind when it exits */
#if POOL__HAS_MANUAL_CLOCK
    self->awake++; /* its life is a visit */
#endif
    int error = pool__start_thread(&thread, &self->heritage, self->stack_size, worker);
#if POOL__HAS_MANUAL_CLOCK
    if (error)
        pool__count_as_asleep(self, 1);
#endif
#if POOL__HAS_ON_THREAD_START
    if (!error && awaits_hook && !pool__await_set_up(self, worker)) {
        pool__join_thread(thread);
        error = EAGAIN;
    }
#endif
    return error;
}

/* For a thread with a hold or a visit. Like a wait, it is called with the pool's lock and lets go
 * of it meanwhile. The worker does nothing until the caller lets go again. It is a spare if
 * `started` is NULL, and else pool__put_to_work must follow. */
POOL__RARE static int pool__start(pool_executor *self, pool__worker **started, bool awaits_hook) {
    pool__worker *worker = NULL;
    int error = pool__hire(self, !started, &worker);
    if (error)
        return error;
#if POOL__HAS_ON_THREAD_START
    worker->is_awaited = awaits_hook;
    self->unawaited_starts += !awaits_hook;
    pool__show_staffing(self);
#endif
    pool__unlock(&self->lock);
    error = pool__launch(self, worker, awaits_hook);
    pool__lock(&self->lock);
    if (started)
        *started = worker;
#if POOL__HAS_ON_THREAD_START
    if (!error && !awaits_hook) {
        worker->stage = POOL__LET_GO;
        pool__wake_all(&worker->handshake);
        return 0;
    }
#endif
    pool__conclude_start(self, worker, error);
    if (error) {
        pool__free_seat(self, worker);
        pool__announce_failed_start(self);
    }
    return error;
}

static int pool__start_worker(pool_executor *self, pool__worker **started) {
    return pool__start(self, started, pool__live_workers(self) == 0);
}

/* The job has been accepted, or is NULL. It has the place that the worker brings. */
static void pool__put_to_work(pool_executor *self, pool__worker *worker, const pool__job *job) {
    if (!job) {
        worker->is_spare = true;
        self->spares_arriving++;
#if POOL__HAS_WORKER_PLACES
        pool__add_place(self);
#endif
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

/* Called with the pool's lock. Whether a job may be left for a worker to find. One that is starting
 * may yet fail to, but its own hook cannot wait for that. One in on_thread_stop calls another. */
static bool pool__is_served(pool_executor *self) {
#if POOL__HAS_ON_THREAD_START
    const pool__worker *own = pool__own_worker(self);
    if (own && own->stage == POOL__HIRED)
        return true;
#endif
    return pool__seated_threads(self) > self->starting;
}

/* As pool__start_worker. Gives 0 once the pool is served, or why it cannot be. */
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
        pool__end_unrun(self, job, POOL__DROPPED);
    dropping_for = outer;
    if (!self->stopping)
        pool__serve(self); /* a worker may have started meanwhile */
    pool__release_hold(self);
}

/* Called with the pool's lock. */
static bool pool__lacks_worker(pool_executor *self) {
    uint64_t idle = self->idle;
    if (!(idle & POOL__MAY_START) || idle % POOL__BUSY > 0 || pool__demand(self) == 0)
        return false;
    if (pool__has_stalled(self))
        return true;
    if (!pool__may_grow_for_work(self))
        return false;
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

POOL__RARE static void pool__add_worker(pool_executor *self) {
    pool__lock(&self->lock);
    if (!pool__lacks_worker(self)) {
        pool__unlock(&self->lock);
        return;
    }
    pool__begin_hold(self);
    bool has_tried = self->has_failed_start && self->workers > 0;
    int error = has_tried ? EAGAIN : pool__start_worker(self, NULL);
    if (error && pool__has_stalled(self)) {
        pool__relieve_stall(self);
        pool__show_staffing(self);
    }
    bool is_stranded =
        (POOL__LOSES_WORKERS || POOL__TASKS_BRING_WORK) && error && pool__seated_threads(self) == 0;
    pool__unlock(&self->lock);
    if (is_stranded)
        pool__drop_stranded(self);
    pool__release_hold(self);
}

//> into worker fields
unsigned char stage;
bool is_spare;
pool__list handshake; /* the thread or its starter, waiting for the other */
