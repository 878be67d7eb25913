//> Taking work

/* For a job that has left the list where it waited. It gets what its future kept for it meanwhile,
 * and if that is the pool's own, the task moves to the buffer. */
static inline void pool__unpack(pool_executor *self, pool__job *job, pool_task *buffer) {
#if POOL__HAS_MAX_WAIT
    pool__note_departure(self, job);
#endif
    pool_future *future = job->future;
#if POOL__HAS_PLACES
    job->place = POOL__PLACE;
#endif
    if (!future)
        return;
#if POOL__HAS_RECORDS
    future->link.next = NULL; /* a store first, so that its line comes in one transfer */
#endif
#if POOL__HAS_PLACES
    job->place = future->place;
#endif
#if POOL__HAS_DEPENDENCIES
    pool__give_up_node(self, future);
#endif
#if POOL__HAS_EXEMPT_PLACES
    if (job->place == POOL__EXEMPT_PLACE)
        self->exempt_places--;
#endif
#if POOL__HAS_LANE_TIMERS
    if (future->standing == POOL__EXPECTED)
        pool__stop_expecting(self, future);
#endif
#if POOL__HAS_LANES
    job->standing = future->standing;
#endif
#if POOL__HAS_TIMERS
    if (pool__is_series(job))
        return;
#endif
#if POOL__HAS_GROUPS
    if (future->observer == POOL__FOR_CONTINUATION)
        pool__take_next(self, job, buffer);
    else if (future->task.group)
        pool__stop_listing(self, future);
#endif
#if POOL__HAS_RECORDS
    if (pool__is_record(job->future)) {
        pool__copy_task(buffer, job->task);
        pool__free_record(self, job->future);
        job->task = buffer;
        job->future = NULL;
    }
#endif
}

/* For a job that is to run without a place. A series keeps its own. */
static void pool__free_place_to_run(pool_executor *self, pool__job *job) {
    if (!pool__is_series(job))
        pool__free_place(self, job);
}

static POOL__HOT bool pool__take_queued(pool_executor *self, pool__worker *worker) {
#if POOL__HAS_STEALING
    return pool__take_or_steal(self, worker);
#elif POOL__HAS_DELAY
    /* A task is queued only while no timer is due, so those in the queue are the earliest. */
    return pool__dequeue(self, worker) || pool__take_timer(self, worker);
#else
    return pool__dequeue(self, worker);
#endif
}

/* The sources that take turns. */
enum {
    POOL__QUEUED_JOBS,
#if POOL__HAS_READY
    POOL__READY_JOBS,
#endif
#if POOL__HAS_LEFT_LOOPS
    POOL__LEFT_LOOPS,
#endif
    POOL__SOURCES
};

static inline bool pool__take_in_turn(pool_executor *self, pool__worker *worker) {
    if (pool__has_no_queue(self) && pool__take_queued(self, worker)) /* it was promised a worker */
        return true;
    for (unsigned i = 0; i < POOL__SOURCES; i++) {
        worker->source = (worker->source + 1) % POOL__SOURCES;
        if (worker->source == POOL__QUEUED_JOBS && pool__take_queued(self, worker))
            return true;
#if POOL__HAS_READY
        if (worker->source == POOL__READY_JOBS && pool__take_ready(self, worker))
            return true;
#endif
#if POOL__HAS_LEFT_LOOPS
        if (worker->source == POOL__LEFT_LOOPS && self->leaderless_loops > 0 &&
            pool__join_loop(self, worker, true))
            return true;
#endif
    }
    return false;
}

POOL__OUT_OF_LINE static bool pool__take_beside_timers(pool_executor *self, pool__worker *worker) {
    if (pool__glance(self, worker))
        pool__pass_due_timers(self);
    bool has_work = pool__take_in_turn(self, worker);
    if (pool__ready_length(self) > 0)
        pool__glance_at_next_take(worker);
    return has_work;
}

/* Returns whether that has given the worker work. */
static bool pool__answer_alarm(pool_executor *self, pool__worker *worker) {
#if POOL__HAS_SIDE_TIMERS
    pool__pass_due_timers(self);
#endif
    return pool__take_overdue_group(self, worker);
}

/* Gives the worker a job, or work of another kind: then its job has no task. */
static POOL__HOT bool pool__take_inline(pool_executor *self, pool__worker *worker) {
#if POOL__HAS_RESIZE
    if (self->dismissals > 0)
        return false;
#endif
#if POOL__HAS_GROUPS
    if (pool__hears_alarm(self, worker) && pool__answer_alarm(self, worker))
        return true;
#elif POOL__HAS_SIDE_TIMERS && !POOL__HAS_STRIDES
    if (pool__hears_alarm(self, worker))
        pool__pass_due_timers(self);
#endif
    if (!pool__secure_role(self, worker))
        return false;
#if POOL__HAS_STRIDES
    /* Only timers become ready here, so they too can wait for the end of a stride. */
    bool has_work = pool__is_in_stride(self, worker) ? pool__take_queued(self, worker)
                                                     : pool__take_beside_timers(self, worker);
#elif POOL__HAS_TURNS
    bool has_work = pool__take_in_turn(self, worker);
#else
    bool has_work = pool__take_queued(self, worker);
#endif
#if POOL__HAS_LOOPS
    has_work = has_work || pool__join_loop(self, worker, false);
#endif
#if POOL__HAS_BLOCKING
    if (!has_work)
        pool__run_dry(self, worker);
#endif
#if POOL__HAS_UNPACKING
    if (has_work && (!POOL__WORK_COMES_IN_BURSTS || worker->job.task))
        pool__unpack(self, &worker->job, &worker->task);
#endif
#if POOL__HAS_DELAY && POOL__HAS_PLACES
    if (has_work)
        pool__free_place_to_run(self, &worker->job);
#endif
    return has_work;
}

/* For a searcher. */
POOL__OUT_OF_LINE static bool pool__take(pool_executor *self, pool__worker *worker) {
#if POOL__HAS_GLANCES
    pool__glance_at_next_take(worker);
#endif
    return pool__take_inline(self, worker);
}

static inline bool pool__inherit(pool_executor *self, pool__worker *worker) {
    if (!pool__take_heir(worker))
        return false;
    pool__unpack(self, &worker->job, &worker->task);
    return true;
}

//> into worker fields
unsigned source; /* that it last looked at */
