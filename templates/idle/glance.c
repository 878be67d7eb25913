//> A busy worker's glances at the clock

/* Reading the clock costs more than a tiny task does. So while glances come close together, a
 * worker leaves more and more tasks between them. Any of those may be a long one, so there is no
 * such stride if that many long ones would reach the alarm. */
enum { POOL__GLANCE_GAP = 2000, POOL__LONG_TASK = 25000000 }; /* ns */
enum { POOL__LONGEST_STRIDE = 127 }; /* tasks */

/* Returns whether the alarm has rung. */
POOL__OUT_OF_LINE static bool pool__glance(pool_executor *self, pool__worker *worker) {
    worker->alarm_moves = self->alarm_moves;
    int64_t now = pool__time(self);
    int64_t left = pool__first_alarm(self) - now;
    int64_t gap = now - worker->glanced_at;
    bool has_stride = gap <= INT64_C(4) * POOL__GLANCE_GAP && worker->is_busy && left > 0;
    int64_t most = has_stride && !POOL__TIME_JUMPS ? left / POOL__LONG_TASK : 0;
    int64_t stride = pool__sooner(gap < POOL__GLANCE_GAP ? 2 * worker->stride + 1 : worker->stride,
        pool__sooner(most, POOL__LONGEST_STRIDE));
    worker->glanced_at = now;
    worker->stride = worker->stride_left = stride;
    return left <= 0;
}

static void pool__glance_at_next_take(pool__worker *worker) {
    worker->stride_left = 0;
}

/* Counts a take that needs no glance. Once the alarm has moved, it may be near or have rung. */
static inline bool pool__is_in_stride(const pool_executor *self, pool__worker *worker) {
    return --worker->stride_left >= 0 && worker->alarm_moves == self->alarm_moves;
}

static inline bool pool__hears_alarm(pool_executor *self, pool__worker *worker) {
    return !pool__is_in_stride(self, worker) && pool__first_alarm(self) != POOL_FOREVER &&
        pool__glance(self, worker);
}

//> into worker fields
int64_t stride, stride_left; /* takes that may pass between two glances, and before the next */
int64_t glanced_at;
unsigned alarm_moves; /* the pool's, at that glance */
