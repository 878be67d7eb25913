//> Submitters that wait for a place

/* All here is called with the pool's lock. A free place wakes one submitter, who offers the next in
 * its turn. A newcomer may take the place first, which saves a switch of threads. But a submitter
 * that has waited in vain claims the next one, and is given it, so that none starves. */

static pool__list *pool__line_for(pool_executor *self, const pool__job *job) {
    return &self->awaiting_room[job->wanted_place == POOL__HELD_PLACE];
}

static void pool__set_claimant(pool_executor *self, const pool__job *job) {
    self->claimant = job;
    self->claimed_place = job ? job->wanted_place : POOL__NO_PLACE;
}

/* Continuations or timers that follow one another never leave a worker idle. So a submitter that
 * waits is given a worker which would take one of those next. */
static bool pool__go_before_exempt_job(pool_executor *self, pool__job *job) {
    uint64_t taken = self->places_taken;
    int64_t idle = pool__idle_places(taken, self->places_freed);
    if (job->wanted_place != POOL__PLACE || idle > 0 || idle + pool__exempt_places(self) <= 0 ||
        !atomic_compare_exchange_strong(&self->places_taken, &taken, taken + POOL__ONE_PLACE))
        return false;
    job->place = POOL__PLACE;
    return true;
}

/* Returns false if the first in the line has to wait on. */
static bool pool__offer_room_to(pool_executor *self, const pool__list *line) {
    pool__watch *first = pool__watch_at(line->first);
    if (!first)
        return true;
    pool__job *job = first->waiter->subject;
#if POOL__HAS_EXEMPT_PLACES
    if (pool__has_no_queue(self) && pool__go_before_exempt_job(self, job)) {
        pool__wake(first, 0);
        return true;
    }
#endif
    pool__wish wish = {job->wanted_place, true, self->claimed_place};
    if (job == self->claimant) {
        wish.claimed = POOL__NO_PLACE;
        if (!pool__try_for_place(self, job, wish))
            return false;
        pool__set_claimant(self, NULL);
    } else if (!pool__fits(self, wish, self->places_taken, self->places_freed)) {
        return false;
    }
    pool__wake(first, 0);
    return true;
}

static void pool__offer_room(pool_executor *self) {
    POOL__ASSERT_HELD(&self->lock);
    pool__list *lines = self->awaiting_room;
    /* Before the look, so that a place that is freed after it brings another offer. */
    if (lines[0].first || lines[1].first)
        self->places_freed |= POOL__ROOM_WANTED;
    bool is_passed_on = pool__offer_room_to(self, &lines[0]);
    if (pool__offer_room_to(self, &lines[1]) && is_passed_on)
        self->places_freed &= ~(uint64_t)POOL__ROOM_WANTED;
}

static void pool__wake_submitters(pool_executor *self) {
    pool__wake_all(&self->awaiting_room[0]);
    pool__wake_all(&self->awaiting_room[1]);
}

//> into locked fields
pool__list awaiting_room[2]; /* for a place, and for a held one; each has its job as subject */
const pool__job *claimant;
