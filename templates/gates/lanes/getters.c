//> Tasks that wait for later tasks of their own lane

/* While a thread waits for tasks with no time-out, each task with a turn that it is inside is
 * listed on its lane. It is blocked once the wait is found to need a task that this lane holds. The
 * thread that blocks the last turn gives up on what it needs.
 *
 * Such a wait has a badge, one bit, which its search leaves on each group and lane that it needs.
 * It searches again when its own lane comes to hold what it may need, or when a `next` or a
 * dependent ties more work to what has its badge. A shared or stale bit only costs a search. */

static void pool__list_getters(pool_executor *self, pool__awaited *awaited) {
    for (pool__frame *frame = pool__innermost; frame && awaited->subject; frame = frame->outer) {
        pool__job *job = pool__job_in(frame);
        if (frame->executor != self || !job || job->standing != POOL__ON_TURN || frame->getter.job)
            continue;
        if (!awaited->badge)
            awaited->badge = 1U << (frame->worker ? frame->worker->index % 32 : 0);
        pool__list *list = &job->task->lane->pool__getters;
        pool__mutex *lock = &pool__lock_lane(self, job->task->lane)->lock;
        pool__watch watch = {.list = list, .lock = lock, .waiter = awaited->watch.waiter};
        frame->getter = (pool__getter){.watch = watch, .job = job};
        pool__append(list, &frame->getter.watch.link);
        pool__unlock(lock);
    }
}

/* With no lock. The waits that have one of these badges search again. */
static void pool__nudge(pool_executor *self, unsigned badges) {
    if (!badges)
        return;
    pool__lock(&self->lock);
    for (pool__link *link = self->stuck.first; link; link = link->next)
        if (pool__awaited_at(link)->badge & badges)
            pool__rouse(pool__watch_at(link)->waiter, &self->lock.to_unpark);
    pool__unlock(&self->lock);
}

/* The next four are called with the lane's lock. */

/* Takes NULL, for one that is not blocked any more. */
static void pool__block_getter(pool__getter *getter, const void *needed) {
    pool__job *job = getter->job;
    if (needed && !getter->needed)
        job->task->lane->pool__blocked_turns += job->blocked_frames++ == 0;
    else if (!needed && getter->needed)
        job->task->lane->pool__blocked_turns -= --job->blocked_frames == 0;
    getter->needed = needed;
}

/* This thread's wait needs something that the lane holds. */
static bool pool__is_out_of_turns(const pool_lane *lane, const void *needed) {
    for (pool__frame *frame = pool__innermost; frame; frame = frame->outer)
        if (pool__job_on_lane(frame, lane) && frame->getter.watch.list)
            pool__block_getter(&frame->getter, needed);
    return lane->pool__blocked_turns >= pool__width_of(lane);
}

static bool pool__may_need(const pool__awaited *awaited, pool_future *future) {
#if POOL__HAS_GROUPS
    if (pool__badges_on(future->task.group) & awaited->badge)
        return true;
#endif
#if POOL__HAS_DEPENDENCIES
    if (*pool__edges_from(future))
        return true;
#endif
    return awaited->subject == future ||
        (awaited->subject == future->task.lane && future->observer == POOL__FOR_LANE_TAKE);
}

/* The lane has begun or ceased to hold the future. */
static void pool__tell_getters(pool_future *future) {
    pool_lane *lane = future->task.lane;
    bool is_for_take = false;
#if POOL__HAS_COMPLETIONS
    if ((is_for_take = future->observer == POOL__FOR_TAKE)) {
        lane->pool__held_posts += future->is_held ? 1 : UINT_MAX;
        future->executor->held_posts += future->is_held ? 1 : SIZE_MAX;
    }
#endif
    for (pool__link *link = lane->pool__getters.first, *next; link; link = next) {
        next = link->next;
        pool__getter *getter = (pool__getter *)link; /* its first member */
        const pool__awaited *awaited = getter->watch.waiter->subject;
        if ((is_for_take && awaited->kind == POOL__A_POST) || getter->needed == future ||
            (future->is_held && !getter->needed && pool__may_need(awaited, future))) {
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
