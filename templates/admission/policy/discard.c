//> The policy: drop what the pool cannot take

static int pool__apply_policy(pool_executor *self, pool__job *job, int answer, int64_t deadline) {
    int error = pool__hold_and_check(self, job);
    return error ? error : pool__discard(self, job);
}
