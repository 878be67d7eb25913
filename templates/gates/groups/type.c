//> The type of a group

//> into types
/* Some of a pool's tasks, in your memory. Zeroed, it is ready. While it is in use it must not move,
 * its settings must not change, and it serves one pool. */
struct pool_group {
    bool cancel_on_failure; /* the first member to fail cancels the group, with `interrupt` */
    int64_t time_limit; /* unless 0: cancels it so long after it got its first member */
    pool_group
        *parent; /* may be NULL. It waits for this group and cancels it, and must outlive it */

    /* To read once it is empty. With the outcome EIO, the errno of the first member that failed.
     * With ECANCELED, ETIMEDOUT if a time limit came first, and else ECANCELED. Otherwise 0. */
    int error;

    /* The rest is private, and guarded by the lock of its stripe. */
    unsigned pool__stops; /* also read without the lock */
    int64_t pool__deadline; /* 0: none yet. Members read it without the lock */
    pool_group *pool__root; /* NULL unless it is among its parent's children. The same */
    pool_future pool__next; /* keeps what members read off the cache line that a join writes */
    bool pool__has_next;
    bool pool__has_begun; /* a member has been accepted, so its deadline stands */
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
    uint64_t pool__search; /* the last to enter it as one that is followed, with the pool's lock */
    pool_group *pool__outer_top; /* the family which that came from */
    pool__list pool__children; /* that are in use */
    pool__link pool__sibling;
    pool__list pool__waiters; /* for it to be empty */
    pool__list pool__watchers; /* for any of its family to be cancelled, or a limit to start */
#if POOL__HAS_LANES
    unsigned pool__badges; /* of the waits that need it; also read without the lock */
#endif
#if POOL__HAS_CHECKS
    pool_executor *pool__owner; /* while it is in use; also read without the lock */
#endif
};
