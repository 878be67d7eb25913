//> Jobs that are accepted, but in no queue

/* A job may have to wait for something other than a worker: a lane's task for its turn, a group's
 * `next` for the members. The pool holds it meanwhile, on a list linked through its future. Making
 * it ready moves it to `ready`, where every worker's loop looks. That needs no room or memory, so
 * it cannot refuse, and it works after a shutdown. On any of these lists a job counts as queued,
 * and under the pool's lock pool__unhold is the one way off them. */

static pool_future *pool__first_held(const pool__list *list) {
    return list->first ? POOL__OWNER(list->first, pool_future, held_link) : NULL;
}

/* The hint has one writer at a time, and a worker that misses it looks again under the lock. */
static void pool__count_ready(pool_executor *self, size_t count) {
    self->ready_count = count;
    if (atomic_load_explicit(&self->has_ready, memory_order_relaxed) != (count > 0))
        atomic_store_explicit(&self->has_ready, count > 0, memory_order_relaxed);
}

/* Puts an accepted job on a list, and takes it off any other but `ready`. */
static void pool__hold(pool_executor *self, pool_future *future, pool__list *list) {
    POOL__ASSERT_HELD(&self->lock);
    if (future->held_in)
        pool__unlink(future->held_in, &future->held_link);
    else
        self->held++;
    future->held_in = list;
    pool__append(list, &future->held_link);
}

/* pool__serve_ready must follow, as it does in pool__end_busy. */
static void pool__make_ready(pool_executor *self, pool_future *future) {
#if POOL__HAS_LOANS
    pool__recall_loan(self);
#endif
    pool__hold(self, future, &self->ready);
    pool__count_ready(self, self->ready_count + 1);
#if POOL__HAS_THREADS_FIRST
    self->demand++;
#endif
}

static void pool__unhold(pool_executor *self, pool_future *future) {
    POOL__ASSERT_HELD(&self->lock);
    bool was_ready = future->held_in == &self->ready;
    pool__unlink(future->held_in, &future->held_link);
    future->held_in = NULL;
    self->held--;
    if (was_ready)
        pool__count_ready(self, self->ready_count - 1);
#if POOL__HAS_LANES
    if (future->lane)
        pool__stop_waiting_on_lane(self, future);
#endif
#if POOL__HAS_GROUPS
    if (future->observer == POOL__FOR_CONTINUATION)
        pool__answer_waiters(self, POOL__OWNER(future, pool_group, pool__next));
#endif
}

/* Takes out a held job, which will not run. */
static pool__job pool__withdraw_held(pool_executor *self, pool_future *future) {
#if POOL__HAS_THREADS_FIRST
    self->demand -= future->held_in == &self->ready;
#endif
    pool__unhold(self, future);
#if POOL__HAS_LANES
    /* Before its drop function, which may wait for room that only the lane can make. The worker
     * that was called for this job finds the next in its place. */
    pool__end_turn(self, future);
#endif
    return pool__job_of(future);
}

#if POOL__HAS_LANES
/* The first has just been touched, so the one after it. And when the first passes on its turn,
 * that will write to the task behind its heir. */
static void pool__prefetch_next_ready(const pool_executor *self) {
    const pool_future *first = pool__first_held(&self->ready);
    if (!first)
        return;
    if (first->held_link.next)
        pool__prefetch_future(POOL__OWNER(first->held_link.next, pool_future, held_link));
    const pool__link *heir = first->lane ? first->lane->pool__waiting.first : NULL;
    if (heir && heir->next)
        pool__prefetch_future(POOL__OWNER(heir->next, pool_future, lane_link));
}
#endif

/* Gives the worker the first ready job. Once the pool is stopping, pool_shutdown_now has them. */
static bool pool__take_ready(pool_executor *self, pool__worker *worker) {
    if (self->ready_count == 0 || self->stopping)
        return false;
#if POOL__HAS_LOANS
    pool__recall_loan(self);
#endif
    pool_future *future = pool__first_held(&self->ready);
    pool__unhold(self, future);
#if POOL__HAS_LANES
    pool__prefetch_next_ready(self);
#endif
    worker->job = pool__job_of(future);
#if POOL__HAS_GROUPS
    if (future->observer == POOL__FOR_CONTINUATION) /* it may free the group that it is in */
        worker->job = pool__move_record(self, &worker->record, future);
#endif
    pool__toggle_running(worker->job.future);
    return true;
}

/* Takes back the joining of a group and a lane, for a job that was not accepted after all. */
static void pool__undo_ties(pool_executor *self, pool_future *future) {
#if POOL__HAS_LANES
    if (future->lane) {
        pool__leave_lane(self, future);
        if (future->observer == POOL__FOR_LANE_TAKE)
            pool__unpost_from_lane(self, future);
        future->lane = NULL;
    }
#endif
#if POOL__HAS_GROUPS
    if (future->group)
        pool__undo_joining(self, future);
#endif
}

//> into settled fields
_Alignas(POOL__CACHE_LINE) atomic_bool has_ready; /* polled by workers, so on its own line */

//> into fields
size_t held, ready_count;
pool__list ready;

//> into future fields
pool__link held_link;
pool__list *held_in; /* NULL unless it is held */
