//> Finding the job that a wait needs on a lane

/* The next two are called with the lane's lock. The marks may be NULL. */

static bool pool__find_turn(
    pool_executor *self, pool__awaited *awaited, const pool_lane *lane, pool__marks *marks) {
    pool__quarry any = {.lane = lane, .marks = marks ? marks : &(pool__marks){0}};
    return awaited->is_stalled && pool__keep_found(awaited, pool__hunt(self, any));
}

static bool pool__find_on_lane(pool_executor *self, pool__awaited *awaited, pool__stripe *stripe,
    pool_future *future, pool__marks *marks) {
    if (!future || pool__state(future) != POOL_PENDING || future->standing == POOL__OFF_LANE)
        return false; /* and the lane may be gone */
    const pool_lane *lane = future->task.lane;
    bool gives_up = pool__may_take(awaited)
        ? awaited->must_give_up
        : future->is_held && pool__is_out_of_turns(lane, future);
    bool is_first = !future->is_held && pool__width_of(lane) == 1;
    if (!gives_up && !(is_first && pool__may_take(awaited)))
        return pool__find_turn(self, awaited, lane, marks);
    if (!pool__take_off_lane(self, stripe, future))
        return false;
    awaited->must_give_up = gives_up;
    return pool__keep_found(awaited, future);
}

static bool pool__find_for_lane_task(
    pool_executor *self, pool__awaited *awaited, pool_future *future, pool__marks *marks) {
    pool__stripe *stripe = pool__lock_lane(self, future->task.lane);
    bool is_found = pool__find_on_lane(self, awaited, stripe, future, marks);
    pool__unlock(&stripe->lock);
    return is_found;
}

/* For all its tasks, or for its first post. */
static bool pool__find_for_lane(pool_executor *self, pool__awaited *awaited, pool_lane *lane) {
    pool__stripe *stripe = pool__lock_lane(self, lane);
    bool is_found = awaited->kind == POOL__A_LANE
        ? pool__find_turn(self, awaited, lane, &awaited->marks)
        : pool__find_on_lane(self, awaited, stripe, pool__first_post(lane), &awaited->marks);
    pool__unlock(&stripe->lock);
#if POOL__HAS_DEPENDENCIES
    if (!is_found && awaited->kind == POOL__A_LANE && !awaited->is_eager)
        return pool__find_for_dependents(self, awaited, lane);
#endif
    return is_found;
}
