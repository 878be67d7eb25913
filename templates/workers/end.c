//> The end of a task

static void pool__run_drop_function(pool_executor *self, pool__job *job, pool__ending ending) {
    if (ending == POOL__SUCCEEDED || ending == POOL__FAILED || ending == POOL__HANDED_BACK ||
        pool__is_post(job->future))
        return;
    pool__frame frame;
    pool__step_out(self, &frame, NULL);
    frame.ending = job;
    pool__call_drop(job->task);
    pool__leave(&frame);
}

/* Its future may be gone once this returns. */
static inline void pool__make_done(pool_executor *self, pool__job *job, pool_state outcome) {
#if POOL__HAS_ON_DONE
    bool goes_to_on_done = pool__goes_to_on_done(job->future);
#endif
#if POOL__HAS_LANES
    pool__waiter *waiters = job->standing != POOL__OFF_LANE
        ? pool__end_on_lane(self, job, outcome)
        : pool__publish(self, job->future, outcome);
#else
    pool__waiter *waiters = job->future ? pool__publish(self, job->future, outcome) : NULL;
#endif
    if (waiters)
        pool__unpark_chain(waiters);
#if POOL__HAS_ON_DONE
    if (goes_to_on_done)
        pool__give_to_on_done(self, job);
#endif
}

static inline void pool__give_up_place(pool_executor *self, pool__worker *worker, pool__job *job) {
#if POOL__HAS_WORKER_PLACES && POOL__HAS_RESIZE
    if (worker && job == &worker->job)
        pool__resign_if_surplus(self, job);
#endif
    pool__free_place(self, job);
}

/* The one end of every accepted task, in the order that the promises give. The worker is this
 * thread, or NULL. It is busy, or has a hold. */
static inline void pool__end(
    pool_executor *self, pool__worker *worker, pool__job *job, pool__ending ending) {
    pool_state outcome = pool__outcome_of(ending);
    pool__count(self, worker, outcome == POOL_CANCELLED ? POOL__DROP : POOL__COMPLETED);
    if (POOL__KEEPS_STATS && outcome == POOL_FAILED)
        pool__count(self, worker, POOL__FAILURE);
#if POOL__HAS_DROP
    pool__run_drop_function(self, job, ending);
#endif
#if POOL__HAS_GROUPS
    pool_group *group = pool__end_member(self, job, outcome);
#endif
#if POOL__HAS_PLACES
    pool__give_up_place(self, worker, job);
#endif
#if POOL__HAS_DEPENDENCIES
    pool__edge *edges = pool__close_edges(self, job->future);
#endif
    pool__make_done(self, job, outcome);
#if POOL__HAS_GROUPS
    if (group && worker && job == &worker->job)
        worker->holds_owed++;
    else if (group)
        pool__leave_group(self, group, 1);
#endif
#if POOL__HAS_DEPENDENCIES
    pool__resolve_edges(self, worker, job, edges, outcome);
#endif
}

/* For a job that has been taken out of its list. */
static void pool__end_unrun(pool_executor *self, pool__job *job, pool__ending ending) {
#if POOL__HAS_UNPACKING
    pool_task buffer;
    pool__unpack(self, job, &buffer);
#endif
#if POOL__HAS_LANES
    pool__give_up_turn(self, job);
#endif
#if POOL__HAS_PLACES
    pool__free_place(self, job);
#endif
#if POOL__HAS_LANES
    if (job->task->lane)
        pool__serve(self);
#endif
    pool__end(self, pool__own_worker(self), job, ending);
#if POOL__HAS_UNPACKING
    job->task = NULL; /* it may have been in the buffer */
#endif
}

/* Whether a worker may be wanted once the job has been dropped. */
static bool pool__leaves_work(const pool_executor *self, const pool__job *job) {
#if POOL__HAS_GROUPS
    if (pool__is_member_or_next(job))
        return true;
#endif
#if POOL__HAS_LANES
    if (job->task->lane)
        return true;
#endif
#if POOL__HAS_TIMERS
    if (pool__is_watch_wrong(self))
        return true;
#endif
    return POOL__KEEPS_SPARES; /* until its place is free, a full queue may not look full */
}

static void pool__drop(pool_executor *self, pool__job *job) {
    bool leaves_work = pool__leaves_work(self, job);
    pool__end_unrun(self, job, POOL__DROPPED);
    if (leaves_work)
        pool__serve(self);
}

static void pool__drop_future(pool_executor *self, pool_future *future) {
    pool__drop(self, &(pool__job){.task = &future->task, .future = future});
}
