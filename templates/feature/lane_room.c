//> Waiting for room on a lane

/* Lets go of the lock. A submitter that was woken for a place and lost it claims the next one. */
static void pool__await_lane_place(
    pool_executor *self, const pool__job *job, bool has_waited, int64_t deadline) {
    pool_lane *lane = job->task->lane;
    if (has_waited && !lane->pool__claimant)
        lane->pool__claimant = job->task;
    pool__waiter waiter = {.list = &self->lane_waiters,
        .second_list = &lane->pool__submitters,
        .subject = (void *)job,
        .jumps_queue = lane->pool__claimant == job->task};
    uint64_t accepted = self->accepted;
#if POOL__HAS_GROUPS
    pool__wait_as(self, &waiter, &pool__lane_spinner, deadline, pool__limit_of(job->task->group));
#else
    pool__wait_as(self, &waiter, &pool__lane_spinner, deadline, POOL_FOREVER);
#endif
    pool__judge_yields(self->accepted - accepted);
}

/* Passes on a wake-up that this submitter may have had, and did not use. */
static void pool__stop_awaiting_lane(pool_executor *self, pool_lane *lane) {
    pool__link *next = lane->pool__submitters.first;
    if (next && pool__lane_has_room(lane, POOL__OWNER(next, pool__waiter, second_link)->subject))
        pool__wake_one_second(self, &lane->pool__submitters);
}

/* As pool__await_room. It waits for one limit at a time, and holds up no one at the other. */
static int pool__await_room_on_lane(pool_executor *self, const pool__job *job, int64_t deadline) {
    pool_lane *lane = job->task->lane;
    int error = pool__admit(self, job);
    for (int before = 0; error < 0 && !pool__has_passed(deadline);) {
        bool is_stuck =
            error == POOL__LANE_FULL && deadline == POOL_FOREVER && pool__get_stuck(lane);
        if (is_stuck && pool__is_held_up(lane)) {
            pool__get_unstuck(lane);
            error = EDEADLK;
            break;
        }
#if POOL__HAS_LIMITED_ROOM
        if (error == POOL__FULL) {
            pool__stop_awaiting_lane(self, lane);
            pool__await_place(self, job, before == error, deadline);
        } else {
            pool__stop_awaiting_place(self, job);
            pool__await_lane_place(self, job, before == error, deadline);
        }
#else
        pool__await_lane_place(self, job, before == error, deadline);
#endif
        if (is_stuck)
            pool__get_unstuck(lane);
        before = error;
        if (lane->pool__claimant == job->task)
            lane->pool__claimant = NULL; /* it is first to look, so the claim has served */
        error = pool__admit(self, job);
    }
    if (error) /* an accepted task may have run by now, and had its lane freed */
        pool__stop_awaiting_lane(self, lane);
#if POOL__HAS_LIMITED_ROOM
    pool__stop_awaiting_place(self, job);
#endif
    return error < 0 ? ETIMEDOUT : error;
}
