//> The latest runs, and writing them as Trace Event JSON

/* A ring under the pool's lock. A writer copies one run at a time, and prints with no lock. */
typedef struct pool__traced_run {
    int64_t start, end, wait;
    size_t queued; /* as it ended */
    uint32_t track; /* a worker's number, or a higher one for any other thread */
    unsigned kind : 31, has_failed : 1;
} pool__traced_run;

enum { POOL__FIRST_GUEST_TRACK = 100001 };

/* Called without the lock, as are all here. */
static int pool__open_trace(pool_executor *self) {
    self->traced_runs = POOL__NEW(self->context, POOL__TRACE, pool__traced_run);
    return self->traced_runs ? 0 : ENOMEM;
}

static void pool__close_trace(pool_executor *self) {
    pool__deallocate(self->context, self->traced_runs, POOL__TRACE * sizeof(pool__traced_run));
}

/* Threads that live at the same time have their thread-locals at different addresses. */
static uint32_t pool__track_of(const pool__frame *frame) {
    if (frame->worker)
        return frame->worker->index + 1;
    return POOL__FIRST_GUEST_TRACK + (uint32_t)((uintptr_t)&pool__innermost / 8 % 999999937);
}

static void pool__trace_run(const pool__frame *frame, const pool_task *task, int64_t start,
    int64_t end, pool_state outcome) {
    pool_executor *self = frame->executor;
    pool__lock(self);
    self->traced_runs[self->runs_traced++ % POOL__TRACE] = (pool__traced_run){.start = start,
        .end = end,
        .wait = start > task->pool__waits_since ? start - task->pool__waits_since : 0,
        .queued = pool__all_queued(self),
        .track = pool__track_of(frame),
        .kind = (unsigned)task->kind & INT32_MAX,
        .has_failed = outcome == POOL_FAILED};
    pool__unlock(self);
}

/* Returns false if the run has been overwritten. */
static bool pool__copy_run(pool_executor *self, uint64_t number, pool__traced_run *run) {
    pool__lock(self);
    bool is_there = self->runs_traced - number <= POOL__TRACE;
    *run = self->traced_runs[number % POOL__TRACE];
    pool__unlock(self);
    return is_there;
}

/* Opens a JSON string, and writes the thread name in it. */
static void pool__begin_name(pool__report *report, const char *event, uint32_t track) {
    POOL__PRINT(report, "{\"ph\":\"M\",\"pid\":1,\"tid\":%lu,\"name\":\"%s\",\"args\":{\"name\":\"",
        (unsigned long)track, event);
}

static void pool__print_text(pool__report *report, const char *text) {
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++)
        if (*byte < ' ' || *byte == '"' || *byte == '\\')
            POOL__PRINT(report, "\\u%04x", *byte);
        else
            POOL__PRINT(report, "%c", *byte);
}

static void pool__print_track(pool_executor *self, pool__report *report, uint32_t track) {
    POOL__PRINT(report, ",\n");
    pool__begin_name(report, "thread_name", track);
    if (track >= POOL__FIRST_GUEST_TRACK) {
        POOL__PRINT(report, "caller\"}}");
        return;
    }
    pool__print_text(report, self->thread_name);
    POOL__PRINT(report, "-%lu\"}}", (unsigned long)track);
}

static void pool__print_run(pool__report *report, const pool__traced_run *run) {
    POOL__PRINT(report,
        ",\n{\"ph\":\"X\",\"pid\":1,\"tid\":%lu,\"name\":\"%s\",\"ts\":", (unsigned long)run->track,
        pool__task_names[run->kind]);
    pool__print_time(report, (uint64_t)run->start, 3);
    POOL__PRINT(report, ",\"dur\":");
    pool__print_time(report, (uint64_t)(run->end - run->start), 3);
    POOL__PRINT(report, ",\"args\":{\"wait_us\":");
    pool__print_time(report, (uint64_t)run->wait, 3);
    POOL__PRINT(report, ",\"outcome\":\"%s\"}}", run->has_failed ? "failed" : "succeeded");
    POOL__PRINT(report, ",\n{\"ph\":\"C\",\"pid\":1,\"name\":\"queue\",\"ts\":");
    pool__print_time(report, (uint64_t)run->end, 3);
    POOL__PRINT(report, ",\"args\":{\"queued\":%llu}}", (unsigned long long)run->queued);
}

int pool_write_trace(pool_executor *self, FILE *out) {
    if (!self || !out)
        return EINVAL;
    pool__lock(self);
    uint64_t end = self->runs_traced;
    pool__unlock(self);
    pool__report report = {.out = out};
    POOL__PRINT(&report, "{\"traceEvents\":[\n");
    pool__begin_name(&report, "process_name", 0);
    pool__print_text(&report, self->thread_name);
    POOL__PRINT(&report, "\"}}");
    for (pool__worker *seat = self->seats; seat; seat = seat->next)
        pool__print_track(self, &report, seat->index + 1);
    uint32_t last_guest = 0;
    for (uint64_t number = end > POOL__TRACE ? end - POOL__TRACE : 0; number < end; number++) {
        pool__traced_run run;
        if (!pool__copy_run(self, number, &run))
            continue;
        if (run.track >= POOL__FIRST_GUEST_TRACK && run.track != last_guest)
            pool__print_track(self, &report, last_guest = run.track);
        pool__print_run(&report, &run);
    }
    POOL__PRINT(&report, "\n]}\n");
    return pool__finish_report(&report);
}

//> into fields
struct pool__traced_run *traced_runs;
uint64_t runs_traced;

//> into declarations
/* Writes the latest runs as Trace Event JSON, for Perfetto or chrome://tracing, and flushes: 0 or
 * an errno value. A run that is overwritten meanwhile is left out. */
int pool_write_trace(pool_executor *pool, FILE *out);
