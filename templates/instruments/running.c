//> The tasks that are running

/* A worker shows its outermost run in its seat. Any other thread lists its runs under a lock. */
typedef struct pool__sighting {
    int64_t start, wait;
    pool_kind kind;
    uint32_t track; /* a worker's number, or a higher one for any other thread */
    /* Only in the list. */
    const pool_task *task; /* for a debugger */
    pool__link link;
} pool__sighting;

/* Perfetto calls a track with the number of its process the main thread. */
enum { POOL__TRACED_PROCESS = 100000, POOL__FIRST_GUEST_TRACK };

/* Threads that live at the same time have their thread-locals at different addresses. */
static uint32_t pool__track_of(const pool__frame *frame) {
    if (frame->worker)
        return frame->worker->index + 1;
    return POOL__FIRST_GUEST_TRACK + (uint32_t)((uintptr_t)&pool__innermost / 8 % 999999937);
}

/* The stores here and in the next pair with the loads in pool__sight_worker. */
static void pool__show_run(const pool__frame *frame, pool__sighting *run) {
    pool__worker *worker = frame->worker;
    if (!worker) {
        pool__lock(&frame->executor->guests_lock);
        pool__append(&frame->executor->guest_runs, &run->link);
        pool__unlock(&frame->executor->guests_lock);
    } else if (worker->runs_open++ == 0) {
        atomic_store_explicit(&worker->run_start, run->start, memory_order_release);
        atomic_store_explicit(&worker->run_wait, run->wait, memory_order_release);
        atomic_store_explicit(&worker->run_kind, (unsigned)run->kind, memory_order_release);
        atomic_store_explicit(&worker->run_edges, worker->run_edges + 1, memory_order_release);
    }
}

static void pool__hide_run(const pool__frame *frame, pool__sighting *run) {
    pool__worker *worker = frame->worker;
    if (!worker) {
        pool__lock(&frame->executor->guests_lock);
        pool__unlink(&frame->executor->guest_runs, &run->link);
        pool__unlock(&frame->executor->guests_lock);
    } else if (--worker->runs_open == 0) {
        atomic_store_explicit(&worker->run_edges, worker->run_edges + 1, memory_order_release);
    }
}

/* These two return false if there is no such run. */
static bool pool__sight_worker(pool__worker *seat, pool__sighting *run) {
    unsigned edges = seat->run_edges;
    *run = (pool__sighting){.start = seat->run_start, .wait = seat->run_wait};
    run->kind = (pool_kind)seat->run_kind;
    run->track = seat->index + 1;
    return edges % 2 == 1 && edges == seat->run_edges;
}

static bool pool__sight_guest(pool_executor *self, size_t index, pool__sighting *run) {
    pool__lock(&self->guests_lock);
    pool__link *link = self->guest_runs.first;
    for (; link && index > 0; index--)
        link = link->next;
    if (link)
        *run = *POOL__OWNER(link, pool__sighting, link);
    pool__unlock(&self->guests_lock);
    return link;
}

static int64_t pool__longest_run(pool_executor *self) {
    pool__sighting run;
    int64_t since = pool__sight_guest(self, 0, &run) ? run.start : POOL_FOREVER;
    for (pool__worker *seat = self->seats; seat; seat = seat->next)
        if (pool__sight_worker(seat, &run))
            since = pool__sooner(since, run.start);
    return since == POOL_FOREVER ? 0 : pool__time(self) - since;
}

//> into worker fields
unsigned runs_open;
atomic_uint run_edges; /* starts and ends so far: while it is odd, the next three hold */
atomic_uint run_kind;
_Atomic int64_t run_start, run_wait;

//> into shared fields
_Alignas(POOL__CACHE_LINE) pool__mutex guests_lock;
pool__list guest_runs; /* the oldest first */
