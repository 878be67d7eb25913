//> The policy: the submitter runs what the pool cannot take

static int pool__apply_policy(pool_executor *self, pool__job *job, int answer, int64_t deadline) {
    return pool__run_on_submitter(self, job);
}
