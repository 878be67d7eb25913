//> Drop functions

/* May let go of the lock. */
static void pool__run_drop_function(pool_executor *self, const pool__job *job) {
#if POOL__HAS_POSTS
    if (pool__is_post(job->future))
        return;
#endif
    pool__frame frame;
    pool__step_out(self, &frame, NULL);
#if POOL__HAS_HELD_JOBS
    frame.ending = job->future;
#endif
    pool__call_drop(job->task);
    pool__step_in(self, &frame);
}
