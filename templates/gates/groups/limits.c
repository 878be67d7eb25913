//> Time limits that are yet to pass

/* The groups that have a limit, and may have members that wait, form a skew heap. `limit_alarm` is
 * never later than the first limit. A worker watches it. Since all may be busy, so does one of the
 * minders: the threads in a wait that a limit could end. */

/* The next two are called with the limits' lock. */

static void pool__hang_group(pool_group **hook, pool_group *group) {
    *hook = group;
    if (group)
        group->pool__hook = hook;
}

static void pool__merge_limits(pool_group **hook, pool_group *one, pool_group *other) {
    while (one && other) {
        pool_group *first = one->pool__deadline <= other->pool__deadline ? one : other;
        other = first == one ? other : one;
        one = first->pool__later[1];
        pool__hang_group(&first->pool__later[1], first->pool__later[0]);
        pool__hang_group(hook, first);
        hook = &first->pool__later[0];
    }
    pool__hang_group(hook, one ? one : other);
}

/* These two are called with the group's lock, and return whether they have moved the alarm. */

static bool pool__start_timing(pool_executor *self, pool_group *group) {
    if (group->pool__is_timed || !group->pool__deadline || group->pool__deadline == POOL_FOREVER)
        return false;
    group->pool__is_timed = true;
    pool__lock(&self->limits_lock);
    group->pool__later[0] = group->pool__later[1] = NULL;
    pool__merge_limits(&self->limits, self->limits, group);
    bool is_first = group->pool__deadline < self->limit_alarm;
    if (is_first) {
        self->limit_alarm = group->pool__deadline;
        self->alarm_moves++;
    }
    if (is_first && self->minders.first)
        pool__wake(pool__watch_at(self->minders.first), 0);
    pool__unlock(&self->limits_lock);
    return is_first;
}

/* An alarm that is too early does no harm, so it stays unless the limit `has_passed`. */
static bool pool__stop_timing(pool_executor *self, pool_group *group, bool has_passed) {
    if (!group->pool__is_timed)
        return false;
    group->pool__is_timed = false;
    pool__lock(&self->limits_lock);
    pool__merge_limits(group->pool__hook, group->pool__later[0], group->pool__later[1]);
    bool is_moved = has_passed || !self->limits;
    if (is_moved)
        self->limit_alarm = self->limits ? self->limits->pool__deadline : POOL_FOREVER;
    pool__unlock(&self->limits_lock);
    return is_moved;
}

/* Returns the alarm that the waiter is to have. */
static int64_t pool__begin_minding(pool_executor *self, pool__watch *watch, int64_t alarm) {
    watch->list = &self->minders;
    watch->lock = &self->limits_lock;
    pool__lock(&self->limits_lock);
    bool leads = !self->lead_minder && self->limits;
    pool__insert_after(watch->list, leads ? NULL : watch->list->last, &watch->link);
    if (leads) {
        self->lead_minder = watch;
        alarm = pool__sooner(alarm, self->limit_alarm);
    }
    pool__unlock(&self->limits_lock);
    return alarm;
}

static void pool__end_minding(pool_executor *self, pool__watch *watch) {
    pool__lock(&self->limits_lock);
    pool__remove_watch(watch);
    if (self->lead_minder == watch)
        self->lead_minder = NULL;
    if (!self->lead_minder && self->limits && self->minders.first)
        pool__wake(pool__watch_at(self->minders.first), 0);
    pool__unlock(&self->limits_lock);
}

//> into waiter fields
bool minds_limits;

//> into shared fields
_Alignas(POOL__CACHE_LINE) pool__mutex limits_lock;
pool_group *limits;
pool__list minders;
const pool__watch *lead_minder; /* the one that has the alarm; first until it is woken */
