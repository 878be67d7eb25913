//> How workers, who take without the pool's lock, learn that a submitter waits for room.

/* Asks the next taker to wake a submitter, unless there is room by now. The take lock orders the
 * two: a take either shows here, or sees the request. */
static bool pool__request_room(pool_executor *self) {
    pool__acquire(&self->queue.take_lock);
    bool is_full = pool__queue_is_full(&self->queue);
    if (is_full)
        self->queue.room_wanted = true;
    pool__release(&self->queue.take_lock);
    return is_full;
}

static _Thread_local pool__spinner pool__room_spinner;

/* Lets go of the lock to spin until there is room. Returns false if it did not spin. */
static bool pool__spin_for_room(pool_executor *self, int64_t deadline) {
    if (self->awaiting_room.first || !pool__start_spin(&pool__room_spinner, deadline))
        return false;
    pool__suspend(self);
    while (pool__spin(&pool__room_spinner, POOL__LAZY_POLL) && pool__queue_is_full(&self->queue) &&
        self->phase == POOL__OPEN) {
    }
    pool__resume(self);
    return true;
}

//> into take end
atomic_bool room_wanted; /* set under both locks, cleared under the pool's */
