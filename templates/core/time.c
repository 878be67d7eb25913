//> The pool's time

/* Timers, keep-alive and pool_sleep follow the pool's time, and end at an alarm. The time-outs of
 * waiting calls are always real, and end at a deadline. None of this needs the lock. */

#if POOL__HAS_TIME
static int64_t pool__time(const pool_executor *self) {
    (void)self;
    return pool__now();
}
#endif

static int64_t pool__alarm_in(const pool_executor *self, int64_t span) {
    (void)self;
    return pool__deadline(span);
}
