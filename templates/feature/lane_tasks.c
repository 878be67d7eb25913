//> The tasks of a lane

/* A task touches its lane for the last time in the same hold of the lock in which its future
 * becomes done, and before it leaves its group; a post, when it is taken. So whoever learns of any
 * of these, under that lock or through `next`, may free the lane. */

static bool pool__lane_has_room(const pool_lane *lane, const pool__job *job) {
    bool is_claimed = lane->pool__claimant && lane->pool__claimant != job->task;
    return lane->capacity == 0 || lane->pool__places + is_claimed < lane->capacity;
}

static int pool__check_lane(const pool__job *job) {
    const pool_lane *lane = job->task->lane;
    if (lane->pool__is_closed)
        return ESHUTDOWN;
    return pool__lane_has_room(lane, job) ? 0 : POOL__LANE_FULL;
}

static void pool__join_lane(pool_future *future) {
    pool_lane *lane = future->lane = future->task.lane;
    lane->pool__places++;
    lane->pool__unfinished++;
    if (future->observer == POOL__FOR_LANE_TAKE)
        pool__append(&lane->pool__posts, &future->post_link);
#if POOL__HAS_CHECKS
    pool__set_owner(&lane->pool__owner, future->executor);
#endif
}

/* Each task that is ready goes behind those of other lanes, so lanes take turns. Returns whether
 * one became ready. Once the pool is stopping, pool_shutdown_now has them. */
static bool pool__pass_turn(pool_executor *self, pool_lane *lane) {
    pool__link *first = lane->pool__waiting.first;
    if (!first || lane->pool__turns >= pool__width_of(lane) || self->stopping)
        return false;
    pool_future *future = POOL__OWNER(first, pool_future, lane_link);
    pool__unlink(&lane->pool__waiting, first);
    pool__give_turn(future);
    lane->pool__ready++;
    pool__make_ready(self, future);
    return true;
}

/* Accepts the job. May let go of the lock, but only after that. */
static int pool__enqueue_on_lane(pool_executor *self, const pool__job *job) {
    if (pool__reserve_record(self, job) != 0)
        return ENOMEM;
    pool__job kept = pool__keep(self, job);
    pool_lane *lane = kept.task->lane;
    pool__accept(self, &kept);
    pool__join_lane(kept.future);
    pool__hold(self, kept.future, &self->on_lanes);
    pool__append(&lane->pool__waiting, &kept.future->lane_link);
    lane->pool__held++;
    pool__count_lane_jobs(self, self->lane_jobs + 1);
    if (pool__pass_turn(self, lane))
        pool__serve_ready_now(self);
    else
        pool__wake_if_held_up(self, lane);
    return 0;
}

static void pool__free_lane_place(pool_executor *self, pool_lane *lane) {
    lane->pool__places--;
    pool__wake_one_second(self, &lane->pool__submitters);
#if POOL__HAS_CHECKS
    if (lane->pool__places == 0)
        pool__set_owner(&lane->pool__owner, NULL);
#endif
}

static void pool__end_turn(pool_executor *self, pool_future *future) {
    if (future->has_turn) {
#if POOL__HAS_LOANS
        pool__recall_loan(self);
#endif
        future->has_turn = false;
        future->lane->pool__turns--;
        pool__pass_turn(self, future->lane);
    }
}

static void pool__leave_lane(pool_executor *self, pool_future *future) {
    pool_lane *lane = future->lane;
    pool__end_turn(self, future);
    if (future->observer != POOL__FOR_LANE_TAKE)
        pool__free_lane_place(self, lane);
    if (--lane->pool__unfinished == 0)
        pool__wake_all(self, &lane->pool__awaiting_idle);
}

static void pool__deliver_to_lane(pool_executor *self, pool_future *post) {
    //> NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a post has joined its lane
    if (post->lane->pool__posts.first == &post->post_link)
        pool__wake_one_second(self, &post->lane->pool__takers);
    else
        pool__wake_if_held_up(self, post->lane);
}

static bool pool__has_no_more_posts(const pool_executor *self, const pool_lane *lane) {
    return !lane->pool__posts.first && (lane->pool__is_closed || self->phase != POOL__OPEN);
}

static void pool__unpost_from_lane(pool_executor *self, pool_future *post) {
    pool_lane *lane = post->lane;
    pool__unlink(&lane->pool__posts, &post->post_link);
    pool__free_lane_place(self, lane);
    if (lane->pool__takers.first && pool__first_done_post(lane))
        pool__wake_one_second(self, &lane->pool__takers);
    else if (pool__has_no_more_posts(self, lane))
        pool__wake_all_second(self, &lane->pool__takers);
}

#if POOL__HAS_CAPACITY && !POOL__HAS_THREADS_FIRST
/* A full pool grows for a task whose turn would come at once. The new worker takes the first ready
 * job instead, so that none overtakes, and that makes room. */
static bool pool__can_grow_for_lane(const pool_executor *self, const pool__job *job) {
    const pool_lane *lane = job->task->lane;
    return lane && lane->pool__ready > 0 && lane->pool__turns < pool__width_of(lane) &&
        self->workers < self->max_size;
}

/* May let go of the lock. */
static int pool__grow_for_lane(pool_executor *self) {
    int error = pool__start_worker(self);
    while (!error && self->starting > 0 && !pool__own_worker(self))
        pool__wait(self, &self->awaiting_start, POOL_FOREVER);
    return error;
}
#endif
