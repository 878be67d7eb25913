//> What a task, hook or drop function can ask.

pool_executor *pool_current(void) {
    return pool__innermost ? pool__innermost->executor : NULL;
}

int pool_worker_index(void) {
    const pool__frame *frame = pool__innermost;
    return frame && frame->worker ? (int)frame->worker->index : -1;
}

bool pool_stop_requested(void) {
    const pool__frame *frame = pool__innermost;
    if (!frame)
        return false;
    return frame->executor->stopping ||
        (frame->future && (atomic_load(pool__word(frame->future)) & POOL__STOP_FLAG));
}

int pool_sleep(int64_t duration) {
    int64_t deadline = pool__deadline(duration);
    pool_executor *self = pool_current();
    if (!self) {
        pool__parker parker;
        pool__open_parker(&parker);
        pool__park(&parker, deadline);
        pool__close_parker(&parker);
        return 0;
    }
    pool__lock(self);
    bool stopped = pool_stop_requested() ||
        pool__wait_for(self, &self->sleepers, pool__innermost->future, NULL, deadline);
    pool__unlock(self);
    return stopped ? ECANCELED : 0;
}

//> into declarations
/* Inside a task, hook or drop function: its pool. Elsewhere NULL. */
pool_executor *pool_current(void);

/* On a worker: the lowest index that was free when it started, always below the largest max_size
 * that the pool has had. Elsewhere -1. */
int pool_worker_index(void);

/* Whether this task was cancelled with `interrupt`, or pool_shutdown_now was called. */
bool pool_stop_requested(void);

/* Sleeps, but gives ECANCELED as soon as a stop is requested. */
int pool_sleep(int64_t duration);
