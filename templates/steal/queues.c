//> Where the work of a stealing pool waits.

/* Forks wait in their worker's deque. Submitted tasks wait in the queue of the worker that handed
 * them in, or else in the pool's. The pool's lock is the put lock of all those queues. */

/* The worker that this thread is, but NULL during its thread hooks. */
static _Thread_local pool__worker *pool__serving;

/* Needs no lock. */
static pool__worker *pool__serving_in(const pool_executor *self) {
    return pool__serving && pool__serving->frame.executor == self ? pool__serving : NULL;
}

static bool pool__has_tasks(pool_executor *self) {
    for (pool__worker *worker = self->seats; worker; worker = worker->next)
        if (!pool__queue_is_empty(&worker->queue))
            return true;
    return !pool__queue_is_empty(&self->queue);
}

static bool pool__can_steal(pool_executor *self) {
    for (pool__worker *worker = self->seats; worker; worker = worker->next)
        if (pool__has_forks(&worker->deque))
            return true;
    return false;
}

static bool pool__has_work(pool_executor *self) {
    return pool__can_steal(self) || (!self->stopping && pool__has_tasks(self));
}

/* A fork belongs to a running task, so with no one busy there is none. */
static bool pool__is_idle(pool_executor *self) {
    return self->busy == 0 && !pool__has_tasks(self);
}

static size_t pool__queued(pool_executor *self) {
    size_t queued = pool__queued_in(&self->queue);
    for (pool__worker *worker = self->seats; worker; worker = worker->next)
        queued += pool__queued_in(&worker->queue);
    return queued;
}

/* Takes out a submitted task, which will not run. */
static bool pool__evict(pool_executor *self, pool__job *job) {
    for (pool__worker *worker = self->seats; worker; worker = worker->next)
        if (pool__evict_from(&worker->queue, job))
            return true;
    return pool__evict_from(&self->queue, job);
}

static bool pool__revoke(pool_executor *self, pool_future *future) {
    (void)self;
    return future->queue && pool__revoke_from(future->queue, future);
}

static bool pool__wants_worker(const pool_executor *self) {
    return self->workers < self->max_size;
}

/* Called before a thread sleeps: from now on, any fork either shows in its deque or alerts us. This
 * is the deque's argument again, with `alert` for `raided`. A deque that was watched already has
 * had its barrier, and one without barriers meets us in a read-modify-write of `alert`. */
static void pool__watch_deques(pool_executor *self) {
    bool needs_barrier = false;
    for (pool__worker *worker = self->seats; worker; worker = worker->next) {
        unsigned alert = worker->deque.alert;
        if (!(alert & POOL__WATCHED))
            atomic_fetch_or(&worker->deque.alert, POOL__WATCHED);
        needs_barrier |= alert == 0 && worker->seated && worker != pool__serving;
    }
    if (needs_barrier)
        pool__barrier_everywhere();
}

//> into future fields
struct pool__queue *queue; /* where it was put; guarded by the pool's lock */

//> into worker fields
_Atomic uint64_t stolen;
pool__queue queue;
pool__deque deque;

//> into settled fields
bool has_barrier;

//> into fields
pool__waitlist joiners; /* workers asleep in pool_join, each with its fork as subject */
pool__queue queue;

//> into stats fields
uint64_t stolen; /* forks and tasks that one worker took from another */
