//> A lane's tasks in a priority queue

/* Several tasks of a wide lane may have their turns at once. To keep its order, only the first of
 * them contends by priority, and the others wait behind it. All is under the queue's lock. */

/* Returns whether the future must wait behind its lane's contender. */
static bool pool__line_up(pool_future *future) {
    pool_lane *lane = future->task.lane;
    if (lane && lane->pool__contender)
        pool__append(&lane->pool__runners_up, &future->link);
    else if (lane)
        lane->pool__contender = future;
    return lane && lane->pool__contender != future;
}

static void pool__leave_line(pool__levels *levels, pool_future *future) {
    pool_lane *lane = future->task.lane;
    if (lane && lane->pool__contender != future) {
        pool__unlink(&lane->pool__runners_up, &future->link);
        return;
    }
    pool__remove_from_levels(levels, future);
    if (lane && (lane->pool__contender = pool__future_at(lane->pool__runners_up.first))) {
        pool__unlink(&lane->pool__runners_up, lane->pool__runners_up.first);
        pool__add_to_levels(levels, lane->pool__contender);
    }
}

/* As pool__find_quarry. A contender stands for those behind it. */
static pool_future *pool__find_contender(const pool__list *list, pool__quarry quarry) {
    for (pool__link *link = list->first; link; link = link->next) {
        pool_future *future = pool__future_at(link);
        const pool_lane *lane = future->task.lane;
        if (pool__is_quarry(quarry, future) ||
            (lane && pool__find_quarry(&lane->pool__runners_up, quarry)))
            return future;
    }
    return NULL;
}
