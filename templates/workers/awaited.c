//> Finding the job that a wait needs

typedef enum pool__awaitable {
    POOL__NO_JOB, /* room, a fork or a loop, for which it runs nothing */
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

/* A call's wait for tasks of the pool. */
typedef struct pool__awaited {
    pool__watch watch; /* among the stuck */
    /* These three are the caller's to set. */
    pool__awaitable kind;
    void *subject;
    bool takes_back; /* a job that it gives up on is its caller's again */
    bool has_given_up; /* so the call gives EDEADLK */

    /* Guarded by the pool's lock while its thread is stuck. */
    bool is_worker;
    bool is_eager; /* it takes a job that is awaited itself, with no lock of the pool */
    bool is_stalled; /* it takes any that it needs, since no worker will come */
    bool must_give_up; /* on `job`, which it may not run */
    pool__job job; /* taken out for it; the task is NULL if there is none */
#if POOL__HAS_UNPACKING
    pool_task buffer;
#endif
    pool__marks marks;
    size_t racers_seen;
#if POOL__HAS_TIMERS
    int64_t alarm; /* when a timer that it needs is due */
#endif
#if POOL__HAS_DEPENDENCIES
    uint64_t descent; /* its last search for ancestors */
#endif
} pool__awaited;

#if POOL__HAS_DEPENDENCIES
static bool pool__find_ancestor(pool_executor *self, pool__awaited *awaited, pool_future *future);
static bool pool__hunt_for_ancestor(pool_executor *self, pool__awaited *awaited);
#endif
#if POOL__HAS_DEPENDENCIES && POOL__HAS_LANES
static bool pool__find_for_dependents(
    pool_executor *self, pool__awaited *awaited, const pool_lane *lane);
#endif

/* Each of these takes out a job that the wait needs, if it finds one. Unless the wait is eager or
 * stalled, that is only one that can never get its turn. */

static bool pool__may_take(const pool__awaited *awaited) {
    return awaited->is_stalled || awaited->is_eager;
}

static bool pool__keep_found(pool__awaited *awaited, pool_future *future) {
    if (future)
        awaited->job = pool__job_of(future);
    return future;
}

#if POOL__HAS_LANES
/* The next two are called with the lane's lock. The marks may be NULL. */

static bool pool__find_turn(
    pool_executor *self, pool__awaited *awaited, const pool_lane *lane, pool__marks *marks) {
    return awaited->is_stalled &&
        pool__keep_found(awaited, pool__hunt(self, (pool__quarry){.lane = lane, .marks = marks}));
}

static bool pool__find_on_lane(pool_executor *self, pool__awaited *awaited, pool__stripe *stripe,
    pool_future *future, pool__marks *marks) {
    if (pool__state(future) != POOL_PENDING || future->standing == POOL__OFF_LANE)
        return false; /* and the lane may be gone */
    bool gives_up = pool__may_take(awaited) ? awaited->must_give_up
                                            : future->is_held && pool__is_out_of_turns(future);
    bool is_first = !future->is_held && pool__width_of(future->task.lane) == 1;
    if (!gives_up && !(is_first && pool__may_take(awaited)))
        return pool__find_turn(self, awaited, future->task.lane, marks);
    if (!pool__take_off_lane(self, stripe, future))
        return false;
    awaited->must_give_up = gives_up;
    return pool__keep_found(awaited, future);
}

static bool pool__find_for_lane(pool_executor *self, pool__awaited *awaited, pool_lane *lane) {
    pool__stripe *stripe = pool__lock_lane(self, lane);
    pool__link *first = lane->pool__posts.first;
    pool_future *post = first ? POOL__OWNER(first, pool_future, part_of.post_link) : NULL;
    bool is_found = awaited->kind == POOL__A_LANE
        ? pool__find_turn(self, awaited, lane, &awaited->marks)
        : post && pool__find_on_lane(self, awaited, stripe, post, &awaited->marks);
    pool__unlock(&stripe->lock);
    return is_found;
}
#endif

static bool pool__find_for_future(
    pool_executor *self, pool__awaited *awaited, pool_future *future) {
    if (pool__state(future) != POOL_PENDING)
        return false;
    if (awaited->is_stalled && awaited->must_give_up && pool__withdraw(self, future))
        return pool__keep_found(awaited, future);
#if POOL__HAS_DEPENDENCIES
    if (*pool__awaits_predecessors(future))
        return !awaited->is_eager && pool__find_ancestor(self, awaited, future);
#endif
#if POOL__HAS_TIMERS
    int64_t due = POOL_FOREVER;
    if (pool__may_take(awaited) && pool__take_if_due(self, future, &due))
        return pool__keep_found(awaited, future);
    awaited->alarm = pool__sooner(awaited->alarm, due);
    if (due != POOL_FOREVER)
        return false;
#endif
    pool__marks *marks = awaited->kind == POOL__A_FUTURE ? &awaited->marks : NULL;
#if POOL__HAS_LANES
    if (future->task.lane) {
        pool__stripe *stripe = pool__lock_lane(self, future->task.lane);
        bool is_found = pool__find_on_lane(self, awaited, stripe, future, marks);
        pool__unlock(&stripe->lock);
        return is_found;
    }
#endif
    if (pool__may_take(awaited) && pool__withdraw_queued(self, future))
        return pool__keep_found(awaited, future);
    /* Its submitter may be halfway through putting it. */
    return awaited->is_stalled && marks &&
        pool__keep_found(
            awaited, pool__hunt(self, (pool__quarry){.future = future, .marks = marks}));
}

static bool pool__find_for_race(pool_executor *self, pool__awaited *awaited, pool__race *race) {
#if POOL__HAS_LANES
    if (!pool__may_take(awaited) && race->elsewhere > 0)
        return false;
#endif
    for (size_t left = race->count; left > 0 && !race->winner; left--)
        if (pool__find_for_future(
                self, awaited, &race->futures[awaited->racers_seen++ % race->count]))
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

/* Also among its descendants. Gives one of the groups that their members follow, or NULL. */
static bool pool__find_in_family(
    pool_executor *self, pool__awaited *awaited, pool_group *top, pool_group **followed) {
    *followed = NULL;
    for (pool_group *each = top; each; each = pool__next_within(top, each)) {
        if (pool__find_member(self, awaited, each))
            return true;
        if (!*followed && each->pool__followers.first)
            *followed =
                POOL__OWNER(each->pool__followers.first, pool_group, pool__next.member_link);
    }
    return false;
}

/* A member that follows another group needs that one's members. Only a thread with the pool's lock
 * takes a second group's. The descent is bounded, in case groups follow each other in a circle. */
static bool pool__find_for_group(pool_executor *self, pool__awaited *awaited, pool_group *group) {
    const pool__watch *watch = awaited->watch.waiter->watches;
    pool__mutex *lock = watch->lock;
    pool__lock(lock);
    bool is_there = watch->list; /* once answered, it may be gone */
    bool is_found = is_there && pool__find_in_family(self, awaited, group, &group);
    for (size_t steps = is_there && !awaited->is_eager && group ? pool__queued(self) : 0;
         !is_found && steps > 0 && group; steps--) {
        if (&pool__group_stripe(self, group)->lock != lock) {
            pool__mutex *followers = lock;
            lock = pool__lock_group(self, group);
            pool__unlock(followers);
        }
        is_found = pool__find_in_family(self, awaited, group, &group);
    }
    pool__unlock(lock);
    return is_found;
}
#endif

#if POOL__HAS_COMPLETIONS
static bool pool__find_post(pool_executor *self, pool__awaited *awaited) {
    pool__quarry any = {.is_any_post = true, .marks = &self->post_marks};
    return pool__keep_found(awaited, pool__hunt(self, any));
}
#endif

#if POOL__HAS_COMPLETIONS && POOL__HAS_LANES
static bool pool__find_held_post(pool_executor *self, pool__awaited *awaited) {
    bool is_found = false;
    for (unsigned i = 0; !is_found && self->held_posts > 0 && i < self->stripe_count; i++) {
        pool__stripe *stripe = &self->lane_stripes[i];
        pool__lock(&stripe->lock);
        for (pool__link *link = stripe->lanes.first, *next; link && !is_found; link = next) {
            next = link->next;
            const pool__list *held = &POOL__OWNER(link, pool_lane, pool__in_stripe)->pool__waiting;
            pool_future *post = pool__find_quarry(held, (pool__quarry){.is_any_post = true});
            is_found = post && pool__find_on_lane(self, awaited, stripe, post, NULL);
        }
        pool__unlock(&stripe->lock);
    }
    return is_found;
}

/* Called with its lock. Any post would do for a taker, so it needs one that the lane holds only
 * if each of the pool's is held there, or is itself a taker there. */
static bool pool__has_all_posts(pool_executor *self, const pool_lane *lane) {
    size_t posts = 0;
    for (pool__link *link = lane->pool__waiting.first; link; link = link->next)
        posts += pool__future_at(link)->observer == POOL__FOR_TAKE;
    for (pool__link *link = lane->pool__getters.first; link; link = link->next) {
        const pool__getter *getter = (pool__getter *)link; /* its first member */
        const pool_future *future = getter->job->future;
        posts += getter->subject == self && future && future->observer == POOL__FOR_TAKE;
    }
    pool__lock(&self->posts_lock);
    bool has_all = !self->done_posts.first && posts == self->unfinished_posts;
    pool__unlock(&self->posts_lock);
    return has_all;
}

static bool pool__find_post_behind(pool_executor *self, pool__awaited *awaited) {
    bool is_found = false;
    for (const pool__frame *frame = pool__innermost; frame && !is_found; frame = frame->outer) {
        if (frame->executor != self || !frame->getter.job || self->held_posts == 0)
            continue;
        const pool_lane *lane = frame->getter.job->task->lane;
        pool__stripe *stripe = pool__lock_lane(self, lane);
        pool_future *post =
            pool__find_quarry(&lane->pool__waiting, (pool__quarry){.is_any_post = true});
        is_found = post && pool__has_all_posts(self, lane) &&
            pool__find_on_lane(self, awaited, stripe, post, NULL);
        pool__unlock(&stripe->lock);
    }
    return is_found;
}
#endif

static bool pool__find_job_for(pool_executor *self, pool__awaited *awaited) {
    if (!POOL__USES_FUTURES) /* then the only wait is for room */
        return false;
#if POOL__HAS_TIMER_GATE
    /* No one else watches the time, and this wait cannot name the timers that it needs. */
    if (awaited->is_stalled && awaited->kind > POOL__A_RACE) {
        pool__pass_due_timers(self);
        awaited->alarm = pool__sooner(awaited->alarm, self->next_alarm);
    }
#endif
#if POOL__HAS_DEPENDENCIES
    if (!awaited->is_eager && pool__hunt_for_ancestor(self, awaited))
        return true;
#endif
    switch (awaited->kind) {
    case POOL__A_FUTURE:
        return pool__find_for_future(self, awaited, awaited->subject);
    case POOL__A_RACE:
        return pool__find_for_race(self, awaited, awaited->subject);
#if POOL__HAS_GROUPS
    case POOL__A_GROUP:
        return pool__find_for_group(self, awaited, awaited->subject);
#endif
#if POOL__HAS_LANES
    case POOL__A_LANE:
#endif
#if POOL__HAS_LANES && POOL__HAS_DEPENDENCIES
        return pool__find_for_lane(self, awaited, awaited->subject) ||
            (!awaited->is_eager && pool__find_for_dependents(self, awaited, awaited->subject));
#endif
#if POOL__HAS_LANES
    case POOL__A_LANE_POST:
        return pool__find_for_lane(self, awaited, awaited->subject);
#endif
#if POOL__HAS_COMPLETIONS && POOL__HAS_LANES
    case POOL__A_POST:
        if (awaited->is_stalled)
            return pool__find_post(self, awaited) || pool__find_held_post(self, awaited);
        return !awaited->is_eager && pool__find_post_behind(self, awaited);
#elif POOL__HAS_COMPLETIONS
    case POOL__A_POST:
        return awaited->is_stalled && pool__find_post(self, awaited);
#endif
    default:
        return false;
    }
}

/* Returns whether the wait has a job now, or an earlier alarm. */
static bool pool__find_needed_job(pool_executor *self, pool__awaited *awaited) {
#if POOL__HAS_TIMERS
    int64_t alarm = awaited->alarm;
    return !self->stopping && (pool__find_job_for(self, awaited) || awaited->alarm < alarm);
#else
    return !self->stopping && pool__find_job_for(self, awaited);
#endif
}

//> into locked fields
#if POOL__HAS_COMPLETIONS
pool__marks post_marks;
#endif
