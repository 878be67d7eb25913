//> The pool's time: a clock that only pool_advance moves

/* Timers, keep-alive and pool_sleep follow the pool's time, and end at an alarm. The time-outs of
 * waiting calls are always real, and end at a deadline. These two need no lock. */

static int64_t pool__time(const pool_executor *self) {
    return self->manual_time;
}

static int64_t pool__alarm_in(const pool_executor *self, int64_t span) {
    return pool__later(pool__time(self), span > 0 ? span : 0);
}

/* The pool is at rest when `awake` is 0. It counts each thread that is inside the pool and not in a
 * wait, and each that has been woken and has yet to take the lock. The waker counts it, so there is
 * no moment between the two at which the pool seems to rest. */

static void pool__doze(pool_executor *self) {
    if (--self->awake == 0)
        pool__wake_all(self, &self->awaiting_rest);
}

static void pool__doze_if_outside(pool_executor *self) {
    if (!pool__frame_of(self))
        pool__doze(self);
}

#if POOL__HAS_ON_THREAD_START
/* A thread inside the pool that starts a worker waits for on_thread_start, which may sleep. So the
 * two count as one until either has the lock again, and calls this. */
static void pool__count_apart(pool_executor *self, pool__worker *worker) {
    *worker->counts_as_one = false;
    worker->counts_as_one = NULL;
    self->awake++;
}
#endif

static void pool__begin_manual_wait(pool_executor *self, pool__waiter *waiter) {
    if (waiter->alarm_time != POOL_FOREVER)
        pool__append(&self->alarms, &waiter->alarm_link);
    if (pool__frame_of(self))
        pool__doze(self);
}

static void pool__end_manual_wait(pool_executor *self, pool__waiter *waiter) {
    if (waiter->alarm_time != POOL_FOREVER)
        pool__unlink(&self->alarms, &waiter->alarm_link);
    self->awake++;
}

//> into waiter fields
int64_t alarm_time;
pool__link alarm_link;

//> into worker fields
#if POOL__HAS_ON_THREAD_START
bool *counts_as_one; /* on its starter's stack, or NULL; guarded by the pool's lock */
#endif

//> into settled fields
_Atomic int64_t manual_time;

//> into fields
unsigned awake;
pool__list alarms; /* the waiters that have one */
pool__list awaiting_rest, awaiting_clock;
bool is_advancing;
