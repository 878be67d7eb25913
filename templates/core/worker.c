//> A worker's life

/* May let go of the lock. */
static void pool__arrive(pool_executor *self, pool__worker *worker) {
    self->starting--;
#if POOL__HAS_MANUAL_CLOCK && POOL__HAS_ON_THREAD_START
    if (worker->counts_as_one)
        pool__count_apart(self, worker);
#endif
    pool__wake_all(self, &self->awaiting_start);
#if POOL__HAS_ASSIGNMENT
    pool__end_trial(self, worker);
#endif
#if POOL__HAS_THREADS_FIRST
    self->starting_with_job -= worker->job.task != NULL;
#endif
#if POOL__HAS_RESIZE
    if (self->workers > self->max_size)
        pool__show_new_limits(self); /* the limit fell while this one was starting */
#endif
#if POOL__HAS_HANDOFF
    bool is_looking = !worker->job.task;
    self->looking += is_looking;
    pool__join_last_thread(self, worker);
    if (is_looking)
        pool__stop_looking(self);
#else
    pool__join_last_thread(self, worker);
#endif
}

/* May let go of the lock. */
static void pool__depart(pool_executor *self, pool__worker *worker) {
    pool__vacate_seat(self, worker);
#if POOL__HAS_RESIZE && POOL__HAS_SHARED_QUEUE
    self->is_overstaffed = self->workers > self->max_size;
#endif
#if POOL__HAS_LIMITED_ROOM
    pool__wake_all(self, &self->awaiting_room); /* one of them may start a worker now */
#endif
#if POOL__HAS_LEFT_LOOPS
    pool__wake_all(self, &self->awaiting_start); /* a loop's caller may start one too */
#endif
#if POOL__HAS_ON_THREAD_STOP
    pool__replace_worker(self);
#endif
#if POOL__HAS_HELD_JOBS
    pool__serve_ready_now(self);
#endif
    pool__try_terminate(self);
}

/* The entry point of a worker's thread. */
static void *pool__worker_main(void *argument) {
    pool__worker *worker = argument;
    pool_executor *self = worker->frame.executor;
    pool__set_up_thread(&self->heritage, self->thread_name, worker->index + 1);
    pool__enter(&worker->frame);
#if POOL__HAS_ON_THREAD_START
    if (!pool__run_start_hook(self, worker))
        return NULL;
#endif

    pool__lock(self);
    pool__arrive(self, worker);
    pool__work(self, worker);
    self->workers--;
#if POOL__HAS_ON_THREAD_STOP
    pool__run_stop_hook(self); /* lets go of the lock */
#endif
    pool__innermost = NULL;
    pool__depart(self, worker);
#if POOL__HAS_MANUAL_CLOCK
    pool__doze(self);
#endif
    pool__reap(self, worker);
    pool__unlock(self);
    return NULL;
}
