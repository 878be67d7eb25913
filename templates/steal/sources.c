//> Where the work of a stealing pool waits

/* Forks wait in their worker's deque. Submitted tasks wait in the queue of the worker that handed
 * them in, or else in the pool's. The pool's lock is the put lock of all those queues.
 *
 * So that no search grows with the number of workers, only `sources` are searched. A worker becomes
 * one when it forks or hands in, and stops being one when it has no work and its deque is watched:
 * its next fork will then announce itself. */

static int pool__open_family(pool_executor *self) {
    self->has_barrier = pool__enable_barrier();
    pool__open_queue(&self->queue, self->context);
    self->sources = POOL__NEW(self->context, self->max_size, pool__source);
    return self->sources ? pool__reserve_slot(&self->queue) : ENOMEM;
}

static void pool__close_family(pool_executor *self) {
    pool__close_queue(&self->queue);
    pool__deallocate(self->context, self->sources, self->max_size * sizeof *self->sources);
}

static void pool__add_source(pool_executor *self, pool__worker *worker) {
    if (worker->is_source)
        return;
    worker->is_source = true;
    self->sources[self->source_count] = worker;
    self->source_count++;
}

static size_t pool__queued(pool_executor *self) {
    size_t queued = pool__length(&self->queue);
    for (unsigned i = 0; i < self->source_count; i++)
        queued += pool__length(&self->sources[i]->queue);
    return queued;
}

/* A fork belongs to a running task, so it need not be counted. */
static bool pool__is_empty(pool_executor *self) {
    return pool__queued(self) == 0;
}

/* While one worker patrols, forks are its business alone. */
static bool pool__can_steal(pool_executor *self) {
    for (unsigned i = 0; i < self->source_count && !self->has_patrol; i++)
        if (pool__has_forks(&self->sources[i]->deque))
            return true;
    return false;
}

/* Needs no lock, though the answer may be stale. */
static bool pool__has_work(pool_executor *self) {
#if POOL__HAS_HELD_JOBS
    if (self->has_ready && !self->stopping)
        return true;
#endif
    return pool__can_steal(self) || (!self->stopping && !pool__is_empty(self));
}

static bool pool__evict(pool_executor *self, pool__job *job) {
    for (unsigned i = 0; i < self->source_count; i++)
        if (pool__evict_from(&self->sources[i]->queue, job))
            return true;
    return pool__evict_from(&self->queue, job);
}

static bool pool__withdraw(pool_executor *self, pool_future *future) {
    (void)self;
    return future->queue && pool__withdraw_from(future->queue, future);
}

static bool pool__wake_worker(pool_executor *self) {
    return pool__wake_idle(self);
}

static bool pool__lacks_worker(const pool_executor *self) {
    return self->workers < self->max_size;
}

#if POOL__HAS_METRICS
static int64_t pool__oldest_queued(pool_executor *self) {
    int64_t oldest = pool__oldest_in(&self->queue);
    for (unsigned i = 0; i < self->source_count; i++) {
        int64_t since = pool__oldest_in(&self->sources[i]->queue);
        oldest = since < oldest ? since : oldest;
    }
    return oldest;
}
#endif

/* Returns whether a barrier must follow before the deque is looked at. One that was watched already
 * has had it, and one without barriers meets us in a read-modify-write of `alert`. */
static bool pool__start_watching(pool__worker *worker) {
    unsigned alert = worker->deque.alert;
    if (!(alert & POOL__WATCHED))
        atomic_fetch_or(&worker->deque.alert, POOL__WATCHED);
    return alert == 0 && worker->is_seated && worker != pool__serving;
}

/* Called before a thread sleeps: from now on, any fork either shows in its deque or alerts us. This
 * is the deque's argument again, with `alert` for `raided`. */
static void pool__watch_deques(pool_executor *self) {
    if (self->has_patrol)
        return;
    bool needs_barrier = false;
    for (unsigned i = 0; i < self->source_count; i++)
        needs_barrier |= pool__start_watching(self->sources[i]);
    if (needs_barrier)
        pool__barrier_everywhere();
    for (unsigned i = self->source_count; i > 0; i--) {
        pool__worker *source = self->sources[i - 1];
        if (!pool__has_forks(&source->deque) && pool__length(&source->queue) == 0) {
            source->is_source = false;
            self->sources[i - 1] = self->sources[--self->source_count];
        }
    }
}

//> into future fields
struct pool__queue *queue; /* where it was put */

//> into worker fields
_Atomic uint64_t stolen;
pool__queue queue;
pool__deque deque;
bool is_source; /* it and `joiners` are guarded by the pool's lock */
pool__list joiners; /* asleep in pool_join, for forks that this worker has stolen */

//> into settled fields
bool has_barrier;
pool__source *sources; /* a search without the lock may miss one, or see one twice */
atomic_uint source_count;
atomic_bool has_patrol;

//> into fields
int64_t patrol_pause;
pool__queue queue;

//> into stats fields
uint64_t stolen; /* forks and tasks that one worker took from another */
