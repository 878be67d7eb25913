//> Tasks that wait for later tasks of their own lane

/* While a thread waits for tasks with no time-out, each task with a turn that it is inside is
 * listed on its lane. It is blocked once the wait is found to need a task that this lane holds. The
 * thread that blocks the last turn gives up on what it needs. */

/* Returns whether this thread is inside any such task. */
static bool pool__list_getters(pool_executor *self, pool__waiter *waiter, const void *subject) {
    bool has_any = false;
    for (pool__frame *frame = pool__innermost; frame; frame = frame->outer) {
        pool__job *job = frame->ending ? frame->ending : frame->job;
        if (frame->executor != self || !job || job->standing != POOL__ON_TURN || frame->getter.job)
            continue;
        pool__list *list = &job->task->lane->pool__getters;
        pool__mutex *lock = &pool__lock_lane(self, job->task->lane)->lock;
        frame->getter = (pool__getter){.watch = {.list = list, .lock = lock, .waiter = waiter},
            .job = job,
            .subject = subject};
        pool__append(list, &frame->getter.watch.link);
        pool__unlock(lock);
        has_any = true;
    }
    return has_any;
}

/* The next three are called with the lane's lock. */

/* Takes NULL, for one that is not blocked any more. */
static void pool__block_getter(pool__getter *getter, const pool_future *needed) {
    pool__job *job = getter->job;
    if (needed && !getter->needed)
        job->task->lane->pool__blocked_turns += job->blocked_frames++ == 0;
    else if (!needed && getter->needed)
        job->task->lane->pool__blocked_turns -= --job->blocked_frames == 0;
    getter->needed = needed;
}

/* For a future that its lane holds, and that this thread's wait needs. */
static bool pool__is_out_of_turns(const pool_future *future) {
    const pool_lane *lane = future->task.lane;
    for (pool__frame *frame = pool__innermost; frame; frame = frame->outer)
        if (pool__job_on_lane(frame, lane) && frame->getter.watch.list)
            pool__block_getter(&frame->getter, future);
    return lane->pool__blocked_turns >= pool__width_of(lane);
}

/* Whether a wait for something else may need it, which only a search can tell. */
static bool pool__may_lead_on(pool_future *future) {
    bool leads_on = false;
#if POOL__HAS_GROUPS
    leads_on |= future->task.group && future->executor->has_followers;
#endif
#if POOL__HAS_DEPENDENCIES
    leads_on |= *pool__edges_from(future) != NULL;
#endif
    return leads_on;
}

/* The lane has begun or ceased to hold the future. Those whom that concerns look again. */
static void pool__tell_getters(pool_future *future) {
    const pool_lane *lane = future->task.lane;
    for (pool__link *link = lane->pool__getters.first, *next; link; link = next) {
        next = link->next;
        pool__getter *getter = (pool__getter *)link; /* its first member */
        bool is_needed = getter->subject == future || pool__may_lead_on(future) ||
            (getter->subject == lane && future->observer == POOL__FOR_LANE_TAKE);
#if POOL__HAS_GROUPS
        is_needed |= pool__is_within(future->task.group, getter->subject);
#endif
#if POOL__HAS_COMPLETIONS
        is_needed |= getter->subject == future->executor && future->observer == POOL__FOR_TAKE;
#endif
        if (getter->needed ? getter->needed == future : is_needed && future->is_held) {
            pool__block_getter(getter, NULL);
            pool__wake(&getter->watch, 0);
        }
    }
}

static void pool__unlist_getters(const pool__waiter *waiter) {
    for (pool__frame *frame = pool__innermost; frame; frame = frame->outer) {
        pool__getter *getter = &frame->getter;
        if (!getter->job || getter->watch.waiter != waiter)
            continue;
        pool__lock(getter->watch.lock);
        pool__block_getter(getter, NULL);
        pool__remove_watch(&getter->watch);
        pool__unlock(getter->watch.lock);
        getter->job = NULL;
    }
}

//> into job fields
unsigned blocked_frames; /* several, if they are its forks or the pieces of its loop */

//> into settled fields
#if POOL__HAS_GROUPS
atomic_bool has_followers; /* some group's `next` has been a member of another */
#endif
