//> Everything that waits

/* Returns false if there is no memory. */
static bool pool__open_sources(pool_executor *self) {
#if POOL__HAS_FIFO
    bool is_open = pool__open_queue(self);
#else
    bool is_open = pool__make_first_block(self);
#endif
#if POOL__HAS_READY
    is_open &= pool__open_ready(self);
#endif
#if POOL__HAS_STEALING
    is_open &= pool__open_rosters(self);
#endif
#if POOL__HAS_TIMERS
    self->next_alarm = self->watched_alarm = POOL_FOREVER;
#endif
#if POOL__HAS_DELAY
    self->first_overrun = POOL_FOREVER;
#endif
#if POOL__HAS_GROUPS
    self->limit_alarm = self->watched_alarm = POOL_FOREVER;
    is_open &= (self->group_stripes = pool__open_stripes(self)) != NULL;
#endif
#if POOL__HAS_LANES
    is_open &= (self->lane_stripes = pool__open_stripes(self)) != NULL;
#endif
#if POOL__HAS_RESERVED_RECORDS && POOL__HAS_FIFO
    is_open &= pool__make_first_block(self);
#endif
    return is_open;
}

static void pool__close_sources(pool_executor *self) {
#if POOL__HAS_FIFO
    pool__close_queue(self);
#endif
#if POOL__HAS_READY
    pool__close_ring(&self->ready);
#endif
#if POOL__HAS_STEALING
    pool__close_rosters(self);
#endif
#if POOL__HAS_GROUPS
    pool__close_stripes(self, self->group_stripes);
#endif
#if POOL__HAS_LANES
    pool__close_stripes(self, self->lane_stripes);
#endif
#if POOL__HAS_DEPENDENCIES
    pool__close_sheets(self);
#endif
#if POOL__HAS_RECORDS
    pool__close_records(self);
#endif
}

/* Takes no lock, as the next does not. */
static size_t pool__ready_jobs(pool_executor *self, size_t enough) {
    size_t count = pool__queue_length(self);
#if POOL__HAS_READY
    count += pool__ready_length(self);
#endif
#if POOL__HAS_STEALING
    count += pool__count_own_tasks(self, enough);
#endif
    return count;
}

static size_t pool__queued(pool_executor *self) {
    size_t count = pool__ready_jobs(self, SIZE_MAX);
#if POOL__HAS_DEPENDENCIES
    count += pool__dependents_waiting(self);
#endif
#if POOL__HAS_TIMERS
    count += self->timer_count;
#endif
#if POOL__HAS_GROUPS
    count += pool__waiting_in(self, self->group_stripes);
#endif
#if POOL__HAS_LANES
    count += pool__waiting_in(self, self->lane_stripes);
#endif
    return count;
}

static size_t pool__demand(pool_executor *self) {
#if POOL__HAS_BLOCKING
    if (!pool__may_take_more(self))
        return pool__lacks_watcher(self);
#endif
    size_t demand = 0;
#if POOL__HAS_LOOPS
    demand += pool__loop_demand(self);
#endif
#if POOL__HAS_STEALING
    if (pool__can_steal_fork(self))
        return self->max_size / 2 + 1; /* they are not counted, and each may make more */
#endif
    if (self->stopping)
        return demand;
#if POOL__HAS_ALARM
    if (pool__is_watch_wrong(self))
        demand += pool__has_come(self, pool__first_alarm(self)) ? POOL__FAN_OUT : 1;
#endif
    return demand + pool__ready_jobs(self, POOL__FAN_OUT);
}

static bool pool__is_task_waiting(pool_executor *self) {
    size_t count = pool__ready_jobs(self, POOL__FAN_OUT);
#if POOL__HAS_ALARM
    count += pool__has_come(self, pool__first_alarm(self));
#endif
#if POOL__HAS_LIMITED_ROOM && POOL__HAS_WORKER_PLACES
    count += (self->places_freed & POOL__ROOM_WANTED) != 0;
#endif
    return count > 0 && count > pool__searchers(self->idle);
}

/* From the queue, or from the ready jobs. */
static bool pool__withdraw_queued(pool_executor *self, pool_future *future) {
#if POOL__HAS_READY || POOL__HAS_PRIORITY
    return pool__withdraw_ready(self, future);
#else
    return pool__withdraw_from_ring(future);
#endif
}

/* It looks in the order in which a job moves, so it misses none on its way. */
static bool pool__withdraw(pool_executor *self, pool_future *future) {
#if POOL__HAS_DEPENDENCIES
    if (pool__withdraw_dependent(self, future))
        return true;
#endif
#if POOL__HAS_TIMERS
    if (pool__withdraw_timer(self, future))
        return true;
#endif
#if POOL__HAS_LANES
    if (future->task.lane)
        return pool__withdraw_from_lane(self, future);
#endif
    return pool__withdraw_queued(self, future);
}

/* Takes out the first ready job that is wanted, or returns NULL. */
static pool_future *pool__hunt(pool_executor *self, pool__quarry quarry) {
#if POOL__HAS_READY
    pool_future *future = pool__hunt_in_ready(self, quarry);
    if (future)
        return future;
#endif
#if POOL__HAS_READY && POOL__HAS_LANES
    if (quarry.lane)
        return NULL;
#endif
#if POOL__HAS_STEALING && POOL__HAS_COMPLETIONS
    pool_future *own = pool__hunt_in_own_tasks(self, quarry);
    if (own)
        return own;
#endif
    return pool__hunt_in_queue(self, quarry);
}

/* Takes out the first of them all, but for a `next` that waits for its group. A task with no future
 * is copied to the buffer. */
static bool pool__evict(pool_executor *self, pool__job *job, pool_task *buffer) {
#if POOL__HAS_READY
    if (pool__evict_ready(self, job, buffer))
        return true;
#endif
#if POOL__HAS_STEALING
    if (pool__evict_own_task(self, job, buffer))
        return true;
#endif
    bool is_found = pool__evict_from_queue(self, job, buffer);
#if POOL__HAS_TIMERS
    is_found = is_found || pool__evict_timer(self, job);
#endif
#if POOL__HAS_LANES
    is_found = is_found || pool__evict_from_lanes(self, job);
#endif
    return is_found;
}

/* Called with the pool's lock, as is the next. After a change of `detour` or `stopping`, it waits
 * for the threads that read the old value under the lock of a list. */
static void pool__pass_through_lists(pool_executor *self) {
    POOL__ASSERT_HELD(&self->lock);
#if POOL__HAS_TIMERS
    pool__pass_through(&self->timers_lock);
#endif
#if POOL__HAS_LANES
    pool__visit_lanes(self);
#endif
#if POOL__HAS_PRIORITY
    pool__pass_through(&self->queue_lock);
#endif
}

/* No worker takes a task from now on. */
static void pool__stop_sources(pool_executor *self) {
    self->stopping = true;
#if POOL__HAS_FIFO
    pool__stop_ring(&self->queue);
#endif
#if POOL__HAS_READY
    pool__stop_ring(&self->ready);
#endif
#if POOL__HAS_STEALING
    for (pool__worker *seat = self->seats; seat; seat = seat->next)
        pool__stop_own_tasks(seat);
#endif
}

static int64_t pool__oldest_ready_job(pool_executor *self) {
    int64_t since = pool__oldest_in_queue(self);
#if POOL__HAS_READY
    since = pool__sooner(since, pool__oldest_ready(self));
#endif
#if POOL__HAS_STEALING
    since = pool__sooner(since, pool__oldest_own_task(self));
#endif
    return since;
}

static int64_t pool__oldest_wait(pool_executor *self) {
    int64_t since = pool__oldest_ready_job(self);
#if POOL__HAS_TIMERS
    since = pool__sooner(since, pool__oldest_timer(self));
#endif
#if POOL__HAS_LANES
    since = pool__sooner(since, pool__oldest_on_lanes(self));
#endif
    return since == POOL_FOREVER ? 0 : pool__time(self) - since;
}
