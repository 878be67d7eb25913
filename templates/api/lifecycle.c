//> The life of a pool.

int pool_prestart(pool_executor *self) {
    pool__lock(self);
    int error = 0;
    /* Counted, since with a short keep-alive they may retire as fast as they start. */
    for (unsigned hired = 0; !error && hired < self->core_size; hired++)
        if (self->phase == POOL__OPEN && self->workers < self->core_size && pool__hire(self) != 0)
            error = EAGAIN;
    /* Let them get ready for work, unless this may be the start hook of one of them. */
    while (self->starting > 0 && !pool__own_worker(self))
        pool__wait(self, &self->awaiting_start, POOL_FOREVER);
    if (self->phase != POOL__OPEN)
        error = ESHUTDOWN;
    pool__unlock(self);
    return error;
}

static void pool__free(pool_executor *self) {
    for (pool__worker *worker = self->seats, *next; worker; worker = next) {
        next = worker->next;
#if POOL__HAS_STEALING
        pool__close_queue(&worker->queue);
#endif
        pool__free_aligned(worker);
    }
#if POOL__HAS_SHARED_QUEUE
    pool__close_queue(&self->queue);
#endif
#if POOL__HAS_TIMERS && POOL__HAS_CAPACITY
    free(self->own_timers);
#endif
#if POOL__HAS_STEALING
    pool__close_queue(&self->queue);
#endif
#if POOL__HAS_COMPLETIONS
    pool__close_beacon(&self->beacon);
#endif
    pool__free_aligned(self);
}

int pool_create(pool_executor **pool, const pool_options *options) {
    if (!pool)
        return EINVAL;
    *pool = NULL;
    pool_executor *self = pool__allocate_zeroed(_Alignof(pool_executor), sizeof *self);
    if (!self)
        return ENOMEM;
    self->context = options ? options->context : NULL;
    self->core_size = POOL__CORE_SIZE;
    self->max_size = POOL__MAX_SIZE;
    self->keep_alive = POOL__KEEP_ALIVE;
#if POOL__HAS_STEALING
    self->has_barrier = pool__enable_barrier();
#endif
#if POOL__HAS_PER_CPU
    pool__scale_sizes(self, options);
#endif
    pool__capture_heritage(&self->heritage);

    int error = 0;
#if POOL__HAS_SHARED_QUEUE
    if (!error)
        error = pool__open_queue(&self->queue);
#endif
#if POOL__HAS_TIMERS && POOL__HAS_CAPACITY
    self->own_timers = calloc(POOL__CAPACITY, sizeof(pool_future));
    if (!self->own_timers)
        error = ENOMEM;
#endif
#if POOL__HAS_STEALING
    error = pool__open_queue(&self->queue);
#endif
#if POOL__HAS_COMPLETIONS
    if (!error && !pool__open_beacon(&self->beacon))
        error = EAGAIN;
#endif
    if (error) {
        pool__free(self);
        return error;
    }
#if POOL__HAS_PRESTART
    if (pool_prestart(self) != 0) {
        pool_destroy(self);
        return EAGAIN;
    }
#endif
#if POOL__HAS_ON_TERMINATED
    self->created = true;
#endif
    *pool = self;
    return 0;
}

/* Refuses new tasks from now on. May let go of the lock. */
static void pool__close(pool_executor *self) {
    if (self->phase != POOL__OPEN)
        return;
    self->phase = POOL__CLOSED;
    pool__wake_all(self, &self->idle);
#if POOL__HAS_SWEEP
    if (!self->stopping) /* pool_shutdown_now takes them all */
        pool__sweep(self);
#endif
#if POOL__HAS_POLICY
    pool__wake_all(self, &self->awaiting_room);
#endif
    pool__review(self);
}

void pool_shutdown(pool_executor *self) {
    pool__lock(self);
    pool__close(self);
    pool__unlock(self);
}

size_t pool_shutdown_now(pool_executor *self, pool_task *pending, size_t room) {
    size_t count = 0;
    pool__lock(self);
    if (!self->stopping) {
        self->stopping = true;
        pool__wake_all(self, &self->sleepers);
        pool__close(self);
#if POOL__HAS_HANDOFF
        (void)pending; /* nothing is ever queued */
        (void)room;
#endif
#if !POOL__HAS_HANDOFF
        count = pool__drain(self, pending, room);
#endif
    }
    pool__unlock(self);
    return count;
}

bool pool_is_shutdown(pool_executor *self) {
    return self->phase != POOL__OPEN;
}

bool pool_is_terminated(pool_executor *self) {
    return self->phase == POOL__TERMINATED;
}

int pool_await_termination(pool_executor *self, int64_t timeout) {
    if (pool__frame_of(self))
        return EDEADLK;
    int64_t deadline = pool__deadline(timeout);
    pool__lock(self);
    bool terminated = pool_is_terminated(self) || pool__wait(self, &self->awaiting_end, deadline);
    pool__unlock(self);
    return terminated ? 0 : ETIMEDOUT;
}

int pool_await_idle(pool_executor *self, int64_t timeout) {
    if (pool__frame_of(self))
        return EDEADLK;
    int64_t deadline = pool__deadline(timeout);
    pool__lock(self);
    /* To be woken is enough: the pool was idle then, whatever has been handed in since. */
    bool was_idle = pool__is_idle(self) || pool__wait(self, &self->awaiting_idle, deadline);
    pool__unlock(self);
    return was_idle ? 0 : ETIMEDOUT;
}

int pool_destroy(pool_executor *self) {
    if (!self)
        return 0;
    if (pool__frame_of(self))
        return EDEADLK;
    pool__lock(self);
    pool__close(self);
    while (!pool_is_terminated(self) || self->visitors > 0)
        pool__wait(self, &self->awaiting_end, POOL_FOREVER);
    pool__unlock(self);
    if (self->has_exited)
        pool__join_thread(self->last_exited);
    pool__free(self);
    return 0;
}

void *pool_context(pool_executor *self) {
    return self->context;
}

//> into declarations
/* Makes a pool, or nothing: EAGAIN, ENOMEM. `options` may be NULL. A pool does not cross fork(). */
int pool_create(pool_executor **pool, const pool_options *options);

/* Starts all core workers now: EAGAIN, ESHUTDOWN. */
int pool_prestart(pool_executor *pool);

/* Refuses new tasks, and lets the accepted ones finish. Does not wait. */
void pool_shutdown(pool_executor *pool);

/* Shuts down, asks running tasks to stop, and returns how many tasks never started. The first
 * `room` of those go to `pending`, in queue order, and are yours again; the rest are dropped. Their
 * futures are cancelled. Does not wait. */
size_t pool_shutdown_now(pool_executor *pool, pool_task *pending, size_t room);

bool pool_is_shutdown(pool_executor *pool);
bool pool_is_terminated(pool_executor *pool);

/* These wait until the pool has shut down and every task has ended, or until nothing is queued or
 * running: ETIMEDOUT, or EDEADLK inside the pool. A time-out of 0 or less polls, -1 too. */
int pool_await_termination(pool_executor *pool, int64_t timeout);
int pool_await_idle(pool_executor *pool, int64_t timeout);

//> insert destroy warning
/* Shuts down, waits for every task and blocked call, and frees the pool: EDEADLK inside it. No
 * other call may overlap it, but from the pool's own tasks and hooks. Takes NULL. */
int pool_destroy(pool_executor *pool);

void *pool_context(pool_executor *pool);
