//> Recording how long tasks wait and run

/* A worker writes only to its own seat. Other threads share one set of histograms. */
static void pool__count_run(const pool__frame *frame, pool_kind kind, int64_t wait, int64_t run) {
    bool is_shared = !frame->worker;
    pool__histograms *all = is_shared ? frame->executor->histograms : frame->worker->histograms;
    pool__count_duration(&all[kind].wait, wait, is_shared);
    pool__count_duration(&all[kind].run, run, is_shared);
}

/* A seat has histograms only while it has a thread. Returns false if there is no memory. */
static bool pool__open_histograms(pool_executor *self, pool__worker *seat) {
    pool__histograms *own = POOL__NEW(self->context, POOL__KINDS, pool__histograms);
    pool__zeroed(own, POOL__KINDS * sizeof *own);
    pool__lock(&self->metrics_lock);
    seat->histograms = own;
    pool__unlock(&self->metrics_lock);
    return own;
}

static void pool__close_histograms(pool_executor *self, pool__worker *seat) {
    pool__histograms *own = seat->histograms;
    pool__lock(&self->metrics_lock);
    for (unsigned kind = 0; own && kind < POOL__KINDS; kind++) {
        pool__merge_histogram(&self->histograms[kind].wait, &own[kind].wait);
        pool__merge_histogram(&self->histograms[kind].run, &own[kind].run);
    }
    seat->histograms = NULL;
    pool__unlock(&self->metrics_lock);
    pool__deallocate(self->context, own, POOL__KINDS * sizeof *own);
}

/* Adds up those of all threads. */
static pool_times pool__summarize(
    pool_executor *self, pool_kind kind, bool of_runs, pool__histogram *all) {
    memset(all, 0, sizeof *all);
    pool__lock(&self->metrics_lock);
    const pool__histograms *each = self->histograms;
    for (pool__worker *seat = self->seats;; seat = seat->next) {
        if (each)
            pool__merge_histogram(all, of_runs ? &each[kind].run : &each[kind].wait);
        if (!seat)
            break;
        each = seat->histograms;
    }
    pool__unlock(&self->metrics_lock);
    return pool__times_in(all);
}

pool_metrics pool_get_metrics(pool_executor *self, pool_kind kind) {
    pool_metrics metrics = {.wait.count = 0};
    if ((unsigned)kind >= POOL__KINDS || pool__is_inherited(self))
        return metrics;
    pool__histogram all;
    metrics.wait = pool__summarize(self, kind, false, &all);
    metrics.run = pool__summarize(self, kind, true, &all);
    return metrics;
}

//> into worker fields
pool__histograms *histograms; /* for each kind; the pointer changes under the metrics' lock */

//> into shared fields
_Alignas(POOL__CACHE_LINE) pool__mutex metrics_lock;
pool__histograms histograms[POOL__KINDS]; /* of other threads, and of workers that have left */

//> into stats fields
int64_t oldest_wait; /* of the oldest task that is ready to run, or 0 */
int64_t longest_run; /* how long the oldest running task has run, or 0 */

//> into declarations
/* How long the tasks of one kind have waited and run. Forks and a loop's pieces are left out. */
pool_metrics pool_get_metrics(pool_executor *pool, pool_kind kind);
