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
