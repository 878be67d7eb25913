//> A worker's life, around the loop that provides pool__work.

/* The entry point of a worker's thread. */
static void *pool__worker_main(void *argument) {
    pool__worker *worker = argument;
    pool_executor *self = worker->frame.executor;
    pool__set_up_thread(&self->heritage, POOL__THREAD_NAME, worker->index + 1);
    pool__innermost = &worker->frame;
#if POOL__HAS_ON_THREAD_START
    if (!pool__give_verdict(self, worker))
        return NULL;
#endif

    pool__lock(self);
    self->starting--;
    pool__wake_all(self, &self->awaiting_start);
#if POOL__HAS_RESIZE
    if (self->workers > self->max_size)
        pool__rouse_workers(self); /* the limit fell while this one was starting */
#endif
    pool__work(self, worker);
    self->workers--;
    worker->frame.future = NULL;
#if POOL__HAS_ON_THREAD_STOP
    self->leaving++;
    pool__unlock(self);
    pool__on_thread_stop(self);
    pool__lock(self);
    self->leaving--;
#endif
    pool__innermost = NULL;
    worker->seated = false;
#if POOL__HAS_STEALING
    pool__watch_deques(self); /* a fork may start a worker again */
#endif
#if POOL__HAS_ON_THREAD_STOP && POOL__HAS_SHARED_QUEUE || POOL__HAS_ON_THREAD_STOP && POOL__HAS_STEALING
    if (pool__has_work(self) && !self->stopping && pool__wants_worker(self))
        pool__hire(self); /* the work came while on_thread_stop held this seat */
#endif
#if POOL__HAS_ON_THREAD_STOP && POOL__HAS_HANDOFF
    pool__wake_all(self, &self->awaiting_start);
#endif
#if POOL__HAS_ON_THREAD_STOP && POOL__HAS_TIMERS
    if (self->workers == 0 && pool__has_work(self) && !self->stopping)
        pool__hire(self); /* the timer came while on_thread_stop held this seat */
#endif
#if POOL__HAS_POLICY
    pool__wake_all(self, &self->awaiting_room);
#endif
#if POOL__HAS_RESIZE && POOL__HAS_SHARED_QUEUE
    self->overstaffed = self->workers > self->max_size;
#endif

    /* Each thread joins the one that exited before it, so at most one is left for pool_destroy. */
    bool must_join = self->has_exited;
    pool__thread previous = self->last_exited;
    self->has_exited = true;
    self->last_exited = pool__this_thread();
    pool__review(self);
    pool__unlock(self);
    if (must_join)
        pool__join_thread(previous);
    return NULL;
}
