//> The policy: refuse what the pool cannot take

static int pool__apply_policy(pool_executor *self, pool__job *job, int answer, int64_t deadline) {
    return EAGAIN;
}
