//> Recording how long tasks wait and run

/* Needs no lock. A worker writes only to its own seat. Other threads share one set of histograms,
 * which no worker touches. */
static void pool__count_run(const pool__frame *frame, pool_kind kind, int64_t wait, int64_t run) {
    bool is_shared = !frame->worker;
    pool__histograms *all = is_shared ? frame->executor->histograms : frame->worker->histograms;
    pool__count_duration(&all[kind].wait, wait, is_shared);
    pool__count_duration(&all[kind].run, run, is_shared);
}

#if POOL__HAS_HELD_JOBS
static int64_t pool__older_than_first(int64_t since, const pool__list *held) {
    const pool_future *first = pool__first_held(held);
    return first && first->task.pool__waits_since < since ? first->task.pool__waits_since : since;
}
#endif

static int64_t pool__oldest_wait(pool_executor *self) {
    int64_t since = pool__oldest_queued(self);
#if POOL__HAS_HELD_JOBS
    since = pool__older_than_first(since, &self->ready);
#endif
#if POOL__HAS_LANES
    since = pool__older_than_first(since, &self->on_lanes);
#endif
    return since == POOL_FOREVER ? 0 : pool__time(self) - since;
}

/* Needs no lock. */
static void pool__summarize(
    pool_executor *self, pool_kind kind, bool of_runs, pool__summary *summary) {
    *summary = (pool__summary){.times.count = 0};
    const pool__histograms *each = &self->histograms[kind];
    for (pool__worker *seat = self->seats;; seat = seat->next) {
        pool__add_histogram(summary, of_runs ? &each->run : &each->wait);
        if (!seat)
            break;
        each = &seat->histograms[kind];
    }
    summary->times.p50 = pool__percentile(summary, 50);
    summary->times.p90 = pool__percentile(summary, 90);
    summary->times.p99 = pool__percentile(summary, 99);
}

pool_metrics pool_get_metrics(pool_executor *self, pool_kind kind) {
    pool_metrics metrics = {.wait.count = 0};
    if ((unsigned)kind >= POOL__KINDS)
        return metrics;
    pool__summary summary;
    pool__summarize(self, kind, false, &summary);
    metrics.wait = summary.times;
    pool__summarize(self, kind, true, &summary);
    metrics.run = summary.times;
    return metrics;
}

//> into worker fields
pool__histograms histograms[POOL__KINDS];

//> into fields
pool__histograms histograms[POOL__KINDS]; /* of other threads; no lock */

//> into stats fields
int64_t oldest_wait; /* the longest so far among the tasks at the front of a queue, or 0 */

//> into declarations
/* How long the tasks of one kind have waited and run. Forks and a loop's pieces are left out. */
pool_metrics pool_get_metrics(pool_executor *pool, pool_kind kind);
