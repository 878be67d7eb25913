//> Waiting for room, in a pool that can be full.

/* Admits the job as soon as there is room, or returns ETIMEDOUT. Lets go of the lock. */
static int pool__await_room(pool_executor *self, const pool__job *job, int64_t deadline) {
    int error = pool__admit(self, job);
    while (error == POOL__FULL && !pool__has_passed(deadline)) {
#if POOL__HAS_SHARED_QUEUE && POOL__HAS_CAPACITY
        if (pool__spin_for_room(self, deadline) || !pool__request_room(self)) {
            error = pool__admit(self, job);
            continue;
        }
#endif
        pool__wait(self, &self->awaiting_room, deadline);
        error = pool__admit(self, job);
    }
#if POOL__HAS_SHARED_QUEUE && POOL__HAS_CAPACITY
    /* One request wakes one submitter, who passes it on. */
    if (self->awaiting_room.first && !pool__request_room(self))
        pool__wake_one(self, &self->awaiting_room);
#endif
#if POOL__HAS_HANDOFF
    if (self->idle.first) /* below core, a submitter that was woken for it starts another instead */
        pool__wake_one(self, &self->awaiting_room);
#endif
    return error == POOL__FULL ? ETIMEDOUT : error;
}

//> into fields
pool__waitlist awaiting_room;
