//> Recording a run

/* Called without the lock, in the frame of a task that has just returned. */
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

/* Called without the lock, in a frame. */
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
