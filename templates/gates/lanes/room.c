//> Waiting for room on a lane

static _Thread_local pool__spinner pool__lane_spinner = {.yields = true};

/* Called with the lane's lock. The waiter also wakes at a shutdown. */
static void pool__watch_lane(
    pool__waiter *waiter, pool__stripe *stripe, pool__list *list, bool goes_first) {
    pool__add_watch(waiter, &stripe->lock, list, goes_first);
    pool__add_watch(waiter, &stripe->lock, &stripe->waiters, false);
}

/* Waits until the lane may have a place for the job. Gives 0 or EDEADLK. */
static int pool__await_lane_place(pool_executor *self, pool__job *job, int64_t deadline) {
    pool_lane *lane = job->task->lane;
    bool is_stuck = deadline == POOL_FOREVER && pool__is_inside_lane(lane);
    pool__waiter waiter;
    pool__open_waiter(&waiter, job);
    pool__stripe *stripe = pool__lock_lane(self, lane);
    if (is_stuck)
        pool__set_stuck(self, lane, true);
    bool waits = pool__check_lane(job) == POOL__LANE_FULL && pool__may_accept(self, job);
    bool is_held_up = waits && is_stuck && pool__is_held_up(lane);
    waits &= !is_held_up;
    pool__watch_lane(&waiter, stripe, &lane->pool__submitters, job->has_waited);
    int64_t alarm = POOL_FOREVER;
#if POOL__HAS_GROUPS
    pool__mind_limits(&waiter);
    if (job->task->group) {
        pool__unlock(&stripe->lock); /* the group's comes first */
        waits &= pool__watch_group(self, job->task->group, &waiter, POOL__IS_CANCELLED, &alarm);
        pool__lock(&stripe->lock);
    }
#endif
    pool__wait_as_stuck(self, &waiter, &pool__lane_spinner, waits ? deadline : 0, alarm);
    job->has_waited |= waits;
    if (is_stuck)
        pool__set_stuck(self, lane, false);
    if (pool__check_lane(job) == 0)
        pool__take_lane_place(job);
    pool__unlock(&stripe->lock);
    return is_held_up && !job->has_lane_place ? EDEADLK : 0;
}

/* For a job that was not accepted after all. */
static void pool__return_lane_place(pool_executor *self, pool__job *job) {
    if (!job->has_lane_place)
        return;
    pool__stripe *stripe = pool__lock_lane(self, job->task->lane);
    pool__free_lane_place(job->task->lane);
    pool__unlock(&stripe->lock);
    job->has_lane_place = false;
}

/* Returns false if it is closed already. */
static bool pool__watch_for_closing(pool_executor *self, pool_lane *lane, pool__waiter *waiter) {
    pool__stripe *stripe = pool__lock_lane(self, lane);
    pool__add_watch(waiter, &stripe->lock, &lane->pool__blocked, false);
    bool is_open = !lane->pool__is_closed;
    pool__unlock(&stripe->lock);
    return is_open;
}

/* For a submitter that is about to wait for room in the pool. It takes its place on the lane first,
 * so that two limits that are full by turns cannot starve it. Gives 0 if it should wait, an error,
 * or EAGAIN if it should try again at once. pool__end_blocking must follow. */
static int pool__begin_blocking(
    pool_executor *self, pool__job *job, pool__waiter *waiter, bool is_endless) {
    pool_lane *lane = job->task->lane;
    pool__stripe *stripe = pool__lock_lane(self, lane);
    pool__add_watch(waiter, &stripe->lock, &lane->pool__blocked, false);
    bool has_turn_now = job->wanted_place == POOL__HELD_PLACE && pool__joins_lane_now(job) &&
        pool__has_free_turn(lane);
    int error = pool__check_lane(job) != 0 || has_turn_now ? EAGAIN : 0;
    error = lane->pool__is_closed ? ESHUTDOWN : error;
#if POOL__HAS_TIMERS
    if (!error && !job->timer) /* which has none until it is due */
        pool__take_lane_place(job);
#else
    if (!error)
        pool__take_lane_place(job);
#endif
    if (is_endless)
        pool__set_stuck(self, lane, true);
#if POOL__HAS_CAPACITY
    if (!error && is_endless && pool__is_inside_lane(lane) && pool__count_jam(self, lane))
        error = EDEADLK;
#endif
    pool__unlock(&stripe->lock);
    return error;
}

static void pool__end_blocking(pool_executor *self, const pool__job *job, bool is_endless) {
    if (!is_endless)
        return;
    pool__stripe *stripe = pool__lock_lane(self, job->task->lane);
    pool__set_stuck(self, job->task->lane, false);
    pool__unlock(&stripe->lock);
}
