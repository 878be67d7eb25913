//> The policy: the submitter runs what the pool cannot take

/* Lets go of the lock, so the task may submit again. */
static int pool__apply_policy(pool_executor *self, const pool__job *job, int64_t deadline) {
    (void)deadline;
    pool__accept(self, job);
    pool__run_here(self, job);
    return 0;
}
