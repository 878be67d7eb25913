//> Timers on a lane

/* A pending timer is expected: it keeps its lane from being idle, but has no place there. */

/* Called with the lane's lock, as is the next. */
static void pool__expect_timer(pool_future *timer) {
    timer->task.lane->pool__timers++;
    timer->standing = POOL__EXPECTED;
}

/* Whatever the lane's room. */
static void pool__receive_timer(pool_future *timer) {
    timer->task.lane->pool__timers--;
    timer->task.lane->pool__places++;
}

/* For a timer that is being set. Gives 0 or ESHUTDOWN. */
static int pool__announce_timer(pool_executor *self, const pool__job *job) {
    pool__stripe *stripe = pool__lock_lane(self, job->task->lane);
    int error = pool__check_lane(job);
    if (!error)
        pool__expect_timer(job->future);
#if POOL__HAS_CHECKS
    if (!error)
        pool__set_owner(&job->task->lane->pool__owner, self);
#endif
    pool__unlock(&stripe->lock);
    return error;
}

/* For one that is due. If the lane is closed it is made ready with no turn, and so is dropped. */
static void pool__pass_to_lane(pool_executor *self, pool_future *timer) {
    pool__stripe *stripe = pool__lock_lane(self, timer->task.lane);
    if (timer->task.lane->pool__is_closed) {
        pool__make_ready(self, timer);
    } else {
        pool__receive_timer(timer);
        pool__enter_lane(self, stripe, timer);
    }
    pool__unlock(&stripe->lock);
}

/* One that is still expected when it is taken comes to its lane only to end there. */
static void pool__stop_expecting(pool_executor *self, pool_future *timer) {
    pool__stripe *stripe = pool__lock_lane(self, timer->task.lane);
    pool__receive_timer(timer);
    timer->task.lane->pool__unfinished++;
    timer->standing = POOL__OFF_TURN;
    pool__unlock(&stripe->lock);
}

/* A series leaves its lane after each run. */
static void pool__expect_again(pool_executor *self, pool__job *job) {
    pool__stripe *stripe = pool__lock_lane(self, job->task->lane);
    pool__expect_timer(job->future);
    pool__leave_lane(self, stripe, job);
    pool__unlock(&stripe->lock);
}
