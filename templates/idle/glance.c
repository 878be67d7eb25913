//> A busy worker's glances at the clock

/* Reading the clock costs more than a tiny task does. So while glances come close together, a
 * worker leaves more and more tasks between them. After a long task, or none, it looks at once. */
enum { POOL__GLANCE_GAP = 2000, POOL__LONGEST_STRIDE = 128 }; /* ns, tasks */

POOL__OUT_OF_LINE static bool pool__glance(pool_executor *self, pool__worker *worker) {
    int64_t now = pool__time(self);
    bool has_rung = pool__first_alarm(self) <= now;
#if POOL__HAS_MANUAL_CLOCK
    worker->stride = 0;
#else
    int64_t gap = now - worker->glanced_at;
    worker->glanced_at = now;
    if (has_rung || !worker->is_busy || gap > INT64_C(4) * POOL__GLANCE_GAP)
        worker->stride = 0;
    else if (gap < POOL__GLANCE_GAP && worker->stride + 1 < POOL__LONGEST_STRIDE)
        worker->stride = 2 * worker->stride + 1;
#endif
    worker->unglanced = 0;
    return has_rung;
}

static void pool__glance_at_next_take(pool__worker *worker) {
    worker->stride = 0;
}

/* Counts a take that needs no glance. */
static inline bool pool__is_in_stride(pool__worker *worker) {
    return worker->is_busy && ++worker->unglanced <= worker->stride;
}

static inline bool pool__hears_alarm(pool_executor *self, pool__worker *worker) {
    return !pool__is_in_stride(worker) && pool__first_alarm(self) != POOL_FOREVER &&
        pool__glance(self, worker);
}

//> into worker fields
unsigned stride, unglanced; /* takes that may pass between two glances, and that have */
#if !POOL__HAS_MANUAL_CLOCK
int64_t glanced_at;
#endif
