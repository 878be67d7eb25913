//> The wake rule

/* 1. Whoever publishes work then reads the idle word. If no one searches, it calls a worker: it
 *    wakes the latest sleeper, who counts as a searcher at once, or else starts one if it may.
 *    If a crowd of tasks gathers before that one has looked, it calls a second.
 * 2. A searcher that finds work calls up to two more, while there is more work than searchers. If
 *    it had to wait for a CPU, so might each of those in turn, and it calls many.
 * 3. A worker that runs dry searches. If few others do, it spins for a moment.
 * 4. A searcher lists itself as asleep. If it was the last, it then takes step 1 itself.
 *
 * Steps 1 and 4 each write and then read, all with seq_cst, so one of them sees the other. */
enum { POOL__FAN_OUT = 2, POOL__WIDE_FAN_OUT = 64, POOL__CROWD_OF_TASKS = 64 };
enum { POOL__LONG_WAIT_FOR_CPU = 500000 }; /* ns */

/* Called with the pool's lock, as is the next. */
static void pool__wake_sleeper(pool_executor *self) {
    pool__watch *sleeper = pool__watch_at(self->sleepers.first);
#if POOL__HAS_ALARM
    if (self->watcher && pool__is_watch_wrong(self))
        sleeper = self->watcher->watches;
    pool__end_watch(self, sleeper->waiter);
#endif
    self->idle += POOL__CALLED + POOL__SEARCHER - POOL__SLEEPER;
    sleeper->waiter->called_at = pool__now();
    pool__wake(sleeper, 0);
}

static void pool__wake_all_sleepers(pool_executor *self) {
    while (self->sleepers.first)
        pool__wake_sleeper(self);
}

POOL__OUT_OF_LINE static void pool__call_workers(pool_executor *self, unsigned most) {
    size_t demand = pool__demand(self);
    if (most == 1 && demand > 0)
        demand = 1 + (demand > POOL__CROWD_OF_TASKS);
    uint64_t idle = self->idle;
    if (demand <= pool__searchers(idle))
        return;
    if (pool__number_of(POOL__SLEEPER, idle) > 0) {
        for (unsigned attempt = 0; !pool__attempt_lock(&self->lock, attempt); attempt++)
            if (attempt >= 2 && !pool__is_unattended(self))
                return; /* that one will pass the call on */
        while (most-- > 0 && self->sleepers.first && pool__searchers(self->idle) < demand)
            pool__wake_sleeper(self);
        idle = self->idle;
        pool__unlock(&self->lock);
    }
    if (pool__searchers(idle) == 0 && (idle & POOL__MAY_START))
        pool__add_worker(self);
}

POOL__OUT_OF_LINE static void pool__serve(pool_executor *self) {
#if POOL__HAS_GROUPS
    if (self->is_swept)
        pool__drop_stranded(self);
#endif
    if (pool__is_unattended(self))
        pool__call_workers(self, 1);
}

static void pool__answer_call(pool__worker *worker, const pool__waiter *waiter) {
    worker->is_called = true;
    worker->is_late = pool__now() - waiter->called_at > POOL__LONG_WAIT_FOR_CPU;
}

/* Step 2. While searchers outnumber sleepers, it is left to those who come later. */
static void pool__begin_busy(pool_executor *self, pool__worker *worker) {
    uint64_t change = POOL__BUSY - POOL__SEARCHER - (worker->is_called ? POOL__CALLED : 0);
    unsigned most = worker->is_called && worker->is_late ? POOL__WIDE_FAN_OUT : POOL__FAN_OUT;
    worker->is_busy = true;
    worker->is_called = worker->owes_call = false;
    uint64_t idle = atomic_fetch_add(&self->idle, change) + change;
    /* Beside one that naps, more would only be in each other's way. */
    size_t enough = idle & POOL__NAPS ? 0 : pool__number_of(POOL__SLEEPER, idle);
    if (pool__can_call(idle) && pool__searchers(idle) <= enough)
        pool__call_workers(self, most);
}

//> into waiter fields
int64_t called_at; /* if it is a worker's */

//> into worker fields
bool is_called; /* as the idle word has it */
bool is_late; /* for that call */

//> into settled fields
atomic_bool is_swept; /* pool_shutdown_now has emptied it, so a later continuation is stranded */
