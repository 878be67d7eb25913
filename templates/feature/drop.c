//> Drop functions.

/* Lets go of the lock. */
static void pool__clean_up(pool_executor *self, const pool__job *job) {
#if POOL__HAS_COMPLETIONS
    if (pool__is_post(job->future))
        return; /* pool_take is its only end */
#endif
    pool__frame frame;
    pool__step_out(self, &frame, NULL);
    pool__call_drop(pool__task_of(job));
    pool__step_in(self, &frame);
}
