//> Tasks that join their lane once their predecessors have ended

static bool pool__is_lane_closed(pool_executor *self, const pool_lane *lane) {
    pool__stripe *stripe = pool__lock_lane(self, lane);
    bool is_closed = lane->pool__is_closed;
    pool__unlock(&stripe->lock);
    return is_closed;
}

static void pool__expect_on_lane(pool_executor *self, pool_future *future) {
    pool__stripe *stripe = pool__lock_lane(self, future->task.lane);
    pool__append(&future->task.lane->pool__dependents, &future->link);
#if POOL__HAS_CHECKS
    pool__set_owner(&future->task.lane->pool__owner, self);
#endif
    pool__unlock(&stripe->lock);
}

/* Whatever the lane's room. One that is not ready comes only to end there. */
static void pool__arrive_on_lane(pool_executor *self, pool_future *future, bool is_ready) {
    pool_lane *lane = future->task.lane;
    pool__stripe *stripe = pool__lock_lane(self, lane);
    pool__unlink(&lane->pool__dependents, &future->link);
    lane->pool__places++;
    if (is_ready) {
        pool__enter_lane(self, stripe, future);
    } else {
        lane->pool__unfinished++;
        future->standing = POOL__OFF_TURN;
    }
    pool__unlock(&stripe->lock);
}
