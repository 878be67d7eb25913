//> The pool's time

/* Timers, keep-alive and pool_sleep follow the pool's time, and end at an alarm. The time-outs of
 * waiting calls end at a deadline. */

static int64_t pool__time(const pool_executor *self) {
    return pool__now();
}

static int64_t pool__alarm_in(const pool_executor *self, int64_t span) {
    return pool__deadline(span);
}

static int64_t pool__deadline_in(const pool_executor *self, int64_t timeout) {
    return pool__deadline(timeout);
}

static bool pool__is_past(const pool_executor *self, int64_t deadline) {
    return pool__has_passed(deadline);
}

/* Only a manual clock needs to know when the pool rests. */
static void pool__count_awake(pool_executor *self, int change) {
}

static void pool__note_visit(int change) {
}
