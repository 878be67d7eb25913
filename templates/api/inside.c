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
    const pool_group *group = frame->future ? frame->future->group : NULL;
    if (group && pool__is_out_of_time(frame->executor, group))
        return true;
#endif
    return frame->executor->stopping ||
        (frame->future && (atomic_load(pool__word(frame->future)) & POOL__STOP_FLAG));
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
    pool_future *future = pool__innermost->future;
    pool__waiter waiter = {
        .list = &self->sleepers, .second_list = future ? &future->sleepers : NULL};
    int64_t alarm = pool__alarm_in(self, duration);
#if POOL__HAS_GROUPS
    int64_t limit = future ? pool__limit_of(future->group) : POOL_FOREVER;
    bool is_cut_short = limit <= alarm;
    alarm = is_cut_short ? limit : alarm;
#endif
    pool__lock(self);
    bool stopped =
        pool_stop_requested() || pool__wait_as(self, &waiter, NULL, POOL_FOREVER, alarm) == 0;
    pool__unlock(self);
#if POOL__HAS_GROUPS
    stopped |= is_cut_short;
#endif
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
