//> Fork and join. Nothing here is called with the lock.

/* A fork's word is its state alone. On its own thread, that needs no order. */
static void pool__mark_fork(pool_future *fork, pool_state state) {
    atomic_store_explicit(pool__word(fork), state, memory_order_relaxed);
}

POOL__OUT_OF_LINE static void pool__announce_fork(pool__worker *worker) {
    atomic_uint *alert = &worker->deque.alert;
    if (!(atomic_fetch_or(alert, 0) & POOL__WATCHED))
        return;
    pool_executor *self = worker->frame.executor;
    pool__lock(self);
    pool__wake_all(self, &self->joiners);
    /* Cleared first, since recruiting may let go of the lock, and someone may then go to sleep. */
    atomic_fetch_and(alert, ~(unsigned)POOL__WATCHED);
    if (pool__recruit(self) && (self->idle.first || pool__wants_worker(self)))
        atomic_fetch_or(alert, POOL__WATCHED);
    pool__unlock(self);
}

static void pool__push_fork(pool__worker *worker, pool_future *fork) {
    pool__deque *deque = &worker->deque;
    pool_future **top = pool__own_top(deque);
    fork->root = pool__innermost->future;
    *top = fork;
    pool__set_top(deque, top + 1);
    if (atomic_load_explicit(&deque->alert, memory_order_relaxed)) /* see pool__watch_deques */
        pool__announce_fork(worker);
}

POOL__OUT_OF_LINE static void pool__fork_without_room(pool__worker *worker, pool_future *fork) {
    if (worker && pool__compact(&worker->deque))
        pool__push_fork(worker, fork);
    else
        pool__mark_fork(fork, pool__call(&fork->task, fork));
}

void pool_fork(pool_future *future, pool_task task) {
    future->task = task;
    future->error = 0;
    pool__mark_fork(future, POOL_PENDING);
    pool__worker *worker = pool__serving;
    if (worker && pool__own_top(&worker->deque) != pool__deque_end(&worker->deque))
        pool__push_fork(worker, future);
    else
        pool__fork_without_room(worker, future);
}

/* Sleeps until the stolen fork is done, or there is another to steal. */
static void pool__await_thief(pool_executor *self, pool__worker *worker, pool_future *fork) {
    pool__lock(self);
    pool__watch_deques(self);
    if (!pool__is_done(fork) && !pool__can_steal(self))
        pool__wait_for(self, &self->joiners, fork, &worker->spinner, POOL_FOREVER);
    pool__unlock(self);
}

/* Runs newer forks until it reaches this one. If a thief has it, then it has all older ones too,
 * and there is nothing to do but steal or sleep. */
POOL__OUT_OF_LINE static int pool__join_slowly(pool__worker *worker, pool_future *fork) {
    while (!pool__is_done(fork)) {
        pool_executor *self = worker->frame.executor;
        pool_future *newest = pool__pop_fork(&worker->deque);
        if (newest)
            pool__mark_fork(newest, pool__run_fork(newest));
        else if (!pool__run_stolen_fork(self, worker))
            pool__await_thief(self, worker, fork);
    }
    return pool__state(fork) == POOL_FAILED ? EIO : 0;
}

int pool_join(pool_future *future) {
    pool__worker *worker = pool__serving;
    if (!worker)
        return pool__state(future) == POOL_FAILED ? EIO : 0;
    pool_future **slot = pool__own_top(&worker->deque) - 1;
    if (*slot != future)
        return pool__join_slowly(worker, future);
    if (!pool__pop_private(&worker->deque, slot)) {
        pool__set_top(&worker->deque, slot + 1);
        return pool__join_slowly(worker, future);
    }
    pool_state outcome = pool__call(&future->task, future);
    pool__mark_fork(future, outcome);
    return outcome == POOL_FAILED ? EIO : 0;
}

//> into declarations
/* Offers a part of the running task to idle workers. Off a worker, or with no room, it runs at
 * once. A fork always runs, skips the hooks and is not counted. The task must join each of its
 * forks before it returns, in any order; no other call applies to them. */
void pool_fork(pool_future *future, pool_task task);

/* Runs the fork, or other forks while a thief has it: 0, or EIO if it failed. */
int pool_join(pool_future *future);
