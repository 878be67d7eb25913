//> Recording a run

static void pool__note_acceptance(pool_executor *self, const pool__job *job) {
    job->task->pool__waits_since = pool__time(self);
#if POOL__HAS_TRACE
    pool__sample_queue(self, job->task->pool__waits_since);
#endif
}

/* Called in the frame of a task that has just returned. */
static void pool__note_run(const pool_task *task, int64_t start, pool_state outcome) {
    const pool__frame *frame = pool__innermost;
    int64_t end = pool__time(frame->executor);
#if POOL__HAS_METRICS
    pool__count_run(frame, task->kind, start - task->pool__waits_since, end - start);
#endif
#if POOL__HAS_TRACE
    pool__trace_run(frame, task, start, end, outcome);
#else
    (void)outcome;
#endif
}

/* Called in a frame. */
static pool_state pool__call_timed(const pool_task *task, pool_future *future) {
    int64_t start = pool__time(pool__innermost->executor);
#if POOL__HAS_CHECKS && POOL__HAS_STEALING
    pool_state outcome = pool__call_checked(task, future);
#else
    pool_state outcome = pool__call(task, future);
#endif
    pool__note_run(task, start, outcome);
    return outcome;
}
