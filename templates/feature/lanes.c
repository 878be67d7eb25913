//> The calls on a lane

/* Needs no lock. */
static bool pool__is_inside_lane(const pool_lane *lane) {
    for (const pool__frame *frame = pool__innermost; frame; frame = frame->outer)
        if (pool__task_on_lane(frame, lane))
            return true;
    return false;
}

int pool_lane_await_idle(pool_executor *self, pool_lane *lane, int64_t timeout) {
    if (!self || !lane)
        return EINVAL;
    if (pool__is_inherited(self))
        return ESHUTDOWN;
#if POOL__HAS_CHECKS
    pool__check_owner(__func__, self, &lane->pool__owner, "lane", NULL);
#endif
    if (pool__is_inside_lane(lane))
        return EDEADLK;
    int64_t deadline = pool__deadline(timeout);
    pool__lock(self);
    pool__waiter waiter = {.list = &lane->pool__awaiting_idle};
    int error = 0;
    if (lane->pool__unfinished > 0)
        error = pool__await_tasks(self, &waiter, NULL, deadline, POOL_FOREVER);
    pool__unlock(self);
    return error;
}

#if POOL__HAS_LIMITED_ROOM
/* Wakes those whose lane will no longer have their job. */
static void pool__wake_refused(pool_executor *self, pool__list *submitters) {
    for (pool__link *link = submitters->first, *next; link; link = next) {
        next = link->next;
        pool__waiter *waiter = pool__waiter_at(link);
        if (waiter->subject && pool__check(self, waiter->subject) > 0)
            pool__wake(self, waiter, 0);
    }
}
#endif

void pool_lane_close(pool_executor *self, pool_lane *lane) {
    if (pool__is_inherited(self))
        return;
#if POOL__HAS_CHECKS
    pool__check_owner(__func__, self, &lane->pool__owner, "lane", NULL);
#endif
    pool__lock(self);
    lane->pool__is_closed = true;
    pool__wake_all_second(self, &lane->pool__submitters);
    pool__wake_all_second(self, &lane->pool__takers);
#if POOL__HAS_LIMITED_ROOM
    pool__wake_refused(self, &self->awaiting_room);
#endif
    pool__unlock(self);
}

int pool_lane_post(
    pool_executor *self, pool_lane *lane, pool_future *future, pool_task task, int64_t timeout) {
    if (!future)
        return EINVAL;
    task.lane = lane;
#if POOL__HAS_CHECKS
    pool__check_hand_in(__func__, self, future, &task);
#endif
    pool__job job = pool__arm(future, self, &task, POOL__FOR_LANE_TAKE);
    return lane ? pool__hand_in(self, job, POOL__BY_WAITING, timeout)
                : pool__refuse_invalid(self, job);
}

/* A worker has the lines of a post that is done. The first has just been touched, so the second. */
static void pool__prefetch_next_post(const pool_lane *lane) {
    const pool__link *second = lane->pool__posts.first ? lane->pool__posts.first->next : NULL;
    if (second)
        pool__prefetch_future(POOL__OWNER(second, pool_future, post_link));
}

int pool_lane_take(pool_executor *self, pool_lane *lane, pool_future **done, int64_t timeout) {
    if (!self || !lane || !done)
        return EINVAL;
    *done = NULL;
    if (pool__is_inherited(self))
        return ESHUTDOWN;
#if POOL__HAS_CHECKS
    pool__check_owner(__func__, self, &lane->pool__owner, "lane", NULL);
#endif
    int64_t deadline = pool__deadline(timeout);
    pool__lock(self);
    int error = 0;
    while (!(*done = pool__first_done_post(lane)) && !error) {
        pool__waiter waiter = {.list = &self->lane_waiters, .second_list = &lane->pool__takers};
        uint64_t accepted = self->accepted;
        if (pool__has_no_more_posts(self, lane))
            error = ESHUTDOWN;
#if POOL__HAS_LOANS
        else if (self->lent_lane == lane && !pool__has_passed(deadline))
            pool__await_relay(self, lane, deadline);
#endif
        else
            error = pool__await_tasks(self, &waiter, &pool__lane_spinner, deadline, POOL_FOREVER);
        pool__judge_yields(self->accepted - accepted);
    }
    if (*done) {
        error = 0;
        pool__unpost_from_lane(self, *done);
        pool__prefetch_next_post(lane);
#if POOL__HAS_CHECKS
        pool__forget_future(self, *done);
#endif
    }
    pool__unlock(self);
    return error;
}

//> into declarations
/* Puts the task on the lane, once it is handed in. A lane's tasks go to workers in order, at most
 * `width` at a time. */
static inline pool_task pool_on_lane(pool_lane *lane, pool_task task) {
    task.lane = lane;
    return task;
}

/* Waits until all the lane's tasks have ended: ETIMEDOUT, or EDEADLK inside one. After 0 the lane
 * may be freed or zeroed, if no post is left in it and no other call on it is under way. */
int pool_lane_await_idle(pool_executor *pool, pool_lane *lane, int64_t timeout);

/* Refuses later tasks with ESHUTDOWN, and lets the accepted ones finish. Does not wait. */
void pool_lane_close(pool_executor *pool, pool_lane *lane);

/* Like pool_try_submit, but after 0 the pool holds the future until pool_lane_take returns it. A
 * post that will never run keeps its place, as POOL_CANCELLED, with no drop call. */
int pool_lane_post(
    pool_executor *pool, pool_lane *lane, pool_future *future, pool_task task, int64_t timeout);

/* Gives back posts in the order of posting, each once it is done: ETIMEDOUT, or ESHUTDOWN once the
 * lane is closed or the pool has shut down, and all are taken. */
int pool_lane_take(pool_executor *pool, pool_lane *lane, pool_future **done, int64_t timeout);
