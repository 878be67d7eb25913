//> Finding the job that a wait needs

static bool pool__find_for_future(
    pool_executor *self, pool__awaited *awaited, pool_future *future) {
    if (pool__state(future) != POOL_PENDING)
        return false;
#if POOL__HAS_GATES || POOL__HAS_TIMERS
    if (awaited->is_stalled && awaited->must_give_up && pool__withdraw(self, future))
        return pool__keep_found(awaited, future);
#endif
#if POOL__HAS_DEPENDENCIES
    if (*pool__awaits_predecessors(future))
        return !awaited->is_eager && pool__find_ancestor(self, awaited, future);
#endif
#if POOL__HAS_TIMERS
    int64_t due = POOL_FOREVER;
    if (pool__may_take(awaited) && pool__take_if_due(self, future, &due))
        return pool__keep_found(awaited, future);
    awaited->alarm = pool__sooner(awaited->alarm, due);
    if (due != POOL_FOREVER)
        return false;
#endif
    pool__marks *marks = awaited->kind < POOL__A_RACE ? &awaited->marks : NULL;
#if POOL__HAS_LANES
    if (future->task.lane)
        return pool__find_for_lane_task(self, awaited, future, marks);
#endif
    if (pool__may_take(awaited) && pool__withdraw_queued(self, future))
        return pool__keep_found(awaited, future);
    /* Its submitter may be halfway through putting it. */
    pool__quarry quarry = {.future = future, .marks = marks};
    return awaited->is_stalled && marks && pool__keep_found(awaited, pool__hunt(self, quarry));
}

static bool pool__find_job_for(pool_executor *self, pool__awaited *awaited) {
#if POOL__HAS_TIMER_GATE
    /* No one else watches the time, and this wait cannot name the timers that it needs. */
    if (awaited->is_stalled && awaited->kind > POOL__A_RACE) {
        pool__pass_due_timers(self);
        awaited->alarm = pool__sooner(awaited->alarm, self->next_alarm);
    }
#endif
#if POOL__HAS_DEPENDENCIES
    if (!awaited->is_eager && pool__hunt_for_ancestor(self, awaited))
        return true;
#endif
#if POOL__HAS_GROUPS
    if (awaited->kind == POOL__A_GROUP)
        return pool__find_for_group(self, awaited, awaited->subject);
#endif
#if POOL__HAS_LANES
    if (awaited->kind == POOL__A_LANE || awaited->kind == POOL__A_LANE_POST)
        return pool__find_for_lane(self, awaited, awaited->subject);
#endif
#if POOL__HAS_COMPLETIONS
    if (awaited->kind == POOL__A_POST)
        return pool__find_post(self, awaited);
#endif
    if (awaited->kind == POOL__A_RACE)
        return pool__find_for_race(self, awaited, awaited->subject);
    return awaited->subject && pool__find_for_future(self, awaited, awaited->subject);
}

/* Returns whether the wait has a job now, or an earlier alarm. */
static bool pool__find_needed_job(pool_executor *self, pool__awaited *awaited) {
    if (!POOL__USES_FUTURES || self->stopping)
        return false;
    int64_t alarm = awaited->alarm;
    return pool__find_job_for(self, awaited) || awaited->alarm < alarm;
}
