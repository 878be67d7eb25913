//> Posts

/* Takes NULL. The pool holds a post until it is taken, which is its only end. */
static bool pool__is_post(const pool_future *future) {
#if POOL__HAS_COMPLETIONS && POOL__HAS_LANES
    return future &&
        (future->observer == POOL__FOR_TAKE || future->observer == POOL__FOR_LANE_TAKE);
#elif POOL__HAS_LANES
    return future && future->observer == POOL__FOR_LANE_TAKE;
#else
    return future && future->observer == POOL__FOR_TAKE;
#endif
}
