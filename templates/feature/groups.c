//> Groups

/* Gives up a hold. The caller counts as `busy`, so pool__serve_ready will follow. */
static void pool__release_group(pool_executor *self, pool_group *group) {
    pool_future *next = &group->pool__next;
    if (--group->pool__holds > 0)
        return;
    if (!next->held_in)
        pool__answer_waiters(self, group);
    else if (next->held_in == &self->followers && self->stopping)
        pool__hold(self, next, &self->doomed);
    else if (next->held_in == &self->followers)
        pool__make_ready(self, next);
}

static pool_future *pool__member_at(pool__link *link) {
    return POOL__OWNER(link, pool_future, member_link);
}

/* The flag comes first, and a worker looks at it before it starts a member: so none starts once any
 * has been stopped or dropped. May let go of the lock. */
POOL__RARE static void pool__cancel_group(pool_executor *self, pool_group *group, bool interrupt) {
    *pool__cancellation(group) = true;
    if (!group->pool__outcome)
        group->pool__outcome = ECANCELED;
#if POOL__HAS_LIMITED_ROOM
    pool__wake_submitters(self, &self->awaiting_room, group);
#endif
#if POOL__HAS_LANES
    pool__wake_submitters(self, &self->lane_waiters, group);
#endif
    size_t count = 0;
    for (pool__link *link = group->pool__members.first; link; link = link->next, count++)
        if (interrupt || pool__member_at(link)->observer == POOL__FOR_CONTINUATION)
            pool__request_stop(self, pool__member_at(link));

    self->busy++;
    group->pool__holds++;
    /* Each goes to the back as it is seen, so those yet to be seen stay in front, whoever else
     * leaves while a drop function runs. */
    for (; count > 0 && group->pool__members.first; count--) {
        pool_future *member = pool__member_at(group->pool__members.first);
        pool__unlink(&group->pool__members, &member->member_link);
        pool__append(&group->pool__members, &member->member_link);
        if (member->observer != POOL__FOR_CONTINUATION)
            pool__drop_if_waiting(self, member);
    }
    pool__release_group(self, group);
    pool__end_busy(self);
}

static bool pool__is_overdue(const pool_executor *self, const pool_group *group) {
    return !*pool__cancellation(group) && pool__is_out_of_time(self, group);
}

/* May let go of the lock. */
static void pool__cancel_from_member(pool_executor *self, pool_future *member) {
#if POOL__HAS_LANES && POOL__HAS_DROP
    /* It has yet to leave its lane, so a drop function that runs here must not wait for that. */
    pool__frame frame = pool__innermost ? *pool__innermost : (pool__frame){0};
    frame.ending = member;
    pool__enter(&frame);
    pool__cancel_group(self, member->group, true);
    pool__innermost = frame.outer;
#else
    pool__cancel_group(self, member->group, true);
#endif
}

/* The member keeps its hold until pool__release_group. May let go of the lock. */
static void pool__end_member(pool_executor *self, pool_future *member, pool_state outcome) {
    pool_group *group = member->group;
    pool__unlink(&group->pool__members, &member->member_link);
    if (pool__is_overdue(self, group)) {
        pool__cancel_from_member(self, member);
    } else if (outcome == POOL_FAILED && !*pool__cancellation(group)) {
        group->pool__outcome = EIO;
        if (group->cancel_on_failure)
            pool__cancel_from_member(self, member);
    } else if (outcome == POOL_CANCELLED && !group->pool__outcome) {
        group->pool__outcome = ECANCELED;
    }
}

/* Needs no lock. */
static bool pool__is_inside_member(const pool_group *group) {
    for (const pool__frame *frame = pool__innermost; frame; frame = frame->outer)
        if ((frame->future && frame->future->group == group) ||
            (frame->ending && frame->ending->group == group))
            return true;
    return false;
}

/* May let go of the lock. */
static int pool__await_group(pool_executor *self, pool_group *group, int64_t deadline) {
    for (;;) {
        bool has_members = group->pool__holds > 0;
        if ((has_members || group->time_limit < 0) && pool__is_overdue(self, group)) {
            int outcome = 0; /* a cancelled group's is never 0 */
            group->pool__verdict = &outcome;
            pool__cancel_group(self, group, true);
            if (outcome)
                return outcome; /* `next` may have freed the group */
            group->pool__verdict = NULL;
        }
        if (group->pool__holds == 0 && !group->pool__next.held_in)
            return group->pool__outcome;
        bool can_expire = group->pool__holds > 0 && !*pool__cancellation(group);
        pool__waiter waiter = {.list = &group->pool__waiters};
        int verdict = pool__await_tasks(
            self, &waiter, NULL, deadline, can_expire ? pool__limit_of(group) : POOL_FOREVER);
        if (verdict != ETIMEDOUT || pool__has_passed(deadline))
            return verdict;
    }
}

int pool_group_wait(pool_executor *self, pool_group *group, int64_t timeout) {
    if (!self || !group)
        return EINVAL;
    if (pool__is_inherited(self))
        return ESHUTDOWN;
#if POOL__HAS_CHECKS
    pool__check_owner(__func__, self, &group->pool__owner, "group", NULL);
#endif
    if (pool__is_inside_member(group))
        return EDEADLK;
    int64_t deadline = pool__deadline(timeout);
    pool__lock(self);
    int outcome = pool__await_group(self, group, deadline);
    pool__unlock(self);
    return outcome;
}

void pool_group_cancel(pool_executor *self, pool_group *group, bool interrupt) {
    if (pool__is_inherited(self))
        return;
#if POOL__HAS_CHECKS
    pool__check_owner(__func__, self, &group->pool__owner, "group", NULL);
#endif
    pool__lock(self);
    pool__cancel_group(self, group, interrupt);
    pool__unlock(self);
}

/* An empty group's `next` is ready at once, so it needs a worker, or the call must refuse it. May
 * let go of the lock. */
static int pool__follow(pool_executor *self, pool_group *group, const pool_task *task) {
    for (;;) {
        if (group->pool__next.held_in)
            return EBUSY;
        if (group->pool__holds == 0 && self->phase != POOL__OPEN)
            return ESHUTDOWN;
        if (group->pool__holds > 0 || pool__is_served(self))
            break;
        if (self->starting == 0) {
            pool_future record;
            pool__job job = pool__arm(&record, self, task, POOL__FOR_CONTINUATION);
            return pool__start_worker_for(self, &job) ? EAGAIN : 0;
        }
        pool__wait(self, &self->awaiting_start, POOL_FOREVER);
    }
    pool__job job = pool__arm(&group->pool__next, self, task, POOL__FOR_CONTINUATION);
    pool__accept(self, &job);
    pool__hold(self, job.future, &self->followers);
#if POOL__HAS_CHECKS
    pool__set_owner(&group->pool__owner, self);
#endif
    if (group->pool__holds == 0) {
        pool__make_ready(self, job.future);
        pool__serve_ready_now(self);
    }
    return 0;
}

int pool_group_then(pool_executor *self, pool_group *group, pool_task next) {
    if (!self || !group || !pool__is_valid(&next) || next.group == group)
        return EINVAL;
    if (pool__is_inherited(self))
        return ESHUTDOWN;
#if POOL__HAS_LANES
    if (next.lane)
        return EINVAL;
#endif
#if POOL__HAS_CHECKS
    pool__check_owner(__func__, self, &group->pool__owner, "group", &next);
    pool__check_hand_in(__func__, self, NULL, &next);
#endif
    pool__lock(self);
    int error = pool__follow(self, group, &next);
    if (error)
        pool__refuse(self, (pool__job){.task = &next}, error);
    pool__unlock(self);
    return error;
}

//> into declarations
/* Makes the task a member of the group, once it is handed in. A cancelled group refuses it with
 * ECANCELED. */
static inline pool_task pool_in_group(pool_group *group, pool_task task) {
    task.group = group;
    return task;
}

/* Waits until the group is empty and its `next` has started: 0, EIO (a member failed before any
 * cancel), ECANCELED (it or a member was cancelled), ETIMEDOUT, or EDEADLK inside a member. After
 * any but the last two, and once other calls on it have returned, it may be freed or zeroed. */
int pool_group_wait(pool_executor *pool, pool_group *group, int64_t timeout);

/* pool_cancel on every member, as one step. It lasts until the group is zeroed. */
void pool_group_cancel(pool_executor *pool, pool_group *group, bool interrupt);

/* Has a worker run `next` once the group is empty, whatever its outcome. `next`, or its drop
 * function, may free the group and its members' futures. EBUSY: the group has one already. EINVAL:
 * `next` names this group or a lane. EAGAIN and ESHUTDOWN come only for an empty group. */
int pool_group_then(pool_executor *pool, pool_group *group, pool_task next);
