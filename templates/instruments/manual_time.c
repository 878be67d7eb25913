//> The pool's time: a clock that only pool_advance moves

/* Timers, keep-alive and pool_sleep follow the pool's time, and end at an alarm. The time-outs of
 * waiting calls end at a deadline, which is in that time only for the pool's own tasks. */

static int64_t pool__time(const pool_executor *self) {
    //> NOLINTNEXTLINE(clang-analyzer-core.NullDereference): no frame belongs to a NULL pool
    return self->manual_time;
}

static int64_t pool__alarm_in(const pool_executor *self, int64_t span) {
    return pool__later(pool__time(self), span > 0 ? span : 0);
}

/* This and the next two take a pool that is NULL or gone, if this thread is not inside it. */
static bool pool__keeps_pool_time(const pool_executor *self) {
    const pool__frame *frame = pool__frame_of(self);
    return frame && frame->job;
}

static int64_t pool__deadline_in(const pool_executor *self, int64_t timeout) {
    return timeout > 0 && pool__keeps_pool_time(self) ? pool__alarm_in(self, timeout)
                                                      : pool__deadline(timeout);
}

static bool pool__is_past(const pool_executor *self, int64_t deadline) {
    return pool__keeps_pool_time(self) ? pool__time(self) >= deadline : pool__has_passed(deadline);
}

/* The pool is at rest when `awake` is 0. It counts the visits of each thread that is not
 * in a wait. A waker counts the thread that it wakes, and is counted itself until then, so there is
 * no moment between the two at which the pool seems to rest. A worker's life is a visit, which its
 * starter counts. */

static void pool__count_awake(pool_executor *self, int change) {
    if (atomic_fetch_add(&self->awake, change) + change > 0)
        return;
    pool__lock(&self->clock_lock);
    pool__wake_all(&self->awaiting_rest);
    pool__unlock(&self->clock_lock);
}

/* How many visits this thread has begun in that frame, or with NULL outside all frames. */
static int *pool__visits_in(pool__frame *frame) {
    static _Thread_local int outside;
    return frame ? &frame->visits : &outside;
}

static void pool__note_visit(int change) {
    *pool__visits_in(pool__innermost) += change;
}

/* A waiter's `doze` goes from NULL, perhaps to the pool in which it is counted as asleep, and then
 * to the waiter itself. */
static void pool__end_doze(pool__waiter *waiter) {
    pool_executor *self = atomic_exchange(&waiter->doze, waiter);
    if (self && (void *)self != waiter)
        self->awake += waiter->weight;
}

/* Returns the waiter's watch on the clock, or NULL if it needs none. */
static pool__watch *pool__begin_doze(pool_executor *self, pool__waiter *waiter, int64_t alarm) {
    pool__watch *watch = NULL;
    if (alarm != POOL_FOREVER) {
        pool__lock(&self->clock_lock);
        watch = pool__add_watch(waiter, &self->clock_lock, &self->alarms, false);
        waiter->alarm = alarm;
        if (alarm <= pool__time(self))
            pool__wake(watch, 0);
        pool__unlock(&self->clock_lock);
    }
    waiter->weight = *pool__visits_in(pool__innermost);
    for (const pool__frame *frame = pool__innermost; frame; frame = frame->outer)
        waiter->weight += frame->executor == self ? *pool__visits_in(frame->outer) : 0;
    if (waiter->weight > 0 && atomic_compare_exchange_strong(&waiter->doze, &(void *){NULL}, self))
        pool__count_awake(self, -waiter->weight);
    return watch;
}

/* After the wait. Takes what pool__begin_doze gave. */
static bool pool__has_alarm_rung(pool__waiter *waiter, pool__watch *watch) {
    pool__end_doze(waiter);
    if (!watch)
        return false;
    pool__lock(watch->lock);
    bool has_rung = !pool__remove_watch(watch);
    pool__unlock(watch->lock);
    waiter->watch_count--;
    return has_rung;
}

//> into waiter fields
_Atomic(void *) doze;
int weight; /* how often its thread counts in `awake` */
int64_t alarm;

//> into settled fields
_Atomic int64_t manual_time;

//> into shared fields
_Alignas(POOL__CACHE_LINE) atomic_int awake;
pool__mutex clock_lock;
pool__list alarms; /* the waiters that have one */
pool__list awaiting_rest, awaiting_clock;
bool is_advancing;
