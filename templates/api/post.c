//> Posting

int pool_post(pool_executor *self, pool_future *future, pool_task task) {
    if (!future)
        return EINVAL;
#if POOL__HAS_CHECKS
    pool__check_hand_in(__func__, self, future, &task);
#endif
#if POOL__HAS_ON_DONE
    pool__job job = pool__arm(future, self, &task, POOL__FOR_ON_DONE);
#else
    pool__job job = pool__arm(future, self, &task, POOL__FOR_TAKE);
#endif
#if POOL__HAS_COMPLETIONS && POOL__HAS_LANES
    if (self)
        self->expected_posts++;
#endif
    return pool__hand_in(self, &job, POOL__BY_POLICY, POOL_FOREVER);
}

//> into declarations
#if POOL__HAS_ON_DONE
/* Like pool_submit, but after 0 the future is given to the spec's on_done, exactly once and done,
 * perhaps before this returns. One that will never run comes as POOL_CANCELLED, with no drop call.
 */
#else
/* Like pool_submit, but after 0 the pool holds the future, even once it is done, until pool_take
 * returns it. A post that will never run is delivered as POOL_CANCELLED, with no drop call. */
#endif
int pool_post(pool_executor *pool, pool_future *future, pool_task task);
