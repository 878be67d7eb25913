//> The policy: drop what the pool cannot take

/* May let go of the lock. */
static int pool__apply_policy(pool_executor *self, const pool__job *job, int64_t deadline) {
    (void)deadline;
    pool__discard(self, job);
    return 0;
}
