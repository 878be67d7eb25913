//> How long tasks have lately run

/* A worker reads the clock as each task ends, and as it begins one that does not follow another.
 * Runs are added up in private, and reported in batches. */
enum { POOL__BATCHES_PER_WAIT = 8 };

/* Tasks that compute share the permits, and those that block share the threads. So each sort has a
 * mean and a backlog of its own. This is called before the task can be taken. */
static void pool__count_as_ready(pool_executor *self, const pool_task *task, pool_future *future) {
#if POOL__HAS_BLOCKING
    if (pool__is_blocking[task->kind])
        self->ready_to_block++;
    if (future)
        future->is_counted_ready = true;
#endif
}

/* How many workers share the tasks that wait. */
static unsigned pool__servers(const pool_executor *self) {
    unsigned busy = pool__number_of(POOL__BUSY, self->idle);
    unsigned core = self->core_size;
    return busy > core ? busy : core > 0 ? core : 1;
}

/* The mean is time over tasks, through about the last POOL__MAX_WAIT. No batch weighs more than its
 * worker's part of that, so one very long run does not stand for the others. */
static void pool__report_batch(
    _Atomic int64_t *mean_run, struct pool__batch batch, unsigned servers) {
    double limit = (double)POOL__MAX_WAIT;
    double time = (double)batch.time;
    double runs = (double)batch.runs;
    double past = limit * servers;
    double weight = time > limit ? limit / time : 1;
    int64_t mean = *mean_run;
    double next =
        mean ? (past + time * weight) / (past / (double)mean + runs * weight) : time / runs;
    /* If another worker has just reported, that will do. */
    atomic_compare_exchange_strong(mean_run, &mean, next > 1 ? (int64_t)next : 1);
}

/* Its reader only counts workers, and may be a moment behind. */
static void pool__show_working(pool__worker *worker, bool is_working) {
    atomic_store_explicit(&worker->is_working, is_working, memory_order_relaxed);
}

/* For work of any kind. */
static void pool__note_start(pool_executor *self, pool__worker *worker) {
    if (!worker->follows_task)
        worker->free_since = pool__time(self);
    worker->follows_task = false;
    pool__show_working(worker, true);
}

static void pool__note_idleness(pool__worker *worker) {
    worker->follows_task = false;
    pool__show_working(worker, false);
}

/* As a task returns. */
static void pool__note_pace(pool_executor *self, pool__worker *worker) {
    int64_t start = worker->free_since;
    worker->free_since = pool__time(self);
    worker->follows_task = true;
    pool__show_working(worker, false);
#if POOL__HAS_BLOCKING
    /* One that the pool has called on for being late stays only while tasks are overdue. */
    if (worker->role == POOL__EXTRA && worker->job.ready_since &&
        start - worker->job.ready_since < POOL__MAX_WAIT)
        pool__set_role(self, worker, 0);
    bool blocks = pool__is_blocking[worker->job.task->kind];
    _Atomic int64_t *mean_run = blocks ? &self->mean_block : &self->mean_run;
    struct pool__batch *batch = blocks ? &worker->blocks : &worker->runs;
#else
    _Atomic int64_t *mean_run = &self->mean_run;
    struct pool__batch *batch = &worker->runs;
#endif
    int64_t mean = *mean_run;
    batch->time += worker->free_since - start;
    batch->runs++;
    /* The sooner, the further off the mean is, either way. */
    if (mean == 0 || batch->time + batch->runs * mean >= POOL__MAX_WAIT / POOL__BATCHES_PER_WAIT) {
#if POOL__HAS_BLOCKING
        pool__report_batch(mean_run, *batch, blocks ? self->max_size : pool__permits(self));
        if (!blocks)
            self->computed_at = worker->free_since;
#else
        pool__report_batch(mean_run, *batch, pool__servers(self));
#endif
        *batch = (struct pool__batch){0};
    }
}

/* What a gate has held waits for a worker only from now on. */
static void pool__note_readiness(pool_executor *self, pool_future *future) {
    int64_t since = future->task.pool__waits_since;
    future->task.pool__waits_since = pool__time(self);
    future->held_for = future->task.pool__waits_since - since;
    pool__count_as_ready(self, &future->task, future);
}

//> into future fields
int64_t held_for; /* by a gate. While it is ready, its task's time leaves that out */

//> into future flags
bool is_counted_ready;

//> into job fields
int64_t ready_since;

//> into worker fields
int64_t free_since; /* when its work began, or if it `follows_task`, when that ended */
bool follows_task;
struct pool__batch {
    int64_t time, runs;
} runs;
struct pool__batch blocks;
atomic_bool is_working;

//> into shared fields
_Alignas(POOL__CACHE_LINE) _Atomic int64_t mean_run; /* 0 until one is known */
_Atomic int64_t mean_block;
_Atomic int64_t computed_at; /* the latest report of tasks that do not block */
_Alignas(POOL__CACHE_LINE) atomic_size_t ready_to_block;
