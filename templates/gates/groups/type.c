//> The type of a group

//> into types
/* Some of a pool's tasks, in your memory. Zeroed, it is ready. While it is in use it must not move,
 * its settings must not change, and it serves one pool. */
struct pool_group {
    bool cancel_on_failure; /* the first member to fail cancels the group, with `interrupt` */
    int64_t time_limit; /* unless 0: so long after its first member came, it is cancelled */

    /* The rest is private, and guarded by the lock of its stripe. */
    unsigned pool__stops; /* also read without the lock */
    int64_t pool__deadline; /* 0: none yet. Members read it without the lock */
    pool_future pool__next; /* keeps what members read off the cache line that a join writes */
    bool pool__has_next;
    bool pool__is_timed; /* it is among the pool's limits, whose lock guards the next two */
    pool_group **pool__hook; /* what points to it there */
    pool_group *pool__later[2];
    int pool__outcome;
    size_t pool__holds;
#if POOL__HAS_TRAILS
    uint64_t pool__trail; /* of the queued members that have no future */
#endif
    pool__list pool__members; /* the other members that wait, and series */
    pool__list pool__followers; /* the members that are the `next` of another group */
    pool__list pool__waiters; /* for it to be empty */
    pool__list pool__watchers; /* for it to be cancelled, or its time limit to start */
#if POOL__HAS_CHECKS
    pool_executor *pool__owner; /* while it is in use; also read without the lock */
#endif
};
