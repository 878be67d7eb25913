//> A capacity that is measured in time

/* Gives 0, POOL__DETOUR, or under the pool's lock POOL__FULL. */
static inline int pool__check_wait(pool_executor *self, pool__job *job) {
    if (!job->is_late)
        job->task->pool__waits_since = pool__time(self);
    int64_t now = job->task->pool__waits_since;
    job->is_late = !job->is_let_in &&
        (job->is_cleared ? pool__is_late(self, job, now) : pool__may_be_late(self, job, now));
    return !job->is_late ? 0 : job->is_cleared ? POOL__FULL : POOL__DETOUR;
}

/* Waits until the pool may no longer be late. pool__offer_time must follow the next attempt. */
static void pool__await_time(pool_executor *self, pool__job *job, int64_t deadline) {
    pool__waiter waiter;
    pool__open_waiter(&waiter, job);
    int64_t alarm = POOL_FOREVER;
    pool__lock(&self->lock);
    pool__add_watch(&waiter, &self->lock, &self->awaiting_time, job->minds_growth);
#if POOL__HAS_BLOCKING
    /* The first in line comes back now and then, to grow a pool whose workers have got stuck. */
    job->minds_growth = self->awaiting_time.first == &waiter.watches->link;
    if (job->minds_growth)
        alarm = pool__alarm_in(self, POOL__MAX_WAIT);
#endif
    bool can_grow = pool__seated_threads(self) < self->max_size && !self->has_failed_start &&
        !job->has_enough_workers;
    bool waits = pool__may_accept(self, job) && !can_grow;
#if POOL__HAS_GROUPS
    pool__mind_limits(&waiter);
    if (job->task->group)
        waits &= pool__watch_group(self, job->task->group, &waiter, POOL__IS_CANCELLED, &alarm);
#endif
#if POOL__HAS_LANES
    if (job->task->lane)
        waits &= pool__watch_for_closing(self, job->task->lane, &waiter);
#endif
    pool__offer_time(self);
    pool__wait_as_stuck(self, &waiter, NULL, waits ? deadline : 0, alarm);
    pool__unlock(&self->lock);
}
