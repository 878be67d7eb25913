//> Waiting for room, in a pool that can be full.

/* Admits the job as soon as there is room, or returns ETIMEDOUT. Lets go of the lock. */
static int pool__await_room(pool_executor *self, const pool__job *job, int64_t deadline) {
    int error = pool__admit(self, job);
    while (error == POOL__FULL && !pool__has_passed(deadline)) {
        //> insert watch for room
        pool__wait(self, &self->awaiting_room, deadline);
        error = pool__admit(self, job);
    }
    //> insert stop watching for room
    return error == POOL__FULL ? ETIMEDOUT : error;
}

//> into fields
pool__waitlist awaiting_room;

//> into closing
pool__wake_all(self, &self->awaiting_room);

//> into seat freed
pool__wake_all(self, &self->awaiting_room);

//> into resized, if present
pool__wake_all(self, &self->awaiting_room);
