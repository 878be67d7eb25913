//> The one way in

/* What to do if the pool is full, and so what the `limit` beside it is. */
typedef enum pool__manner {
    POOL__BY_POLICY, /* the deadline for a policy that waits */
    POOL__BY_WAITING /* a time-out */
} pool__manner;

/* Goes on from the first answer, for a thread with a visit. Gives 0 or an errno value. The caller
 * must pool__refuse a job that is not accepted. */
POOL__OUT_OF_LINE static int pool__insist(
    pool_executor *self, pool__job *job, int answer, pool__manner manner, int64_t limit) {
    answer = pool__admit(self, job, answer);
#if POOL__HAS_POLICY
    if (answer < 0)
        answer = manner == POOL__BY_WAITING ? pool__admit_in_time(self, job, answer, limit)
                                            : pool__saturate(self, job, answer, limit);
#endif
#if POOL__HAS_PLACES
    if (answer)
        pool__free_place(self, job);
#endif
#if POOL__HAS_LANES
    if (answer)
        pool__return_lane_place(self, job);
#endif
    pool__let_go_of(self, job);
    return answer < 0 ? ENOMEM : answer;
}

/* The future is its caller's again. The pool is NULL if it must not be touched. */
POOL__RARE static int pool__refuse(pool_executor *self, pool_future *future, int error) {
    if (POOL__KEEPS_STATS && self && error != EINVAL)
        pool__count(self, pool__own_worker(self), POOL__REJECTION);
    if (!future)
        return error;
#if POOL__HAS_CHECKS
    if (self)
        pool__forget_future(self, future);
#endif
#if POOL__HAS_COMPLETIONS && POOL__HAS_LANES
    if (self && future->observer == POOL__FOR_TAKE)
        pool__refuse_post(self);
#endif
#if POOL__HAS_DEPENDENCIES
    if (self) {
        pool__refuse_predecessor(self, future);
        return error;
    }
#endif
    pool__unpark_chain(pool__mark_done(future, POOL_CANCELLED));
    return error;
}

POOL__RARE static int pool__refuse_invalid(pool_executor *self, pool_future *future) {
    return pool__refuse(self && !pool__is_inherited(self) ? self : NULL, future, EINVAL);
}

POOL__OUT_OF_LINE static int pool__hand_in_slowly(
    pool_executor *self, pool__job *job, int answer, pool__manner manner, int64_t limit) {
    pool_future *future = job->future;
    pool__begin_visit(self);
    int error = pool__insist(self, job, answer, manner, limit);
    if (error)
        pool__refuse(self, future, error);
    pool__end_visit(self);
    return error;
}

/* Gives 0, or refuses a task that the pool must not even look at. */
static POOL__HOT int pool__screen(pool_executor *self, const pool_task *task, pool_future *future) {
    if (!self || !pool__is_valid(task)) {
        pool__refuse_invalid(self, future);
        return EINVAL;
    }
    return pool__is_inherited(self) ? pool__refuse_inherited(future) : 0;
}

static POOL__HOT int pool__hand_in_inline(
    pool_executor *self, pool__job *job, pool__manner manner, int64_t limit) {
    int answer = pool__place_inline(self, job);
    if (answer)
        return pool__hand_in_slowly(self, job, answer, manner, limit);
    if (job->has_hold)
        pool__end_hold(self);
    return 0;
}

/* One copy, for all but the call whose overhead shows most. */
static int pool__hand_in(pool_executor *self, pool__job *job, pool__manner manner, int64_t limit) {
    int error = pool__screen(self, job->task, job->future);
    return error ? error : pool__hand_in_inline(self, job, manner, limit);
}
