//> Starting workers.

/* Finds or makes the free seat with the lowest index. */
static int pool__find_seat(pool_executor *self, pool__worker **seat) {
    _Atomic(pool__worker *) *link = &self->seats;
    unsigned index = 0;
    for (; *link && (*link)->seated; link = &(*link)->next)
        index++;
#if POOL__HAS_ON_THREAD_STOP
    if (index >= self->max_size)
        return EAGAIN; /* on_thread_stop still holds a seat */
#endif
    if (!*link) {
        pool__worker *worker = pool__allocate_zeroed(_Alignof(pool__worker), sizeof *worker);
        if (!worker)
            return ENOMEM;
        worker->frame = (pool__frame){.executor = self, .worker = worker};
        worker->index = index;
#if POOL__HAS_STEALING
        pool__open_deque(&worker->deque, self->has_barrier);
        if (pool__open_queue(&worker->queue) != 0) {
            pool__free_aligned(worker);
            return ENOMEM;
        }
#endif
        *link = worker;
    }
    *seat = *link;
#if !POOL__HAS_TIMERS
    (*seat)->has_job = false;
#endif
    return 0;
}

/* Starts a thread in a free seat. Lets go of the lock. The worker counts from now on, but as
 * `starting` until it has taken the lock for the first time. */
static int pool__launch(pool_executor *self, pool__worker *worker) {
    worker->seated = true;
    unsigned headcount = ++self->workers;
    self->starting++;
    pool__suspend(self);
    int error = pool__spawn(worker);
    pool__resume(self);
    if (!error) {
        if (self->peak_workers < headcount)
            self->peak_workers = headcount;
        return 0;
    }
    worker->seated = false;
    self->workers--;
    self->starting--;
    pool__wake_all(self, &self->awaiting_start);
#if !POOL__HAS_HANDOFF && POOL__HAS_ON_THREAD_START || !POOL__HAS_HANDOFF && POOL__HAS_ON_THREAD_STOP
    pool__abandon_queue(self);
#endif
#if POOL__HAS_RESIZE && POOL__HAS_SHARED_QUEUE
    self->overstaffed = self->workers > self->max_size;
#endif
    pool__review(self);
    return error;
}

/* Starts a worker with nothing to do yet. May let go of the lock. */
POOL__RARE static int pool__hire(pool_executor *self) {
    pool__worker *worker = NULL;
    int error = pool__find_seat(self, &worker);
    return error ? error : pool__launch(self, worker);
}

/* Whether a job may be left for a worker to find. A worker that is starting may yet fail to. */
static bool pool__is_served(pool_executor *self) {
#if POOL__HAS_ON_THREAD_START
    const pool__worker *own = pool__own_worker(self);
    if (own && own->verdict)
        return true; /* on_thread_start cannot wait for itself */
#endif
#if POOL__HAS_ON_THREAD_STOP
    if (self->leaving > 0)
        return true; /* it looks for work once more, after on_thread_stop */
#endif
    return self->workers > self->starting;
}

static bool pool__may_retire(const pool_executor *self) {
    return POOL__CORE_TIMEOUT || self->workers > self->core_size;
}

/* No worker is marked as core: whoever times out while there are too many retires. */
static int64_t pool__idle_deadline(const pool_executor *self) {
    return pool__may_retire(self) ? pool__deadline(self->keep_alive) : POOL_FOREVER;
}
