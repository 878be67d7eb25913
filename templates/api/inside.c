//> What a task, hook or drop function can ask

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
#if POOL__HAS_GROUPS
    if (frame->job && pool__is_stopped_by_group(frame->executor, frame->job))
        return true;
#endif
    const pool_future *future = frame->job ? frame->job->future : NULL;
    return frame->executor->stopping ||
        (future && (atomic_load(pool__word(future)) & POOL__STOP_FLAG));
}

/* Watches for each kind of stop request, and then looks. It may return early. */
static void pool__sleep_in_pool(pool_executor *self, const pool__job *job, int64_t alarm) {
    pool__waiter waiter;
    pool__open_waiter(&waiter, NULL);
    pool__watch on_future;
    pool_future *future = job ? job->future : NULL;
    bool watches_future = future && pool__watch_future(future, &on_future, &waiter);
    pool__lock(&self->lock);
    pool__add_watch(&waiter, &self->lock, &self->in_sleep, false);
    pool__unlock(&self->lock);
#if POOL__HAS_GROUPS
    if (pool__group_of(job))
        pool__watch_group(self, job->task->group, &waiter, 0, &alarm);
#endif
    pool__await(self, &waiter, NULL, pool_stop_requested() ? 0 : POOL_FOREVER, alarm);
    pool__remove_watches(&waiter, 0);
    if (watches_future)
        pool__unwatch_future(future, &on_future);
}

int pool_sleep(int64_t duration) {
    pool_executor *self = pool_current();
    if (!self || pool__is_inherited(self)) {
        pool__parker parker;
        pool__open_parker(&parker);
        pool__park(&parker, pool__deadline(duration));
        pool__close_parker(&parker);
        return 0;
    }
    for (int64_t alarm = pool__alarm_in(self, duration); !pool_stop_requested();) {
        if (alarm <= pool__time(self))
            return 0;
        pool__sleep_in_pool(self, pool__innermost->job, alarm);
    }
    return ECANCELED;
}

//> into locked fields
pool__list in_sleep; /* threads in pool_sleep */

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
