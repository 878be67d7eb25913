//> The type of a lane

//> into types
/* Tasks that run in order, or so many at a time, in your memory. Zeroed, it is ready. While it is
 * in use it must not move, its settings must not change, and it serves one pool. */
struct pool_lane {
    unsigned width; /* how many of its tasks may run at once; 0 means 1 */
    size_t capacity; /* unless 0, the most tasks and untaken posts that it holds */

    /* The rest is private, and guarded by the pool's lock. */
    size_t pool__places, pool__unfinished, pool__held;
    unsigned pool__turns, pool__ready; /* tasks whose turn has come, and those yet to start */
    unsigned pool__stuck_tasks, pool__stuck_turns; /* that wait for room here, and their turns */
    bool pool__is_closed;
    const pool_task *pool__claimant;
    pool__list pool__waiting, pool__posts;
    pool__list pool__submitters, pool__takers, pool__awaiting_idle;
#if POOL__HAS_CHECKS
    pool_executor *pool__owner; /* while it is in use; also read without the lock */
#endif
};
