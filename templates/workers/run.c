//> Running a task

/* Called in the job's frame. */
static inline pool__ending pool__run(pool_executor *self, pool__job *job) {
    POOL__ASSERT_NONE_HELD();
    if (job->future)
        pool__toggle_running(job->future);
#if POOL__HAS_TIMER_GATE
    if (pool__has_lapsed(self, job))
        return POOL__DROPPED;
#endif
#if POOL__HAS_GROUPS
    if (pool__must_not_start(self, job))
        return POOL__DROPPED;
#endif
#if POOL__HAS_BEFORE_TASK
    pool__before_task(self, job->task);
#endif
#if POOL__HAS_TIMING
    pool_state outcome = pool__call_timed(job->task, job->future);
#elif POOL__HAS_CHECKS && POOL__HAS_STEALING
    pool_state outcome = pool__call_checked(job->task, job->future);
#else
    pool_state outcome = pool__call(job->task, job->future);
#endif
#if POOL__HAS_GROUPS
    if (outcome == POOL_FAILED)
        job->error = errno;
#endif
#if POOL__HAS_ON_FAILURE
    if (outcome == POOL_FAILED)
        pool__on_failure(self, job->task);
#endif
#if POOL__HAS_AFTER_TASK
    pool__after_task(self, job->task);
#endif
    return outcome == POOL_FAILED ? POOL__FAILED : POOL__SUCCEEDED;
}

static inline void pool__end_run(
    pool_executor *self, pool__worker *worker, pool__job *job, pool__ending ending) {
#if POOL__HAS_TIMERS && POOL__HAS_WORKER_PLACES
    if (pool__is_series(job))
        pool__give_up_place(self, worker, job);
#endif
#if POOL__HAS_TIMERS
    if (pool__is_series(job) && pool__continue_series(self, job, &ending))
        return;
#endif
    pool__end(self, worker, job, ending);
}

static inline void pool__run_on(pool_executor *self, pool__worker *worker) {
    worker->frame.job = &worker->job;
#if POOL__HAS_BLOCKING
    uint64_t role = pool__play_task(worker, worker->job.task);
#endif
    pool__ending ending = pool__run(self, &worker->job);
#if POOL__HAS_BLOCKING
    pool__switch_role(worker, role);
#endif
    worker->frame.job = NULL;
#if POOL__HAS_MAX_WAIT
    pool__note_pace(self, worker);
#endif
    pool__end_run(self, worker, &worker->job, ending);
}

/* Runs an accepted job inside another call, as the pool's in every way. */
static void pool__run_here(pool_executor *self, pool__job *job) {
    pool__frame frame;
    pool__begin_hold(self);
    pool__step_out(self, &frame, job);
#if POOL__HAS_STEALING
    pool__job *own_root = pool__serving ? pool__change_root(pool__serving, job) : NULL;
#endif
#if POOL__HAS_BLOCKING
    uint64_t role = pool__play_task(frame.worker, job->task);
#endif
    pool__ending ending = pool__run(self, job);
#if POOL__HAS_BLOCKING
    pool__switch_role(frame.worker, role);
#endif
#if POOL__HAS_STEALING
    if (pool__serving)
        pool__serving->deque.root = own_root;
#endif
    pool__leave(&frame);
    pool__end_run(self, frame.worker, job, ending);
    pool__end_hold(self);
}
