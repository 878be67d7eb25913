//> What a search of the queue is for

/* How far the searches for one quarry have come, so that none looks at a job twice. 0 at first. */
typedef struct pool__marks {
    uint64_t in_queue;
    uint64_t in_ready;
} pool__marks;

/* One future, or a kind of them. */
typedef struct pool__quarry {
    const pool_future *future;
#if POOL__HAS_LANES
    const pool_lane *lane; /* any of its tasks */
#endif
    bool is_any_post;
    pool__marks *marks;
    uint64_t descent; /* any that it has marked */
} pool__quarry;

static bool pool__is_quarry(pool__quarry quarry, const pool_future *future) {
#if POOL__HAS_DEPENDENCIES
    if (quarry.descent)
        return future->descent == quarry.descent;
#endif
#if POOL__HAS_LANES
    if (quarry.lane)
        return future->task.lane == quarry.lane;
#endif
#if POOL__HAS_COMPLETIONS
    if (quarry.is_any_post)
        return future->observer == POOL__FOR_TAKE;
#endif
    return future == quarry.future;
}

/* NULL if it is not in the list. */
static pool_future *pool__find_quarry(const pool__list *list, pool__quarry quarry) {
    pool__link *link = list->first;
    while (link && !pool__is_quarry(quarry, pool__future_at(link)))
        link = link->next;
    return pool__future_at(link);
}
