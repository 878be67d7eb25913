//> The policy: refuse what the pool cannot take

static int pool__apply_policy(pool_executor *self, const pool__job *job, int64_t deadline) {
    (void)self;
    (void)job;
    (void)deadline;
    return EAGAIN;
}
