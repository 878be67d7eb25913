//> The type of a group

//> into types
/* Some of a pool's tasks, in your memory. Zeroed, it is ready. While it is in use it must not move,
 * its settings must not change, and it serves one pool. */
struct pool_group {
    bool cancel_on_failure; /* the first member to fail cancels the group, with `interrupt` */
    int64_t time_limit; /* unless 0: so long after its first member came, it is cancelled */

    /* The rest is private, and guarded by the pool's lock. */
    unsigned pool__is_cancelled; /* also read without the lock */
    int pool__outcome;
    int64_t pool__deadline; /* 0: none yet. Members read it without the lock */
    pool_future pool__next; /* keeps what members read off the cache line that a join writes */
    bool pool__has_had_only_one; /* no member has come since the one that set the deadline */
    size_t pool__holds; /* members, and calls that are cancelling them */
    pool__list pool__members, pool__waiters;
    int *pool__verdict; /* of a waiter that is busy cancelling it, and so not among those */
#if POOL__HAS_CHECKS
    pool_executor *pool__owner; /* while it is in use; also read without the lock */
#endif
};
