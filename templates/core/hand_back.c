//> What pool_shutdown_now does not hand back

static bool pool__can_hand_back(const pool_future *future) {
#if POOL__HAS_POSTS
    if (pool__is_post(future))
        return false;
#endif
#if POOL__HAS_GROUPS
    if (future->group || future->observer == POOL__FOR_CONTINUATION)
        return false;
#endif
#if POOL__HAS_TIMERS
    return future->period == 0;
#else
    return true;
#endif
}
