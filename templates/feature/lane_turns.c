//> Whose turn it is on a lane

/* A lane is guarded by the pool's lock. Its tasks are held, in order, until their turn comes, which
 * makes them ready. A turn lasts until the task has ended. */

static _Thread_local pool__spinner pool__lane_spinner = {.serves_lane = true};

static unsigned pool__width_of(const pool_lane *lane) {
    return lane->width ? lane->width : 1;
}

/* Whether a new task could go to a worker at once, and overtake none. */
static bool pool__is_first_in_line(const pool_lane *lane) {
    return lane->pool__turns < pool__width_of(lane) && lane->pool__held == 0;
}

/* Needs no lock. NULL unless the frame is for a task of the lane, or for the end of one. */
static pool_future *pool__task_on_lane(const pool__frame *frame, const pool_lane *lane) {
    pool_future *task = frame->ending ? frame->ending : frame->future;
    return task && task->lane == lane ? task : NULL;
}

/* The first post, if it is done. */
static pool_future *pool__first_done_post(const pool_lane *lane) {
    pool__link *first = lane->pool__posts.first;
    pool_future *post = first ? POOL__OWNER(first, pool_future, post_link) : NULL;
    return post && pool__is_done(post) ? post : NULL;
}

static void pool__give_turn(pool_future *future) {
    future->has_turn = true;
    future->lane->pool__turns++;
}

/* The count has one writer at a time, and those who read it without the lock want only a hint. */
static void pool__count_lane_jobs(pool_executor *self, size_t count) {
    atomic_store_explicit(&self->lane_jobs, count, memory_order_relaxed);
}

/* For a task that is no longer held. */
static void pool__stop_waiting_on_lane(pool_executor *self, pool_future *future) {
    if (future->has_turn)
        future->lane->pool__ready--;
    else
        pool__unlink(&future->lane->pool__waiting, &future->lane_link);
    future->lane->pool__held--;
    pool__count_lane_jobs(self, self->lane_jobs - 1);
#if POOL__HAS_CAPACITY
    pool__offer_room(self);
#endif
}

//> into fields
pool__list on_lanes; /* the tasks of all lanes that wait for their turn, in the order they came */
pool__list lane_waiters; /* submitters, with their jobs as subjects, and takers */
atomic_size_t lane_jobs; /* those, and the ready ones: they count in any `capacity` */

//> into future fields
pool_lane *lane; /* once it is on one */
pool__link lane_link;

//> into future flags
bool has_turn;
