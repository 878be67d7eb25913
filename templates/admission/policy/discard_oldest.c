//> The policy: drop the task that has waited longest

/* The new job is queued first, beyond the capacity, since that may yet fail. */

/* No worker takes a job while the window is shut, so the oldest goes only if it really must. */
static bool pool__evict_if_overfull(pool_executor *self, pool__job *victim, pool_task *buffer) {
    pool__ring *ring = &self->queue;
    pool__lock(&ring->lock);
    uint64_t head = pool__shut_window(ring);
    pool__wish wish = {POOL__PLACE, true, self->claimed_place};
    uint64_t taken = self->places_taken - POOL__ONE_PLACE;
    bool is_evicted = false;
    if (pool__fits(self, wish, taken, self->places_freed))
        pool__reopen(ring, head);
    else
        is_evicted = pool__take_first(ring, victim, buffer);
    pool__unlock(&ring->lock);
    return is_evicted;
}

static int pool__apply_policy(pool_executor *self, pool__job *job, int answer, int64_t deadline) {
    pool__job victim;
    pool_task buffer;
    bool has_victim = false;
    pool__hold_for(self, job);
    pool__lock(&self->lock);
    job->is_cleared = true;
    answer = pool__admit_locked(self, job);
    if (answer == POOL__FULL) {
        pool__force_place(self);
        job->place = POOL__PLACE;
        answer = pool__place(self, job);
        has_victim = answer == 0 && pool__evict_if_overfull(self, &victim, &buffer);
    }
    if (has_victim) {
        pool__unpack(self, &victim, &buffer);
        victim.place = POOL__NO_PLACE;
        pool__add_place(self);
    }
    pool__unlock(&self->lock);
    if (has_victim) {
        pool__serve(self);
        pool__end(self, pool__own_worker(self), &victim, POOL__DROPPED);
    }
    return answer;
}
