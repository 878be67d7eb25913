//> The tasks of a lane

/* A lane holds its tasks, in order, until their turn comes, which makes them ready. A turn lasts
 * until the task has ended. A task touches its lane for the last time under the same hold of the
 * lock in which its future becomes done, and before it leaves its group; a post, when it is taken.
 * So whoever learns of any of these may free the lane. */

static pool__stripe *pool__lock_lane(const pool_executor *self, const pool_lane *lane) {
    pool__stripe *stripe = pool__stripe_of(self, self->lane_stripes, lane);
    pool__lock(&stripe->lock);
    return stripe;
}

/* The same, for a task that will change the lane. A store first brings its line in one transfer. */
static pool__stripe *pool__lock_lane_to_write(const pool_executor *self, pool_lane *lane) {
    pool__prefetch_to_write(&lane->pool__turns);
    pool__stripe *stripe = pool__lock_lane(self, lane);
    lane->pool__is_touched = true;
    return stripe;
}

/* From here to pool__join_lane, all is called with the lane's lock. */

static bool pool__has_free_turn(const pool_lane *lane) {
    return lane->pool__turns < pool__width_of(lane) && lane->pool__held == 0;
}

static bool pool__is_lane_idle(const pool_lane *lane) {
#if POOL__HAS_TIMERS
    if (lane->pool__timers > 0)
        return false;
#endif
#if POOL__HAS_DEPENDENCIES
    if (lane->pool__dependents.first)
        return false;
#endif
    return lane->pool__unfinished == 0;
}

static bool pool__lane_has_room(const pool_lane *lane) {
    return lane->capacity == 0 || lane->pool__places < lane->capacity;
}

/* Else it will join later, whatever the room. */
static bool pool__joins_lane_now(const pool__job *job) {
#if POOL__HAS_TIMERS
    if (job->timer)
        return false;
#endif
#if POOL__HAS_DEPENDENCIES
    if (job->after)
        return false;
#endif
    return job->task->lane;
}

static int pool__check_lane(const pool__job *job) {
    const pool_lane *lane = job->task->lane;
    if (lane->pool__is_closed)
        return ESHUTDOWN;
    bool needs_room = !job->has_lane_place && pool__joins_lane_now(job);
    return !needs_room || pool__lane_has_room(lane) ? 0 : POOL__LANE_FULL;
}

static void pool__take_lane_place(pool__job *job) {
    if (!pool__joins_lane_now(job)) /* it waits for room in the pool, and needs none here */
        return;
    job->task->lane->pool__places += !job->has_lane_place;
    job->has_lane_place = true;
}

/* A newcomer may take the place ahead of the submitter that this wakes, which saves a switch of
 * threads. But one that has waited in vain is given the next, so that none starves. */
static void pool__free_lane_place(pool_lane *lane) {
    lane->pool__places--;
    pool__watch *first = pool__watch_at(lane->pool__submitters.first);
    if (first && pool__lane_has_room(lane)) {
        pool__job *job = first->waiter->subject;
        if (job->has_waited)
            pool__take_lane_place(job);
        pool__wake(first, 0);
    }
#if POOL__HAS_CHECKS
    if (lane->pool__places == 0 && pool__is_lane_idle(lane))
        pool__set_owner(&lane->pool__owner, NULL);
#endif
}

/* Each task that is ready goes behind those of other lanes, so lanes take turns. */
static void pool__give_turn(pool_executor *self, pool_future *future) {
    future->task.lane->pool__turns++;
    future->standing = POOL__ON_TURN;
    pool__make_ready(self, future);
}

static void pool__tell_getters(pool_future *future);

static void pool__set_held(pool_future *future, bool is_held) {
    future->is_held = is_held;
    pool__tell_getters(future);
}

static void pool__stop_holding(pool_executor *self, pool__stripe *stripe, pool_future *future) {
    pool__set_held(future, false);
    pool_lane *lane = future->task.lane;
    pool__unlink(&lane->pool__waiting, &future->link);
    pool__count_waiting(stripe, -1);
    if (--lane->pool__held == 0)
        pool__unlink(&stripe->lanes, &lane->pool__in_stripe);
    pool__look_for_jam(self, lane);
}

/* For a future that has its place on the lane. */
static void pool__enter_lane(pool_executor *self, pool__stripe *stripe, pool_future *future) {
    pool_lane *lane = future->task.lane;
    lane->pool__unfinished++;
#if POOL__HAS_CHECKS
    pool__set_owner(&lane->pool__owner, self);
#endif
    if (future->observer == POOL__FOR_LANE_TAKE)
        pool__append(&lane->pool__posts, &future->part_of.post_link);
    if (pool__has_free_turn(lane)) {
        pool__give_turn(self, future);
        return;
    }
    future->standing = POOL__OFF_TURN;
    pool__set_held(future, true);
    pool__append(&lane->pool__waiting, &future->link);
    pool__count_waiting(stripe, 1);
    if (lane->pool__held++ == 0)
        pool__append(&stripe->lanes, &lane->pool__in_stripe);
    pool__look_for_jam(self, lane);
}

/* A worker stays with a serial lane for a few tasks that no one can ask about, so the lane's cache
 * lines move less often between it and the submitter. */
static bool pool__pass_turn_to_heir(pool_executor *self, const pool__job *job, pool_future *next) {
    const unsigned most_in_a_row = 3;
    pool__worker *own = pool__own_worker(self);
    if (!own || job != &own->job || job->future || !pool__is_record(next) ||
        pool__width_of(next->task.lane) > 1 || own->heirs_in_a_row >= most_in_a_row ||
        !pool__keep_as_heir(self, own, next))
        return false;
    next->task.lane->pool__turns++;
    next->standing = POOL__ON_TURN;
    return true;
}

static void pool__end_turn(pool_executor *self, pool__stripe *stripe, pool__job *job) {
    if (job->standing != POOL__ON_TURN)
        return;
    job->standing = POOL__OFF_TURN;
    pool_lane *lane = job->task->lane;
    lane->pool__turns--;
    pool_future *next = pool__future_at(lane->pool__waiting.first);
    /* Once the pool is stopping, pool_shutdown_now has the rest. */
    if (next && !self->stopping) {
        pool__stop_holding(self, stripe, next);
#if POOL__HAS_HEIRS
        if (pool__pass_turn_to_heir(self, job, next))
            return;
#endif
        pool__give_turn(self, next);
        pool__owe_call(self);
    }
#if POOL__HAS_LIMITED_ROOM
    if (pool__has_free_turn(lane))
        pool__wake_all(&lane->pool__blocked); /* an idle worker would do for them now */
#endif
}

static void pool__leave_lane(pool_executor *self, pool__stripe *stripe, pool__job *job) {
    pool_lane *lane = job->task->lane;
    pool__end_turn(self, stripe, job);
    job->standing = POOL__OFF_LANE;
    lane->pool__unfinished--;
    if (!job->future || job->future->observer != POOL__FOR_LANE_TAKE)
        pool__free_lane_place(lane);
    if (pool__is_lane_idle(lane))
        pool__wake_all(&lane->pool__awaiting_idle);
}

/* The job may have been given a place of the other kind, while it waited. */
static bool pool__take_place_for_lane(pool_executor *self, pool__job *job) {
    bool is_held = POOL__WORKERS_BRING_PLACES && !pool__has_free_turn(job->task->lane);
    if (!pool__take_place(self, job, is_held ? POOL__HELD_PLACE : POOL__PLACE))
        return false;
    return !is_held || job->place == POOL__HELD_PLACE || pool__turn_into_held_place(self, job);
}

/* Accepts the job, or says why not. */
static int pool__join_lane(pool_executor *self, pool__job *job) {
    pool__stripe *stripe = pool__lock_lane_to_write(self, job->task->lane);
    int error =
        pool__meets_detour(self, job, POOL__FULL_DETOUR) ? POOL__DETOUR : pool__check_lane(job);
#if POOL__HAS_PLACES
    if (!error && !pool__take_place_for_lane(self, job))
        error = POOL__FULL;
#endif
    if (!error && !pool__give_record(self, job))
        error = ENOMEM;
    if (!error) {
#if POOL__HAS_PLACES
        job->future->place = job->place;
#endif
        bool is_ready = pool__has_free_turn(job->task->lane);
        pool__take_lane_place(job);
        pool__accept(self, job);
        pool__enter_lane(self, stripe, job->future);
        if (is_ready || self->may_be_stalled) /* a wait may need those before it now */
            pool__call_later(self, job);
    }
    pool__unlock(&stripe->lock);
    return error;
}

/* For a job that will not run, whose drop function must not hold up its lane. */
static void pool__give_up_turn(pool_executor *self, pool__job *job) {
    if (job->standing != POOL__ON_TURN)
        return;
    pool__stripe *stripe = pool__lock_lane(self, job->task->lane);
    pool__end_turn(self, stripe, job);
    pool__unlock(&stripe->lock);
}

/* Moves the lane on, and makes the job's future done. Returns that future's waiters. */
static pool__waiter *pool__end_on_lane(pool_executor *self, pool__job *job, pool_state outcome) {
    pool_lane *lane = job->task->lane;
    pool_future *future = job->future;
    bool is_post = future && future->observer == POOL__FOR_LANE_TAKE;
    pool__worker *own = pool__own_worker(self);
    if (own)
        own->spinner.yields = is_post; /* the next comes once this one has been taken */
    pool__stripe *stripe = pool__lock_lane_to_write(self, lane);
    pool__leave_lane(self, stripe, job);
    pool__waiter *waiters = pool__publish(self, future, outcome);
    if (is_post && lane->pool__posts.first != &future->part_of.post_link)
        pool__look_for_jam(self, lane);
    else if (is_post)
        pool__wake_taker(&lane->pool__takers);
    pool__unlock(&stripe->lock);
#if POOL__HAS_CAPACITY
    pool__offer_room_if_wanted(self, self->places_freed); /* one place fewer is held */
#endif
    return waiters;
}

/* Called with the lane's lock. Unless the future is still on it, the lane may be gone. */
static bool pool__take_off_lane(pool_executor *self, pool__stripe *stripe, pool_future *future) {
    if (!future->is_held)
        return pool__withdraw_ready(self, future);
    pool__stop_holding(self, stripe, future);
    return true;
}

static bool pool__withdraw_from_lane(pool_executor *self, pool_future *future) {
    pool__stripe *stripe = pool__lock_lane(self, future->task.lane);
    bool is_withdrawn = pool__take_off_lane(self, stripe, future);
    pool__unlock(&stripe->lock);
    return is_withdrawn;
}

/* The first task that any lane holds. The search goes on at the stripe where it last ended. */
static bool pool__evict_from_lanes(pool_executor *self, pool__job *job) {
    pool_future *first = NULL;
    for (unsigned i = 0, start = self->last_evicted_stripe; !first && i < self->stripe_count; i++) {
        unsigned index = (start + i) % self->stripe_count;
        pool__stripe *stripe = &self->lane_stripes[index];
        pool__lock(&stripe->lock);
        if (stripe->lanes.first) {
            const pool_lane *lane = POOL__OWNER(stripe->lanes.first, pool_lane, pool__in_stripe);
            first = pool__future_at(lane->pool__waiting.first);
            pool__stop_holding(self, stripe, first);
            *job = pool__job_of(first);
            self->last_evicted_stripe = index;
        }
        pool__unlock(&stripe->lock);
    }
    return first;
}

/* Passes through every lane's lock. After a shutdown, that wakes those who wait on one. */
static void pool__visit_lanes(pool_executor *self) {
    for (unsigned i = 0; i < self->stripe_count; i++) {
        pool__lock(&self->lane_stripes[i].lock);
        if (self->phase != POOL__OPEN)
            pool__wake_all(&self->lane_stripes[i].waiters);
        pool__unlock(&self->lane_stripes[i].lock);
    }
}

static int64_t pool__oldest_on_lanes(pool_executor *self) {
    int64_t since = POOL_FOREVER;
    for (unsigned i = 0; i < self->stripe_count; i++) {
        pool__stripe *stripe = &self->lane_stripes[i];
        pool__lock(&stripe->lock);
        for (pool__link *link = stripe->lanes.first; link; link = link->next) {
            const pool_lane *lane = POOL__OWNER(link, pool_lane, pool__in_stripe);
            const pool_future *first = pool__future_at(lane->pool__waiting.first);
            since = pool__sooner(since, first->task.pool__waits_since);
        }
        pool__unlock(&stripe->lock);
    }
    return since;
}

//> into job fields
bool has_lane_place; /* on its way in */

//> into future flags
bool is_held; /* by its lane, under that lock */

//> into settled fields
struct pool__stripe *lane_stripes;
atomic_uint last_evicted_stripe;
atomic_bool may_be_stalled;

//> into shared fields
#if POOL__HAS_COMPLETIONS
_Alignas(POOL__CACHE_LINE) atomic_size_t held_posts; /* for pool_take, by all lanes */
#endif
