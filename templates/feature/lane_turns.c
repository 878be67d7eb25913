//> Whose turn it is on a lane

/* A lane is guarded by the pool's lock. Its tasks are held, in order, until their turn comes, which
 * makes them ready. A turn lasts until the task has ended. */

static unsigned pool__width_of(const pool_lane *lane) {
    return lane->width ? lane->width : 1;
}

/* Whether a new task could go to a worker at once, and overtake none. */
static bool pool__is_first_in_line(const pool_lane *lane) {
    return lane->pool__turns < pool__width_of(lane) && lane->pool__ready == 0 &&
        !lane->pool__waiting.first;
}

static void pool__give_turn(pool_future *future) {
    future->has_turn = true;
    future->lane->pool__turns++;
}

#if POOL__HAS_CAPACITY
/* The count has one writer at a time, and those who read it without the lock want only a hint. */
static void pool__count_lane_jobs(pool_executor *self, size_t count) {
    atomic_store_explicit(&self->lane_jobs, count, memory_order_relaxed);
}
#endif

/* For a task that is no longer held. */
static void pool__stop_waiting_on_lane(pool_executor *self, pool_future *future) {
    if (future->has_turn)
        future->lane->pool__ready--;
    else
        pool__unlink(&future->lane->pool__waiting, &future->lane_link);
#if POOL__HAS_CAPACITY
    pool__count_lane_jobs(self, self->lane_jobs - 1);
    pool__offer_room(self);
#else
    (void)self;
#endif
}

//> into fields
pool__list on_lanes; /* the tasks of all lanes that wait for their turn, in the order they came */
pool__list lane_waiters; /* submitters, with their jobs as subjects, and takers */
#if POOL__HAS_CAPACITY
atomic_size_t lane_jobs; /* held, and so counted in `capacity` */
#endif

//> into future fields
pool_lane *lane; /* once it is on one */
pool__link lane_link;

//> into future flags
bool has_turn;
