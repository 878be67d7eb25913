//> The members of a group

/* A group is guarded by the pool's lock. Its `holds` count its members, and the calls that are
 * cancelling them. Each gives up its hold as its last touch of the group, so once there is none the
 * pool touches it only through `next`, and lets go of that before `next` starts. Waiters are told
 * the outcome as they are woken, and do not look again. That is why either may free the group. */

static atomic_uint *pool__cancellation(const pool_group *group) {
    return (atomic_uint *)&group->pool__is_cancelled;
}

/* Takes NULL. When the group's time is up, or POOL_FOREVER. Needs no lock inside a member, like the
 * next two: the deadline was set before any member could start. */
static int64_t pool__limit_of(const pool_group *group) {
    return group && group->pool__deadline ? group->pool__deadline : POOL_FOREVER;
}

static bool pool__is_out_of_time(const pool_executor *self, const pool_group *group) {
    return group->time_limit < 0 ||
        (group->pool__deadline && pool__time(self) >= group->pool__deadline);
}

/* Whether it takes and starts no more members. */
static bool pool__is_called_off(const pool_executor *self, const pool_group *group) {
    return *pool__cancellation(group) || pool__is_out_of_time(self, group);
}

/* Needs no lock. */
static bool pool__must_not_start(const pool_future *future) {
    return future->group && future->observer != POOL__FOR_CONTINUATION &&
        pool__is_called_off(future->executor, future->group);
}

#if POOL__HAS_LIMITED_ROOM || POOL__HAS_LANES
/* Has those who wait for room for a task of this group look at the group again. */
static void pool__wake_submitters(pool_executor *self, pool__list *list, const pool_group *group) {
    for (pool__link *link = list->first, *next; link; link = next) {
        next = link->next;
        const pool__job *job = pool__waiter_at(link)->subject;
        if (job && job->task->group == group)
            pool__wake(self, pool__waiter_at(link), 0);
    }
}
#endif

static void pool__start_time_limit(pool_executor *self, pool_group *group) {
    group->pool__deadline = pool__later(pool__time(self), group->time_limit);
#if POOL__HAS_LIMITED_ROOM
    pool__wake_submitters(self, &self->awaiting_room, group); /* they have no alarm yet */
#endif
#if POOL__HAS_LANES
    pool__wake_submitters(self, &self->lane_waiters, group);
#endif
}

static void pool__join_group(pool_executor *self, pool_future *member) {
    pool_group *group = member->group = member->task.group;
    group->pool__has_had_only_one = group->time_limit > 0 && !group->pool__deadline;
    if (group->pool__has_had_only_one)
        pool__start_time_limit(self, group);
    group->pool__holds++;
    pool__append(&group->pool__members, &member->member_link);
#if POOL__HAS_CHECKS
    pool__set_owner(&group->pool__owner, self);
#endif
    if (*pool__cancellation(group)) /* only a continuation comes so late */
        pool__request_stop(self, member);
}

/* For a member that was not accepted after all. */
static void pool__undo_joining(pool_executor *self, pool_future *member) {
    pool_group *group = member->group;
    if (group->pool__has_had_only_one)
        group->pool__deadline = 0;
    pool__unlink(&group->pool__members, &member->member_link);
    member->group = NULL;
    pool__release_group(self, group);
}

/* Once the group is empty, and holds no `next`. */
static void pool__answer_waiters(pool_executor *self, pool_group *group) {
    if (group->pool__holds > 0)
        return;
    if (group->pool__verdict)
        *group->pool__verdict = group->pool__outcome;
    group->pool__verdict = NULL;
    while (group->pool__waiters.first)
        pool__wake(self, pool__waiter_at(group->pool__waiters.first), group->pool__outcome);
#if POOL__HAS_CHECKS
    pool__set_owner(&group->pool__owner, NULL);
#endif
}

//> into fields
pool__list followers; /* each `next` that waits for its group */
pool__list doomed; /* those whose group emptied after pool_shutdown_now */

//> into future fields
pool_group *group; /* once it is a member; the task reads it without the lock */
pool__link member_link;
