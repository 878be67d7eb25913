//> Waiting for room

/* Admits the job as soon as there is room, or returns ETIMEDOUT. May let go of the lock. */
static int pool__await_room(pool_executor *self, const pool__job *job, int64_t deadline) {
#if POOL__HAS_LANES
    if (job->task->lane)
        return pool__await_room_on_lane(self, job, deadline);
#endif
#if POOL__HAS_LIMITED_ROOM
    int error = pool__admit(self, job);
    for (bool has_waited = false; error == POOL__FULL && !pool__has_passed(deadline);) {
        has_waited |= pool__await_place(self, job, has_waited, deadline);
        error = pool__admit(self, job);
    }
    pool__stop_awaiting_place(self, job);
    return error == POOL__FULL ? ETIMEDOUT : error;
#else
    return pool__admit(self, job);
#endif
}
