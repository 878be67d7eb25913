//> Which pool a thread is working for, and stop requests.

static _Thread_local pool__frame *pool__innermost;

/* Needs no lock. NULL unless this thread is inside a task, hook or drop function of the pool. */
static pool__frame *pool__frame_of(const pool_executor *self) {
    pool__frame *frame = pool__innermost;
    while (frame && frame->executor != self)
        frame = frame->outer;
    return frame;
}

/* Needs no lock. NULL unless this thread is a worker of the pool. */
static pool__worker *pool__own_worker(const pool_executor *self) {
    pool__frame *frame = pool__frame_of(self);
    return frame ? frame->worker : NULL;
}

static void pool__request_stop(pool_executor *self, pool_future *future) {
    atomic_fetch_or(pool__word(future), POOL__STOP_FLAG);
    pool__wake_for(self, &self->sleepers, future);
}
