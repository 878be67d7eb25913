//> Whether a new task would wait too long

/* It would if the ready tasks add up to more than POOL__MAX_WAIT for each worker. That foresees
 * nothing when workers get stuck, so it also would once the oldest has waited that long. */

static bool pool__is_too_much(const pool_executor *self, const pool__job *job, size_t tasks) {
#if POOL__HAS_BLOCKING
    /* Each sort is refused a little before its own backlog would make the other late too. */
    const double own_share = 0.75;
    size_t to_block = self->ready_to_block;
    to_block = to_block < tasks ? to_block : tasks;
    const double waits[] = {
        (double)(tasks - to_block) * (double)self->mean_run / pool__permits(self),
        (double)to_block * (double)self->mean_block / self->max_size};
    bool blocks = pool__is_blocking[job->task->kind];
    return waits[blocks] > own_share * (double)POOL__MAX_WAIT ||
        waits[!blocks] > (double)POOL__MAX_WAIT;
#else
    (void)job;
    return (double)tasks * (double)self->mean_run > (double)POOL__MAX_WAIT * pool__servers(self);
#endif
}

/* Takes no lock, and errs on the side of yes. */
static inline bool pool__may_be_late(pool_executor *self, const pool__job *job, int64_t now) {
    size_t ready = pool__ready_jobs(self, SIZE_MAX);
    return ready > 0 &&
        (now - self->none_ready_before >= POOL__MAX_WAIT || pool__is_too_much(self, job, ready));
}

/* From here to pool__note_departure, all is called with the pool's lock. */

/* One whose task has just returned counts, since whoever waits for that may hand in the next. */
static size_t pool__free_workers(const pool_executor *self) {
    size_t working = 0;
    for (const pool__worker *seat = self->seats; seat; seat = seat->next)
        working += seat->is_working;
    size_t usable = self->workers;
#if POOL__HAS_BLOCKING
    size_t most = pool__permits(self) + pool__number_of(POOL__BLOCKED, self->roles);
    usable = most < usable ? most : usable;
#endif
    return usable > working ? usable - working : 0;
}

static bool pool__is_oldest_late(pool_executor *self, int64_t now) {
    int64_t since = pool__sooner(now, pool__oldest_ready_job(self));
    if (self->none_ready_before != since)
        self->none_ready_before = since;
    return now - since >= POOL__MAX_WAIT;
}

static bool pool__is_late(pool_executor *self, pool__job *job, int64_t now) {
    size_t ready = pool__ready_jobs(self, SIZE_MAX);
    size_t provided_for = ready <= self->workers ? pool__free_workers(self) : 0;
    if (ready <= provided_for)
        return false;
#if POOL__HAS_BLOCKING
    /* More threads would only slow those that compute, unless these are stuck. Then an idle spare
     * does for a new worker. */
    bool is_stuck = now - self->computed_at >= POOL__MAX_WAIT && pool__is_oldest_late(self, now);
    job->has_enough_workers = !is_stuck && !pool__is_short_handed(self);
    if (is_stuck && self->workers > pool__number_of(POOL__BUSY, self->idle) + self->extras_wanted) {
        self->extras_wanted++;
        return false;
    }
#endif
    return pool__is_too_much(self, job, ready - provided_for) || pool__is_oldest_late(self, now);
}

/* Lets in the first submitter that waits, if the pool is no longer late. No newcomer can take that
 * from it, so none starves. It makes the next offer itself, once its own task counts. */
static void pool__offer_time(pool_executor *self) {
    POOL__ASSERT_HELD(&self->lock);
    pool__watch *first = pool__watch_at(self->awaiting_time.first);
    if (first) {
        /* Before the look, so that a task that leaves after it brings another offer. */
        self->is_time_wanted = true;
        pool__job *job = first->waiter->subject;
        bool is_called = job->is_let_in = !pool__is_late(self, job, pool__time(self));
#if POOL__HAS_BLOCKING
        is_called |= !job->minds_growth;
        job->minds_growth = true;
#endif
        if (is_called)
            pool__wake(first, 0);
    }
    if (!self->awaiting_time.first && self->is_time_wanted)
        self->is_time_wanted = false;
}

static inline void pool__offer_time_if_wanted(pool_executor *self) {
    if (self->is_time_wanted) {
        pool__lock(&self->lock);
        pool__offer_time(self);
        pool__unlock(&self->lock);
    }
}

/* For a job that has left the list where it waited. Called with no lock. */
static inline void pool__note_departure(pool_executor *self, pool__job *job) {
    job->ready_since = job->task->pool__waits_since;
#if POOL__HAS_READY
    if (job->future) {
        job->task->pool__waits_since -= job->future->held_for;
        job->future->held_for = 0;
    }
#endif
#if POOL__HAS_BLOCKING
    if (pool__is_blocking[job->task->kind] && (!job->future || job->future->is_counted_ready))
        self->ready_to_block--;
    if (job->future)
        job->future->is_counted_ready = false;
#endif
    pool__offer_time_if_wanted(self);
}

//> into job fields
bool is_late; /* on its way in: the pool seemed so at the last attempt */
bool has_enough_workers; /* so the pool is not to grow for that */
bool is_let_in; /* however late it is */
bool minds_growth; /* its submitter is the first that waits for time */

//> into shared fields
_Alignas(POOL__CACHE_LINE) _Atomic int64_t none_ready_before; /* written under the pool's lock */
atomic_bool is_time_wanted; /* likewise */

//> into locked fields
pool__list awaiting_time; /* each has its job as subject */
