//> The type of a lane

/* A frame's part in a wait for tasks. Guarded by the lane's lock, but `job` is its thread's own. */
typedef struct pool__getter {
    pool__watch watch;
    pool__job *job; /* NULL unless its thread is in such a wait */
    const void *needed; /* while it is blocked: a future, or the pool for any post */
} pool__getter;

//> into types
/* Tasks that run in order, or so many at a time, in your memory. Zeroed, it is ready. While it is
 * in use it must not move, its settings must not change, and it serves one pool. */
struct pool_lane {
    unsigned width; /* how many of its tasks may run at once; 0 means 1 */
    size_t capacity; /* unless 0, the most tasks and undelivered posts that it holds */

    /* The rest is private, and guarded by the lock of its stripe. */
    bool pool__is_closed;
    unsigned pool__stuck_tasks, pool__stuck_turns; /* that wait for room for it, and their turns */
    unsigned pool__blocked_turns; /* of the getters that wait for later tasks of its own */
    pool__list pool__getters; /* its tasks that wait for tasks */
    pool__list pool__posts, pool__submitters;

    /* What every task writes is kept together, away from the settings. */
    pool__list pool__waiting; /* the `held` tasks, whose turn is yet to come */
    unsigned pool__turns; /* tasks that are ready or running */
    unsigned pool__places, pool__unfinished, pool__held;
    bool pool__is_touched;

    pool__link pool__in_stripe; /* while it holds any */
    pool__list pool__takers, pool__awaiting_idle;
#if POOL__HAS_DEPENDENCIES
    pool__list pool__dependents; /* that will join it once their predecessors have ended */
    unsigned pool__badges; /* of the waits for it to be idle */
#endif
#if POOL__HAS_COMPLETIONS
    unsigned pool__held_posts, pool__blocked_posts; /* for pool_take; the latter wait for room */
#endif
#if POOL__HAS_LIMITED_ROOM || POOL__HAS_MAX_WAIT
    pool__list pool__blocked; /* submitters that wait for room in the pool */
#endif
#if POOL__HAS_TIMERS
    size_t pool__timers; /* that will join it when they are due */
#endif
#if POOL__HAS_PRIORITY
    pool_future *pool__contender; /* guarded by the queue's lock, as is the next */
    pool__list pool__runners_up;
#endif
#if POOL__HAS_CAPACITY
    size_t pool__jammed; /* its part of the pool's count */
#endif
#if POOL__HAS_CHECKS
    pool_executor *pool__owner; /* while it is in use; also read without the lock */
#endif
};
