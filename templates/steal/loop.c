//> The worker loop of a stealing pool.

/* Until pool__await_work, these are called without the lock. */

/* Runs a fork on behalf of the submitted task that it is part of. */
static pool_state pool__run_fork(pool__worker *worker, pool_future *fork) {
    pool__frame *frame = pool__innermost;
    pool_future *own_future = frame->future;
    pool_future *own_root = worker->deque.root;
    frame->future = worker->deque.root = fork->root;
    pool_state outcome = pool__call(&fork->task, fork);
    frame->future = own_future;
    worker->deque.root = own_root;
    return outcome;
}

/* The seat after this one, in a circle, so that thieves start at different victims. */
static pool__worker *pool__neighbour(pool_executor *self, pool__worker *worker) {
    pool__worker *next = worker->next;
    return next ? next : self->seats;
}

static bool pool__run_stolen_fork(pool_executor *self, pool__worker *worker) {
    for (pool__worker *victim = worker; (victim = pool__neighbour(self, victim)) != worker;) {
        pool_future *fork = pool__steal_from(&victim->deque);
        if (!fork)
            continue;
        pool__tally(&worker->stolen);
        pool_state outcome = pool__run_fork(worker, fork);
        pool__lock(self);
        pool__wake_for(self, &self->joiners, fork);
        atomic_store(pool__word(fork), outcome);
        pool__unlock(self);
        return true;
    }
    return false;
}

/* Its own tasks first, then those from outside, then those of other workers. */
static bool pool__find_task(pool_executor *self, pool__worker *worker, pool__job *job) {
    if (pool__take(self, &worker->queue, job) || pool__take(self, &self->queue, job))
        return true;
    for (pool__worker *victim = worker; (victim = pool__neighbour(self, victim)) != worker;) {
        if (!pool__queue_is_empty(&victim->queue) && pool__take(self, &victim->queue, job)) {
            pool__tally(&worker->stolen);
            return true;
        }
    }
    return false;
}

static void pool__run_all(pool_executor *self, pool__worker *worker, pool__job *job, bool has_job) {
    do {
        if (has_job) {
            worker->deque.root = job->future;
            pool__run(self, worker, job);
        }
        while (pool__run_stolen_fork(self, worker)) {
        }
        has_job = pool__find_task(self, worker, job);
    } while (has_job);
}

/* Waits until there seems to be work, or returns false if the worker should exit. Lets go of the
 * lock. A worker sleeps only if it sees no work, and each new fork or task wakes a sleeper. */
static bool pool__await_work(pool_executor *self, pool__worker *worker) {
    for (bool timed_out = false;;) {
        pool__watch_deques(self);
        if (pool__has_work(self)) {
            self->busy++;
            return true;
        }
        if (self->phase != POOL__OPEN && self->busy == 0)
            return false;
        if (timed_out && pool__may_retire(self))
            return false;
        timed_out =
            !pool__wait_for(self, &self->idle, NULL, &worker->spinner, pool__idle_deadline(self));
    }
}

/* Runs forks and tasks until the worker should exit. Lets go of the lock. */
static void pool__work(pool_executor *self, pool__worker *worker) {
    pool__serving = worker;
    atomic_fetch_or(&worker->deque.alert, POOL__WATCHED); /* others may be asleep already */
    pool__job job;
    bool has_job = pool__take_assigned(worker, &job);
    for (; has_job || pool__await_work(self, worker); has_job = false) {
        pool__unlock(self);
        pool__run_all(self, worker, &job, has_job);
        pool__lock(self);
        pool__rest(self);
    }
    pool__serving = NULL;
}
