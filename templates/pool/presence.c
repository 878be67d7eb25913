//> Other threads in the pool

/* A hold keeps the pool from being idle, and so from terminating, while a thread accepts, runs or
 * drops its tasks. A busy worker needs none. With POOL__WATCHED, which changes under the pool's
 * lock, someone waits for idleness, and a hold is given up under that lock. */
enum { POOL__WATCHED = 1, POOL__HOLD = 2 };

static bool pool__needs_hold(const pool_executor *self) {
    const pool__worker *own = pool__own_worker(self);
    return !own || !own->is_busy;
}

/* A visit only keeps pool_destroy from freeing the pool, for a call that blocks in it. */
static void pool__begin_visit(pool_executor *self) {
    self->visitors++;
    pool__note_visit(1);
    pool__count_awake(self, 1);
}

/* The pool may be gone once it returns. */
static void pool__end_visit(pool_executor *self) {
    pool__note_visit(-1);
    pool__count_awake(self, -1);
    self->visitors--;
}

static void pool__begin_hold(pool_executor *self) {
    if (!pool__needs_hold(self))
        return;
#if POOL__HAS_MANUAL_CLOCK
    pool__begin_visit(self);
#endif
    self->holds += POOL__HOLD;
}

/* Until the job's submitter is done with it. */
static inline void pool__hold_for(pool_executor *self, pool__job *job) {
    if (!job->has_hold)
        pool__begin_hold(self);
    job->has_hold = true;
}

//> into shared fields
_Alignas(POOL__CACHE_LINE) atomic_uint holds, visitors;
