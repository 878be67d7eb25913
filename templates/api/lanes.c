//> The calls on a lane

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
    int64_t deadline = pool__deadline_in(self, timeout);
    pool__begin_visit(self);
    pool__stripe *stripe = pool__lock_lane(self, lane);
    pool__awaited awaited = {.kind = POOL__A_LANE, .subject = lane};
    int error = 0;
    if (!pool__is_lane_idle(lane)) {
        pool__waiter waiter;
        pool__open_waiter(&waiter, &awaited);
        pool__add_watch(&waiter, &stripe->lock, &lane->pool__awaiting_idle, false);
        error = pool__wait_for_tasks(self, &waiter, NULL, deadline, POOL_FOREVER);
    }
    pool__unlock(&stripe->lock);
    pool__end_visit(self);
    return awaited.has_given_up ? EDEADLK : error;
}

void pool_lane_close(pool_executor *self, pool_lane *lane) {
    if (pool__is_inherited(self))
        return;
#if POOL__HAS_CHECKS
    pool__check_owner(__func__, self, &lane->pool__owner, "lane", NULL);
#endif
    pool__begin_visit(self);
    pool__stripe *stripe = pool__lock_lane(self, lane);
    lane->pool__is_closed = true;
    pool__wake_all(&lane->pool__submitters);
    pool__wake_all(&lane->pool__takers);
#if POOL__HAS_LIMITED_ROOM || POOL__HAS_MAX_WAIT
    pool__wake_all(&lane->pool__blocked);
#endif
    pool__unlock(&stripe->lock);
    pool__end_visit(self);
}

int pool_lane_post(
    pool_executor *self, pool_lane *lane, pool_future *future, pool_task task, int64_t timeout) {
    if (!future)
        return EINVAL;
    task = pool_on_lane(lane, task);
#if POOL__HAS_CHECKS
    pool__check_hand_in(__func__, self, future, &task);
#endif
    pool__job job = pool__arm(future, self, &task, POOL__FOR_LANE_TAKE);
    return lane ? pool__hand_in(self, &job, POOL__BY_WAITING, timeout)
                : pool__refuse_invalid(self, future);
}

/* The next three are called with the lane's lock. */

static bool pool__has_no_more_posts(const pool_executor *self, const pool_lane *lane) {
    return !lane->pool__posts.first && (lane->pool__is_closed || self->phase != POOL__OPEN);
}

static int pool__await_lane_post(
    pool_executor *self, pool__stripe *stripe, pool_lane *lane, int64_t deadline) {
    if (pool__has_no_more_posts(self, lane))
        return ESHUTDOWN;
    if (pool__is_past(self, deadline))
        return ETIMEDOUT;
    pool__waiter waiter;
    pool__awaited awaited = {.kind = POOL__A_LANE_POST, .subject = lane};
    pool__open_waiter(&waiter, &awaited);
    pool__watch_lane(&waiter, stripe, &lane->pool__takers, pool__may_need_help(self, deadline));
    pool__wait_for_tasks(self, &waiter, &pool__lane_spinner, deadline, POOL_FOREVER);
    return awaited.has_given_up ? EDEADLK : 0;
}

static void pool__unpost(pool_executor *self, pool_lane *lane, pool_future *post) {
    pool__unlink(&lane->pool__posts, &post->part_of.post_link);
    pool__free_lane_place(lane);
    if (lane->pool__takers.first && pool__first_done_post(lane))
        pool__wake_taker(&lane->pool__takers);
    else if (pool__has_no_more_posts(self, lane))
        pool__wake_all(&lane->pool__takers);
#if POOL__HAS_CHECKS
    pool__forget_future(self, post);
#endif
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
    int64_t deadline = pool__deadline_in(self, timeout);
    pool__begin_visit(self);
#if POOL__HAS_GROUPS
    pool__enforce_limits(self);
#endif
    pool__stripe *stripe = pool__lock_lane(self, lane);
    int error = 0;
    while (!error && !(*done = pool__first_done_post(lane)))
        error = pool__await_lane_post(self, stripe, lane, deadline);
    if (!error)
        pool__unpost(self, lane, *done);
    pool__unlock(&stripe->lock);
    pool__end_visit(self);
    return error;
}

//> into declarations
/* Puts the task on the lane, once it is submitted. A lane's tasks go to workers in order, at most
 * `width` at a time. A task that has another lane becomes invalid (EINVAL). NULL takes it off. */
static inline pool_task pool_on_lane(pool_lane *lane, pool_task task) {
    bool clashes = lane && task.lane && task.lane != lane;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): it is never followed */
    task.lane = clashes ? (pool_lane *)POOL__CLASH : lane;
    return task;
}

/* Waits until all the lane's tasks have ended: ETIMEDOUT, or EDEADLK inside one. After 0 the lane
 * may be freed or zeroed, if no post is left in it and no other call on it is under way. Inside
 * the pool, this and pool_lane_take may run or drop the lane's tasks, as pool_get does its task. */
int pool_lane_await_idle(pool_executor *pool, pool_lane *lane, int64_t timeout);

/* Rejects later tasks with ESHUTDOWN, and lets the accepted ones finish. Does not wait. */
void pool_lane_close(pool_executor *pool, pool_lane *lane);

/* Like pool_try_submit, but after 0 the pool holds the future until pool_lane_take returns it. A
 * post that will never run keeps its place, as POOL_CANCELLED, with no drop call. */
int pool_lane_post(
    pool_executor *pool, pool_lane *lane, pool_future *future, pool_task task, int64_t timeout);

/* Delivers posts in the order of posting, each once it is done: ETIMEDOUT, or ESHUTDOWN once the
 * lane is closed or the pool has shut down, and none is left. */
int pool_lane_take(pool_executor *pool, pool_lane *lane, pool_future **done, int64_t timeout);
