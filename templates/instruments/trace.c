//> The latest runs, and writing them as Trace Event JSON

/* Two rings under a lock of their own. A writer copies one entry at a time, and prints with no
 * lock. */
typedef struct pool__traced_run {
    int64_t start, length, wait;
    uint32_t track;
    pool_kind kind;
    pool_state outcome; /* or POOL_RUNNING, as it is printed */
} pool__traced_run;

/* The queue is measured as each task arrives, and as each run ends. */
typedef struct pool__queue_sample {
    int64_t time;
    size_t length;
} pool__queue_sample;

enum { POOL__SAMPLES = 2 * POOL__TRACE };

typedef struct pool__trace {
    pool__traced_run runs[POOL__TRACE];
    pool__queue_sample samples[POOL__SAMPLES];
} pool__trace;

static void pool__sample_queue(pool_executor *self, int64_t time) {
    pool__lock(&self->trace_lock);
    self->trace->samples[self->samples_traced++ % POOL__SAMPLES] =
        (pool__queue_sample){time, pool__queued(self)};
    pool__unlock(&self->trace_lock);
}

static bool pool__open_trace(pool_executor *self) {
    self->trace = POOL__NEW(self->context, 1, pool__trace);
    return self->trace;
}

static void pool__close_trace(pool_executor *self) {
    pool__deallocate(self->context, self->trace, sizeof *self->trace);
}

static pool__traced_run pool__traced(const pool__sighting *run, int64_t end, pool_state outcome) {
    return (pool__traced_run){
        run->start, end - run->start, run->wait, run->track, run->kind, outcome};
}

static void pool__trace_run(
    pool_executor *self, const pool__sighting *run, int64_t end, pool_state outcome) {
    pool__lock(&self->trace_lock);
    self->trace->runs[self->runs_traced++ % POOL__TRACE] = pool__traced(run, end, outcome);
    pool__unlock(&self->trace_lock);
    pool__sample_queue(self, end);
}

/* Leaves the event's object open. */
static void pool__begin_event(pool__report *report, char type, const char *name, uint32_t track) {
    POOL__PRINT(report, "{\"ph\":\"%c\",\"pid\":%d,\"tid\":%lu,\"name\":\"%s\",", type,
        POOL__TRACED_PROCESS, (unsigned long)track, name);
}

/* Leaves the name's string open. */
static void pool__begin_name(
    pool__report *report, const char *event, uint32_t track, const char *name) {
    pool__begin_event(report, 'M', event, track);
    POOL__PRINT(report, "\"args\":{\"name\":\"");
    for (const unsigned char *byte = (const unsigned char *)name; *byte; byte++)
        if (*byte < ' ' || *byte == '"' || *byte == '\\')
            POOL__PRINT(report, "\\u%04x", *byte);
        else
            POOL__PRINT(report, "%c", *byte);
}

static void pool__print_track(pool_executor *self, pool__report *report, uint32_t track) {
    bool is_guest = track >= POOL__FIRST_GUEST_TRACK;
    pool__begin_name(report, "thread_name", track, is_guest ? "caller" : self->thread_name);
    if (!is_guest)
        POOL__PRINT(report, "-%lu", (unsigned long)track);
    POOL__PRINT(report, "\"}},\n");
}

/* One that is running is a slice that has begun, and has no end. A guest's track is named first. */
static void pool__print_run(
    pool_executor *self, pool__report *report, pool__traced_run run, uint32_t *last_guest) {
    if (run.track >= POOL__FIRST_GUEST_TRACK && run.track != *last_guest)
        pool__print_track(self, report, *last_guest = run.track);
    bool is_open = run.outcome == POOL_RUNNING;
    pool__begin_event(report, is_open ? 'B' : 'X', pool__task_names[run.kind], run.track);
    pool__print_time(report, "\"ts\":", run.start, 3);
    if (!is_open)
        pool__print_time(report, ",\"dur\":", run.length, 3);
    pool__print_time(report, ",\"args\":{\"wait_us\":", run.wait, 3);
    if (is_open)
        pool__print_time(report, ",\"age_us\":", run.length, 3);
    const char *ending = run.outcome == POOL_FAILED ? "failed" : "succeeded";
    POOL__PRINT(report, ",\"outcome\":\"%s\"}},\n", is_open ? "running" : ending);
}

static void pool__print_runs(pool_executor *self, pool__report *report, uint64_t end) {
    uint32_t guest = 0;
    for (uint64_t number = end > POOL__TRACE ? end - POOL__TRACE : 0; number < end; number++) {
        pool__lock(&self->trace_lock);
        bool is_there = self->runs_traced - number <= POOL__TRACE;
        pool__traced_run run = self->trace->runs[number % POOL__TRACE];
        pool__unlock(&self->trace_lock);
        if (is_there)
            pool__print_run(self, report, run, &guest);
    }
    pool__sighting run;
    for (pool__worker *seat = self->seats; seat; seat = seat->next)
        if (pool__sight_worker(seat, &run))
            pool__print_run(
                self, report, pool__traced(&run, pool__time(self), POOL_RUNNING), &guest);
    for (size_t i = 0; pool__sight_guest(self, i, &run); i++)
        pool__print_run(self, report, pool__traced(&run, pool__time(self), POOL_RUNNING), &guest);
}

/* Only those that differ from the one before. */
static void pool__print_samples(pool_executor *self, pool__report *report, uint64_t end) {
    size_t last_length = SIZE_MAX;
    for (uint64_t number = end > POOL__SAMPLES ? end - POOL__SAMPLES : 0; number < end; number++) {
        pool__lock(&self->trace_lock);
        bool is_there = self->samples_traced - number <= POOL__SAMPLES;
        pool__queue_sample sample = self->trace->samples[number % POOL__SAMPLES];
        pool__unlock(&self->trace_lock);
        if (!is_there || sample.length == last_length)
            continue;
        last_length = sample.length;
        pool__begin_event(report, 'C', "queue", 0);
        pool__print_time(report, "\"ts\":", sample.time, 3);
        POOL__PRINT(report, ",\"args\":{\"length\":%llu}},\n", (unsigned long long)sample.length);
    }
}

int pool_write_trace(pool_executor *self, FILE *out) {
    if (!self || !out)
        return EINVAL;
    if (pool__is_inherited(self))
        return ESHUTDOWN;
    pool__lock(&self->trace_lock);
    uint64_t runs = self->runs_traced;
    uint64_t samples = self->samples_traced;
    pool__unlock(&self->trace_lock);
    pool__report report = {.out = out};
    POOL__PRINT(&report, "{\"traceEvents\":[\n");
    for (pool__worker *seat = self->seats; seat; seat = seat->next)
        pool__print_track(self, &report, seat->index + 1);
    pool__print_runs(self, &report, runs);
    pool__print_samples(self, &report, samples);
    pool__begin_name(&report, "process_name", 0, self->thread_name);
    POOL__PRINT(&report, "\"}}\n]}\n");
    return pool__finish_report(&report);
}

//> into shared fields
_Alignas(POOL__CACHE_LINE) pool__mutex trace_lock;
struct pool__trace *trace;
uint64_t runs_traced, samples_traced;

//> into declarations
/* Writes the latest runs, and those under way, as Trace Event JSON for Perfetto or
 * chrome://tracing, and flushes: 0 or an errno value. A run that is overwritten meanwhile is left
 * out. */
int pool_write_trace(pool_executor *pool, FILE *out);
