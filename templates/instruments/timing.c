//> Recording a run

static void pool__note_acceptance(pool_executor *self, const pool__job *job) {
    job->task->pool__waits_since = pool__time(self);
#if POOL__HAS_TRACE
    pool__sample_queue(self, job->task->pool__waits_since);
#endif
}

/* Called in a frame. */
static pool_state pool__call_timed(const pool_task *task, pool_future *future) {
    const pool__frame *frame = pool__innermost;
    pool__sighting run = {.start = pool__time(frame->executor),
        .kind = task->kind,
        .track = pool__track_of(frame),
        .task = task};
    run.wait = run.start - pool__sooner(run.start, task->pool__waits_since);
    pool__show_run(frame, &run);
#if POOL__HAS_CHECKS && POOL__HAS_STEALING
    pool_state outcome = pool__call_checked(task, future);
#else
    pool_state outcome = pool__call(task, future);
#endif
    int error = errno; /* a group may want it */
    int64_t end = pool__time(frame->executor);
    pool__hide_run(frame, &run);
#if POOL__HAS_METRICS
    pool__count_run(frame, run.kind, run.wait, end - run.start);
#endif
#if POOL__HAS_TRACE
    pool__trace_run(frame->executor, &run, end, outcome);
#endif
    errno = error;
    return outcome;
}
