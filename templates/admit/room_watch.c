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

//> into watch for room
if (pool__spin_for_room(self, deadline) || !pool__request_room(self)) {
    error = pool__admit(self, job);
    continue;
}

//> into stop watching for room
/* One request wakes one submitter, who passes it on. */
if (self->awaiting_room.first && !pool__request_room(self))
    pool__wake_one(self, &self->awaiting_room);

//> into take end
atomic_bool room_wanted; /* set under both locks, cleared under the pool's */

//> into made room
pool__offer_room(self);

//> into took job
if (self->queue.room_wanted) {
    pool__lock(self);
    pool__offer_room(self);
    pool__unlock(self);
}

//> into room offer
static void pool__offer_room(pool_executor *self) {
    if (!self->queue.room_wanted)
        return;
    self->queue.room_wanted = false;
    pool__wake_one(self, &self->awaiting_room);
}
