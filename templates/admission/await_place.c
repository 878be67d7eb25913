//> Waiting for a place in the pool

static _Thread_local pool__spinner pool__room_spinner;

/* Returns whether a place has been freed meanwhile. One that has waited in vain does not spin. */
static bool pool__spin_for_place(pool_executor *self, const pool__job *job, int64_t deadline) {
    uint64_t freed = self->places_freed;
    if (job->has_waited || (freed & POOL__ROOM_WANTED) ||
        !pool__start_spin(&pool__room_spinner, deadline))
        return false;
    pool__wish wish = {job->wanted_place, true, self->claimed_place};
    while (self->phase == POOL__OPEN && pool__spin(&pool__room_spinner, POOL__LAZY_POLL))
        if (pool__fits(self, wish, self->places_taken, self->places_freed))
            return true;
    return false;
}

/* Called with the pool's lock. Whether the job should rather be admitted anew. */
static bool pool__has_other_hope(const pool_executor *self, const pool__job *job) {
    bool can_grow = self->can_grow && !job->cannot_grow && job->wanted_place == POOL__PLACE;
    return !pool__may_accept(self, job) || can_grow || pool__seated_threads(self) == 0;
}

/* Waits until the pool may have a place for the job. Gives 0, or why its lane refuses it. */
static int pool__await_place(pool_executor *self, pool__job *job, int64_t deadline) {
    if (!job->has_spun && (job->has_spun = pool__spin_for_place(self, job, deadline)))
        return 0;
    pool__waiter waiter;
    pool__open_waiter(&waiter, job);
    int64_t alarm = POOL_FOREVER;
    pool__lock(&self->lock);
    bool insists = job->has_waited && !self->claimant;
    pool__add_watch(&waiter, &self->lock, pool__line_for(self, job), insists);
    int error = pool__has_other_hope(self, job) ? EAGAIN : 0;
#if POOL__HAS_GROUPS
    pool__mind_limits(&waiter);
    if (job->task->group &&
        !pool__watch_group(self, job->task->group, &waiter, POOL__IS_CANCELLED, &alarm))
        error = EAGAIN;
#endif
#if POOL__HAS_LANES
    bool is_blocking = !error && job->task->lane;
    if (is_blocking)
        error = pool__begin_blocking(self, job, &waiter, deadline == POOL_FOREVER);
#endif
    if (!error && insists)
        pool__set_claimant(self, job);
    pool__offer_room(self);
    int verdict = pool__wait_as_stuck(self, &waiter, NULL, error ? 0 : deadline, alarm);
#if POOL__HAS_LANES
    if (is_blocking)
        pool__end_blocking(self, job, deadline == POOL_FOREVER);
#endif
    if (self->claimant == job)
        pool__set_claimant(self, NULL);
    if (!error && verdict == 0)
        pool__take_place(self, job, job->wanted_place);
    job->has_waited |= !error;
    pool__offer_room(self);
    pool__unlock(&self->lock);
    return error == EAGAIN ? 0 : error;
}

//> into job fields
bool has_spun;
