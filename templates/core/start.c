//> Starting and retiring workers

/* Called without the lock. */
static int pool__start_thread_in(pool_executor *self, pool__worker *worker) {
#if POOL__HAS_ON_THREAD_START
    return pool__start_hooked_thread(self, worker);
#else
    pool__thread thread; /* the worker leaves its own id behind when it exits */
    return pool__start_thread(&thread, &self->heritage, self->stack_size, worker);
#endif
}

static void pool__undo_launch(pool_executor *self, pool__worker *worker) {
    pool__free_seat(self, worker);
    self->workers--;
    self->starting--;
    pool__wake_all(self, &self->awaiting_start);
#if POOL__HAS_RESIZE && POOL__HAS_SHARED_QUEUE
    self->is_overstaffed = self->workers > self->max_size;
#endif
#if POOL__HAS_MANUAL_CLOCK
    pool__doze(self);
#endif
}

/* Starts a thread in a seat just taken. Lets go of the lock. The worker counts from now on, but as
 * `starting` until it has taken the lock for the first time. */
static int pool__launch(pool_executor *self, pool__worker *worker) {
    unsigned headcount = ++self->workers;
    self->starting++;
#if POOL__HAS_MANUAL_CLOCK && POOL__HAS_ON_THREAD_START
    bool counts_as_one = pool__frame_of(self) != NULL;
    worker->counts_as_one = counts_as_one ? &counts_as_one : NULL;
    self->awake += !counts_as_one;
#elif POOL__HAS_MANUAL_CLOCK
    self->awake++;
#endif
    pool__suspend(self);
    int error = pool__start_thread_in(self, worker);
    pool__resume(self);
#if POOL__HAS_MANUAL_CLOCK && POOL__HAS_ON_THREAD_START
    if (counts_as_one)
        pool__count_apart(self, worker);
#endif
    if (!error && self->peak_workers < headcount)
        self->peak_workers = headcount;
    return error;
}

/* Starts a worker with nothing to do yet. May let go of the lock. */
POOL__RARE static int pool__start_worker(pool_executor *self) {
    pool__worker *worker = NULL;
    int error = pool__take_seat(self, &worker);
    if (error)
        return error;
    error = pool__launch(self, worker);
    if (error) {
        pool__undo_launch(self, worker);
#if POOL__HAS_STRANDED_JOBS
        pool__drop_stranded(self);
#endif
        pool__try_terminate(self);
    }
    return error;
}

#if POOL__HAS_WORKER_CALLS
/* Brings a worker to work that waits, if there is one to bring. One that is starting calls the next
 * in its turn. May let go of the lock. */
static void pool__call_worker(pool_executor *self) {
    if (!pool__wake_worker(self) && self->starting == 0 && pool__lacks_worker(self))
        pool__start_worker(self);
}
#endif

/* Whether a job may be left for a worker to find. A worker that is starting may yet fail to. */
static bool pool__is_served(pool_executor *self) {
#if POOL__HAS_ON_THREAD_START
    const pool__worker *own = pool__own_worker(self);
    if (own && own->verdict)
        return true; /* on_thread_start cannot wait for itself */
#endif
#if POOL__HAS_ON_THREAD_STOP
        /* One in on_thread_stop counts, since it looks for work once more. */
#endif
    return pool__seated_threads(self) > self->starting;
}

static bool pool__may_retire(const pool_executor *self) {
    return POOL__CORE_TIMEOUT || self->workers > self->core_size;
}

/* No worker is marked as core: whoever times out while there are too many retires. */
static int64_t pool__idle_alarm(const pool_executor *self) {
    return pool__may_retire(self) ? pool__alarm_in(self, self->keep_alive) : POOL_FOREVER;
}

/* Idle workers are woken newest first, so that the others can time out. Lets go of the lock, and
 * returns as pool__wait_as does. */
static int pool__wait_idle(
    pool_executor *self, pool__worker *worker, pool__spinner *spinner, int64_t alarm) {
#if POOL__HAS_HELD_JOBS && POOL__HAS_QUEUE
    pool__trim_spares(self, 1);
#endif
    pool__waiter waiter = {.list = &self->idle, .subject = worker, .jumps_queue = true};
    return pool__wait_as(self, &waiter, spinner, POOL_FOREVER, alarm);
}
