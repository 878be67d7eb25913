//> How long tasks have lately run

/* A worker reads the clock as each task ends. The task began when it became ready or when the one
 * before it ended, whichever was later. Runs are added up in private, and reported in batches. */
enum { POOL__BATCHES_PER_WAIT = 8, POOL__SLOW_WAKE_UP = 1000000 /* ns */ };

/* How many workers share the tasks that wait. */
static unsigned pool__servers(const pool_executor *self) {
    unsigned busy = pool__number_of(POOL__BUSY, self->idle);
#if POOL__HAS_BLOCKING
    unsigned blocked = pool__number_of(POOL__BLOCKED, self->roles);
    busy -= blocked < busy ? blocked : busy;
#endif
    unsigned core = self->core_size;
    return busy > core ? busy : core > 0 ? core : 1;
}

/* The mean is time over tasks, through about the last POOL__MAX_WAIT. No batch weighs more than its
 * worker's part of that, so one very long run does not stand for the others. */
static void pool__report_runs(pool_executor *self, double time, double runs) {
    double limit = (double)POOL__MAX_WAIT;
    double past = limit * pool__servers(self);
    double weight = time > limit ? limit / time : 1;
    int64_t mean = self->mean_run;
    double next =
        mean ? (past + time * weight) / (past / (double)mean + runs * weight) : time / runs;
    /* If another worker has just reported, that will do. */
    atomic_compare_exchange_strong(&self->mean_run, &mean, next > 1 ? (int64_t)next : 1);
}

/* Its reader only counts workers, and may be a moment behind. */
static void pool__show_working(pool__worker *worker, bool is_working) {
    atomic_store_explicit(&worker->is_working, is_working, memory_order_relaxed);
}

static void pool__note_pace(pool_executor *self, pool__worker *worker) {
    int64_t mean = self->mean_run;
    bool was_idle = worker->job.ready_since > worker->free_since;
    int64_t start = was_idle ? worker->job.ready_since : worker->free_since;
    worker->free_since = pool__time(self);
    pool__show_working(worker, false);
    int64_t run = worker->free_since - start;
#if POOL__HAS_BLOCKING
    if (pool__is_blocking[worker->job.task->kind]) /* it is one of max_size that could overlap */
        run = run / self->max_size * pool__servers(self);
#endif
    /* This one may be mostly the time that it took to wake the worker. */
    if (was_idle && run < POOL__SLOW_WAKE_UP && run > mean)
        return;
    worker->batch_time += run;
    worker->batch_runs++;
    /* The sooner, the further off the mean is, either way. */
    if (mean == 0 ||
        worker->batch_time + worker->batch_runs * mean >= POOL__MAX_WAIT / POOL__BATCHES_PER_WAIT) {
        pool__report_runs(self, (double)worker->batch_time, (double)worker->batch_runs);
        worker->batch_time = worker->batch_runs = 0;
    }
}

#if POOL__HAS_READY
/* What a gate has held waits for a worker only from now on. If it has just been handed in, or this
 * worker has just ended a task, the clock has been read already. */
static void pool__note_readiness(pool_executor *self, pool_future *future) {
    const pool__worker *own = pool__own_worker(self);
    int64_t since = future->task.pool__waits_since;
    if (!future->is_fresh)
        future->task.pool__waits_since =
            own && own->is_busy && !own->is_working ? own->free_since : pool__time(self);
    future->is_fresh = false;
    future->held_for = future->task.pool__waits_since - since;
}
#endif

//> into future fields
#if POOL__HAS_READY
int64_t held_for; /* by a gate. While it is ready, its task's time leaves that out */
#endif

//> into future flags
#if POOL__HAS_READY
bool is_fresh;
#endif

//> into job fields
int64_t ready_since;

//> into worker fields
int64_t free_since, batch_time, batch_runs;
atomic_bool is_working;

//> into shared fields
_Alignas(POOL__CACHE_LINE) _Atomic int64_t mean_run; /* 0 until one is known */
