//> Finding the job that a wait needs

typedef enum pool__awaitable {
    POOL__A_FUTURE,
    POOL__A_RACE,
#if POOL__HAS_GROUPS
    POOL__A_GROUP,
#endif
#if POOL__HAS_LANES
    POOL__A_LANE,
    POOL__A_LANE_POST,
#endif
#if POOL__HAS_COMPLETIONS
    POOL__A_POST,
#endif
} pool__awaitable;

/* A call's wait for tasks of the pool. The first two fields are the caller's to set. */
typedef struct pool__awaited {
    pool__awaitable kind;
    void *subject;
    bool takes_back; /* a job that it gives up on is its caller's again */
    bool has_given_up; /* so the call gives EDEADLK */

    /* Guarded by the pool's lock while its thread is stuck. */
    pool__waiter *waiter;
    bool is_stalled; /* no other worker will come */
    bool must_give_up; /* on `job`, which it may not run */
    pool__job job; /* taken out for it; the task is NULL if there is none */
    pool_task buffer;
    int64_t alarm; /* when a timer that it needs is due */
#if POOL__HAS_LANES
    pool__getter getter;
#endif
} pool__awaited;

/* Each of these takes out a job that the wait needs, if it finds one. Until the pool has stalled,
 * that is only one that can never run, or in a stealing pool one that is awaited itself. */

static bool pool__may_take(const pool__awaited *awaited) {
    return awaited->is_stalled || (POOL__RUNS_AWAITED_AT_ONCE && !awaited->must_give_up);
}

static bool pool__keep_found(pool__awaited *awaited, pool_future *future) {
    if (future)
        awaited->job = pool__job_of(future);
    return future;
}

static bool pool__find_for_future(
    pool_executor *self, pool__awaited *awaited, pool_future *future) {
    if (pool__state(future) != POOL_PENDING)
        return false;
#if POOL__HAS_LANES
    pool__getter *getter = awaited->kind == POOL__A_FUTURE ? &awaited->getter : NULL;
    if (!awaited->is_stalled && future->task.lane)
        return pool__is_out_of_turns(self, future, getter) && pool__withdraw(self, future) &&
            (awaited->must_give_up = pool__keep_found(awaited, future));
#endif
    if (!pool__may_take(awaited))
        return false;
    if (awaited->must_give_up)
        return pool__withdraw(self, future) && pool__keep_found(awaited, future);
#if POOL__HAS_TIMERS
    if (pool__take_if_due(self, future, &awaited->alarm))
        return pool__keep_found(awaited, future);
#endif
#if POOL__HAS_LANES
    if (future->task.lane)
        return pool__keep_found(
            awaited, pool__hunt(self, (pool__quarry){.lane = future->task.lane}));
#endif
    if (pool__withdraw_queued(self, future))
        return pool__keep_found(awaited, future);
    /* Its submitter may be halfway through putting it. */
    return awaited->is_stalled && awaited->kind == POOL__A_FUTURE &&
        pool__keep_found(awaited, pool__hunt(self, (pool__quarry){.future = future}));
}

static bool pool__find_for_race(pool_executor *self, pool__awaited *awaited, pool__race *race) {
    for (size_t i = 0; i < race->count && !race->winner; i++)
        if (pool__find_for_future(self, awaited, &race->futures[i]))
            return true;
    return false;
}

#if POOL__HAS_GROUPS
/* Called with the group's lock. A member that is no help goes to the back, out of the way. */
static bool pool__find_member(pool_executor *self, pool__awaited *awaited, pool_group *group) {
    pool__list *members = &group->pool__members;
    for (pool__link *last = members->last, *link = NULL; link != last;) {
        link = members->first;
        pool__unlink(members, link);
        pool__append(members, link);
        if (pool__find_for_future(self, awaited, POOL__OWNER(link, pool_future, member_link)))
            return true;
    }
    if (awaited->is_stalled && group->pool__has_next &&
        pool__withdraw_queued(self, &group->pool__next))
        return pool__keep_found(awaited, &group->pool__next);
    return pool__may_take(awaited) &&
        pool__take_unlisted_member(self, group, &awaited->job, &awaited->buffer);
}

/* A member that follows another group needs that one's members. Only a thread with the pool's lock
 * takes a second group's. The descent is bounded, in case groups follow each other in a circle. */
static bool pool__find_for_group(pool_executor *self, pool__awaited *awaited, pool_group *group) {
    pool__mutex *lock = pool__lock_group(self, group);
    bool is_there = awaited->waiter->watches->list; /* once it has been answered, it may be gone */
    bool is_found = is_there && pool__find_member(self, awaited, group);
    size_t steps = is_there && awaited->is_stalled ? pool__queued(self) : 0;
    for (; !is_found && steps > 0 && group->pool__followers.first; steps--) {
        group = POOL__OWNER(group->pool__followers.first, pool_group, pool__next.member_link);
        if (&pool__group_stripe(self, group)->lock != lock) {
            pool__mutex *parents = lock;
            lock = pool__lock_group(self, group);
            pool__unlock(parents);
        }
        is_found = pool__find_member(self, awaited, group);
    }
    pool__unlock(lock);
    return is_found;
}
#endif

#if POOL__HAS_LANES
static bool pool__find_for_lane(pool_executor *self, pool__awaited *awaited, pool_lane *lane) {
    if (awaited->kind == POOL__A_LANE_POST) {
        pool_future *post = NULL;
        if (pool__withdraw_first_post(
                self, lane, awaited->is_stalled && awaited->must_give_up, &post))
            return awaited->must_give_up = pool__keep_found(awaited, post);
        if (!post || awaited->must_give_up)
            return false;
    }
    return awaited->is_stalled &&
        pool__keep_found(awaited, pool__hunt(self, (pool__quarry){.lane = lane}));
}
#endif

static bool pool__find_needed_job(pool_executor *self, pool__awaited *awaited) {
    if (self->stopping)
        return false;
    switch (awaited->kind) {
    case POOL__A_FUTURE:
        return pool__find_for_future(self, awaited, awaited->subject);
#if POOL__HAS_GROUPS
    case POOL__A_GROUP:
        return pool__find_for_group(self, awaited, awaited->subject);
#endif
#if POOL__HAS_LANES
    case POOL__A_LANE:
    case POOL__A_LANE_POST:
        return pool__find_for_lane(self, awaited, awaited->subject);
#endif
#if POOL__HAS_COMPLETIONS
    case POOL__A_POST:
        return awaited->is_stalled &&
            pool__keep_found(awaited, pool__hunt(self, (pool__quarry){.is_any_post = true}));
#endif
    default:
        return pool__find_for_race(self, awaited, awaited->subject);
    }
}
