//> Waiting for room

/* Goes on from an answer that there is none. Gives 0, or an error such as ETIMEDOUT. */
static int pool__await_room(pool_executor *self, pool__job *job, int answer, int64_t deadline) {
    while (answer < 0) {
        if (pool__is_past(self, deadline))
            return ETIMEDOUT;
        pool__let_go_of(self, job);
#if POOL__HAS_MAX_WAIT
        bool is_late = answer == POOL__FULL && job->is_late;
        job->is_late = false;
        if (is_late) {
            pool__await_time(self, job, deadline);
            answer = pool__admit(self, job, pool__place(self, job));
            pool__offer_time_if_wanted(self);
            continue;
        }
#endif
#if POOL__HAS_LANES && POOL__HAS_COMPLETIONS
        pool__set_awaiting_room(self, job, true);
#endif
#if POOL__HAS_LANES && POOL__HAS_LIMITED_ROOM
        pool__free_place(self, job); /* one that it cannot use holds up no one meanwhile */
        int error = answer == POOL__FULL ? pool__await_place(self, job, deadline)
                                         : pool__await_lane_place(self, job, deadline);
#elif POOL__HAS_LANES
        int error = answer == POOL__FULL ? ENOMEM : pool__await_lane_place(self, job, deadline);
#elif POOL__HAS_LIMITED_ROOM
        int error = pool__await_place(self, job, deadline);
#else
        int error = ENOMEM; /* it holds all that it can count */
#endif
#if POOL__HAS_LANES && POOL__HAS_COMPLETIONS
        pool__set_awaiting_room(self, job, false);
#endif
        answer = error ? error : pool__admit(self, job, pool__place(self, job));
    }
    return answer;
}

/* For a policy that would run user code. With the hold, the pool cannot terminate before that. */
static int pool__hold_and_check(pool_executor *self, pool__job *job) {
    pool__hold_for(self, job);
    int error = pool__check(self, job);
    return error > 0 ? error : 0;
}

static int pool__run_on_submitter(pool_executor *self, pool__job *job) {
    int error = pool__hold_and_check(self, job);
    if (!error)
        error = pool__accept_unqueued(self, job);
    if (!error)
        pool__run_here(self, job);
    return error;
}

//> into job fields
bool has_waited; /* for room, in vain */
