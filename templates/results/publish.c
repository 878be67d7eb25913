//> Making a future done

/* Takes NULL. Tells the future's observer first. Returns its waiters, for the caller to unpark. */
static pool__waiter *pool__publish(pool_executor *self, pool_future *future, pool_state outcome) {
    if (!future)
        return NULL;
#if POOL__HAS_TIMERS
    if (pool__is_record(future)) { /* a series keeps its own to the end */
        pool__free_record(self, future);
        return NULL;
    }
#endif
#if POOL__HAS_CHECKS
    if (!pool__is_post(future))
        pool__forget_future(self, future);
#endif
    if (future->observer == POOL__FOR_RACE)
        pool__end_racer(future, outcome);
#if POOL__HAS_COMPLETIONS
    if (future->observer == POOL__FOR_TAKE)
        return pool__deliver(self, future, outcome);
#endif
    return pool__mark_done(future, outcome);
}
