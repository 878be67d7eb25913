//> Lending a lane's backlog to the workers

/* A stream of short posts would have its poster, its taker and the workers all meet at the pool's
 * lock, for every task. So when the only jobs that wait are those of one lane, the pool lends them
 * to the taking end of its queue. There a worker ends a post, passes its turn on and starts the
 * next job in one step, a relay, which needs only the take lock.
 *
 * A relay changes no count of turns, ready jobs, busy workers or demand, so every worker that
 * should be awake still is. It finishes a post and frees a place in the pool, but wakes no one for
 * either. So there is no loan while the lane's takers sleep or room is requested, and whoever is
 * about to do either recalls it. So does whatever would look at the lent jobs or count them, make
 * another job ready, or end a turn for good. The last keeps the lane alive: there is a loan only
 * while one of its tasks is on a worker. The counts that relays would have lowered stay too high
 * until the recall. */

/* Takes NULL. Whether its end concerns no one but its lane's taker. */
static bool pool__can_relay(const pool_future *future) {
#if POOL__HAS_GROUPS
    return future && future->observer == POOL__FOR_LANE_TAKE && !future->group;
#else
    return future && future->observer == POOL__FOR_LANE_TAKE;
#endif
}

/* Needs no lock. Pairs with the store below, so whoever sees a relay sees its post done. */
static size_t pool__loan_steps(pool_executor *self) {
    return atomic_load_explicit(&self->loan.steps, memory_order_acquire);
}

/* Called with the take lock. */
static void pool__count_loan_step(pool_executor *self) {
    atomic_store_explicit(&self->loan.steps, pool__loan_steps(self) + 1, memory_order_release);
}

/* For a worker that is about to run this job. */
static void pool__offer_loan(pool_executor *self, const pool_future *future) {
    if (!pool__can_relay(future) || self->lent_lane)
        return;
    pool_lane *lane = future->lane;
    bool is_alone = lane->pool__held == self->lane_jobs && lane->pool__ready == self->ready_count;
    if (!lane->pool__waiting.first || !is_alone || lane->pool__takers.first ||
        !pool__is_empty(self))
        return;
#if POOL__HAS_CAPACITY
    if (self->queue.is_room_wanted)
        return;
#endif
    self->lent_lane = lane;
    pool__acquire(&self->queue.take_lock);
    pool__move_to_front(&self->loan.ready, &self->ready);
    pool__move_to_front(&self->loan.on_lanes, &self->on_lanes);
    pool__move_to_front(&self->loan.waiting, &lane->pool__waiting);
    self->steps_before_loan = pool__loan_steps(self);
    pool__release(&self->queue.take_lock);
}

POOL__OUT_OF_LINE static void pool__end_loan(pool_executor *self) {
    pool_lane *lane = self->lent_lane;
    self->lent_lane = NULL;
    pool__acquire(&self->queue.take_lock);
    pool__move_to_front(&self->ready, &self->loan.ready);
    pool__move_to_front(&self->on_lanes, &self->loan.on_lanes);
    pool__move_to_front(&lane->pool__waiting, &self->loan.waiting);
    size_t relays = pool__loan_steps(self) - self->steps_before_loan;
    pool__count_loan_step(self);
    pool__release(&self->queue.take_lock);
    self->held -= relays;
    lane->pool__held -= relays;
    lane->pool__unfinished -= relays;
    pool__count_lane_jobs(self, self->lane_jobs - relays);
}

static inline void pool__recall_loan(pool_executor *self) {
    if (self->lent_lane)
        pool__end_loan(self);
}

/* For a taker that would otherwise sleep. Returns once the first post is done or the lane is not on
 * loan, and recalls it after one spin. May let go of the lock. */
static void pool__await_relay(pool_executor *self, const pool_lane *lane, int64_t deadline) {
    bool is_spinning = pool__start_spin(&pool__lane_spinner, deadline);
    while (self->lent_lane == lane) {
        size_t seen = pool__loan_steps(self);
        if (pool__first_done_post(lane))
            return;
        if (!is_spinning) {
            pool__recall_loan(self);
            return;
        }
        pool__suspend(self);
        do
            is_spinning = pool__spin(&pool__lane_spinner, POOL__LAZY_POLL);
        while (is_spinning && pool__loan_steps(self) == seen);
        pool__resume(self);
    }
}

/* Called with the take lock. As pool__pass_turn and then pool__take_ready. */
static pool_future *pool__start_next_on_loan(pool_executor *self) {
    struct pool__loan *loan = &self->loan;
    pool_future *heir = pool__first_held(&loan->on_lanes);
    pool__unlink(&loan->waiting, &heir->lane_link);
    pool__unlink(&loan->on_lanes, &heir->held_link);
    pool__append(&loan->ready, &heir->held_link);
    heir->held_in = &self->ready;
    heir->has_turn = true;
    if (loan->on_lanes.first)
        pool__prefetch_future(pool__first_held(&loan->on_lanes));

    pool_future *next = pool__first_held(&loan->ready);
    pool__unlink(&loan->ready, &next->held_link);
    next->held_in = NULL;
    pool__toggle_running(next);
    return next;
}

/* Called without the lock. Ends the worker's job and gives it the next, or else returns false. */
static bool pool__relay(pool_executor *self, pool__worker *worker, pool__ending ending) {
    pool_future *post = worker->job.future;
    if (!pool__can_relay(post))
        return false;
#if POOL__HAS_LEFT_LOOPS
    if (self->unattended_loops > 0)
        return false;
#endif
#if POOL__HAS_RESIZE
    if (self->is_overstaffed)
        return false;
#endif
    pool__acquire(&self->queue.take_lock);
    const pool_future *heir = pool__first_held(&self->loan.on_lanes);
    if (!heir || heir->lane != post->lane || self->stopping || !pool__is_empty(self)) {
        pool__release(&self->queue.take_lock);
        return false;
    }
    worker->job = pool__job_of(pool__start_next_on_loan(self));
    /* Before the release, so that whoever recalls the loan finds the post done. */
    pool__tally_ending(worker, ending);
    pool__link *getters = pool__mark_done(post, pool__outcome_of(ending), NULL);
    pool__count_loan_step(self);
    pool__release(&self->queue.take_lock);
    worker->has_relayed = true;
    if (getters)
        pool__unpark_chain(getters);
    return true;
}

//> into fields
pool_lane *lent_lane; /* NULL unless there is a loan */
size_t steps_before_loan;

//> into settled fields
/* Guarded by the take lock, and so on a line of its own. */
struct pool__loan {
    _Alignas(POOL__CACHE_LINE) atomic_size_t steps; /* relays and recalls; takers spin on it */
    pool__list ready, on_lanes, waiting; /* from the pool's lists and the lane's of those names */
} loan;

//> into worker fields
bool has_relayed; /* since it last ran dry */
