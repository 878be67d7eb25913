//> Running a task

/* Called without the lock, in a frame. Runs a task, between its hooks if there are any. */
static pool__ending pool__run(const pool__job *job) {
    POOL__ASSERT_NONE_HELD();
#if POOL__HAS_GROUPS
    /* For a member, this look is what counts as its start. */
    if (job->future && pool__must_not_start(job->future))
        return POOL__DROPPED;
#endif
#if POOL__HAS_BEFORE_TASK
    pool__before_task(pool_current(), job->task);
#endif
#if POOL__HAS_TIMING
    pool_state outcome = pool__call_timed(job->task, job->future);
#elif POOL__HAS_CHECKS && POOL__HAS_STEALING
    pool_state outcome = pool__call_checked(job->task, job->future);
#else
    pool_state outcome = pool__call(job->task, job->future);
#endif
#if POOL__HAS_ON_FAILURE
    if (outcome == POOL_FAILED)
        pool__on_failure(pool_current(), job->task);
#endif
#if POOL__HAS_AFTER_TASK
    pool__after_task(pool_current(), job->task);
#endif
    return outcome == POOL_FAILED ? POOL__FAILED : POOL__SUCCEEDED;
}

/* Called without the lock. */
static pool__ending pool__run_on(pool__worker *worker) {
    worker->frame.future = worker->job.future;
    pool__ending ending = pool__run(&worker->job);
    worker->frame.future = NULL;
    return ending;
}

#if POOL__HAS_RUN_HERE
/* Runs an accepted job inside another call, as the pool's in every way. Lets go of the lock. */
static void pool__run_here(pool_executor *self, const pool__job *job) {
    self->busy++;
    pool__toggle_running(job->future);
    pool__frame frame;
    pool__step_out(self, &frame, job->future);
    pool__ending ending = pool__run(job);
    pool__step_in(self, &frame);
    pool__end(self, *job, ending);
    pool__end_busy(self);
}
#endif
