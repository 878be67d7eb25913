//> The worker loop of a stealing pool

enum { POOL__FORKS, POOL__OWN_TASKS, POOL__OUTSIDERS, POOL__OTHERS_TASKS, POOL__KINDS_OF_WORK };
enum { POOL__TURNS_PER_FAVOUR = 8 };
enum { POOL__SHORTEST_PATROL = 20000, POOL__LONGEST_PATROL = 640000 }; /* ns */

/* Called without the lock. */
static bool pool__take_work(pool_executor *self, pool__worker *worker, unsigned kind) {
    switch (kind) {
    case POOL__FORKS:
        return pool__steal_fork(self, worker);
    case POOL__OWN_TASKS:
        return pool__take_if_any(self, &worker->queue, worker);
    case POOL__OUTSIDERS: /* a look at its length would take a cache line from the submitters */
        return pool__take(self, &self->queue, worker);
    default:
        return pool__steal_task(self, worker);
    }
}

/* Called without the lock. Looks in the order above, but now and then favours each kind in turn,
 * so that workers that keep feeding themselves starve no one. */
static bool pool__take_next_job(pool_executor *self, pool__worker *worker) {
#if POOL__HAS_LEFT_LOOPS
    if (self->unattended_loops > 0)
        return false;
#endif
    unsigned turn = ++worker->turns;
#if POOL__HAS_HELD_JOBS
    if (turn % 2 == 1 && self->has_ready) {
        pool__lock(self);
        bool taken = pool__take_ready(self, worker);
        pool__serve_ready(self);
        pool__unlock(self);
        if (taken)
            return true;
    }
#endif
    unsigned first = turn % POOL__TURNS_PER_FAVOUR == 0 ? turn / POOL__TURNS_PER_FAVOUR : 0;
    for (unsigned i = 0; i < POOL__KINDS_OF_WORK; i++)
        if (pool__take_work(self, worker, (first + i) % POOL__KINDS_OF_WORK))
            return true;
    return false;
}

/* Called without the lock. */
static void pool__run_job(pool_executor *self, pool__worker *worker) {
    pool_future *fork = worker->fork;
    if (fork) {
        worker->fork = NULL;
        pool__run_stolen_fork(self, worker, fork);
        return;
    }
    worker->debt = 0;
    worker->deque.root = worker->job.future;
    pool__ending ending = pool__run_on(worker);
    if (!pool__needs_lock_to_end(worker->job.future)) {
        pool__end_quickly(worker, ending);
        return;
    }
    pool__lock_for(self, worker->job);
    pool__end(self, worker->job, ending);
#if POOL__HAS_HELD_JOBS
    pool__serve_ready(self);
#endif
    pool__unlock(self);
}

/* May let go of the lock, as one that is on its way to the work. */
static bool pool__take_job(pool_executor *self, pool__worker *worker) {
#if POOL__HAS_LEFT_LOOPS
    if (pool__owes_a_loop(self, worker))
        return false;
#endif
#if POOL__HAS_HELD_JOBS
    if (pool__take_ready(self, worker))
        return true;
#endif
    if (pool__take_if_any(self, &self->queue, worker) ||
        pool__take_if_any(self, &worker->queue, worker) || pool__steal_task(self, worker))
        return true;
    if (!pool__can_steal(self))
        return false;
    self->woken++;
    pool__unlock(self);
    bool has_stolen = pool__steal_fork(self, worker);
    pool__lock(self);
    self->woken--;
    return has_stolen;
}

/* For a thief in debt. May let go of the lock. */
static void pool__patrol(pool_executor *self, pool__worker *worker) {
    worker->debt = 0;
    if (self->has_patrol || self->busy == 0)
        return;
    if (self->patrol_pause < POOL__LONGEST_PATROL)
        self->patrol_pause = self->patrol_pause ? 2 * self->patrol_pause : POOL__SHORTEST_PATROL;
    self->has_patrol = true;
    pool__wait_for_work(self, worker, NULL, pool__alarm_in(self, self->patrol_pause));
    self->has_patrol = false;
}

/* Waits for a job or fork, and counts the worker as busy, or returns false if it should exit. Lets
 * go of the lock. A worker sleeps only if it sees no work, and each new fork or task calls one. */
static bool pool__await_job(pool_executor *self, pool__worker *worker) {
    for (bool timed_out = false; !pool__take_job(self, worker);) {
        worker->job.task = NULL;
        if (worker->debt > 0) {
            pool__patrol(self, worker);
            continue;
        }
        pool__watch_deques(self);
#if POOL__HAS_LEFT_LOOPS
        if (self->unattended_loops > 0 && pool__help_with_loops(self, worker))
            continue;
#endif
        if (pool__has_work(self))
            continue;
#if POOL__HAS_LOOPS
        if (pool__help_with_loops(self, worker)) { /* lets go of the lock */
            timed_out = false;
            continue;
        }
#endif
        if ((self->phase != POOL__OPEN && self->busy == 0) || (timed_out && pool__may_retire(self)))
            return false;
        pool__note_running_dry(self);
        timed_out = !(self->busy > 0 && pool__stand_by(self, worker)) &&
            !pool__wait_for_work(self, worker, &worker->spinner, pool__idle_alarm(self));
    }
    self->busy++;
    return true;
}

/* Calls the next worker if work is left, and else sees that the next fork does. May let go of the
 * lock. */
static void pool__pass_on(pool_executor *self) {
    if (!self->idle.first && !pool__lacks_worker(self))
        return;
    /* A fork that is seen may be gone at the next look, so only a watched look may end this. */
    if (!pool__has_work(self)) {
        pool__watch_deques(self);
        if (!pool__has_work(self))
            return;
    }
    size_t backlog = pool__queued(self) + (pool__can_steal(self) ? 2 : 0);
    if (!pool__wake_for_backlog(self, backlog))
        pool__call_worker(self);
}

static void pool__work(pool_executor *self, pool__worker *worker) {
    pool__serving = worker;
    while (worker->job.task || pool__await_job(self, worker)) {
        pool__pass_on(self);
        pool__unlock(self);
        do
            pool__run_job(self, worker);
        while (pool__take_next_job(self, worker));
        pool__lock(self);
        worker->job.task = NULL;
        pool__end_busy(self);
    }
    pool__serving = NULL;
}

#if POOL__HAS_ON_THREAD_STOP
static void pool__replace_worker(pool_executor *self) {
    pool__watch_deques(self); /* a fork may start a worker again */
    if (pool__has_work(self) && pool__lacks_worker(self))
        pool__start_worker(self);
}
#endif

//> into worker fields
pool__spinner spinner;
unsigned turns;
