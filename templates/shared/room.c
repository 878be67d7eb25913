//> Room in a shared queue

/* How long the queue may be before there is no room for this job. */
static size_t pool__limit_for(const pool_executor *self, const pool__job *job) {
    size_t set_aside = pool__is_claimed_from(self, job);
#if POOL__HAS_LANES
    set_aside += self->lane_jobs;
#endif
    return set_aside < self->capacity ? self->capacity - set_aside : 0;
}

static bool pool__has_room(pool_executor *self, const pool__job *job) {
    return pool__is_shorter(&self->queue, pool__limit_for(self, job));
}

/* Workers take without the pool's lock, so a submitter asks the next of them to wake it. The take
 * lock orders the two: a take either shows here, or sees the request. */
static bool pool__request_room(pool_executor *self, const pool__job *job) {
#if POOL__HAS_LOANS
    pool__recall_loan(self);
#endif
    pool__acquire(&self->queue.take_lock);
    bool is_full = !pool__has_room(self, job);
    if (is_full)
        self->queue.is_room_wanted = true;
    pool__release(&self->queue.take_lock);
    return is_full;
}

/* One request wakes one submitter, who passes it on. */
static void pool__offer_room(pool_executor *self) {
    if (!self->queue.is_room_wanted)
        return;
    self->queue.is_room_wanted = false;
    pool__wake_one(self, &self->awaiting_room);
}

/* Needs no lock, though the answer may be stale. */
static size_t pool__places_in_use(pool_executor *self) {
#if POOL__HAS_LANES
    return pool__length(&self->queue) + self->lane_jobs;
#else
    return pool__length(&self->queue);
#endif
}

static _Thread_local pool__spinner pool__room_spinner;

/* May let go of the lock, to spin for room. Returns false if the caller should sleep instead. */
static bool pool__spin_for_room(pool_executor *self, const pool__job *job, int64_t deadline) {
    if (self->awaiting_room.first || !pool__start_spin(&pool__room_spinner, deadline))
        return false;
    size_t in_use = pool__places_in_use(self);
    if (pool__has_room(self, job))
        return true;
    pool__suspend(self);
    while (pool__spin(&pool__room_spinner, POOL__LAZY_POLL) &&
        pool__places_in_use(self) >= in_use && self->phase == POOL__OPEN) {
    }
    pool__resume(self);
    return true;
}
